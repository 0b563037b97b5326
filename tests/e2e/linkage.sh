# shellcheck shell=bash
# What the shim shows to the loader, and what it asks of it.
source "$ROOT/tests/e2e/lib.sh"

shims=("$BUILD"/lib/*/libgputrace.so)

test_only_allowed_names_are_exported() {
    grep -ohE '<name>\w+' /usr/share/khronos-api/gl{,x}.xml "$ROOT"/shim/hooks/*.xml |
        cut -d '>' -f 2 >allowed
    grep -ohE '\bgputrace_\w+' -r "$ROOT/include" >>allowed
    printf "%s\n" dlsym dlclose __asan_default_options __tsan_default_suppressions >>allowed
    for shim in "${shims[@]}"; do
        nm -D --defined-only --format=just-symbols "$shim" >exports
        assert_contains exports glXSwapBuffers
        assert_equal "" "$(grep -vxFf allowed exports)"
    done
}

test_it_needs_only_glibc_2_28() {
    for shim in "${shims[@]}"; do
        objdump -p "$shim" >headers
        assert_equal "" "$(awk '$1 == "NEEDED" && $2 !~ /^(lib(c|m|dl|pthread|rt)\.|ld-linux)/' headers)"
        assert_equal GLIBC_2.28 "$({ grep -oE '\b(GLIBC|GCC)_\S+' headers && echo GLIBC_2.28; } | sort -V | tail -n 1)"
        # Until glibc 2.34 these two hold dlsym and the threads.
        assert_contains headers libdl.so.2
        assert_contains headers libpthread.so.0
        assert_lacks headers TEXTREL
        assert_equal rw- "$(grep -A 1 STACK headers | awk 'END { print $NF }')"
    done
}

test_the_apps_own_symbols_are_never_called() {
    trace_unchanged "$FAKE/clash"
    assert_counts '[[10,10]]'
}
