#include "analyzer/causes/explain.h"

#include "analyzer/common/text.h"
#include "analyzer/passes/growth.h"
#include "analyzer/run/symbols.h"
#include "analyzer/shaders/names.h"

enum { PAGE_FAULT_US = 2 }; /* with the kernel's clearing of the page, at most */

struct search {
    struct run *run;
    const struct trace *trace;
    const struct hitch *hitch;
    GPtrArray *clues;
};

static struct culprit plain(const char *text, const char *advice)
{
    return (struct culprit){.text = text, .family = text, .advice = advice};
}

static const struct clue *longest(const struct search *search, enum meter meter,
                                  bool accept(const struct clue *clue))
{
    const struct clue *best = nullptr;
    for (size_t i = 0; i < search->clues->len; i++) {
        const struct clue *clue = search->clues->pdata[i];
        if (clue->meter == meter && (!accept || accept(clue)) && (!best || clue->us > best->us))
            best = clue;
    }
    return best;
}

/* Adds the call's site, and its thread if that is a loader. */
static struct culprit at_call(const struct search *search, const struct clue *clue,
                              struct culprit culprit)
{
    const struct hitch *hitch = search->hitch;
    culprit.call_site = stack_call_site(search->run, clue_stack(clue));
    if (clue->thread == hitch->window->frames[hitch->first].thread)
        return culprit;
    const char *name = run_thread_name(search->run, clue->thread);
    const char *lead = trace_printf(search->trace, "waiting for thread '%s'", name ? name : "?");
    culprit.text = trace_printf(search->trace, "%s: %s", lead, culprit.text);
    culprit.family = trace_printf(search->trace, "%s: %s", lead, culprit.family);
    culprit.advice = "Start the loader earlier, or draw something else until it has finished.";
    return culprit;
}

static bool makes_program(const struct clue *clue)
{
    return clue_is_step(clue, BUILD_LINK) || clue_is_step(clue, BUILD_BINARY) ||
           clue_is_step(clue, BUILD_ASSEMBLY);
}

static double count_clues(const struct search *search, bool accept(const struct clue *clue))
{
    double count = 0;
    for (size_t i = 0; i < search->clues->len; i++)
        count += accept(search->clues->pdata[i]);
    return count;
}

static struct culprit compiling(const struct search *search)
{
    struct culprit culprit =
        plain("compiling shaders", "Compile while loading, or on a loader thread, and ask for the "
                                   "outcome only when the program is needed.");
    const struct clue *slowest = longest(search, TIME_COMPILE, nullptr);
    const struct clue *link = longest(search, TIME_COMPILE, makes_program);
    if (!link && slowest && slowest->type == RECORD_build &&
        DEFINITION(search->trace, program, slowest->build.hash))
        link = slowest;
    if (link) {
        double programs = count_clues(search, makes_program);
        const char *title = program_title(search->run, link->build.hash);
        culprit.text = programs > 1 ? trace_printf(search->trace, "compiling %s, among them %s",
                                                   format_count(programs, "program").text, title)
                                    : trace_printf(search->trace, "compiling program %s", title);
    }
    return slowest ? at_call(search, link ? link : slowest, culprit) : culprit;
}

static bool is_build(const struct clue *clue)
{
    return clue->type == RECORD_build;
}

static bool is_slow_first_use(const struct clue *clue)
{
    return clue_is_step(clue, BUILD_FIRST_USE) && clue->us >= 1000;
}

