#include "shim/overdraw/repeat.h"

#include "shim/overdraw/layers.h"
#include "shim/overdraw/legacy.h"
#include "shim/overdraw/stores.h"
#include "shim/record/stack.h"

enum {
    MOST_DRAWS = 200000,
    MOST_PIXELS_READ = 64 << 20, /* to tell programs apart where queries cannot count */
    REPEATABLE = LEFT_OUT_COUNT,
};

static const GLenum smoothings[] = {GL_POLYGON_SMOOTH, GL_LINE_SMOOTH, GL_POINT_SMOOTH};

/* These do nothing under MSAA, so they must do nothing on the canvas. */
static void find_idle_smoothing(struct studio *studio)
{
    const struct functions *gl = &studio->gl;
    if (studio->context->gl.es || !studio->repeat.canvas->of.samples ||
        !gl->IsEnabled(GL_MULTISAMPLE))
        return;
    for (int i = 0; i < (gl->CallList ? 3 : 2); i++)
        studio->repeat.smoothing[i] = gl->IsEnabled(smoothings[i]);
}

static void set_idle_smoothing(const struct studio *studio, bool on)
{
    for (size_t i = 0; i < COUNT_OF(smoothings); i++)
        if (studio->repeat.smoothing[i])
            studio_enable(studio, smoothings[i], on);
}

static void begin_repeat(struct studio *studio, struct thread *thread)
{
    struct repeat *repeat = &studio->repeat;
    const struct share *share = repeat->draw.share;
    repeat->stay = studio_enter(studio, thread);
    /* A list has left the state as it must be in the end. A float target keeps the blend colour
     * from being clamped as it is read. */
    studio->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, repeat->canvas->framebuffer);
    blending_get(studio, &repeat->app_blending);
    find_idle_smoothing(studio);
    legacy_rewind(studio, repeat->stay.draw_framebuffer);
    set_idle_smoothing(studio, false);
    struct blending counting = {.enabled = true,
                                .factors = {GL_ZERO, GL_CONSTANT_COLOR, GL_ZERO, GL_ONE},
                                .equations = {GL_FUNC_ADD, GL_FUNC_ADD},
                                .color = {1, 1, 1, 1},
                                .mask = {!!share, !!share, !!share, !!share}};
    if (share)
        counting.color[share->layer] = studio->scale.factor;
    blending_set(studio, &counting);
    legacy_define_recount(studio, &counting);
    if (repeat->query)
        studio->gl.BeginQuery(GL_SAMPLES_PASSED, repeat->query);
    /* Last, because the query begins in the scene of the app's target. */
    studio_draw_to(studio, repeat->canvas);
}

static void end_repeat(struct studio *studio)
{
    struct repeat *repeat = &studio->repeat;
    if (repeat->query) {
        studio->gl.EndQuery(GL_SAMPLES_PASSED);
        studio->pending[studio->pending_count++] =
            (struct pending_query){repeat->query, repeat->canvas->tally, repeat->draw};
    }
    if (studio->pending_count == MOST_PENDING_QUERIES)
        studio_collect_queries(studio);
    legacy_empty_recount(studio);
    set_idle_smoothing(studio, true);
    blending_set(studio, &repeat->app_blending);
    studio_leave(studio, &repeat->stay);
}

static bool repeat_once(struct call *call)
{
    struct studio *studio = call->context->overdraw.studio;
    if (call->repeating)
        end_repeat(studio);
    else
        begin_repeat(studio, call->thread);
    return !call->repeating;
}

void overdraw_primitive_ended(struct call *call)
{
    struct studio *studio = call->context->overdraw.studio;
    call_time(call, call->class);
    legacy_end_capture(studio);
    begin_repeat(studio, call->thread);
    legacy_replay_capture(studio);
    end_repeat(studio);
}

/* llvmpipe 22.3 writes outside a framebuffer object when it draws polygons as points. */
static bool draws_polygons_as_points(const struct studio *studio)
{
    GLint modes[2] = {};
    if (!studio->context->gl.es)
        studio->context->gl.GetIntegerv(GL_POLYGON_MODE, modes);
    return modes[0] == GL_POINT || modes[1] == GL_POINT;
}

static enum left_out obstacle_to(const struct candidate *candidate)
{
    const struct context *context = candidate->studio->context;
    if (candidate->draw->kind == DRAW_UNREPEATABLE || draws_polygons_as_points(candidate->studio))
        return LEFT_UNSUPPORTED;
    if (context->effects.counting_queries)
        return LEFT_IN_QUERY;
    if (context->effects.feedback)
        return LEFT_IN_FEEDBACK;
    if (draw_may_store(candidate->studio))
        return LEFT_WRITING_MEMORY;
    if (!legacy_can_repeat(candidate->studio, candidate->draw, &candidate->lists))
        return LEFT_IN_LIST;
    return candidate->destination.can_be_copied ? REPEATABLE : LEFT_ON_TARGET;
}

static struct tally *tally_of(const struct candidate *candidate, struct canvas *canvas)
{
    const struct destination *of = &canvas->of;
    if (!canvas->tally)
        canvas->tally = sample_find_tally(candidate->sample, of->color);
    if (!canvas->tally)
        canvas->tally = sample_add_tally(
            candidate->sample,
            &(struct tally){of->color, of->width, of->height, of->samples,
                            candidate->traits & (PASS_WINDOW | PASS_SHADOW_SHAPED),
                            .label = framebuffer_target(candidate->studio->context)->label});
    return canvas->tally;
}

