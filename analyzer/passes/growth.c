#include "analyzer/passes/growth.h"

#include "analyzer/common/text.h"
#include "analyzer/passes/names.h"
#include "analyzer/passes/tally.h"

enum { USUAL_FRAMES = 30, MOST_HITCH_FRAMES = 60 };

enum measure { GPU_TIME, DRAWS, VERTICES, PRESENCE };

struct change {
    int64_t pass;
    double now, usual, total_growth; /* per frame */
};

struct period {
    struct pass_tally tally;
    double frames;
};

static double amount(const struct period *period, const struct pass_sums *sums,
                     enum measure measure)
{
    if (!sums)
        return 0;
    if (measure == GPU_TIME)
        return sums->gpu_frames ? sums->gpu_us / sums->gpu_frames * sums->frames / period->frames
                                : NAN;
    return (measure == DRAWS      ? sums->draws
            : measure == VERTICES ? sums->vertices
                                  : sums->frames) /
           period->frames;
}

static struct change largest_change(const struct period *now, const struct period *usual,
                                    enum measure measure)
{
    struct change largest = {};
    for (size_t i = 0; i < now->tally.passes->len; i++) {
        const struct pass_sums *sums = now->tally.passes->pdata[i];
        double after = amount(now, sums, measure);
        double before =
            amount(usual, pass_tally_find(&usual->tally, sums->window, sums->id), measure);
        if (!(after > before))
            continue;
        largest.total_growth += after - before;
        if (after - before > largest.now - largest.usual)
            largest = (struct change){sums->id, after, before, largest.total_growth};
    }
    return largest;
}

static bool stands_out(struct change change)
{
    return change.pass && change.now > 1.5 * change.usual &&
           change.now - change.usual > change.total_growth / 2;
}

static const char *describe(struct run *run, struct change change, enum measure measure)
{
    const struct trace *trace = &run->trace;
    const char *name = pass_name(run, change.pass);
    if (measure == PRESENCE || (measure != GPU_TIME && change.usual < 0.5 && change.now < 2))
        return trace_printf(trace, "pass '%s' ran, and usually does not", name);
    if (measure == GPU_TIME)
        return trace_printf(trace, "pass '%s': %s of GPU time a frame, usually %s", name,
                            format_ms(change.now / 1e3).text, format_ms(change.usual / 1e3).text);
    return trace_printf(trace, "pass '%s': %s %s a frame, usually %s", name,
                        format_number(change.now, 0).text, measure == DRAWS ? "draws" : "vertices",
                        format_number(change.usual, 0).text);
}

struct pass_growth pass_that_grew(struct run *run, const struct hitch *hitch)
{
    /* The frame before counts as part of the hitch: its GPU work may be what stalled this one. */
    size_t lead = hitch->verdict.cause == CAUSE_GPU_BOUND && hitch->first > 1;
    struct span during = {hitch->first - lead, MIN(hitch->count, MOST_HITCH_FRAMES) + lead};
    size_t from = MAX(MAX(during.first, USUAL_FRAMES) - USUAL_FRAMES, MIN(during.first, 1));
    struct period now = {.frames = (double)during.count},
                  usual = {.frames = (double)(during.first - from)};
    pass_tally_span(&now.tally, run, hitch->window, during);
    pass_tally_span(&usual.tally, run, hitch->window, (struct span){from, during.first - from});
    struct pass_growth growth = {};
    /* Counts stand in where passes were not timed. */
    enum measure measure = hitch->verdict.cause == CAUSE_GPU_BOUND ? GPU_TIME : DRAWS;
    for (; usual.frames && measure <= PRESENCE; measure++) {
        struct change change = largest_change(&now, &usual, measure);
        double own = now.frames / (double)(during.count - lead);
        change.now = change.usual + (change.now - change.usual) * own;
        change.total_growth *= own;
        if (stands_out(change))
            growth =
                (struct pass_growth){pass_name(run, change.pass), describe(run, change, measure)};
        if (growth.name ||
            (measure == GPU_TIME && change.total_growth > hitch->verdict.cause_us / 4 / now.frames))
            break;
    }
    pass_tally_finish(&now.tally);
    pass_tally_finish(&usual.tally);
    return growth;
}