static struct culprit first_use(const struct search *search)
{
    const struct clue *clue = longest(search, TIME_FIRST_USE, is_build);
    const struct clue *draw = longest(search, TIME_DRAW, nullptr);
    if (draw && draw->us > search->hitch->verdict.cause_us / 4 && (!clue || draw->us > clue->us) &&
        draw->off_cpu_us < draw->us * 0.9)
        clue = draw;
    if (!clue)
        return plain("the driver finishing a program for new state",
                     "Draw with each program and state once while loading.");
    int64_t hash = is_build(clue) ? clue->build.hash : clue->call.program;
    const char *title = program_title(search->run, MAX(hash, 0));
    const char *name = program_name(search->run, MAX(hash, 0));
    if (!clue_is_step(clue, BUILD_FIRST_USE))
        return at_call(
            search, clue,
            (struct culprit){
                trace_printf(search->trace, "the driver rebuilding program %s for new state",
                             title),
                trace_printf(search->trace, "the driver rebuilding variants of program '%s'", name),
                .advice = "Draw with it in that state once while loading."});
    double uses = count_clues(search, is_slow_first_use);
    const char *others =
        uses > 1 ? trace_printf(search->trace, " and %s", format_count(uses - 1, "other").text)
                 : "";
    return at_call(
        search, clue,
        (struct culprit){trace_printf(search->trace, "first use of program %s%s", title, others),
                         trace_printf(search->trace, "first use of variants of program '%s'", name),
                         .advice = "Draw with it once while loading."});
}

static bool is_call(const struct clue *clue)
{
    return clue->type == RECORD_slow_call;
}

static struct culprit upload(const struct search *search, enum meter meter)
{
    const char *kind = meter == TIME_TEXTURE ? "texture uploads" : "buffer uploads";
    const struct clue *clue = longest(search, meter, is_call);
    struct culprit culprit =
        plain(kind, meter == TIME_TEXTURE
                        ? "Upload while loading, or in slices over several frames."
                        : "Allocate while loading, and stream changes in small pieces.");
    if (!clue)
        return culprit;
    const char *call = trace_text(search->trace, clue->call.call);
    culprit.text =
        trace_printf(search->trace, "%s of %s", call, describe_object(search->run, clue));
    culprit.family = trace_printf(search->trace, "%s in %s", kind, call);
    return at_call(search, clue, culprit);
}

static struct culprit sync_call(const struct search *search)
{
    const struct clue *clue = longest(search, TIME_SYNC, is_call);
    const char *call = clue ? trace_text(search->trace, clue->call.call) : "many short calls";
    struct culprit culprit =
        plain(trace_printf(search->trace, "waiting for the GPU in %s", call),
              strstr(call, "Read") || strstr(call, "Image")
                  ? "Read into a pixel buffer, and map it a few frames later."
                  : "Poll for the result in a later frame instead of waiting for it.");
    return clue ? at_call(search, clue, culprit) : culprit;
}

static bool is_blocking_wait(const struct clue *clue)
{
    return clue_is_wait_outside_gl(clue) && clue->wait.kind != WAIT_RUNNING;
}

static struct culprit blocked(const struct search *search)
{
    const struct clue *clue = longest(search, TIME_BLOCKED, is_blocking_wait);
    if (!clue) {
        if (search->hitch->verdict.extra.major_faults > 0)
            return plain("page faults that read the disk",
                         "Touch mapped files while loading, and check for swapping.");
        return plain("the render thread blocked outside GL",
                     "Look for a sleep, a lock or I/O on the render thread; `strace -T` shows it.");
    }
    struct culprit culprit =
        plain(describe_wait(search->run, clue), "Move that wait off the render thread.");
    if (clue->wait.kind == WAIT_SLEEP)
        culprit.advice = "Remove the sleep, or check the frame limiter's arithmetic.";
    else if (clue->wait.kind == WAIT_LOCK)
        culprit.advice = "Shorten the other thread's step, or let the frame go on without it.";
    else if (clue->wait.kind == WAIT_IO)
        culprit.advice = "Do that I/O while loading, or on another thread.";
    if (clue->wait.kind == WAIT_IO)
        culprit.family = trace_printf(search->trace, "blocked in %s",
                                      trace_text(search->trace, clue->wait.syscall));
    return culprit;
}

static struct culprit running(const struct search *search)
{
    const struct verdict *verdict = &search->hitch->verdict;
    if (verdict->extra.minor_faults * PAGE_FAULT_US > verdict->cause_us / 2)
        return plain("the app's own code, touching much new memory",
                     "Allocate and fill that memory while loading, or reuse it.");
    return plain("the app's own code",
                 "Profile the render thread in these frames, for example with `perf record -g`.");
}

