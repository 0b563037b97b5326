# shellcheck shell=bash
# What the benchmarks of the shim share. Results are rows of JSON in $work/results, and are compared
# within a round, because this cancels a machine's slow drift.
root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
build=$(realpath "${BUILD:-$root/build}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export MESA_SHADER_CACHE_DIR=$work/cache GPUTRACE_OUT=$work/out GPUTRACE_QUIET=1 vblank_mode=0
# shellcheck disable=SC2034
shim=$build/libgputrace.so

needs_peers() {
    local peer
    for peer; do
        command -v "$peer" >/dev/null || { echo "$0: needs $peer: scripts/setup bench" >&2 && exit 2; }
    done
}

# mangohud_logging SECONDS: hidden, it logs every frame for this long after its first second, and then
# writes the file.
mangohud_logging() {
    echo "output_folder=$work/out,no_display,autostart_log=1,log_duration=$1,log_interval=0"
}

apitrace_preload() {
    find /usr/lib -name glxtrace.so -print -quit
}

# keep CASE TOOL: reads one object of figures.
keep() {
    jq -c --arg case "$1" --arg tool "$2" --argjson round "${round:?}" \
        '. + {$case, $tool, $round}' >>"$work/results"
}

# figure FILTER: the median over the rounds, and the quartiles. In the filter, of(CASE; TOOL) is that
# round's object, and added(CASE; TOOL; .FIELD) is its difference from the tool "bare".
figure() {
    jq -rs 'def of($case; $tool): first(.[] | select(.case == $case and .tool == $tool));
        def added($case; $tool; field): (of($case; $tool) | field) - (of($case; "bare") | field);
        def short: if . == 0 then 0 else
            pow(10; 2 - (fabs | log10 | floor)) as $scale | (. * $scale | round) / $scale end;
        [group_by(.round)[] | '"$1"'] | sort | length as $n
        | if $n == 0 then "-" else
            "\(.[$n / 2 | floor] | short) (\(.[$n / 4 | floor] | short) to \(.[$n * 3 / 4 | floor] | short))"
          end' "$work/results"
}

row() {
    printf '%-52s %-26s %-26s %s\n' "$@"
}

# With the X server on the same core no wake-up crosses cores, which is most of a tiny frame's noise.
on_one_core() {
    local cores
    cores=$(taskset -cp $$ | sed 's/.*: //')
    for pid in $$ "$XVFB_PID"; do taskset -acp "${cores%%[,-]*}" "$pid" >/dev/null; done
    "$@"
    for pid in $$ "$XVFB_PID"; do taskset -acp "$cores" "$pid" >/dev/null; done
}
