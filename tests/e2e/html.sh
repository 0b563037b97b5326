# shellcheck shell=bash
source "$ROOT/tests/e2e/lib.sh"
source "$ROOT/tests/browser/lib.sh"

# page_of KIND [TEXT]: leaves trace, page.html and the page's data.json.
page_of() {
    "$TOOLS/page_trace" trace "$@"
    "$GPUTRACE" report --html page.html trace
    page_data page.html >data.json
}

test_page_holds_the_report_and_exact_frames() {
    page_of small boss
    report trace
    assert_json data.json '.report | del(.hitches[].context)' "$(jq -c . report.json)"
    assert_json data.json '.timelines[0] | [.step, (.lines[].high | .[99], .[100])]' \
        '[1,10000,90000,10000,90000,1000,1000]'
    assert_json data.json '.report.hitches[0].context | [(.frame | .[0], length), .causes.shader_first_use[30]]' \
        '[70,61,80000]'
    assert_contains page.html 'Permission is hereby granted'
}

test_mouse_and_keyboard() {
    page_of small boss
    in_browser report_controls page.html
}

test_text_from_a_trace_stays_text() {
    local markup='</script></title><!--<img src=x onerror=alert(1)>{{script}}"&amp;'
    page_of small "$markup"$'\e\xff'
    assert_lacks page.html onerror=alert
    "$TOOLS/page_trace" empty empty
    "$GPUTRACE" report --html empty.html empty
    in_browser report_text page.html "$markup" empty.html
}

test_a_crowded_run_fits_and_keeps_every_spike() {
    page_of crowded
    (($(stat -c %s page.html) < 5000000)) || fail "the page has $(stat -c %s page.html) bytes"
    # Every 20th frame takes 50 ms or more, so either each stall has a point or each point a stall.
    assert_json data.json '.timelines[0].lines[0].high |
        (map(select(. >= 50000)) | length) == ([length, 50000] | min)' true
    assert_json data.json '.timelines[0].lines[0].low[:-1] | max < 16000' true
    assert_json data.json '(.timelines[0].lines[0].high | max) / 1000 == .report.hitches[0].ms' true
    assert_json data.json '.cut[] | select(.list == "hitches").total > 49000' true
    in_browser report_crowded page.html
}

test_heatmaps_and_objects_of_the_demo() {
    trace GPUTRACE_OVERDRAW=3 "$DEMO" --frames 12 --size 160x90
    "$GPUTRACE" report --html page.html "$(only_trace out)"
    in_browser report_demo page.html
}
