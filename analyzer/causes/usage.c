#include "analyzer/causes/usage.h"

enum { USUAL_FRAMES = 21, FEWEST_USUAL_FRAMES = 5, MOST_SIBLINGS = 64, GPU_QUEUE_FRAMES = 4 };

static bool is_software(const char *renderer)
{
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (strstr(renderer, names[i]))
            return true;
    return false;
}

void setting_init(struct setting *setting, struct run *run, const struct window *window,
                  struct span frames)
{
    const struct record_context *context =
        DEFINITION(&run->trace, context, run_frame_record(run, window, frames.first).context);
    *setting = (struct setting){run, window, context && context->threaded > 0,
                                context && is_software(context->renderer.data), g_ptr_array_new()};
    double start = frame_start_us(&window->frames[frames.first]);
    double end = (double)window->frames[frames.first + frames.count - 1].end_us;
    for (size_t i = 0; i < run->window_count && setting->siblings->len < MOST_SIBLINGS; i++) {
        struct window *other = run->windows[i];
        if (other != window && (double)other->frames[0].end_us <= end &&
            (double)other->frames[other->frame_count - 1].end_us > start)
            g_ptr_array_add(setting->siblings, other);
    }
}

void setting_finish(struct setting *setting)
{
    g_ptr_array_unref(setting->siblings);
}

static void add_work(struct usage *usage, const struct frame *frame,
                     const struct record_frame *record)
{
    usage->of[WORK_GPU_US] += frame->gpu_us;
    usage->of[WORK_DRAWS] += measured_or_zero(record->draws) + measured_or_zero(record->dispatches);
    usage->of[WORK_VERTICES] += measured_or_zero(record->vertices);
    usage->of[WORK_NEW_STATES] += measured_or_zero(record->new_states);
    usage->of[WORK_TEXTURE_BYTES] += measured_or_zero(record->texture_bytes);
    usage->of[WORK_BUFFER_BYTES] += measured_or_zero(record->buffer_bytes);
    usage->of[WORK_SYNC_CALLS] += measured_or_zero(record->sync_calls);
}

/* Another thread's window uses the same GPU. Its work counts in the frame in which it finished. */
static double gpu_work_beside(const struct window *other, const struct frame *frame, size_t first,
                              size_t end)
{
    double us = 0;
    for (size_t i = first - MIN(first, GPU_QUEUE_FRAMES); i < MIN(end + 1, other->frame_count);
         i++) {
        const struct frame *rival = &other->frames[i];
        double done_us = frame_start_us(rival) + rival->gpu_done_us;
        if (rival->thread != frame->thread && rival->gpu_us > 0 &&
            done_us > frame_start_us(frame) && done_us <= (double)frame->end_us)
            us += rival->gpu_us;
    }
    return us;
}

/* A frame's times cover all that its thread did, but its counts only its own window's part. */
static void add_siblings_work(struct usage *usage, const struct setting *setting,
                              const struct frame *frame)
{
    for (size_t s = 0; s < setting->siblings->len; s++) {
        const struct window *other = setting->siblings->pdata[s];
        size_t first = window_index_at(other, frame_start_us(frame));
        size_t end = MIN(window_index_at(other, (double)frame->end_us), first + MOST_SIBLINGS);
        usage->of[WORK_GPU_US] += gpu_work_beside(other, frame, first, end);
        for (size_t i = first; i < end; i++) {
            if (other->frames[i].thread != frame->thread)
                continue;
            struct record_frame record = run_frame_record(setting->run, other, i);
            add_work(usage, &other->frames[i], &record);
        }
    }
}

/* Returns the time outside GL. A pause inside a call is not active time, so it is taken off. */
static double add_call_times(double *of, const struct record_frame *record, double active_us)
{
    of[TIME_COMPILE] = measured_or_zero(record->compile_us);
    of[TIME_FIRST_USE] = measured_or_zero(record->first_use_us);
    of[TIME_TEXTURE] = measured_or_zero(record->texture_us);
    of[TIME_BUFFER] = measured_or_zero(record->buffer_us);
    of[TIME_SYNC] = measured_or_zero(record->sync_us);
    of[TIME_DRAW] = measured_or_zero(record->draw_us);
    of[TIME_DEFERRED] = measured_or_zero(record->query_us) + measured_or_zero(record->queue_us);
    of[TIME_SWAP] = measured_or_zero(record->swap_us);
    double outside = active_us;
    for (int meter = 0; meter <= TIME_SWAP; meter++)
        outside -= of[meter];
    for (int round = 0; outside < 0 && round <= TIME_SWAP; round++) {
        int longest = 0;
        for (int meter = 0; meter <= TIME_SWAP; meter++)
            longest = of[meter] > of[longest] ? meter : longest;
        double excess = fmin(-outside, of[longest]);
        of[longest] -= excess;
        outside += excess;
    }
    return fmax(outside, 0);
}

/* The kernel does not say where the thread waited for a core, so that is spread evenly over all its
 * time off the CPU. */
