# shellcheck shell=bash
source "$ROOT/tests/e2e/lib.sh"

cached() {
    find cache -type f | sort
}

# assert_warms SUMMARY COMMAND...: after warm, the app finds nothing to add to the driver's cache.
assert_warms() {
    trace GPUTRACE_SHADER_SOURCES=1 "${@:2}"
    export MESA_SHADER_CACHE_DIR=$PWD/cache
    assert_status 0 "$GPUTRACE" warm "$(only_trace)"
    assert_contains stdout "$1"
    assert_lacks stdout "Could not"
    cached >warmed
    assert_status 0 "${@:2}"
    cached | diff warmed - || fail "the driver still had to compile"
}

test_core() {
    assert_warms "5 programs and 5 draw states" "$APPS/shader_states" glx-core-debug
}

test_gles() {
    assert_warms "5 programs and 5 draw states" "$APPS/shader_states" egl-gles-debug
}

test_built_in_arrays() {
    assert_warms "1 program and 1 draw state" "$APPS/shader_routes" built_in_arrays
}

test_old_versions_get_no_errors() {
    trace GPUTRACE_SHADER_SOURCES=1 MESA_GL_VERSION_OVERRIDE=3.3COMPAT "$APPS/shader_routes" objects
    assert_status 0 env -u DISPLAY "$GPUTRACE" warm "$(only_trace)"
    assert_contains stdout "1 program and 1 draw state"
    trace GPUTRACE_SHADER_SOURCES=1 MESA_GLES_VERSION_OVERRIDE=3.0 MESA_DEBUG=1 \
        "$APPS/triangles" egl-gles-debug 1 1
    assert_lacks stderr error
}

# Mesa dumps each source to a file, and the large one is over the limit.
test_a_crash_costs_one_program() {
    trace GPUTRACE_SHADER_SOURCES=1 "$APPS/shader_routes" huge
    assert_status 0 env MESA_SHADER_DUMP_PATH=. prlimit --fsize=2500000 --core=0 \
        "$GPUTRACE" warm "$(only_trace)"
    assert_contains stdout "Warmed 2 programs and 2 draw states"
    assert_contains stdout "'tint': the driver crashed"
}

test_no_driver() {
    trace GPUTRACE_SHADER_SOURCES=1 "$APPS/shader_routes" objects
    assert_status 2 env __EGL_VENDOR_LIBRARY_FILENAMES=none "$GPUTRACE" warm "$(only_trace)"
    assert_contains stderr "no GL driver"
    assert_status 2 env MESA_SHADER_CACHE_DISABLE=true "$GPUTRACE" warm "$(only_trace)"
    assert_contains stderr "no cache to fill"
    ldd "$GPUTRACE" >libraries
    assert_lacks libraries libEGL
    assert_lacks libraries libGL
}

test_list() {
    trace GPUTRACE_TARGET_FPS=1 "$APPS/shader_routes" late
    assert_status 0 "$GPUTRACE" warm --list -o list.json "$(only_trace)"
    assert_json list.json '[.warmup[] | .scene, (.programs[] | .name, .frame, .states[].blend)]' \
        '["default","tint",101,"on"]'
    assert_status 2 "$GPUTRACE" warm --list -o "$(only_trace)" "$(only_trace)"
}
