#include "shim/overdraw/canvas.h"

#include "shim/overdraw/readback.h"

enum { MOST_PIXELS_AT_ONCE = 20 << 20 };

#define DEPTH_AND_STENCIL (GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT)

/* What of the app's state would hold back a clear or a blit. */
struct hindrances {
    bool scissor, discard;
    GLboolean mask[4];
};

static struct hindrances lift_hindrances(const struct studio *studio)
{
    const struct functions *gl = &studio->gl;
    struct hindrances lifted = {.scissor = gl->IsEnabled(GL_SCISSOR_TEST),
                                .discard = gl->IsEnabled(GL_RASTERIZER_DISCARD)};
    gl->GetBooleanv(GL_COLOR_WRITEMASK, lifted.mask);
    studio_color_mask(studio, (GLboolean[]){1, 1, 1, 1});
    studio_enable(studio, GL_SCISSOR_TEST, false);
    studio_enable(studio, GL_RASTERIZER_DISCARD, false);
    if (studio->context->overdraw.condition_mode && gl->EndConditionalRender)
        gl->EndConditionalRender();
    return lifted;
}

static void restore_hindrances(const struct studio *studio, const struct hindrances *lifted)
{
    const struct overdraw *own = &studio->context->overdraw;
    studio_color_mask(studio, lifted->mask);
    studio_enable(studio, GL_SCISSOR_TEST, lifted->scissor);
    studio_enable(studio, GL_RASTERIZER_DISCARD, lifted->discard);
    if (own->condition_mode && studio->gl.BeginConditionalRender)
        studio->gl.BeginConditionalRender(own->condition, own->condition_mode);
}

static void clear_counts(struct studio *studio, const struct canvas *canvas)
{
    studio_draw_to(studio, canvas);
    struct hindrances lifted = lift_hindrances(studio);
    studio->gl.ClearBufferfv(GL_COLOR, 0, (GLfloat[]){1, 1, 1, 1});
    restore_hindrances(studio, &lifted);
}

static void copy_stale_buffers(struct studio *studio, struct canvas *canvas, GLuint from)
{
    const struct functions *gl = &studio->gl;
    int width = canvas->of.width, height = canvas->of.height;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, from);
    studio_draw_to(studio, canvas);
    struct hindrances lifted = lift_hindrances(studio);
    gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height,
                        canvas->stale & canvas->of.buffers, GL_NEAREST);
    restore_hindrances(studio, &lifted);
}

static void attach_images(const struct studio *studio, const struct destination *of,
                          const GLuint *images)
{
    const struct functions *gl = &studio->gl;
    GLuint app_renderbuffer = studio_integer(studio, GL_RENDERBUFFER_BINDING);
    gl->BindRenderbuffer(GL_RENDERBUFFER, images[0]);
    gl->RenderbufferStorage(GL_RENDERBUFFER, studio->scale.format, of->width, of->height);
    gl->FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                images[0]);
    gl->BindRenderbuffer(GL_RENDERBUFFER, images[1]);
    if (of->buffers)
        gl->RenderbufferStorage(GL_RENDERBUFFER, of->depth_format, of->width, of->height);
    if (of->buffers & GL_DEPTH_BUFFER_BIT)
        gl->FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                    images[1]);
    if (of->buffers & GL_STENCIL_BUFFER_BIT)
        gl->FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                    images[1]);
    gl->BindRenderbuffer(GL_RENDERBUFFER, app_renderbuffer);
}

/* 0 if the driver refuses. */
static GLuint make_framebuffer(const struct studio *studio, const struct destination *of)
{
    const struct functions *gl = &studio->gl;
    GLuint framebuffer = 0, images[2] = {};
    gl->GenFramebuffers(1, &framebuffer);
    gl->GenRenderbuffers(2, images);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    attach_images(studio, of, images);
    bool complete = gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    /* An image outlives its name in a framebuffer that is not bound, so the app may have those. */
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl->DeleteRenderbuffers(2, images);
    if (!complete)
        gl->DeleteFramebuffers(1, &framebuffer);
    return complete ? framebuffer : 0;
}

static void make_room(struct studio *studio, const struct destination *destination)
{
    int64_t pixels = (int64_t)destination->width * destination->height;
    for (int i = 0; i < studio->canvas_count; i++)
        pixels += (int64_t)studio->canvases[i].of.width * studio->canvases[i].of.height;
    if (studio->canvas_count == MOST_CANVASES || pixels > MOST_PIXELS_AT_ONCE)
        canvases_gather(studio);
}

