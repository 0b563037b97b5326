# shellcheck shell=bash
# Many windows, the GPU's queue, loss, hangs, objects, and frames without a swap.
source "$ROOT/tests/e2e/lib.sh"

# assert_finding ID TEXT
assert_finding() {
    jq -r --arg id "$1" '.findings[] | select(.id == $id) | .text' report.json >finding
    assert_contains finding "$2"
}

# report_snapshot TRIGGER: fails while there is none.
report_snapshot() {
    local file
    for file in out/snapshots/*.gputrace; do
        [[ -f $file ]] && report "$file" && [[ $(jq -r .snapshot.trigger report.json) == "$1" ]] && return
    done
    return 1
}

test_sixteen_windows() {
    trace "$DEMO" --windows 16 --size 64x36 --frames 6
    assert_report '[.windows[] | [.id, .title, .width, .height, .frames]]' \
        "$(jq -nc '[range(1; 17) | [., "gputrace demo \(.)", 64, 36, 6]]')"
    assert_report '[.windows[].draws] | add' "$(grep -oP 'draws=\K\d+' stdout)"
    assert_report '[.windows[1:][].draws] | unique' '[972]'
    assert_between 0.99 1.01 report.json '[.windows[].cpu_share] | add'
    assert_between 0.99 1.01 report.json '[.windows[].gpu_share] | add'
    assert_report '[.contexts[] | [.frames, (.windows | length), .released]]' '[[96,16,true]]'
}

test_shares_of_the_gpu() {
    trace FAKE_GL_VERTEX_US=1000 "$FAKE/wall" one 16 4 36
    assert_between 0.899 0.901 report.json '.windows[1].gpu_share'
}

test_a_flooded_queue() {
    trace FAKE_GL_VERTEX_US=1000 FAKE_GL_IN_FLIGHT=6 "$FAKE/wall" one 30 20
    assert_between 5 7 report.json '.windows[0].in_flight.max'
    assert_between 90 141 report.json '.windows[0].latency_ms.max'
}

test_a_lost_context() {
    trace_unchanged FAKE_GL_VERTEX_US=500 FAKE_GL_LOST_AT=40 "$FAKE/recovery" asks 60
    assert_equal "status 0x8253" "$(<stdout)"
    assert_finding context_lost "frame 40 of window 1 (GL_GUILTY_CONTEXT_RESET)"
    assert_finding context_lost "went on with context 2"
    assert_report '[.contexts[].frames]' '[40,19]'
    assert_report '.windows[0].gpu_missing | map(.frames) | add < 12' true
    report_snapshot context_lost
    assert_finding context_lost "the last pass seen to finish was 'overlay'"
}

test_a_loss_that_the_app_never_asks_about() {
    trace FAKE_GL_LOST_AT=40 FAKE_GL_COUNTS=counts.json "$FAKE/recovery" silent 60
    assert_finding context_lost "Context 1 was lost"
    assert_json counts.json '[.errors, .error_reads]' '[0,0]'
}

test_a_hang_is_on_disk_while_it_lasts() {
    env LD_PRELOAD="$SHIM" GPUTRACE_OUT="$PWD/out" FAKE_GL_HANG_AT=40 FAKE_GL_HANG_MS=100000 \
        "$FAKE/recovery" asks 60 &
    local app=$!
    wait_until report_snapshot hang
    kill -KILL $app
    assert_finding hang "hung in eglSwapBuffers"
    assert_finding hang "had not reported frame 40 as finished"
    wait $app || true
    report ""
    assert_finding hang "the frame had not ended"
}

test_a_leak_and_churn() {
    trace GPUTRACE_TARGET_FPS=0.1 "$DEMO" --leak --churn --size 64x36 --frames 100 --fps 100
    assert_finding object_leak "textures made at waste_leak_texture (waste.c:"
    assert_finding object_churn "buffers made at waste_churn_buffers (waste.c:"
    assert_report '[.findings[].id | select(startswith("object_"))] | length' 2
    assert_report '.objects.sites[0] | [.live, .bytes]' "[100,$((100 * 64 * 64 * 4))]"
    assert_report '.objects.kinds[] | select(.kind == "program") | .live' 14
}

test_objects_that_make_way_just_before_the_end() {
    for ending in exit clean_up; do
        trace "$APPS/level_change" $ending
        assert_report '.objects.kinds[] | select(.kind == "texture") | [.live, .peak, .created]' '[30,42,72]'
    done
}

test_contexts_and_windows_that_are_released() {
    for kind in glx-core egl-gles; do
        trace "$APPS/lifetimes" "$kind" release
        assert_report '[.contexts[].released | select(.)] | length' 12
        assert_report '[.contexts[].share_group]' '[1,2,1,4,1,6,1,8,1,10,1,12,1]'
        assert_lacks report.json never_released
    done
}

test_frame_boundaries() {
    for target in pbuffer surfaceless single; do
        for boundary in glFinish glFlush glReadPixels marker; do
            trace GPUTRACE_FRAME_BOUNDARY=$boundary "$APPS/unswapped" $target $boundary
            assert_counts '[[20,60]]'
            # Only a boundary that waits is sure to have results by the exit.
            [[ $boundary != glFinish ]] || assert_report '.windows[0].gpu_ms != null' true
        done
    done
    trace "$APPS/unswapped" surfaceless glFinish
    assert_finding no_frames "60 draws"
    assert_contains report.json frame_boundary
}
