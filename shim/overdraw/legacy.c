#include "shim/overdraw/legacy.h"

static bool has_room(const struct studio *studio, GLenum depth, GLenum most, int pushes)
{
    return studio_integer(studio, depth) + 1 + pushes <= studio_integer(studio, most);
}

static bool matrices_can_be_saved(const struct studio *studio, int pushes)
{
    GLenum mode = studio_integer(studio, GL_MATRIX_MODE);
    return (mode == GL_MODELVIEW || mode == GL_PROJECTION) &&
           has_room(studio, GL_MODELVIEW_STACK_DEPTH, GL_MAX_MODELVIEW_STACK_DEPTH, pushes) &&
           has_room(studio, GL_PROJECTION_STACK_DEPTH, GL_MAX_PROJECTION_STACK_DEPTH, pushes);
}

/* Another context could call a list while the recount list is filled. */
static bool is_alone(const struct context *context)
{
    HOLD(&context->group->lock);
    return context->group->contexts == 1;
}

bool legacy_can_repeat(const struct studio *studio, const struct draw *draw,
                       const struct list_effects *lists)
{
    if (draw->kind == DRAW_PLAIN)
        return true;
    return studio->gl.PushAttrib && !lists->unrepeatable &&
           has_room(studio, GL_ATTRIB_STACK_DEPTH, GL_MAX_ATTRIB_STACK_DEPTH, lists->most_pushes) &&
           (draw->kind != DRAW_LISTS || matrices_can_be_saved(studio, lists->most_pushes)) &&
           (!lists->sets_blending || is_alone(studio->context));
}

static void on_both_matrices(const struct studio *studio, void (*action)(void))
{
    GLenum mode = studio_integer(studio, GL_MATRIX_MODE);
    studio->gl.MatrixMode(GL_PROJECTION);
    action();
    studio->gl.MatrixMode(GL_MODELVIEW);
    action();
    studio->gl.MatrixMode(mode);
}

/* Vertices that come before the first glColor and the like take the current value. A driver's list
 * compiler does not know that value unless the list sets it. */
static void restate(const struct studio *studio, GLenum name, void (*set)(const GLfloat *))
{
    GLfloat value[4];
    studio->gl.GetFloatv(name, value);
    set(value);
}

/* The list's name is ours only until glEnd. Using it again keeps the app's later names low. */
static void begin_capture(struct studio *studio)
{
    const struct functions *gl = &studio->gl;
    if (!studio->capture_list || gl->IsList(studio->capture_list))
        studio->capture_list = gl->GenLists(1);
    gl->NewList(studio->capture_list, GL_COMPILE_AND_EXECUTE);
    restate(studio, GL_CURRENT_COLOR, gl->Color4fv);
    restate(studio, GL_CURRENT_NORMAL, gl->Normal3fv);
    if (studio_integer(studio, GL_ACTIVE_TEXTURE) == GL_TEXTURE0)
        restate(studio, GL_CURRENT_TEXTURE_COORDS, gl->TexCoord4fv);
    studio->context->overdraw.capturing = true;
}

void legacy_prepare(struct studio *studio, const struct draw *draw,
                    const struct list_effects *lists)
{
    struct repeat *repeat = &studio->repeat;
    repeat->saved_attributes = draw->kind != DRAW_PLAIN;
    repeat->saved_matrices = draw->kind == DRAW_LISTS;
    repeat->needs_recount = lists->sets_blending;
    if (repeat->saved_attributes)
        studio->gl.PushAttrib(draw->kind == DRAW_LISTS ? GL_ALL_ATTRIB_BITS : GL_CURRENT_BIT);
    if (repeat->saved_matrices)
        on_both_matrices(studio, studio->gl.PushMatrix);
    if (draw->kind == DRAW_BEGIN)
        begin_capture(studio);
}

void legacy_rewind(const struct studio *studio, GLuint app_framebuffer)
{
    const struct functions *gl = &studio->gl;
    if (studio->repeat.saved_matrices)
        on_both_matrices(studio, gl->PopMatrix);
    if (!studio->repeat.saved_attributes)
        return;
    /* The draw buffers that come back are those of the app's framebuffer. */
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, app_framebuffer);
    gl->PopAttrib();
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, studio->repeat.canvas->framebuffer);
}

void legacy_define_recount(const struct studio *studio, const struct blending *counting)
{
    if (!studio->repeat.needs_recount)
        return;
    studio->gl.NewList(RECOUNT_LIST, GL_COMPILE);
    blending_set(studio, counting);
    studio->gl.EndList();
}

void legacy_empty_recount(const struct studio *studio)
{
    if (studio->repeat.needs_recount)
        recount_list_empty(studio);
}

void legacy_end_capture(struct studio *studio)
{
    studio->gl.EndList();
    studio->context->overdraw.capturing = false;
}

void legacy_replay_capture(const struct studio *studio)
{
    studio->gl.CallList(studio->capture_list);
    studio->gl.DeleteLists(studio->capture_list, 1);
}
