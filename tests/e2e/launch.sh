# shellcheck shell=bash
# However an app is started, and whatever it does to its process, it runs and is traced.
source "$ROOT/tests/e2e/lib.sh"

test_what_does_not_render_leaves_no_sign() {
    assert_unchanged 0 GPUTRACE_QUIET=0 sh -c '/bin/true; ls /proc/self/fd; ls /proc/self/task | wc -l'
    [[ ! -e out ]] || fail "a folder was made"
}

test_a_chain_of_wrappers() {
    # shellcheck disable=SC2016
    trace_unchanged sh -c 'env -u HOME bash -c "exec $0 gles 10"; true' "$FAKE/frames"
    assert_counts '[[10,20]]'
}

test_a_mixed_chain_of_32_and_64_bits() {
    [[ $(uname -m) == x86_64 ]] || skip "there is no 32-bit shim for this machine"
    # shellcheck disable=SC2016
    "$GPUTRACE" run --out out -- sh -c '"$0"32/frames gles 10; "$0"/frames gl 20' "$FAKE" >log 2>&1
    assert_lacks log "ld.so"
    for file in out/*.gputrace; do
        "$GPUTRACE" report --json "$file"
    done | jq -s . >report.json
    assert_report 'map([.windows[0].frames, .windows[0].draws, .complete]) | sort' '[[10,20,true],[20,40,true]]'
}

test_an_unwritable_folder() {
    assert_status 0 preloaded GPUTRACE_OUT=/dev/null/traces "$FAKE/frames" gles 10
    assert_equal 1 "$(grep -c 'gputrace: .*/dev/null/traces' stderr)"
    env -C /proc LD_PRELOAD="$SHIM" XDG_STATE_HOME="$PWD/state" "$FAKE/frames" gles 10
    report "$(only_trace state/gputrace)"
    assert_counts '[[10,20]]'
    assert_status 0 env -i -C /proc LD_PRELOAD="$SHIM" "$FAKE/frames" gles 10
    assert_contains stderr "gputrace: cannot"
}

test_no_shared_memory() {
    needs_private_mounts
    for options in ro size=4k; do
        rm -rf out
        with_tmpfs /dev/shm "$options" env LD_PRELOAD="$SHIM" GPUTRACE_OUT=out "$FAKE/frames" gles 10
        report
        assert_counts '[[10,20]]'
    done
}

test_closed_standard_streams() {
    preloaded GPUTRACE_QUIET=0 "$FAKE/frames" gles 10 <&- >&- 2>&-
    report
    assert_report '[.complete, .windows[0].frames]' '[true,10]'
}

test_a_broken_pipe_on_stderr_is_not_our_signal() {
    exec 3> >(true)
    wait $!
    preloaded GPUTRACE_QUIET=0 GPUTRACE_HARD=wrong "$FAKE/frames" gles 10 2>&3
    report
    assert_counts '[[10,20]]'
}

test_runs_that_start_together_never_share_a_file() {
    local runs=()
    for _ in 1 2 3 4; do
        preloaded GPUTRACE_NAME=same "$FAKE/frames" gles 10 &
        runs+=($!)
    done
    wait "${runs[@]}"
    assert_equal "10 10 10 10" "$(frames_of_each_trace)"
}

frames_of_each_trace() {
    for file in out/*.gputrace; do
        "$GPUTRACE" report --json "$file" | jq -e 'select(.lost_records == 0) | .windows[0].frames'
    done | sort -n | xargs
}

test_a_child_that_does_not_render() {
    for case in child_exits child_execs; do
        trace_unchanged "$FAKE/forks" "$case"
        assert_report '[.complete, .windows[0].frames]' '[true,20]'
    done
}

test_a_child_that_renders_has_its_own_trace() {
    assert_unchanged 0 "$FAKE/forks" child_renders
    assert_equal "7 20" "$(frames_of_each_trace)"
}

test_a_child_that_keeps_the_context_leaves_its_parents_trace_alone() {
    assert_unchanged 0 "$FAKE/forks" child_keeps_the_context
    [[ $(frames_of_each_trace) == *20 ]] || fail "frames: $(frames_of_each_trace)"
}

test_forks_during_writes() {
    trace "$FAKE/forks" forks_during_writes
    assert_report '[.complete, .windows[0].frames]' "[true,$(<stdout)]"
}

test_exec_keeps_the_frames_before_it() {
    assert_unchanged 0 "$FAKE/forks" execs_itself
    assert_equal "10 20" "$(frames_of_each_trace)"
}

test_a_change_of_folder() {
    trace GPUTRACE_OUT=out "$FAKE/forks" changes_folder
    assert_report '[.complete, .windows[0].frames]' '[true,20]'
}

# The second app sweeps for dead rings while the first has closed the descriptor of its own.
test_closed_descriptors() {
    trace WHILE_CLOSED="env GPUTRACE_OUT=other $FAKE/frames gles 1" "$FAKE/forks" closes_descriptors
    assert_report '[.complete, .windows[0].frames]' '[true,30]'
    assert_equal 0 "$(wc -c <own)"
}

test_gl_on_a_fiber() {
    trace_unchanged "$FAKE/forks" moves_to_a_fiber
    assert_counts '[[20,20]]'
    assert_contains report.json on_fiber
}

test_the_writer_is_not_pinned_with_the_render_thread() {
    trace PINNED=1 "$FAKE/paces" short_frames
    assert_report .machine.cores "$(env -u OMP_NUM_THREADS nproc)"
}
