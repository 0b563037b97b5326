# shellcheck shell=bash disable=SC2034
# What every end-to-end test starts with. A test runs in an empty folder, and any command that
# fails ends it.
set -Eeuo pipefail
shopt -s inherit_errexit
trap 'echo "${BASH_SOURCE[0]-}:$LINENO: status $? from: $BASH_COMMAND" >&2' ERR

GPUTRACE=$BUILD/gputrace
SHIM=$BUILD/libgputrace.so
ANY_SHIM=$BUILD/\$LIB/libgputrace.so # the loader picks the 32-bit or the 64-bit one
DEMO=$BUILD/gputrace-demo
APPS=$BUILD/tests/apps
FAKE=$BUILD/tests/fake
TOOLS=$BUILD/tests/tools

fail() {
    local frame
    echo "$*" >&2
    for ((frame = 1; frame < ${#BASH_SOURCE[@]}; frame++)); do
        echo "  at ${BASH_SOURCE[frame]#"$ROOT"/}:${BASH_LINENO[frame - 1]}" >&2
    done
    exit 1
}

# assert_equal EXPECTED ACTUAL
assert_equal() {
    [[ $1 == "$2" ]] || fail "expected '$1', got '$2'"
}

# assert_contains FILE TEXT
assert_contains() {
    grep -qaF -- "$2" "$1" || fail "no '$2' in $1: $(head -c 2000 "$1")"
}

# assert_lacks FILE TEXT
assert_lacks() {
    [[ -f $1 ]] || fail "there is no file $1"
    ! grep -aF -- "$2" "$1" || fail "'$2' is in $1"
}

# assert_status STATUS COMMAND...: leaves the output in the files stdout and stderr.
assert_status() {
    local status=0
    "${@:2}" >stdout 2>stderr || status=$?
    ((status == $1)) || fail "status $status, not $1, from ${*:2}: $(tail -c 2000 stderr)"
}

# assert_json FILE FILTER EXPECTED: compares jq's compact output, with strings unquoted.
assert_json() {
    local actual
    actual=$(jq -cr "$2" "$1")
    [[ $actual == "$3" ]] || fail "$2 in $1: expected '$3', got '${actual:0:2000}'"
}

# assert_between LOW HIGH FILE FILTER
assert_between() {
    local actual
    actual=$(jq -c "$4" "$3")
    jq -e "type == \"number\" and . >= $1 and . <= $2" <<<"$actual" >/dev/null ||
        fail "$4 in $3: expected $1 to $2, got $actual"
}

# preloaded [VARIABLE=VALUE...] COMMAND...: under the bare shim, tracing into ./out.
preloaded() {
    env LD_PRELOAD="$SHIM" GPUTRACE_OUT="$PWD/out" GPUTRACE_QUIET=1 "$@"
}

# only_trace [FOLDER]: prints the path of the one trace in the folder.
only_trace() {
    local traces=("${1:-out}"/*.gputrace)
    [[ ${#traces[@]} == 1 && -f ${traces[0]} ]] || fail "expected one trace, found: ${traces[*]}"
    echo "${traces[0]}"
}

# report [TRACE]: writes report.json, by default for the one trace in ./out.
report() {
    local trace
    trace=${1:-$(only_trace out)}
    "$GPUTRACE" report --json "$trace" >report.json
}

# trace [VARIABLE=VALUE...] COMMAND...: leaves ./out, stdout, stderr and report.json.
trace() {
    rm -rf out
    assert_status 0 preloaded "$@"
    report ""
}

# assert_report FILTER EXPECTED
assert_report() {
    assert_json report.json "$@"
}

# wait_until COMMAND...: polls for up to a minute.
wait_until() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || fail "never came true: $*"
        sleep 0.02
    done
}

# assert_counts EXPECTED: the frames and draws of each window, as in '[[10,30],[5,5]]'.
assert_counts() {
    assert_report '[.windows[] | [.frames, .draws]]' "$1"
}

# assert_unchanged STATUS [VARIABLE=VALUE...] COMMAND...: the status and the output are the same
# without the shim and with it. Leaves ./out, stdout and stderr.
assert_unchanged() {
    assert_status "$1" env "${@:2}"
    cat stdout stderr >without-shim
    rm -rf out
    assert_status "$1" preloaded "${@:2}"
    cat stdout stderr | diff without-shim - || fail "the shim changed the output of ${*:2}"
}

# trace_unchanged [VARIABLE=VALUE...] COMMAND...: as trace, after a run without the shim.
trace_unchanged() {
    assert_unchanged 0 "$@"
    report ""
}

# skip REASON: for what this machine cannot do. The runner counts these apart.
skip() {
    echo "$*"
    exit 77
}

needs_glthread() {
    [[ $(mesa_glthread=true "$APPS/gl_state" thread_names glx-core) == *gl0* ]] ||
        skip "this Mesa starts no GL thread here"
}

needs_private_mounts() {
    unshare -Urm true 2>/dev/null || skip "user namespaces are off"
}

# with_tmpfs FOLDER OPTIONS COMMAND...: the command alone sees a tmpfs there.
with_tmpfs() {
    # shellcheck disable=SC2016
    unshare -Urm sh -c 'mount -t tmpfs -o "$2" none "$1" && shift 2 && exec "$@"' - "$@"
}
