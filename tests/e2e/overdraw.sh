# shellcheck shell=bash
source "$ROOT/tests/e2e/lib.sh"

# assert_software_count KIND TARGET STYLE SEED: also that the pixels are as without the shim.
assert_software_count() {
    trace_unchanged GPUTRACE_OVERDRAW=0 "$APPS/overdraw_scenes" "$@"
    assert_report '[.overdraw[] | [.frame, .layers[].fragments, .max,
        (.over_3, .over_5 | . * 96 * 64 | round)]]' "$(jq -cs 'map(.counts)' stdout)"
    assert_report 'all(.overdraw[]; .fragments == ([.top_programs[].fragments] | add))' true
}

# assert_hazard KIND CASE FILTER EXPECTED: the filter holds for all five samples.
assert_hazard() {
    trace_unchanged GPUTRACE_OVERDRAW=0 "$APPS/overdraw_hazards" "$2" "$1"
    assert_report "[.overdraw[] | $3] | [length, unique[]]" "[5,$4]"
}

test_random_scenes_on_core() {
    assert_software_count glx-core window shaders 1
    assert_software_count glx-core msaa shaders 3
}

test_random_scenes_on_gles() {
    assert_software_count egl-gles window shaders 4
    assert_software_count egl-gles msaa shaders 2
}

test_random_scenes_on_compatibility() {
    assert_software_count glx-compat off-screen immediate 5
    assert_software_count glx-compat window lists 6
}

test_half_float_targets_count_too() {
    MESA_EXTENSION_OVERRIDE=-GL_EXT_float_blend assert_software_count egl-gles window shaders 4
}

test_draws_with_effects_run_once_and_are_reported() {
    assert_hazard glx-compat-debug queries '[.mean, .left_out.in_query]' '[2,2]'
    assert_report '[.findings[] | select(.id == "overdraw_left_out").text]' \
        "[\"The overdraw of frame 0 leaves out 2 draws inside the app's own queries.\"]"
    assert_hazard glx-core-debug feedback '[.mean, .left_out.in_feedback]' '[1,1]'
    assert_hazard glx-core-debug atomics '[.mean, .left_out.writing_memory]' '[1,2]'
    assert_hazard glx-compat legacy '[.fragments, .left_out.in_list]' "[$((32 * 32 + 16)),1]"
}

test_the_apps_state_neither_changes_nor_hinders() {
    assert_hazard glx-compat-debug odd_state '[.mean, .max]' '[3,3]'
    assert_hazard glx-core-debug condition '[.mean, .max]' '[1,1]'
    assert_hazard glx-compat-debug own_names '[.mean, .max]' '[5,5]'
    assert_hazard glx-core-debug errors '[.mean, .max]' '[1,1]'
}

test_the_scene_is_told_from_other_targets() {
    assert_hazard egl-gles-debug pipeline \
        '[.target, .mean, .layers.ui.fragments, .post_process_draws, .other_targets[].mean]' \
        '["off-screen",3,100,1,9]'
    assert_hazard glx-compat flat_hud '[.mean, .layers.ui.mean]' '[1,0.25]'
    assert_hazard glx-core-debug prepass '[.mean, .samples, .depth_only_draws]' '[1,4,1]'
}

test_an_exit_inside_a_sampled_frame_is_clean() {
    trace_unchanged GPUTRACE_OVERDRAW=3 MALLOC_PERTURB_=165 "$APPS/overdraw_hazards" condition glx-core
    assert_report '[.overdraw[].frame]' '[3,4]'
}

test_a_thousand_layers_of_any_colour() {
    assert_hazard glx-core-debug deep '[.fragments, .max]' "[$((50 * 64 * 64 + 950 * 4)),1000]"
}

