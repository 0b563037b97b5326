# shellcheck shell=bash
# Every way to GL gives exact counts, and dlsym keeps its meaning.
source "$ROOT/tests/e2e/lib.sh"

test_each_lookup_with_gl_loaded_privately() {
    for route in libGL.so.1,libGL.so.1,{dlsym,glXGetProcAddress,glXGetProcAddressARB} \
        libGLX.so.0,libOpenGL.so.0,dlsym libEGL.so.1,libGLESv2.so.2,{dlsym,eglGetProcAddress}; do
        IFS=, read -ra arguments <<<"$route"
        trace_unchanged "$APPS/late_gl" "${arguments[@]}"
        assert_counts '[[5,10]]'
    done
}

test_gl_unloaded_and_loaded_again() {
    for lookup in dlsym eglGetProcAddress; do
        trace_unchanged "$APPS/late_gl" "$FAKE"/{libEGL.so.1,libGLESv2.so.2} "$lookup" 3
        assert_counts '[[5,10],[5,10],[5,10]]'
    done
    trace_unchanged "$APPS/late_gl" libGL.so.1 libGL.so.1 dlsym 2
    assert_report '[.windows[].frames] | add' 10
}

test_a_private_plugin_linked_to_glvnd() {
    for kind in glx-core egl-gles; do
        trace_unchanged "$APPS/plugin_host" "$APPS/triangles.so" "$kind"
        assert_report '[([.windows[].frames] | add), ([.windows[].draws] | add)]' '[20,60]'
    done
}

test_toolkits_and_other_swaps() {
    for route in sdl glfw epoxy glew damage oml; do
        trace DBUS_SESSION_BUS_ADDRESS=disabled: "$APPS/toolkits" "$route"
        # GLFW swaps once by itself, to clear a new window.
        assert_counts "[[$([[ $route == glfw ]] && echo 6 || echo 5),5]]"
    done
}

test_dlsym_gives_the_same_answers() {
    for folder in "$FAKE" "$FAKE"32; do
        [[ -d $folder ]] || continue
        local probe=("$folder/dlsym_probe" "$folder/chain.so" "$folder/libEGL.so.1")
        SHIM=$ANY_SHIM assert_unchanged 0 "${probe[@]}"
        assert_contains stdout "sees itself: 1"
        cp "$folder/chain.so" copy.so
        assert_status 0 env LD_PRELOAD="$ANY_SHIM $folder/chain.so ./copy.so" "${probe[@]}"
        assert_contains stdout "chain: 2"
    done
}

test_dlsym_from_an_earlier_constructor() {
    assert_status 0 env LD_PRELOAD="$SHIM $FAKE/chain.so" true
    assert_equal "early: 1 0" "$(<stdout)"
}

test_another_interposer_in_either_order() {
    local counter=$FAKE/swap_counter.so
    for order in "$SHIM $counter" "$counter $SHIM"; do
        for app in "triangles egl-gles 5 2" "late_gl libGL.so.1 libGL.so.1 "{dlsym,glXGetProcAddress}; do
            read -ra arguments <<<"$APPS/$app"
            : >swaps
            trace LD_PRELOAD="$order" SWAP_COUNT=swaps "${arguments[@]}"
            assert_counts '[[5,10]]'
            assert_equal 5 "$(wc -c <swaps)"
        done
    done
}

test_with_mangohud() {
    # shellcheck disable=SC2016
    trace LD_PRELOAD="$SHIM "'/usr/$LIB/mangohud/libMangoHud.so' MANGOHUD_CONFIG=no_display \
        "$APPS/triangles" glx-core
    assert_counts '[[10,30]]'
    assert_report .shaders.linked 1
}

test_two_copies_of_the_shim() {
    cp "$SHIM" copy.so
    trace LD_PRELOAD="$SHIM $PWD/copy.so" "$APPS/triangles" glx-core
    assert_counts '[[10,30]]'
    trace LD_PRELOAD="$SHIM $PWD/copy.so" "$APPS/late_gl" libEGL.so.1 libGLESv2.so.2 dlsym
    assert_counts '[[5,10]]'
}
