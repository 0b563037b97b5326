# shellcheck shell=bash
# Whatever the disk does, the app goes on, there is one warning, and what was written opens.
source "$ROOT/tests/e2e/lib.sh"
export GPUTRACE_SHADER_SOURCES=1 GPUTRACE_NAME=paces

# Runs the app until it has warned, and a little longer. The arguments come before it.
run_until_warned() {
    "$@" env LD_PRELOAD="$SHIM" GPUTRACE_OUT=out GPUTRACE_QUIET=1 "$FAKE/paces" until_stopped 2>stderr &
    local job=$!
    wait_until test -s stderr
    sleep 0.2
    touch stop
    wait "$job"
    assert_equal 1 "$(wc -l <stderr)"
}

assert_partial_trace() {
    report
    assert_report '[.complete, .windows[0].frames > 0]' '[false,true]'
}

test_a_full_disk() {
    needs_private_mounts
    mkdir out kept
    # shellcheck disable=SC2016
    run_until_warned with_tmpfs out size=128k sh -c '"$@" && cp out/*.gputrace kept' -
    assert_contains stderr "No space left on device"
    mv kept/* out
    assert_partial_trace
}

test_a_file_size_limit() {
    run_until_warned prlimit --fsize=131072
    assert_contains stderr "File too large"
    assert_partial_trace
}

test_a_removed_folder() {
    {
        wait_until compgen -G 'out/*.gputrace'
        mv out removed
        rm -r removed
    } &
    run_until_warned
    assert_contains stderr "/out/"
}

test_the_cap_stops_recording_and_spares_other_files() {
    mkdir -p out/snapshots
    head -c 2M /dev/zero | tee out/older >out/snapshots/older
    run_until_warned env GPUTRACE_MAX_DISK_MB=1 GPUTRACE_TARGET_FPS=0.1
    assert_contains stderr GPUTRACE_MAX_DISK_MB
    assert_partial_trace
    (($(wc -c <"$(only_trace)") <= 1 << 20)) || fail "the trace is over its cap"
    assert_equal $((4 << 20)) "$(cat out/older out/snapshots/older | wc -c)"
}

# on_stalled_disk [VARIABLE=VALUE...]
on_stalled_disk() {
    touch stall
    trace LD_PRELOAD="$SHIM $FAKE/stalled_disk.so" "$@" "$FAKE/paces" outruns_the_disk
}

test_a_short_stall_loses_nothing() {
    on_stalled_disk MEGABYTES=5
    assert_report '[.complete, .lost_records, .windows[0].frames]' '[true,0,10]'
}

test_a_long_stall_loses_records_and_counts_them() {
    on_stalled_disk MEGABYTES=70
    assert_report '[.complete, .lost_records > 0]' '[false,true]'
    assert_equal 1 "$(grep -c 'too slow' stderr)"
}

test_a_disk_that_never_answers_does_not_stop_the_exit() {
    touch stall
    assert_status 0 preloaded LD_PRELOAD="$SHIM $FAKE/stalled_disk.so" "$FAKE/frames" gles 10
    assert_contains stderr "does not answer"
    report
    assert_report '[.complete, .windows[0].frames]' '[true,10]'
}
