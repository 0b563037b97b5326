# shellcheck shell=bash
# Signals, exits and crashes: the app ends as it would have, and no frame is lost.
source "$ROOT/tests/e2e/lib.sh"

# assert_ending CASE STATUS FRAMES
assert_ending() {
    assert_unchanged "$2" FAKE_GL_COUNTS=counts.json "$FAKE/endings" "$1"
    report
    assert_report '.windows[0].frames' "$3"
}

test_no_handler_is_installed() {
    assert_ending lists_handlers 0 50
}

test_the_app_handles_its_own_signals() {
    assert_ending recovers_from_signals 0 60
    assert_ending waits_for_a_signal 0 50
}

test_exit_while_another_thread_swaps() {
    for _ in 1 2 3 4 5; do
        assert_ending exits_while_another_swaps 3 50
        assert_report .complete true
    done
}

test_exit_from_a_signal_handler() {
    for _ in {1..10}; do
        rm -rf out
        assert_status 14 preloaded "$FAKE/endings" exits_from_a_handler
        report
        assert_report '.windows[0].frames >= 50' true
        assert_lacks report.json died
    done
}

test_a_signal_handler_closes_gl() {
    for _ in {1..10}; do
        rm -rf out
        assert_status 14 preloaded timeout 30 "$FAKE/endings" closes_gl_in_a_handler
        report
    done
}

test_a_swap_from_atexit() {
    assert_ending swaps_from_atexit 0 51
    assert_report .complete true
    assert_json counts.json '[.calls_without_context, .errors]' '[0,0]'
}

test_pthread_exit_from_main() {
    assert_ending ends_main_thread 0 50
    assert_report .complete true
}

test_underscore_exit() {
    assert_ending exits_at_once 4 50
}

assert_died_in() {
    "$GPUTRACE" report "$(only_trace)" >report.txt
    assert_contains report.txt "$1"
}

test_a_crash_in_the_driver() {
    assert_status 139 preloaded "$FAKE/endings" crashes_in_gl
    assert_died_in glGenBuffers
    report
    assert_counts '[[50,50]]'
}

is_asleep() {
    [[ $(cut -d ' ' -f 3 "/proc/$1/stat") == S ]]
}

# Sets pid, job and ring.
start_hung_app() {
    rm -rf out pid
    preloaded FAKE_GL_HANG_AT=50 FAKE_GL_HANG_MS=100000 "$1/endings" finishes >pid &
    job=$!
    wait_until test -s pid
    pid=$(<pid)
    wait_until is_asleep "$pid"
    ring=$(grep -om 1 '/dev/shm/.*' "/proc/$pid/maps")
}

test_killed_inside_a_call() {
    for signal in KILL SEGV INT; do
        start_hung_app "$FAKE"
        assert_equal 600 "$(stat -c %a "$ring")"
        kill -"$signal" "$pid"
        assert_status $((128 + $(kill -l "$signal"))) wait "$job"
        assert_died_in glFinish
        report
        assert_report '.windows[0].frames' 50
    done
}

test_a_32_bit_crash_is_recovered() {
    [[ -d ${FAKE}32 ]] || skip "there is no 32-bit shim for this machine"
    SHIM=$ANY_SHIM start_hung_app "$FAKE"32
    kill -KILL "$pid"
    assert_status 137 wait "$job"
    assert_died_in glFinish
}

is_folded() {
    preloaded GPUTRACE_OUT=next "$FAKE/frames" gles 1 >/dev/null
    [[ ! -e $ring ]]
}

test_the_next_run_folds_and_removes_a_dead_ring() {
    start_hung_app "$FAKE"
    kill -KILL "$pid"
    assert_status 137 wait "$job"
    wait_until is_folded
    zstd -tq out/*.gputrace
    report
    assert_report '.windows[0].frames' 50
}

file_holds_all_frames() {
    [[ $("$TOOLS/count_frames" "$(only_trace)") == 50 ]]
}

test_frames_reach_the_file_while_the_app_hangs() {
    start_hung_app "$FAKE"
    wait_until file_holds_all_frames
    kill -KILL "$pid"
}

test_a_clean_exit_leaves_nothing_in_shared_memory() {
    needs_private_mounts
    # shellcheck disable=SC2016
    with_tmpfs /dev/shm rw sh -c 'LD_PRELOAD=$0 "$1" child_renders; ls -A /dev/shm' "$SHIM" "$FAKE/forks" >left
    assert_equal "" "$(<left)"
}
