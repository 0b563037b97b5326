#include "tests/support/report_asserts.h"

enum { MS = 1000, LOADER = BUILDER_THREAD + 1, WATER = 77 };
enum driver { HARDWARE, THREADED, SOFTWARE };

/* A frame's times in ms, as the app would see them. */
struct times {
    double running, blocked, runnable, swap, gpu, other_threads;
    struct record_frame calls; /* in µs, as recorded */
};

static struct builder trace;
static struct times usual;

static void add_frame(struct times times)
{
    struct record_frame frame = times.calls;
    int64_t calls_us = frame.draw_us + frame.compile_us + frame.first_use_us + frame.texture_us +
                       frame.buffer_us + frame.sync_us + frame.query_us + frame.queue_us;
    frame.swap_off_cpu_us = frame.swap_us = (int64_t)(times.swap * MS);
    frame.run_delay_us = (int64_t)(times.runnable * MS);
    frame.interval_us = calls_us + frame.swap_us + frame.run_delay_us +
                        (int64_t)((times.running + times.blocked) * MS);
    frame.thread_cpu_us = calls_us - frame.calls_off_cpu_us + (int64_t)(times.running * MS);
    frame.process_cpu_us = frame.thread_cpu_us + (int64_t)(times.other_threads * MS);
    frame.sleeps = frame.swap_us || times.blocked;
    builder_frame(&trace, frame, isnan(times.gpu) ? UNMEASURED : (int64_t)(times.gpu * MS));
}

static void add_usual_frames(void)
{
    for (int i = 0; i < 40; i++)
        add_frame(usual);
}

/* Returns a usual frame, for the test to change. */
static struct times start_with(enum driver driver, struct times steady)
{
    builder_init(&trace, "");
    BUILDER_ADD(&trace, context, .id = 1, .threaded = driver == THREADED,
                .renderer = text_of(driver == SOFTWARE ? "llvmpipe (LLVM 15)" : "Radeon"));
    BUILDER_ADD(&trace, program, .hash = WATER);
    BUILDER_ADD(&trace, program_label, .hash = WATER, .label = text_of("water"));
    BUILDER_ADD(&trace, thread, .id = LOADER, .name = text_of("loader"));
    usual = steady;
    add_usual_frames();
    return usual;
}

static struct times start(enum driver driver)
{
    return start_with(driver,
                      (struct times){.running = 4,
                                     .swap = 2,
                                     .gpu = 3,
                                     .other_threads = 3,
                                     .calls = {.draw_us = MS, .draws = 100, .vertices = 9000}});
}

/* These add a record that begins `at_ms` into the frame that comes next. */
#define CLUE(type, at_ms, ms, ...)                                                              \
    BUILDER_ADD(&trace, type, .time_us = trace.now_us + (at_ms) * MS, .duration_us = (ms) * MS, \
                __VA_ARGS__)
#define OWN(type, at_ms, ms, ...) CLUE(type, at_ms, ms, .thread = BUILDER_THREAD, __VA_ARGS__)

static void assert_splits_add_up(void)
{
    const struct window *window = builder_run(&trace)->windows[0];
    for (size_t i = 0; i < window->frame_count; i++) {
        struct breakdown split = causes_of_frame(trace.run, window, i);
        assert_float_equal(breakdown_total(&split), window->frames[i].active_us, 1);
    }
}

/* Ends the trace with `frame` as its only hitch. */
static void expect(struct times frame, const char *cause, double cause_ms, const char *culprit)
{
    add_frame(frame);
    add_usual_frames();
    const cJSON *hitch = item_at(builder_report(&trace), "hitches", 0);
    assert_length(trace.report, "hitches", 1);
    assert_text(hitch, "cause", cause);
    assert_float_equal(json_number(hitch, "cause_ms"), cause_ms, cause_ms / 10);
    assert_contains(json_text(hitch, "culprit"), culprit);
    assert_splits_add_up();
    builder_finish(&trace);
}

TEST(a_sleep_outweighs_a_short_compile)
{
    struct times frame = start(HARDWARE);
    frame.blocked = 100;
    frame.calls.compile_us = MS;
    OWN(build, 0, 1, .step = BUILD_LINK, .hash = WATER);
    OWN(wait, 20, 80, .kind = WAIT_SLEEP, .syscall = text_of("clock_nanosleep"));
    expect(frame, "app_blocked", 100, "asleep in clock_nanosleep");
}

