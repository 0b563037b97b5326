# shellcheck shell=bash
source "$ROOT/tests/e2e/lib.sh"

test_unusable_input_gets_one_line() {
    touch empty
    echo text >foreign
    mkfifo pipe
    for input in missing empty foreign pipe .; do
        assert_status 2 "$GPUTRACE" report "$input"
        assert_equal 1 "$(cat stdout stderr | wc -l)"
        assert_contains stderr "$input"
    done
}

test_every_verb_has_help() {
    assert_status 2 "$GPUTRACE" repotr
    assert_contains stderr "'report'"
    for verb in $("$GPUTRACE" --help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
        assert_status 0 "$GPUTRACE" "$verb" --help
        assert_contains stdout "gputrace $verb"
    done
}

test_colour_is_for_terminals_only() {
    "$TOOLS/make_trace" --frames 100 trace
    "$GPUTRACE" report trace >piped
    TERM=xterm NO_COLOR='' script -qc "$GPUTRACE report trace" /dev/null >coloured
    TERM=xterm NO_COLOR=1 script -qc "$GPUTRACE report trace" /dev/null >plain
    assert_contains coloured $'\033[1m'
    assert_lacks piped $'\033[1m'
    assert_lacks plain $'\033[1m'
}

test_a_page_never_replaces_a_trace() {
    "$TOOLS/make_trace" --frames 100 a.gputrace
    cp a.gputrace b.gputrace
    assert_status 2 "$GPUTRACE" report --html ./*.gputrace
    cmp a.gputrace b.gputrace
}

test_a_cut_trace_still_reports() {
    "$TOOLS/make_trace" --frames 1000 trace
    truncate -s -9000 trace
    report trace
    assert_report '[.complete, .findings[0].id]' '[false,"cut"]'
    assert_between 500 999 report.json '.windows[0].frames'
}

test_hitches_have_causes_and_call_sites() {
    trace MESA_SHADER_CACHE_DISABLE=true GPUTRACE_TARGET_FPS=30 \
        "$APPS/planted" glx-core 1 1 texture lock
    local frame stall
    while read -r frame _ stall; do
        jq "first((.hitches + .startup_hitches)[] | select(.frame <= $frame and $frame < .frame + .frames))" \
            report.json >"$stall.json"
    done <stdout
    assert_json texture.json '[.evidence[].stack // [] | .[].function] | any(. == "upload_texture")' true
    assert_json texture.json '[.evidence[].call_site // ""] | any(startswith("planted.c:"))' true
    assert_json lock.json '[.evidence[].text] | any(startswith("waiting on a lock"))' true
}

test_sampled_uploads_keep_their_bytes_and_their_time() {
    trace "$APPS/streaming"
    assert_report '[.scenes[].buffer_bytes] | add' $((100 * 800 * 32768))
    "$GPUTRACE" export --format csv "$(only_trace)" | jq -Rn '(input | split(",")) as $names
        | [inputs | split(",") | [.[$names | index("buffer_upload_ms"), index("app_cpu_ms")] | tonumber]]' >times.json
    assert_json times.json 'map(select(.[0] > .[1])) | length > 60' true
}

test_a_buffer_gets_its_earlier_size_again() {
    trace "$APPS/rebinding" buffers
    assert_report '.objects.kinds[] | select(.kind == "buffer") | [.created, .live, .bytes]' '[2,1,1000]'
}
