# shellcheck shell=bash
# Contexts, threads and windows: one series for each surface.
source "$ROOT/tests/e2e/lib.sh"

test_every_kind_of_context() {
    for kind in {glx,egl}-{compat,core,gles} glx-core-noerror egl-gles-{noerror,debug}; do
        trace "$APPS/triangles" "$kind"
        assert_equal "255 128 0" "$(cat stdout stderr)"
        assert_counts '[[10,30]]'
        assert_report '[.complete, .shaders.compiled, .shaders.linked, .windows[0].gpu_ms != null]' '[true,2,1,true]'
    done
}

# assert_arrangement CASE COUNTS
assert_arrangement() {
    for kind in glx-compat egl-compat; do
        trace "$APPS/contexts" "$1" "$kind"
        assert_counts "$2"
        assert_report .complete true
    done
}

test_two_threads() {
    assert_arrangement two_threads '[[30,30],[20,40]]'
}

test_one_context_on_two_windows() {
    assert_arrangement two_windows '[[10,10],[20,60]]'
}

test_a_context_that_moves_between_threads() {
    assert_arrangement moving_context '[[50,90]]'
}

test_a_loader_thread() {
    assert_arrangement loader_thread '[[30,30]]'
    assert_report '[.shaders.compiled, .shaders.linked]' '[8,4]'
}

test_a_context_destroyed_while_current() {
    trace "$APPS/contexts" destroyed_while_current glx-compat
    assert_counts '[[10,10]]'
}

test_a_window_outlives_its_contexts() {
    assert_arrangement many_contexts '[[40,40]]'
}

test_the_display_closed_first() {
    assert_arrangement display_closed_first '[[10,10]]'
}

test_memory_is_flat_over_context_cycles() {
    trace FAKE_GL_COUNTS=counts.json "$FAKE/marathon" contexts 2000
    assert_counts '[[2000,2000]]'
    # The ring's pages come in as it fills, so the allowance is its size and no more.
    assert_between -9999 2048 stdout '.[9] - .[1]'
    assert_json counts.json '[.errors, .calls_without_context]' '[0,0]'
}
