#include "shim/overdraw/studio.h"

#include "shim/frames/call.h"

struct studio *studio_of(struct context *context)
{
    struct studio *studio = context->overdraw.studio;
    if (studio || !(studio = calloc(1, sizeof *studio)))
        return studio;
    studio->context = context;
    functions_load(&studio->gl, &context->gl);
    studio->supported = studio->gl.has_common && studio->gl.has_half_float &&
                        scale_init(&studio->scale, studio->gl.has_float_blend);
    if (studio->supported)
        studio->most_side = studio_integer(studio, GL_MAX_RENDERBUFFER_SIZE);
    return context->overdraw.studio = studio;
}

void studio_destroy(struct studio *studio)
{
    if (studio)
        scale_finish(&studio->scale);
    free(studio);
}

GLint studio_integer(const struct studio *studio, GLenum name)
{
    GLint value = 0;
    studio->context->gl.GetIntegerv(name, &value);
    return value;
}

APART struct stay studio_enter(const struct studio *studio, struct thread *thread)
{
    struct stay stay = {.thread = thread, .from_ns = call_begin_wait(thread)};
    stay.draw_framebuffer = studio_integer(studio, GL_DRAW_FRAMEBUFFER_BINDING);
    stay.read_framebuffer = studio_integer(studio, GL_READ_FRAMEBUFFER_BINDING);
    stay.debug_output = studio->gl.has_debug_output && studio->gl.IsEnabled(GL_DEBUG_OUTPUT);
    if (stay.debug_output)
        studio->gl.Disable(GL_DEBUG_OUTPUT);
    return stay;
}

static void exchange_held(const struct gl_api *gl, GLsync *held, GLsync next)
{
    if (*held)
        gl->DeleteSync(*held);
    *held = next;
}

/*
 * A change of target ends llvmpipe's scene. It may free that scene's fence while a rasteriser is
 * still unlocking it, which corrupts the app's heap; a sync object keeps the fence alive.
 */
static void hold_scene(struct studio *studio)
{
    const struct gl_api *gl = &studio->context->gl;
    if (gl->has_raster_threads && gl->has_fences)
        exchange_held(gl, &studio->held_scenes[studio->next_held++ % HELD_SCENES],
                      gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
}

void studio_release_scenes(struct studio *studio)
{
    for (int i = 0; i < HELD_SCENES; i++)
        exchange_held(&studio->context->gl, &studio->held_scenes[i], nullptr);
}

void studio_draw_to(struct studio *studio, const struct canvas *canvas)
{
    hold_scene(studio);
    studio->is_on_canvas = true;
    studio->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->framebuffer);
}

APART void studio_leave(struct studio *studio, const struct stay *stay)
{
    if (studio->is_on_canvas)
        hold_scene(studio);
    studio->is_on_canvas = false;
    studio->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, stay->draw_framebuffer);
    studio->gl.BindFramebuffer(GL_READ_FRAMEBUFFER, stay->read_framebuffer);
    if (stay->debug_output)
        studio->gl.Enable(GL_DEBUG_OUTPUT);
    call_charge(stay->thread, CLASS_OWN, stay->from_ns);
}

void studio_enable(const struct studio *studio, GLenum capability, bool on)
{
    const struct functions *gl = &studio->gl;
    bool is_indexed =
        capability == GL_BLEND || (capability == GL_SCISSOR_TEST && gl->has_viewport_array);
    if (is_indexed && gl->Enablei)
        (on ? gl->Enablei : gl->Disablei)(capability, 0);
    else
        (on ? gl->Enable : gl->Disable)(capability);
}

void studio_color_mask(const struct studio *studio, const GLboolean *mask)
{
    if (studio->gl.ColorMaski)
        studio->gl.ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
    else
        studio->gl.ColorMask(mask[0], mask[1], mask[2], mask[3]);
}

void blending_get(const struct studio *studio, struct blending *blending)
{
    static const GLenum factors[] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                     GL_BLEND_DST_ALPHA};
    const struct functions *gl = &studio->gl;
    blending->enabled = gl->IsEnabled(GL_BLEND);
    blending->logic_op = !studio->context->gl.es && gl->IsEnabled(GL_COLOR_LOGIC_OP);
    for (int i = 0; i < 4; i++)
        blending->factors[i] = studio_integer(studio, factors[i]);
    blending->equations[0] = studio_integer(studio, GL_BLEND_EQUATION_RGB);
    blending->equations[1] = studio_integer(studio, GL_BLEND_EQUATION_ALPHA);
    gl->GetFloatv(GL_BLEND_COLOR, blending->color);
    gl->GetBooleanv(GL_COLOR_WRITEMASK, blending->mask);
}

/* The advanced equations are an error in the separate form. */
static void set_equations(const struct functions *gl, const GLint *equations)
{
    bool alike = equations[0] == equations[1];
    if (gl->BlendEquationi && alike)
        gl->BlendEquationi(0, equations[0]);
    else if (gl->BlendEquationi)
        gl->BlendEquationSeparatei(0, equations[0], equations[1]);
    else if (alike)
        gl->BlendEquation(equations[0]);
    else
        gl->BlendEquationSeparate(equations[0], equations[1]);
}

void blending_set(const struct studio *studio, const struct blending *blending)
{
    const struct functions *gl = &studio->gl;
    const GLint *factors = blending->factors;
    const GLfloat *color = blending->color;
    studio_enable(studio, GL_BLEND, blending->enabled);
    if (!studio->context->gl.es)
        studio_enable(studio, GL_COLOR_LOGIC_OP, blending->logic_op);
    if (gl->BlendFuncSeparatei)
        gl->BlendFuncSeparatei(0, factors[0], factors[1], factors[2], factors[3]);
    else
        gl->BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    set_equations(gl, blending->equations);
    gl->BlendColor(color[0], color[1], color[2], color[3]);
    studio_color_mask(studio, blending->mask);
}

GLuint query_read(const struct context *context, GLuint query, GLenum what)
{
    GLuint result = 0, buffer = buffer_bound_to(context, GL_QUERY_BUFFER);
    if (buffer)
        context->gl.BindBuffer(GL_QUERY_BUFFER, 0);
    context->gl.GetQueryObjectuiv(query, what, &result);
    if (buffer)
        context->gl.BindBuffer(GL_QUERY_BUFFER, buffer);
    return result;
}

void studio_collect_queries(struct studio *studio)
{
    for (int i = 0; i < studio->pending_count; i++) {
        struct pending_query *pending = &studio->pending[i];
        struct share *share = pending->draw.share;
        pending->draw.fragments = query_read(studio->context, pending->name, GL_QUERY_RESULT);
        share->fragments = sum_if_measured(share->fragments, pending->draw.fragments);
        if (share->layer != LAYER_UI)
            tally_rank_draw(pending->tally, &pending->draw);
        pool_return(&studio->context->overdraw.queries, pending->name);
    }
    studio->pending_count = 0;
}
