# shellcheck shell=bash
# Every hook, called by name with empty arguments.
source "$ROOT/tests/e2e/lib.sh"

# Mesa itself follows the null pointer in these.
without_crashers() {
    grep -vxE 'glDrawArraysIndirect|glGetCompressedTextureImageEXT|glRect.v'
}

test_no_hook_minds_empty_arguments() {
    mapfile -t names < <(nm -D --defined-only --format=just-symbols "$SHIM" | grep '^gl[^X]' | without_crashers)
    trace_unchanged "$APPS/by_name" "${names[@]}"
    assert_contains stdout "glTexImage2D 0x500"
}

test_every_draw_in_the_registry_is_counted() {
    mapfile -t names < <(grep -oP '<name>\Kgl(Multi)?Draw(Arrays|(Range)?Element|TransformFeedback)\w*' \
        /usr/share/khronos-api/gl.xml | sort -u | without_crashers)
    names+=(glBegin glCallList glCallLists)
    trace "$APPS/by_name" "${names[@]}"
    assert_counts "[[1,${#names[@]}]]"
}