TEST(the_cause_is_what_grew_and_not_what_is_largest)
{
    struct times frame = start_with(HARDWARE, (struct times){.running = 60, .swap = 1});
    frame.calls = (struct record_frame){.texture_us = 50 * MS, .buffer_us = 20 * MS};
    OWN(slow_call, 1, 50, .call_class = CLASS_TEXTURE, .call = text_of("glTexImage2D"),
        .label = text_of("rock"), .width = 4096, .height = 4096, .bytes = 64 << 20);
    expect(frame, "texture_upload", 50, "glTexImage2D of texture 'rock' (4096×4096, 64 MiB)");
}

TEST(a_first_use_names_its_program)
{
    struct times frame = start(HARDWARE);
    frame.calls.compile_us = 4 * MS;
    frame.calls.first_use_us = 94 * MS;
    OWN(build, 5, 94, .step = BUILD_FIRST_USE, .hash = WATER);
    expect(frame, "shader_first_use", 94, "first use of program 'water'");
}

TEST(one_long_busy_draw_is_a_rebuild)
{
    struct times frame = start(HARDWARE);
    frame.calls.draw_us += 200 * MS;
    frame.calls.draws += 100;
    OWN(slow_call, 1, 200, .call = text_of("glDrawArrays"), .program = WATER);
    expect(frame, "shader_first_use", 200, "rebuilding program 'water'");
}

TEST(a_huge_mesh_on_a_software_renderer_is_gpu_work)
{
    struct times frame = start(SOFTWARE);
    frame.calls.draw_us += 200 * MS;
    frame.calls.vertices += 3000000;
    OWN(slow_call, 1, 200, .call = text_of("glDrawArrays"), .program = WATER);
    expect(frame, "gpu_bound", 200, "GPU");
}

TEST(many_draws_take_their_state_calls_with_them)
{
    struct times frame = start(HARDWARE);
    frame.calls.draws += 30000;
    frame.calls.draw_us += 40 * MS;
    frame.running += 60;
    expect(frame, "draw_submit", 100, "more draws");
}

TEST(a_few_more_draws_do_not_explain_the_apps_own_work)
{
    struct times frame = start(HARDWARE);
    frame.calls.draws += 200;
    frame.calls.draw_us += 2 * MS;
    frame.running += 100;
    expect(frame, "app_cpu", 100, "own code");
}

TEST(filling_a_mapped_buffer_is_an_upload)
{
    struct times frame = start(HARDWARE);
    frame.calls.buffer_bytes = 400 << 20;
    frame.calls.buffer_us = 100;
    frame.running += 80;
    expect(frame, "buffer_upload", 80, "buffer");
}

TEST(a_slow_swap_is_the_gpus_only_if_the_gpu_was_busy)
{
    const double gpu_ms[] = {103, 3, NAN};
    const char *const causes[] = {"gpu_bound", "present", "unknown"};
    for (int i = 0; i < 3; i++) {
        struct times frame = start(HARDWARE);
        frame.swap += 100;
        frame.gpu = gpu_ms[i];
        expect(frame, causes[i], 100, "");
    }
}

TEST(gpu_work_stalls_a_later_frame)
{
    struct times heavy = start(HARDWARE), stalled = heavy;
    heavy.gpu += 100;
    stalled.swap += 90;
    add_frame(heavy);
    add_frame(usual);
    expect(stalled, "gpu_bound", 90, "GPU");
}

TEST(an_upload_that_waits_for_the_gpu_is_the_gpus)
{
    struct times frame = start(HARDWARE);
    frame.gpu += 100;
    frame.calls.buffer_us = frame.calls.calls_off_cpu_us = 95 * MS;
    OWN(slow_call, 1, 95, .off_cpu_us = 95 * MS, .call_class = CLASS_BUFFER);
    expect(frame, "gpu_bound", 95, "GPU");
}

TEST(a_sync_is_blamed_only_if_it_is_unusual)
{
    for (int usual_syncs = 0; usual_syncs < 2; usual_syncs++) {
        struct times frame = start_with(
            HARDWARE, (struct times){.running = 5, .gpu = 1, .calls = {.sync_calls = usual_syncs}});
        frame.gpu += 100;
        frame.swap = 0.1;
        frame.calls = (struct record_frame){
            .sync_calls = 1, .sync_us = 100 * MS, .calls_off_cpu_us = 100 * MS};
        OWN(slow_call, 1, 100, .call_class = CLASS_SYNC, .call = text_of("glFinish"));
        expect(frame, usual_syncs ? "gpu_bound" : "gpu_sync", 100, usual_syncs ? "" : "glFinish");
    }
}