test_sampling_starts_at_the_frame_and_stays_out_of_the_timings() {
    trace GPUTRACE_OVERDRAW=40 "$APPS/triangles" glx-core 50 4
    assert_report '[.overdraw[] | [.frame, .fragments]] | [length, first, last]' \
        '[5,[40,16384],[44,16384]]'
    assert_report '[.findings[].id | select(test("overdraw"))] | sort' \
        '["high_overdraw","opaque_overdraw"]'
    assert_report '[.hitches[] | select(.frame >= 40 and .frame < 45)]' '[]'
    assert_counts '[[50,200]]'
    assert_status 0 "$GPUTRACE" overdraw "$(only_trace)" -o maps/new
    assert_equal "$(echo maps/new/window1-frame00004{0..4}-scene.png)" "$(echo maps/new/*)"
}

test_auto_samples_each_scene_of_the_demo() {
    trace GPUTRACE_OVERDRAW=auto GPUTRACE_TARGET_FPS=0.1 "$DEMO" --frames 120 --size 96x54
    assert_report '[.overdraw | .[0, 5, 10] | [.frame, .scene, .target]]' \
        '[[30,"night","scene"],[50,"morning","scene"],[90,"sunset","scene"]]'
    assert_report '[.overdraw[].left_out.draws] | [length, add]' '[15,0]'
}

test_the_demo_keeps_its_pixels() {
    trace GPUTRACE_OVERDRAW=2 "$DEMO" --frames 5 --size 96x54 --screenshot sampled.ppm
    "$DEMO" --frames 5 --size 96x54 --screenshot short.ppm >/dev/null
    cmp short.ppm sampled.ppm
}

test_each_window_is_counted_apart() {
    trace GPUTRACE_OVERDRAW=0 "$DEMO" --windows 2 --frames 5 --size 96x54
    assert_report '.overdraw | group_by(.window) | map([map(.frame), (map(.draws) | unique | length)])' \
        '[[[0,1,2,3,4],1],[[0,1,2,3,4],1]]'
}

has_five_samples() {
    report "" && [[ $(jq '.overdraw | length' report.json) == 5 ]]
}

has_frames() {
    [[ -d out ]] && "$GPUTRACE" report --json out/*.gputrace 2>/dev/null | jq -e '.windows[0]' >/dev/null
}

test_ctl_takes_a_sample() {
    env LD_PRELOAD="$SHIM" GPUTRACE_OUT="$PWD/out" "$APPS/triangles" glx-core 100000000 1 &
    app=$!
    trap 'kill $app' EXIT
    wait_until has_frames
    "$GPUTRACE" ctl "$app" overdraw
    wait_until has_five_samples
    assert_report '.overdraw[4].frame - .overdraw[0].frame' 4
}

test_fragments_are_counted_by_pass() {
    trace GPUTRACE_FRAGMENTS=1 "$APPS/triangles" glx-core 40 3
    assert_report '[.passes[] | select(.draws > 0) | [.fragments, .uncounted_draws]]' '[[12288,0]]'
    trace GPUTRACE_FRAGMENTS=1 "$APPS/triangles" egl-gles 40 3
    assert_report '[.passes[] | select(.draws > 0) | [.fragments, .uncounted_draws]]' '[[null,3]]'
}

test_counting_fragments_yields_to_the_apps_queries() {
    trace_unchanged GPUTRACE_FRAGMENTS=1 "$APPS/overdraw_hazards" queries glx-compat-debug
    assert_report '[.passes[] | select(.draws > 0).uncounted_draws]' '[2]'
}

test_the_verb_explains_what_is_wrong() {
    trace GPUTRACE_OVERDRAW=100 "$APPS/triangles" glx-core 3 1
    assert_report 'any(.findings[]; .id == "overdraw_not_sampled")' true
    assert_status 2 "$GPUTRACE" overdraw "$(only_trace)" -o maps
    assert_contains stderr "has no overdraw samples"
    [[ ! -e maps ]] || fail "an empty folder was left"
    assert_status 2 "$GPUTRACE" overdraw "$(only_trace)"
    assert_contains stderr "-o FOLDER"
}

test_sampling_lets_llvmpipe_free_no_fence_too_soon() {
    trace LD_PRELOAD="$SHIM $FAKE/slow_rasterisers.so" GPUTRACE_OVERDRAW=0 LP_NUM_THREADS=2 "$APPS/leisurely"
    assert_report '[.overdraw[].max]' '[60,60]'
    assert_equal 0 "$(<stdout)"
}
