# shellcheck shell=bash
# The governor: what it holds back, and what it must leave alone.
source "$ROOT/tests/e2e/lib.sh"

# wall [VARIABLE=VALUE...] -- MODE FRAMES MS...: windows of so many ms of GPU time on the fake driver.
wall() {
    local variables=()
    while [[ $1 != -- ]]; do
        variables+=("$1")
        shift
    done
    trace FAKE_GL_VERTEX_US=1000 FAKE_GL_COUNTS=counts.json "${variables[@]}" "$FAKE/wall" "${@:2}"
    assert_json counts.json '[.errors, .blocking_reads]' '[0,0]'
}

test_it_is_off_by_default() {
    wall -- one 12 2 40
    assert_json counts.json .swaps 24
    assert_report '[.windows[].presented]' '[12,12]'
    assert_lacks report.json governor
}

test_max_frames_in_flight() {
    for most in 1 3; do
        wall FAKE_GL_IN_FLIGHT=30 GPUTRACE_MAX_FRAMES_IN_FLIGHT=$most -- one 15 20
        assert_between 1 $most counts.json .most_in_flight
        assert_between 1 $most.5 report.json '.windows[0].in_flight.mean'
        assert_contains report.json governor_waited
    done
}

test_priority_holds_back_the_low_window_and_does_not_starve_it() {
    wall GPUTRACE_PRIORITY=1:high,2:low -- one 250 1 40
    assert_counts '[[250,250],[250,250]]'
    assert_report '.windows[0].presented' 250
    assert_between 3 20 report.json '.windows[1].presented'
    assert_json counts.json .swaps "$(jq '[.windows[].presented] | add' report.json)"
    assert_report '.windows[1].gpu_ms | .p50 < 1 and .max > 39' true
}

test_priority_with_a_thread_for_each_window() {
    wall GPUTRACE_PRIORITY=1:high,2:low -- threads 150 4 40
    assert_report '.windows | .[0].presented == 150 and .[1].presented < .[1].frames' true
}

test_low_gives_way_before_medium() {
    wall GPUTRACE_PRIORITY=1:high,3:low GPUTRACE_TARGET_FPS=50 -- one 60 2 12 12
    assert_report '[.windows[].presented] | .[0] == 60 and .[1] > .[2] and .[2] > 8' true
}

test_priority_does_nothing_without_load() {
    wall GPUTRACE_PRIORITY=1:high,2:low GPUTRACE_TARGET_FPS=0.1 -- one 20 1 5
    assert_report '[.windows[].presented]' '[20,20]'
    assert_contains report.json governor_idle
}

test_priority_by_title() {
    trace GPUTRACE_PRIORITY='* 1:high' GPUTRACE_TARGET_FPS=1000 "$DEMO" --windows 2 --heavy-window 2 \
        --size 64x36 --frames 20
    assert_report '[.windows[].presented] | .[0] == 20 and .[1] < 20' true
    assert_report .draws "$(grep -oP 'draws=\K\d+' stdout)"
}

test_the_guard_halves_and_restores() {
    wall GPUTRACE_GUARD=1 -- one 60 20/1
    assert_between 38 54 report.json '.windows[0].presented'
    assert_contains report.json "the guard halved its rate once, and restored it"
}

# With this budget every frame is over it.
guarded() {
    trace GPUTRACE_GUARD=1 GPUTRACE_TARGET_FPS=100000 "$@"
}

test_only_whole_frames_are_shown_and_other_work_is_kept() {
    for case in paint blit_in named_clear bitmap swap_from_afar; do
        guarded "$APPS/back_buffer" "$case"
        assert_report '.windows[0].presented' "$(<stdout)"
        assert_between 15 29 stdout .
    done
}

test_windows_that_need_every_frame() {
    for case in reader trails occlusion immediate front; do
        # Mesa 25 itself shows the wrong picture after drawing to both buffers.
        [[ $case != front ]] || "$APPS/back_buffer" front || continue
        guarded "$APPS/back_buffer" "$case"
        assert_report '.windows[0].presented' 30
        assert_contains report.json governor_exempt
    done
}

# Of two neighbouring frames, the guard draws one and skips the other.
test_a_window_that_starts_to_read_late() {
    for case in late_reader later_reader; do
        guarded "$APPS/back_buffer" "$case"
        assert_between 20 29 stdout .
        jq -r '.findings[].id' report.json >>ids
    done
    assert_contains ids governor_too_late
}

# The app waits for ever unless its last frame reaches the screen.
test_a_window_that_stops_drawing_is_not_left_stale() {
    for case in idler later_idler; do
        guarded "$APPS/back_buffer" "$case"
        jq '.windows[0].frames' report.json >>frames
    done
    assert_contains frames 32
}

test_nothing_is_skipped_without_swaps() {
    guarded GPUTRACE_FRAME_BOUNDARY=glFinish "$APPS/unswapped" single glFinish
    assert_report '.windows[0].presented' 20
}
