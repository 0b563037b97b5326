# shellcheck shell=bash
source "$ROOT/tests/e2e/lib.sh"

# A budget of 100 ms keeps a busy machine from adding hitches, or prolonging startup.
export GPUTRACE_TARGET_FPS=10

has_frames() {
    "$GPUTRACE" report --json "$1"/*.gputrace 2>/dev/null | jq -e '.windows[0].frames > 40' >/dev/null
}

has_snapshot() {
    compgen -G 'out/snapshots/*.gputrace' >/dev/null
}

# start_app FOLDER: sets `pid`. The app draws until the file `stop` exists.
start_app() {
    LD_PRELOAD=$SHIM GPUTRACE_OUT=$1 GPUTRACE_QUIET=1 "$APPS/steered" wait:stop &
    pid=$!
    trap 'touch stop; wait' EXIT
    wait_until has_frames "$1"
}

test_scenes_come_from_the_header_and_from_markers() {
    trace "$APPS/steered" scene:menu marker:boss scene:menu
    assert_report '[.scenes[] | select(.name == "menu" or .name == "boss") | [.name, .frames]]' \
        '[["menu",80],["boss",40]]'
}

test_the_header_does_nothing_without_the_shim() {
    assert_status 0 "$APPS/steered" scene:menu snapshot
    assert_equal '' "$(cat stdout stderr)$(find . -name '*.gputrace')"
}

test_a_bad_hitch_leaves_a_snapshot_that_opens_alone() {
    trace "$APPS/steered" scene:boss sleep:600 sleep:450
    assert_report '[.hitches[] | select(.cause == "app_blocked") | .frame] | sort' '[80,120]'
    assert_report '.snapshots | map(.frame)' '[80]'
    mv "$(only_trace out/snapshots)" alone.gputrace
    rm -r out
    report alone.gputrace
    assert_report '[.complete, .snapshot.trigger, .windows[0].first_frame, .windows[0].frames]' \
        '[true,"hitch",50,61]'
    assert_report '.hitches[0] | [.frame, .scene, .cause]' '[80,"boss","app_blocked"]'
}

test_entering_a_scene_takes_a_baseline() {
    trace GPUTRACE_SNAPSHOT_SCENES=boss "$APPS/steered" scene:menu scene:boss
    report "$(only_trace out/snapshots)"
    assert_report '[.snapshot.trigger, .snapshot.frame]' '["scene",80]'
}

test_ctl_tags_a_scene_and_takes_a_snapshot() {
    start_app out
    assert_status 0 "$GPUTRACE" ctl "$pid" scene 'the boss'
    assert_status 0 "$GPUTRACE" ctl "$pid" snapshot
    wait_until has_snapshot
    report ""
    assert_report '[.complete, any(.findings[]; .id == "running")]' '[false,true]'
    touch stop
    wait
    report ""
    assert_report '[.complete, .scenes[-1].name]' '[true,"the boss"]'
    report "$(only_trace out/snapshots)"
    assert_report '[.snapshot.trigger, .windows[0].frames > 0]' '["manual",true]'
}

test_ctl_does_not_guess() {
    start_app first
    start_app second
    assert_status 2 "$GPUTRACE" ctl snapshot
    assert_contains stderr "$pid (steered)"
    assert_status 2 "$GPUTRACE" ctl $$ snapshot
    assert_contains stderr 'not a traced app'
    assert_status 2 "$GPUTRACE" ctl "$pid" scene
    assert_contains stderr 'takes one name'
}

test_waiting_for_input_is_no_hitch() {
    trace "$APPS/steered" idle:500
    assert_report '[.hitches[] | select(.ms > 400)]' '[]'
    assert_between 400 1e9 report.json '.windows[0].excused_ms'
}

test_a_stopped_process_has_no_hitch() {
    start_app out
    kill -STOP "$pid"
    sleep 0.5
    kill -CONT "$pid"
    touch stop
    wait
    report ""
    assert_report '[.hitches[] | select(.ms > 400)]' '[]'
    assert_between 400 1e9 report.json '.windows[0].frame_ms.max'
}