/* GLES has no query that counts, so the canvas is read whenever the program changes. */
static void attribute_by_reading(struct studio *studio, struct canvas *canvas, struct share *share)
{
    struct share *earlier = canvas->unread[share->layer];
    if (earlier && earlier != share && canvas->sample->pixels_read < MOST_PIXELS_READ)
        canvas_read_and_clear(studio, canvas);
    else if (earlier && earlier != share)
        earlier->fragments = share->fragments = UNMEASURED;
    canvas->unread[share->layer] = share;
}

static bool count_as_part_of(const struct candidate *candidate, struct canvas *canvas)
{
    struct studio *studio = candidate->studio;
    struct context *context = studio->context;
    struct repeat *repeat = &studio->repeat;
    struct tally *tally = tally_of(candidate, canvas);
    enum overdraw_layer layer = layer_of(candidate);
    struct share *share = tally ? tally_share(tally, layer, programs_hash(context)) : nullptr;
    if (!share)
        return false;
    tally->draws++;
    tally->traits |= layer == LAYER_UI ? 0 : candidate->traits & PASS_DEPTH_TEST;
    tally->has_perspective |= candidate->has_perspective;
    share->draws++;
    repeat->draw =
        (struct counted_draw){share, candidate->sample->draws - 1, candidate->draw->vertices,
                              .stack = stack_capture(), .call = call_name(candidate->call)};
    memcpy(repeat->draw.group, context->groups.path, sizeof repeat->draw.group);
    if (!studio->gl.BeginQuery)
        attribute_by_reading(studio, canvas, share);
    else if (!(repeat->query = pool_take(&context->overdraw.queries, &context->gl)))
        share->fragments = UNMEASURED;
    return true;
}

/* A multisampled depth buffer cannot be copied exactly, so what is drawn into it is repeated. */
static bool needs_repeating(const struct candidate *candidate)
{
    struct sample *sample = candidate->sample;
    const struct destination *destination = &candidate->destination;
    if (is_post_processing(candidate)) {
        sample->post_draws++;
        map_put(&sample->composites, destination->color, sample);
        return false;
    }
    if (candidate->traits & PASS_COLOR)
        return true;
    sample->depth_only_draws++;
    return destination->depth && (destination->color || destination->samples);
}

/* False if the draw is to run only once. */
static bool set_up(struct candidate *candidate, GLuint app_framebuffer)
{
    struct studio *studio = candidate->studio;
    candidate_examine(candidate);
    if (!needs_repeating(candidate))
        return false;
    bool has_color = candidate->traits & PASS_COLOR;
    enum left_out obstacle = obstacle_to(candidate);
    if (obstacle == (enum left_out)REPEATABLE) {
        struct canvas *canvas =
            canvas_for(studio, candidate->sample, &candidate->destination, app_framebuffer);
        studio->repeat = (struct repeat){.canvas = canvas};
        if (canvas && (!has_color || count_as_part_of(candidate, canvas)))
            return true;
        obstacle = LEFT_ON_TARGET;
    }
    candidate->sample->left_out[obstacle] += has_color;
    return false;
}

static bool makes_fragments(struct candidate *candidate)
{
    const struct studio *studio = candidate->studio;
    if (candidate->draw->kind == DRAW_LISTS) {
        candidate->lists = lists_effects(studio, candidate->draw);
        if (!candidate->lists.draws && !candidate->lists.unrepeatable)
            return false;
    }
    return !studio->gl.IsEnabled(GL_RASTERIZER_DISCARD) &&
           (!studio->gl.CallList || studio_integer(studio, GL_RENDER_MODE) == GL_RENDER) &&
           destination_describe(studio, candidate->call->thread, &candidate->destination);
}

APART void repeat_prepare(struct call *call, struct sample *sample, const struct draw *draw)
{
    struct context *context = call->context;
    call_time(call, call->class);
    /* While a list is open, any call of ours would go into it. */
    bool in_list = context->list_mode || lists_are_unruly();
    struct studio *studio = in_list ? context->overdraw.studio : studio_of(context);
    if (++sample->draws > MOST_DRAWS || in_list || !studio || !studio->supported) {
        sample->left_out[in_list ? LEFT_IN_LIST : LEFT_UNSUPPORTED]++;
        if (studio)
            canvases_mark_stale(studio, 0, ~0U, false);
        return;
    }
    programs_resolve(context, false);
    struct candidate candidate = {call, studio, sample, draw, .traits = 0};
    struct stay stay = studio_enter(studio, call->thread);
    bool repeats = makes_fragments(&candidate) && set_up(&candidate, stay.draw_framebuffer);
    if (!repeats && candidate.destination.depth)
        canvases_mark_stale(studio, candidate.destination.depth, ~0U, false);
    studio_leave(studio, &stay);
    if (repeats)
        legacy_prepare(studio, draw, &candidate.lists);
    if (repeats && draw->kind != DRAW_BEGIN)
        call->again = repeat_once;
}
