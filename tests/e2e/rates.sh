# shellcheck shell=bash
# Frame rates that other tools get wrong.
source "$ROOT/tests/e2e/lib.sh"

# A budget of ten seconds keeps a busy machine from making any of the run startup.
assert_rate_of() {
    trace GPUTRACE_TARGET_FPS=0.1 "$FAKE/paces" "$1"
    assert_report '[.windows[0].frames, .lost_records, .hitches]' "[$(jq .frames stdout),0,[]]"
    assert_between 0.85 1.15 report.json ".windows[0].fps.avg / $(jq .fps stdout)"
}

test_the_average_is_frames_over_time() {
    assert_rate_of alternating
}

test_frames_of_100_us() {
    assert_rate_of short_frames
}

test_a_decimal_comma() {
    localedef -i de_DE -f ISO-8859-1 ./de_DE
    local german=(LOCPATH="$PWD" LC_ALL=de_DE)
    assert_equal 0,5 "$(env "${german[@]}" printf %.1f 0.5)"
    trace "${german[@]}" GPUTRACE_TARGET_FPS=0.5 "$FAKE/paces" alternating
    assert_equal "" "$(<stderr)"
    env "${german[@]}" "$GPUTRACE" report --json "$(only_trace)" | cmp - report.json
}
