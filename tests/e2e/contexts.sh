# shellcheck shell=bash
source "$ROOT/tests/e2e/lib.sh"

test_every_kind_of_context() {
    for kind in {glx,egl}-{compat,core,gles}{,-noerror,-debug}; do
        assert_status 0 "$APPS/triangles" "$kind"
        assert_contains stdout "255 128 0"
    done
}
