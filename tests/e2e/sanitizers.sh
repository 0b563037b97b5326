# shellcheck shell=bash
# The shim under ThreadSanitizer, and apps that bring a sanitizer or a malloc of their own.
source "$ROOT/tests/e2e/lib.sh"

test_no_races_between_hooks_writer_and_watchdog() {
    # The shim's threads have no stderr, and descriptor tables of their own, which TSan takes for one.
    printf 'race_top:__interceptor_%s$\n' open open64 close read pread64 write >descriptors
    GPUTRACE_OUT=out GPUTRACE_COOLDOWN=0 TSAN_OPTIONS=log_path=race:suppressions=descriptors \
        "$FAKE-tsan/crowd" || fail "$(cat race.*)"
    report
    assert_report '[.complete, (.windows | length), ([.windows[].frames] | unique)]' '[true,12,[400]]'
}

test_an_app_built_with_a_sanitizer() {
    for sanitizer in address thread; do
        cc -D_GNU_SOURCE -I "$ROOT" -fsanitize=$sanitizer "$ROOT/tests/fake/apps/crowd.c" \
            "$FAKE/libEGL.so.1" -Wl,-rpath,"$FAKE" -o app
        trace ./app
        assert_equal "" "$(<stderr)"
        assert_report '[.windows[].frames] | add' 4800
    done
}

test_a_malloc_wrapper_that_calls_dlsym() {
    trace LD_PRELOAD="$SHIM $FAKE/malloc_wrapper.so" "$FAKE/frames" gles 10
    assert_counts '[[10,20]]'
}