TEST(a_software_gpu_that_used_no_more_cpu_was_starved)
{
    for (int worked = 0; worked < 2; worked++) {
        struct times frame = start(SOFTWARE);
        frame.swap += 100;
        frame.gpu += 100;
        frame.other_threads += worked * 180;
        expect(frame, worked ? "gpu_bound" : "descheduled", 100, "");
    }
}

TEST(a_busy_machine_does_not_hide_a_real_stall)
{
    struct times frame = start(HARDWARE);
    frame.runnable = 120;
    expect(frame, "descheduled", 120, "core");
    frame = start(HARDWARE);
    frame.runnable = 120;
    frame.running += 100;
    expect(frame, "app_cpu", 100, "own code");
}

TEST(a_missed_refresh_is_charged_to_what_missed_it)
{
    builder_init(&trace, "hard=1.8\n");
    BUILDER_ADD(&trace, window, .id = 1, .swap_interval = 1);
    usual = (struct times){.running = 14.7, .swap = 2, .gpu = 3};
    add_usual_frames();
    expect((struct times){.running = 17.4, .swap = 16, .gpu = 3}, "app_cpu", 16.7, "own code");
}

TEST(a_threaded_drivers_wait_goes_to_the_first_use_before_it)
{
    struct times frame = start(THREADED);
    frame.calls.compile_us = 3 * MS;
    frame.calls.queue_us = 100 * MS;
    frame.calls.new_states = 1;
    OWN(build, 0, 0, .step = BUILD_LINK, .hash = WATER);
    OWN(build, 1, 3, .step = BUILD_WAIT, .hash = WATER);
    OWN(build, 5, 0, .step = BUILD_FIRST_USE, .hash = WATER);
    expect(frame, "shader_first_use", 100, "first use of program 'water'");
}

TEST(a_small_upload_that_drains_the_queue_is_not_blamed)
{
    struct times frame = start(THREADED);
    frame.calls.texture_us = 100 * MS;
    frame.calls.texture_bytes = 4096;
    OWN(build, 0, 0, .step = BUILD_LINK, .hash = WATER);
    OWN(slow_call, 1, 100, .call_class = CLASS_TEXTURE, .bytes = 4096);
    expect(frame, "shader_compile", 100, "compiling program 'water'");
}

TEST(a_threaded_drivers_wait_goes_to_the_frame_before)
{
    struct times frame = start(THREADED), upload = frame;
    upload.calls.buffer_bytes = 100 << 20;
    add_frame(upload);
    frame.calls.query_us = 80 * MS;
    expect(frame, "buffer_upload", 80, "buffer");
}

TEST(a_wait_with_no_work_behind_it_is_unknown)
{
    struct times frame = start(THREADED);
    frame.calls.query_us = 100 * MS;
    frame.calls.texture_bytes = 4096;
    OWN(slow_call, 1, 100, .call_class = CLASS_QUERY, .call = text_of("glGetError"));
    expect(frame, "unknown", 100, "glGetError");
}