static struct culprit gpu_work(const struct search *search)
{
    const struct hitch *hitch = search->hitch;
    if (search->run->window_count > 1 && hitch->gpu_us < hitch->verdict.cause_us / 4 &&
        hitch->verdict.gpu_work_us > hitch->verdict.cause_us / 2)
        return plain("waiting behind another window's GPU work",
                     "Make that window's frames cheaper, or draw it less often.");
    return plain("more GPU work than usual",
                 "Make that work cheaper, or spread it over several frames.");
}

static struct culprit runnable(const struct search *search)
{
    const struct verdict *verdict = &search->hitch->verdict;
    if (verdict->extra.other_threads_cpu_us > verdict->cause_us / 2)
        return plain("waiting for a core while the app's other threads ran",
                     "Run fewer busy threads than there are cores, or lower their priority.");
    return plain("waiting for a core",
                 "Stop other busy programs, and check for a CPU quota or a crowded host.");
}

static struct culprit unexplained(const struct search *search)
{
    const struct clue *clue = nullptr;
    for (const enum meter *meter = (enum meter[]){TIME_DRAW, TIME_DEFERRED, METERS};
         *meter != METERS; meter++) {
        const struct clue *other = longest(search, *meter, is_call);
        clue = other && (!clue || other->us > clue->us) ? other : clue;
    }
    if (clue && clue->us > search->hitch->verdict.cause_us / 2)
        return at_call(
            search, clue,
            plain(trace_printf(search->trace, "a slow %s, for no measured reason",
                               trace_text(search->trace, clue->call.call)),
                  "Profile that call in the driver, for example with `perf record -g`."));
    return plain("nothing that was measured",
                 isnan(search->hitch->gpu_us)
                     ? "Record with GPU timing, which tells a busy GPU from a slow swap."
                     : "Profile the whole process, for example with `perf record -g`.");
}

struct culprit culprit_of(struct run *run, const struct hitch *hitch)
{
    g_autoptr(GPtrArray) clues = hitch_clues(run, hitch);
    const struct search search = {run, &run->trace, hitch, clues};
    switch (hitch->verdict.cause) {
    case CAUSE_SHADER_COMPILE:
        return compiling(&search);
    case CAUSE_SHADER_FIRST_USE:
        return first_use(&search);
    case CAUSE_TEXTURE_UPLOAD:
        return upload(&search, TIME_TEXTURE);
    case CAUSE_BUFFER_UPLOAD:
        return upload(&search, TIME_BUFFER);
    case CAUSE_GPU_SYNC:
        return sync_call(&search);
    case CAUSE_GPU_BOUND:
        return gpu_work(&search);
    case CAUSE_DRAW_SUBMIT:
        return plain("more draws or state changes than usual",
                     "Batch or instance the extra draws, or cull them.");
    case CAUSE_PRESENT:
        return plain("the swap, with the GPU idle",
                     "Look at the compositor and the display server; try full screen.");
    case CAUSE_APP_CPU:
        return running(&search);
    case CAUSE_APP_BLOCKED:
        return blocked(&search);
    case CAUSE_DESCHEDULED:
        return runnable(&search);
    default:
        return unexplained(&search);
    }
}

struct culprit culprit_with_pass(struct run *run, const struct hitch *hitch)
{
    struct culprit culprit = culprit_of(run, hitch);
    if (hitch->verdict.cause != CAUSE_GPU_BOUND && hitch->verdict.cause != CAUSE_DRAW_SUBMIT)
        return culprit;
    struct pass_growth pass = pass_that_grew(run, hitch);
    if (pass.name) {
        culprit.text = culprit.family =
            trace_printf(&run->trace, "%s, in pass '%s'", culprit.text, pass.name);
        culprit.pass_evidence = pass.evidence;
    }
    return culprit;
}
