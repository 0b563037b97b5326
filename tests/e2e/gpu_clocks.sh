# shellcheck shell=bash
# GPU time is right or it is null, whatever the GPU's clock does, and reading it never blocks.
source "$ROOT/tests/e2e/lib.sh"

# on_fake_gpu API [VARIABLE=VALUE...]: 60 frames of exactly 2 ms of GPU work each.
on_fake_gpu() {
    trace_unchanged FAKE_GL_VERTEX_US=1000 FAKE_GL_COUNTS=counts.json GPUTRACE_TARGET_FPS=1 "${@:2}" \
        "$FAKE/frames" "$1" 60
    assert_json counts.json '[.blocking_reads, .errors, .error_reads, .calls_without_context]' '[0,0,0,0]'
    assert_counts '[[60,120]]'
}

assert_two_ms() {
    assert_between 1.99 2.01 report.json '.windows[0].gpu_ms.mean'
    assert_between 1.99 2.01 report.json '.windows[0].gpu_ms.max'
}

assert_no_gpu_time() {
    assert_report '.windows[0].gpu_ms' null
    "$GPUTRACE" report "$(only_trace)" >report.txt
    assert_contains report.txt "$1"
}

test_frames_in_flight() {
    for api in gl gles; do
        on_fake_gpu "$api" FAKE_GL_IN_FLIGHT=8
        assert_two_ms
    done
}

test_no_timer() {
    on_fake_gpu gl FAKE_GL_NO_TIMER=1
    assert_no_gpu_time "no timestamp queries"
    on_fake_gpu gles FAKE_GL_COUNTER_BITS=0
    assert_no_gpu_time "no timestamp queries"
}

test_a_counter_that_wraps() {
    on_fake_gpu gles FAKE_GL_COUNTER_BITS=32 FAKE_GL_CLOCK_START_NS=$(((1 << 32) - 61000000))
    assert_two_ms
}

test_a_clock_that_drifts() {
    on_fake_gpu gl FAKE_GL_DRIFT_PPM=-2000
    assert_two_ms
}

test_a_disjoint_event_is_dropped_and_still_shown_to_the_app() {
    on_fake_gpu gles FAKE_GL_DISJOINT_AT=23
    assert_contains stdout disjoint=1
    assert_two_ms
}

test_some_results_never_arrive() {
    on_fake_gpu gl FAKE_GL_MUTE_FROM=10 FAKE_GL_MUTE_UNTIL=12
    assert_two_ms
}

test_no_result_ever_arrives() {
    trace FAKE_GL_MUTE_FROM=0 FAKE_GL_COUNTS=counts.json "$FAKE/frames" gl 5000
    assert_report '.windows[0] | [.frames, .gpu_ms]' '[5000,null]'
    assert_json counts.json '.blocking_reads == 0 and .most_queries <= 2048' true
}

test_a_lost_context() {
    trace_unchanged FAKE_GL_VERTEX_US=1000 FAKE_GL_LOST_AT=40 GPUTRACE_TARGET_FPS=1 "$FAKE/frames" gles 60
    assert_contains stdout failed=20
    assert_two_ms
}

test_a_wait_for_the_app_is_not_gpu_time() {
    for eager in 0 1; do
        trace FAKE_GL_VERTEX_US=100 FAKE_GL_EAGER=$eager "$FAKE/frames" gl 12 20000
        assert_report '.windows[0].gpu_ms | . == null or .p50 < 5' true
    done
}

test_llvmpipe_agrees_with_finish() {
    trace GPUTRACE_TARGET_FPS=0.1 "$APPS/gpu_load" heavy
    assert_between 0.5 1.1 report.json ".windows[0].gpu_ms.p50 / $(<stdout)"
}

test_llvmpipe_is_idle_while_the_app_sleeps() {
    trace GPUTRACE_TARGET_FPS=0.1 "$APPS/gpu_load" sleepy
    assert_report ".windows[0].gpu_ms.p50 < $(<stdout) - 15" true
}