TEST(a_loaders_compile_counts_only_if_it_was_waited_for)
{
    const struct {
        enum wait_kind kind;
        int busy_thread, compile_ms;
        const char *cause, *culprit;
    } cases[] = {
        {WAIT_LOCK, LOADER, 99, "shader_compile", "waiting for thread 'loader': compiling"},
        {WAIT_SLEEP, LOADER, 99, "app_blocked", "asleep"},
        {WAIT_LOCK, LOADER + 1, 99, "app_blocked", "while thread 'busy' was busy"},
        {WAIT_LOCK, LOADER, 300, "app_blocked", "lock"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct times frame = start(HARDWARE);
        frame.blocked = 100;
        CLUE(build, 1, cases[i].compile_ms, .thread = LOADER, .step = BUILD_LINK, .hash = WATER);
        OWN(wait, 25, 75, .kind = cases[i].kind, .busy_thread = cases[i].busy_thread,
            .busy_cpu_us = 70 * MS, .busy_name = text_of("busy"));
        expect(frame, cases[i].cause, 100, cases[i].culprit);
    }
}

TEST(hitches_with_one_culprit_make_one_finding)
{
    struct times sleeping = start(HARDWARE), drawing = sleeping;
    sleeping.blocked = 150;
    drawing.calls.first_use_us = 100 * MS;
    for (int i = 0; i < 3; i++) {
        if (i)
            OWN(build, 1, 100, .step = BUILD_FIRST_USE, .hash = WATER);
        add_frame(i ? drawing : sleeping);
        add_usual_frames();
    }
    assert_text(item_at(builder_report(&trace), "hitches", 0), "cause", "app_blocked");
    assert_length(trace.report, "hitch_groups", 2);
    assert_string_equal(finding_text(trace.report, "hitches"),
                        "2 hitches, 200 ms lost: first use of program 'water'.");
    builder_finish(&trace);
}

TEST(waiting_behind_another_threads_window_is_gpu_work)
{
    struct times frame = start(HARDWARE);
    int64_t now_us = trace.now_us;
    for (int i = 0; i < 100; i++) {
        BUILDER_ADD(&trace, frame, .window = 2, .frame = i, .thread = LOADER,
                    .interval_us = 10 * MS, .end_us = (i + 1) * 10 * MS, .gpu_segments = 1);
        int64_t busy_us = i == now_us / (10 * MS) ? 100 * MS : 1;
        BUILDER_ADD(&trace, gpu_segment, .window = 2, .frame = i, .busy_us = busy_us,
                    .lag_us = busy_us);
    }
    frame.swap += 100;
    expect(frame, "gpu_bound", 100, "another window's GPU work");
}

TEST(one_stall_in_two_windows_is_one_finding)
{
    builder_init(&trace, "");
    int64_t ends[3] = {};
    for (int i = 0; i < 200; i++) {
        int window = 1 + i % 2, extra_us = i == 101 ? 100 * MS : 0;
        int64_t end = trace.now_us + 2 * MS + extra_us, interval = end - ends[window];
        builder_frame(&trace,
                      (struct record_frame){.window = window,
                                            .interval_us = interval,
                                            .end_us = end,
                                            .swap_us = interval - MS,
                                            .draws = 1},
                      MS + extra_us);
        ends[window] = end;
    }
    assert_length(builder_report(&trace), "hitches", 2);
    JSON_EACH (hitch, json_get(trace.report, "hitches")) {
        assert_text(hitch, "cause", "gpu_bound");
        assert_int_equal(json_get(hitch, "echo") != nullptr, json_number(hitch, "window") == 1);
    }
    assert_contains(finding_text(trace.report, "hitches"), "1 hitch, 100 ms lost");
    builder_finish(&trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sleep_outweighs_a_short_compile),
        cmocka_unit_test(the_cause_is_what_grew_and_not_what_is_largest),
        cmocka_unit_test(a_first_use_names_its_program),
        cmocka_unit_test(one_long_busy_draw_is_a_rebuild),
        cmocka_unit_test(a_huge_mesh_on_a_software_renderer_is_gpu_work),
        cmocka_unit_test(many_draws_take_their_state_calls_with_them),
        cmocka_unit_test(a_few_more_draws_do_not_explain_the_apps_own_work),
        cmocka_unit_test(filling_a_mapped_buffer_is_an_upload),
        cmocka_unit_test(a_slow_swap_is_the_gpus_only_if_the_gpu_was_busy),
        cmocka_unit_test(gpu_work_stalls_a_later_frame),
        cmocka_unit_test(an_upload_that_waits_for_the_gpu_is_the_gpus),
        cmocka_unit_test(a_sync_is_blamed_only_if_it_is_unusual),
        cmocka_unit_test(a_software_gpu_that_used_no_more_cpu_was_starved),
        cmocka_unit_test(a_busy_machine_does_not_hide_a_real_stall),
        cmocka_unit_test(a_missed_refresh_is_charged_to_what_missed_it),
        cmocka_unit_test(a_threaded_drivers_wait_goes_to_the_first_use_before_it),
        cmocka_unit_test(a_small_upload_that_drains_the_queue_is_not_blamed),
        cmocka_unit_test(a_threaded_drivers_wait_goes_to_the_frame_before),
        cmocka_unit_test(a_wait_with_no_work_behind_it_is_unknown),
        cmocka_unit_test(a_loaders_compile_counts_only_if_it_was_waited_for),
        cmocka_unit_test(hitches_with_one_culprit_make_one_finding),
        cmocka_unit_test(waiting_behind_another_threads_window_is_gpu_work),
        cmocka_unit_test(one_stall_in_two_windows_is_one_finding),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
