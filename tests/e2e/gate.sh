# shellcheck shell=bash
# compare, check and history as commands, and the nightly script on the demo.
source "$ROOT/tests/e2e/lib.sh"
source "$ROOT/tests/browser/lib.sh"

HOSTILE=$'<img src=x onerror=alert(1)>|[a](b) @me & "\e[2J\xff'
SMALL_DEMO=("$DEMO" --frames 105 --size 96x54)

# synthetic FOLDER RUNS FRAME_MS
synthetic() {
    mkdir -p "$1"
    for ((seed = 0; seed < $2; seed++)); do
        "$TOOLS/make_trace" --frames 300 --stall-every 0 --frame-ms "$3" --seed "$seed" "$1/$seed.gputrace"
    done
}

nightly() {
    assert_status "$1" "$ROOT/scripts/nightly" --runs 1 "${@:2}"
}

test_exit_statuses_and_formats() {
    synthetic base 5 10
    synthetic slow 5 12
    assert_status 0 "$GPUTRACE" compare --strict base base
    assert_status 1 "$GPUTRACE" compare --json --junit out.xml --html out.html base slow
    assert_json stdout '[.verdict, .passed, .base.runs]' '["regression",false,5]'
    assert_equal "$(jq '[.rows[] | select(.status == "fail")] | length' stdout)" \
        "$(xmllint --xpath 'count(//failure)' out.xml)"
    assert_equal "$(jq -c . stdout)" "$(page_data out.html | jq -c .)"
    assert_status 1 "$GPUTRACE" compare --markdown base slow
    assert_contains stdout '| boss | Frame time | '
    assert_status 0 "$GPUTRACE" compare base/0.gputrace slow/0.gputrace
    assert_contains stdout 'more runs on each side'
    assert_status 1 "$GPUTRACE" compare --strict base/0.gputrace slow/0.gputrace
    assert_status 2 "$GPUTRACE" compare base absent
    assert_status 2 "$GPUTRACE" compare --junit base/0.gputrace base slow
    echo '{"frame_ms": {"p50": 11}}' >budgets.json
    assert_status 0 "$GPUTRACE" check --budgets budgets.json base/0.gputrace
    assert_status 1 "$GPUTRACE" check --budgets budgets.json slow/0.gputrace
    assert_status 2 "$GPUTRACE" check slow/0.gputrace
}

test_text_stays_text_and_the_pages_work() {
    synthetic nights/1 3 10
    synthetic nights/2 3 10
    synthetic "nights/3 $HOSTILE" 3 20
    cp -r "nights/3 $HOSTILE" nights/4
    mv "nights/3 $HOSTILE" "nights/$HOSTILE"
    echo junk >"nights/2/$HOSTILE.gputrace"
    head -c -20 nights/4/0.gputrace >"nights/$HOSTILE/$HOSTILE.gputrace"
    assert_status 1 "$GPUTRACE" compare --markdown --junit out.xml --html compare.html \
        nights/1 "nights/$HOSTILE"
    assert_contains stdout '&lt;img src=x onerror=alert(1)&gt;\|\[a\](b) \@&#8203;me &amp;'
    assert_lacks stdout $'\e'
    xmllint --xpath 'string(//skipped/@message)' out.xml >message
    assert_contains message '<img src=x onerror=alert(1)>'
    assert_status 0 "$GPUTRACE" history --html history.html nights
    assert_contains stdout '\x1b[2J\xff'
    assert_lacks stdout $'\e'
    in_browser gate compare.html history.html
}

test_overdraw_samples_are_compared() {
    for particles in 0 20000; do
        preloaded GPUTRACE_NAME=$particles GPUTRACE_OVERDRAW=4 "$DEMO" --frames 9 --size 160x90 \
            --particles $particles >/dev/null
    done
    assert_status 1 "$GPUTRACE" compare --json out/0.gputrace out/20000.gputrace
    assert_json stdout '.findings[] | select(.metric == "overdraw").culprit.kind' shader
}

test_nightly_keeps_a_baseline_and_names_culprits() {
    nightly 0 --label first -- "${SMALL_DEMO[@]}"
    assert_json nightly/baseline/night.json '[.label, .runs, (.machine.cores > 0)]' '["first",1,true]'
    first=$(readlink nightly/baseline)
    nightly 1 -- "${SMALL_DEMO[@]}" --particles 8000 --readback --fault shader@100
    assert_equal "$first" "$(readlink nightly/baseline)"
    assert_json nightly/latest/report.json \
        '[.findings[] | select(.metric | test("^(vertices|fragments)")?).culprit.name]' \
        '["particles","particles"]'
    assert_contains nightly/latest/report.md 'Sync calls per frame rose from 0 to 1'
    xmllint --noout nightly/latest/junit.xml
    assert_equal 2 "$(page_data nightly/history.html | jq '.nights | length')"
}

test_nightly_runs_builds_in_turns_and_checks_budgets() {
    echo '{"draws_per_frame": 2}' >budgets.json
    nightly 1 --runs 3 --budgets budgets.json --against "$APPS/triangles glx-core 40 3" -- \
        "$APPS/triangles" glx-core 40 3
    assert_json nightly/latest/report.json '[.interleaved, .base.runs, .new.runs]' '[true,3,3]'
    assert_contains nightly/latest/report.md 'draws_per_frame in the whole run is 3'
    [[ ! -e nightly/baseline ]] || fail "a failed night became the baseline"
}

test_nightly_fails_when_runs_do() {
    nightly 1 -- false
    assert_contains nightly/latest/junit.xml 'ended with status 1'
    nightly 2 -- true
    assert_contains stderr 'drew nothing'
    nightly 1 --timeout 1 -- sleep 30
    assert_contains stderr 'longer than 1 s'
    nightly 2 --runs none
    [[ ! -e nightly/baseline ]] || fail "a failed night became the baseline"
}
