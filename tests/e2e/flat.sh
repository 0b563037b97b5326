# shellcheck shell=bash
# Targets with no depth buffer, whose pixels on llvmpipe depend on where stamps and flushes fall.
source "$ROOT/tests/e2e/lib.sh"

trace_flat() {
    trace_unchanged GPUTRACE_TARGET_FPS=1 "${@:2}" "$APPS/flat" "$1" "${kind:-glx-core}-flat"
}

test_the_pixels_are_the_same_and_frames_are_timed() {
    local quick slow
    quick=$("$APPS/flat" swapped glx-core-flat)
    slow=$(LP_PERF=no_rast_linear "$APPS/flat" swapped glx-core-flat)
    [[ $quick != "$slow" ]] || skip "this driver draws gradients in one way only"
    for kind in glx-core egl-gles; do
        for case in swapped two_passes idle_texture_uploaded read_back; do
            for threads in 0 2; do
                trace_flat "$case" LP_NUM_THREADS=$threads
                assert_report '.windows[0].gpu_ms.p50 > 0.03' true
            done
        done
    done
}

test_passes_on_one_target_are_timed_apart_only_when_asked() {
    for case in two_passes flush_in_first_pass; do
        trace_flat "$case"
        assert_report '[.passes[] | [.kind, .gpu_ms, .gpu_share]]' '[["background",null,null],["ui",null,null]]'
        assert_report '.pass_timing.note | test("no depth buffer")' true
    done
    rm -r out
    trace GPUTRACE_TARGET_FPS=1 GPUTRACE_GPU_TIMING=pass "$APPS/flat" two_passes glx-core-flat
    assert_report '[[.passes[].gpu_ms > 0], .pass_timing.note]' '[[true,true],null]'
}

test_a_lone_pass_is_timed() {
    trace_flat swapped
    assert_report '[[.passes[].gpu_share], .pass_timing.note]' '[[1],null]'
}

test_work_that_an_upload_waited_for_is_not_left_out_silently() {
    for threads in 0 2; do
        trace_flat busy_texture_uploaded LP_NUM_THREADS=$threads
        assert_report '.windows[0].gpu_ms' null
    done
}
