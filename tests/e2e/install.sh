# shellcheck shell=bash
# make install, make deb, and what they give, used from outside the checkout.
source "$ROOT/tests/e2e/lib.sh"

build() {
    make -s -C "$ROOT" BUILD="$(realpath --relative-to="$ROOT" "$BUILD")" "$@"
}

assert_run_works() {
    rm -rf out
    "$1/bin/gputrace" run --out out -- "$FAKE/frames" gles 10
    report
    assert_counts '[[10,20]]'
}

test_install_and_uninstall() {
    local place=(DESTDIR="$PWD/my root" PREFIX=/opt/gt) prefix="$PWD/my root/opt/gt"
    build install "${place[@]}"
    assert_run_works "$prefix"
    cc -fsyntax-only -x c "$prefix/include/gputrace.h"
    assert_contains "$prefix/share/man/man1/gputrace-run.1" 'target\-fps'
    assert_contains "$prefix/share/man/man1/gputrace.1" 'gputrace\-report(1)'
    build uninstall "${place[@]}"
    assert_equal "" "$(find "my root" ! -type d)"
}

test_the_package() {
    build deb DESTDIR="$PWD"
    dpkg-deb --field gputrace_*.deb Depends >depends
    assert_contains depends libdw1
    dpkg-deb --extract gputrace_*.deb root
    assert_run_works "$PWD/root/usr"

    # The loader's cache, which the package's trigger refreshes, takes the library by its bare name.
    /sbin/ldconfig -Nnv "root/usr/lib/$(cc -print-multiarch)" >found
    assert_contains found "libgputrace.so -> libgputrace.so"
}

complete_line() {
    read -ra COMP_WORDS <<<"$GPUTRACE $1"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _gputrace "$GPUTRACE" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

test_completion() {
    # shellcheck source=packaging/completion.bash
    source "$ROOT/packaging/completion.bash"
    assert_equal report "$(complete_line rep)"
    assert_equal --target-fps "$(complete_line 'run --tar')"
    assert_equal "" "$(complete_line 'run -- game --tar')"
}