static struct canvas *add_canvas(struct studio *studio, struct sample *sample,
                                 const struct destination *destination)
{
    make_room(studio, destination);
    GLuint framebuffer = make_framebuffer(studio, destination);
    if (!framebuffer)
        return nullptr;
    struct canvas *canvas = &studio->canvases[studio->canvas_count++];
    *canvas = (struct canvas){framebuffer, *destination, sample, .stale = DEPTH_AND_STENCIL};
    clear_counts(studio, canvas);
    return canvas;
}

static bool shares_depth(const struct destination *a, const struct destination *b)
{
    return a->depth == b->depth && a->buffers == b->buffers && a->depth_format == b->depth_format &&
           a->width == b->width && a->height == b->height;
}

/* Draws into one depth buffer are one scene until it is cleared, whatever colour they write: so a
 * depth pre-pass, a G-buffer and the forward pass after it are counted together. */
static struct canvas *find_canvas(struct studio *studio, const struct sample *sample,
                                  const struct destination *to)
{
    struct canvas *found = nullptr;
    for (struct canvas *canvas = studio->canvases; canvas < studio->canvases + studio->canvas_count;
         canvas++) {
        const struct destination *of = &canvas->of;
        if (canvas->sample != sample || !shares_depth(of, to))
            continue;
        if (to->depth && !canvas->depth_was_cleared)
            return canvas;
        if (of->color == to->color || !of->color)
            found = canvas;
    }
    return found;
}

struct canvas *canvas_for(struct studio *studio, struct sample *sample,
                          const struct destination *destination, GLuint app_framebuffer)
{
    struct canvas *canvas = find_canvas(studio, sample, destination);
    if (!canvas && !(canvas = add_canvas(studio, sample, destination)))
        return nullptr;
    if (canvas->stale & destination->buffers)
        copy_stale_buffers(studio, canvas, app_framebuffer);
    if (destination->depth)
        canvases_mark_stale(studio, destination->depth, DEPTH_AND_STENCIL, false);
    canvas->stale = 0;
    canvas->depth_was_cleared = false;
    if (!canvas->of.color)
        canvas->of.color = destination->color;
    return canvas;
}

static void read_canvas(struct studio *studio, struct canvas *canvas)
{
    int64_t fragments[LAYER_COUNT] = {};
    if (!canvas->sample || !canvas->tally)
        return;
    studio->gl.BindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffer);
    canvas->sample->spoiled |= !read_counts(studio, canvas->tally, fragments);
    canvas->sample->pixels_read += (int64_t)canvas->of.width * canvas->of.height;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        struct share *share = canvas->unread[layer];
        if (share)
            share->fragments = sum_if_measured(share->fragments, fragments[layer]);
        canvas->unread[layer] = nullptr;
    }
}

void canvas_read_and_clear(struct studio *studio, struct canvas *canvas)
{
    read_canvas(studio, canvas);
    clear_counts(studio, canvas);
}

APART void canvases_gather(struct studio *studio)
{
    studio_collect_queries(studio);
    for (int i = 0; i < studio->canvas_count; i++) {
        read_canvas(studio, &studio->canvases[i]);
        studio->gl.DeleteFramebuffers(1, &studio->canvases[i].framebuffer);
    }
    studio->canvas_count = 0;
    studio_release_scenes(studio);
}

APART void canvases_mark_stale(struct studio *studio, uint64_t depth, GLbitfield buffers,
                               bool cleared)
{
    for (int i = 0; i < studio->canvas_count; i++) {
        struct canvas *canvas = &studio->canvases[i];
        if (depth && canvas->of.depth != depth)
            continue;
        canvas->stale |= buffers;
        canvas->depth_was_cleared |= cleared && buffers & GL_DEPTH_BUFFER_BIT;
    }
}

APART struct canvas *canvas_in_step_with(struct studio *studio,
                                         const struct destination *destination)
{
    for (int i = 0; i < studio->canvas_count; i++) {
        struct canvas *canvas = &studio->canvases[i];
        if (shares_depth(&canvas->of, destination) && !(canvas->stale & destination->buffers))
            return canvas;
    }
    return nullptr;
}

APART void canvases_abandon(struct studio *studio)
{
    for (int i = 0; i < studio->canvas_count; i++) {
        if (studio->canvases[i].sample)
            studio->canvases[i].sample->spoiled = true;
        studio->canvases[i].sample = nullptr;
    }
    while (studio->pending_count)
        pool_return(&studio->context->overdraw.queries,
                    studio->pending[--studio->pending_count].name);
}

bool canvases_use_name(const struct studio *studio, GLuint framebuffer)
{
    for (int i = 0; i < studio->canvas_count; i++)
        if (studio->canvases[i].framebuffer == framebuffer)
            return true;
    return false;
}
