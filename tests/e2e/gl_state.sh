# shellcheck shell=bash
# The app sees the same pixels, results, errors and messages with the shim as without.
source "$ROOT/tests/e2e/lib.sh"

# assert_invisible CASE FRAMES KIND...
assert_invisible() {
    for kind in "${@:3}"; do
        trace_unchanged "$APPS/gl_state" "$1" "$kind"
        assert_report '.windows[0].frames' "$2"
        assert_status 0 preloaded GPUTRACE_GPU_TIMING=draw GPUTRACE_FRAGMENTS=1 GPUTRACE_OVERDRAW=2 \
            "$APPS/gl_state" "$1" "$kind"
        cat stdout stderr | diff without-shim - || fail "the finer options changed $1 on $kind"
    done
}

test_own_queries_across_swaps() {
    assert_invisible own_queries 10 glx-core egl-gles
}

test_query_names_that_were_never_generated() {
    assert_invisible invented_query_names 100 glx-compat
}

test_a_bound_query_buffer() {
    assert_invisible query_buffer 10 glx-core
}

test_an_open_display_list() {
    assert_invisible display_list 20 glx-compat
}

test_a_swap_inside_begin() {
    assert_invisible swap_inside_begin 21 glx-compat
}

test_a_pending_error() {
    assert_invisible pending_error 10 glx-compat egl-gles
    assert_contains stdout "error 0x500"
}

test_a_debug_callback() {
    assert_invisible debug_callback 20 glx-core-debug egl-gles-debug
    assert_contains stdout GL_STACK_UNDERFLOW
}
