# shellcheck shell=bash
source "$ROOT/tests/e2e/lib.sh"

# No frame is slow against one second, so that a busy machine cannot lengthen startup.
trace_passes() {
    trace GPUTRACE_TARGET_FPS=1 "$@" "$APPS/passes" "${kind:-glx-core}" 8
}

test_passes_are_classified_by_state_and_keep_their_ids() {
    for kind in glx-core egl-gles; do
        trace_passes
        assert_report '[.passes[] | [.kind, .draws]]' \
            '[["shadow",2],["background",3],["opaque",401],["copy",0],["transmissive",4],["transparent",5],["post-process",1],["ui",6]]'
        assert_report '[.passes[].frames] | unique' '[7]'
        jq -c '[.passes[].id]' report.json >"$kind"
    done
    cmp glx-core egl-gles || fail "pass ids differ between runs"
}

test_a_picture_is_told_from_a_texture_of_the_same_kind() {
    trace GPUTRACE_TARGET_FPS=1 "$APPS/rebinding" pictures
    assert_report '[.passes[] | [.kind, .draws]]' '[["background",5],["compositor",7],["background",8]]'
}

test_a_pass_has_exact_counts_and_its_target() {
    trace_passes
    assert_report '.passes[2] | [.vertices, .instances, .width, .height, .format]' \
        '[1215,405,128,64,"RGBA8+DEPTH_COMPONENT24"]'
    assert_report '.passes[2] | [.batchable_draws, .redundant_binds]' '[400,120]'
    assert_report '[.findings[].id | select(. == "redundant_binds" or . == "batchable_draws")] | sort' \
        '["batchable_draws","redundant_binds"]'
}

test_pass_times_add_up_to_the_frame() {
    trace_passes GPUTRACE_GPU_TIMING=pass
    assert_report '(([.passes[] | .gpu_ms * .gpu_frames] | add) / 7 - .windows[0].gpu_ms.mean) | fabs < 0.01' true
    assert_report .pass_timing.note null
}

test_only_the_default_steps_down_where_passes_cost_much() {
    trace GPUTRACE_TARGET_FPS=1 "$APPS/passes" glx-core 100
    assert_report '.pass_timing.note | test("could cost up to")' true
    assert_report '[.passes[2].gpu_frames < 90, .windows[0].gpu_ms != null]' '[true,true]'
    rm -r out
    trace GPUTRACE_TARGET_FPS=1 GPUTRACE_GPU_TIMING=pass "$APPS/passes" glx-core 100
    assert_report '[.pass_timing.note, .passes[2].gpu_frames > 90]' '[null,true]'
}

test_stepping_down_gives_back_the_memory_that_pass_timing_took() {
    trace GPUTRACE_TARGET_FPS=1 LP_NUM_THREADS=2 "$APPS/heavy_bins"
    assert_report '.pass_timing.note | test("could cost up to")' true
    assert_between -10000 10000 stdout .
}

test_the_frame_level_gives_passes_no_times() {
    trace_passes GPUTRACE_GPU_TIMING=frame
    assert_report '[([.passes[].gpu_ms] | unique), .windows[0].gpu_ms != null]' '[[null],true]'
}

test_the_draw_level_ranks_programs() {
    trace_passes GPUTRACE_GPU_TIMING=draw
    assert_report '[.pass_timing.programs[].draws] | sort' '[35,2919]'
    assert_report '[.passes[].batchable_draws] | unique' '[null]'
}

test_a_threaded_driver_gives_no_made_up_times() {
    needs_glthread
    trace_passes GPUTRACE_GPU_TIMING=pass mesa_glthread=true
    assert_report '[.passes[].gpu_ms] | unique' '[null]'
    assert_report '.pass_timing.note | test("threaded")' true
}

test_debug_groups_name_passes() {
    trace GPUTRACE_TARGET_FPS=1 "$BUILD/gputrace-demo" --frames 4 --size 64x36
    assert_report '[.passes[] | select(.frames > 1) | .name] | unique' \
        '["bloom","opaque","particles","reflection","shadow","sky","tonemap","ui","water"]'
}