static void split_off_cpu(double *of, const struct record_frame *record, double active_us,
                          double outside_us)
{
    double calls = active_us - outside_us - of[TIME_SWAP];
    double calls_off = fmin(measured_or_zero(record->calls_off_cpu_us), calls);
    double swap_off = fmin(measured_or_zero(record->swap_off_cpu_us), of[TIME_SWAP]);
    double off = fmax(active_us - measured_or_zero(record->thread_cpu_us), 0);
    double outside_off = CLAMP(off - calls_off - swap_off, 0, outside_us);
    off = outside_off + calls_off + swap_off;
    /* A thread that never slept cannot have blocked: a hypervisor or a quota took its core. */
    double runnable = record->sleeps == 0 ? off : fmin(measured_or_zero(record->run_delay_us), off);
    double share = off > 0 ? runnable / off : 0;
    of[SWAP_CPU_US] = of[TIME_SWAP] - swap_off;
    of[CALLS_ASLEEP_US] = (1 - share) * calls_off;
    for (int meter = 0; meter < TIME_SWAP && calls > 0; meter++)
        of[meter] *= 1 - share * calls_off / calls;
    of[TIME_SWAP] -= share * swap_off;
    of[TIME_RUNNING] = outside_us - outside_off;
    of[TIME_BLOCKED] = (1 - share) * outside_off;
    of[TIME_RUNNABLE] = runnable;
}

struct usage usage_of(const struct setting *setting, size_t index)
{
    const struct frame *frame = &setting->window->frames[index];
    struct record_frame record = run_frame_record(setting->run, setting->window, index);
    struct usage usage = {{0}};
    double outside_us = add_call_times(usage.of, &record, (double)frame->active_us);
    if (record.thread_cpu_us < 0)
        usage.of[TIME_UNSPLIT] = outside_us;
    else
        split_off_cpu(usage.of, &record, (double)frame->active_us, outside_us);
    usage.of[OTHER_THREADS_CPU_US] =
        measured(record.process_cpu_us) - measured(record.thread_cpu_us);
    usage.of[THREAD_CPU_US] = measured_or_zero(record.thread_cpu_us);
    usage.of[MINOR_FAULTS] = measured_or_zero(record.minor_faults);
    usage.of[MAJOR_FAULTS] = measured_or_zero(record.major_faults);
    add_work(&usage, frame, &record);
    add_siblings_work(&usage, setting, frame);
    return usage;
}

struct usage usage_usual(const struct setting *setting, struct span hitch)
{
    const struct window *window = setting->window;
    bool looks_back = hitch.first >= FEWEST_USUAL_FRAMES;
    size_t first = looks_back ? hitch.first - MIN(hitch.first, USUAL_FRAMES) : 0;
    size_t end = looks_back ? hitch.first : window->frame_count;
    double samples[METERS][USUAL_FRAMES];
    size_t count = 0;
    for (size_t i = first; i < end && count < USUAL_FRAMES; i++) {
        if (i >= hitch.first && i < hitch.first + hitch.count)
            continue;
        struct usage usage = usage_of(setting, i);
        for (int meter = 0; meter < METERS; meter++)
            samples[meter][count] = usage.of[meter];
        count++;
    }
    struct usage usual = {{0}};
    for (int meter = 0; meter < METERS && count; meter++)
        usual.of[meter] = stats_median(samples[meter], count);
    return usual;
}

double usage_gpu_work(const struct setting *setting, const struct usage *usage)
{
    if (!setting->software || !isnan(usage->of[WORK_GPU_US]))
        return usage->of[WORK_GPU_US];
    return usage->of[OTHER_THREADS_CPU_US] + usage->of[SWAP_CPU_US];
}

struct breakdown usage_split(const struct setting *setting, const struct usage *usage)
{
    const double *of = usage->of;
    double gpu_us = usage_gpu_work(setting, usage);
    double asleep_in_draws = CLAMP(of[CALLS_ASLEEP_US] - of[TIME_SYNC], 0, of[TIME_DRAW]);
    double draws_for_gpu = fmin(fmax(gpu_us, 0), asleep_in_draws);
    double swap_for_gpu = fmin(fmax(gpu_us - draws_for_gpu, 0), of[TIME_SWAP]);
    struct breakdown split = {{
        [CAUSE_SHADER_COMPILE] = of[TIME_COMPILE],
        [CAUSE_SHADER_FIRST_USE] = of[TIME_FIRST_USE],
        [CAUSE_TEXTURE_UPLOAD] = of[TIME_TEXTURE],
        [CAUSE_BUFFER_UPLOAD] = of[TIME_BUFFER],
        [CAUSE_GPU_SYNC] = of[TIME_SYNC],
        [CAUSE_GPU_BOUND] = draws_for_gpu + swap_for_gpu,
        [CAUSE_DRAW_SUBMIT] = of[TIME_DRAW] - draws_for_gpu + of[TIME_DEFERRED],
        [CAUSE_APP_CPU] = of[TIME_RUNNING],
        [CAUSE_APP_BLOCKED] = of[TIME_BLOCKED],
        [CAUSE_DESCHEDULED] = of[TIME_RUNNABLE],
        [CAUSE_UNKNOWN] = of[TIME_UNSPLIT],
    }};
    split.us[isnan(gpu_us) ? CAUSE_UNKNOWN : CAUSE_PRESENT] += of[TIME_SWAP] - swap_for_gpu;
    return split;
}
