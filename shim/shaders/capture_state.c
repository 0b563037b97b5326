#include "shim/shaders/capture.h"

#include "shim/frames/context.h"
#include "shim/record/process.h"

enum { MOST_DRAW_BUFFERS = 8, CLIP_PLANES = 6, COMPATIBILITY_ONLY = 0 };

static const struct capability {
    GLenum name;
    int desktop, es;
} capabilities[] = {
    {GL_DEPTH_TEST, 20, 20},
    {GL_STENCIL_TEST, 20, 20},
    {GL_CULL_FACE, 20, 20},
    {GL_DITHER, 20, 20},
    {GL_POLYGON_OFFSET_FILL, 20, 20},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, 20, 20},
    {GL_SAMPLE_ALPHA_TO_ONE, 20, NEVER},
    {GL_MULTISAMPLE, 20, NEVER},
    {GL_COLOR_LOGIC_OP, 20, NEVER},
    {GL_PROGRAM_POINT_SIZE, 20, NEVER},
    {GL_FRAMEBUFFER_SRGB, 30, NEVER},
    {GL_RASTERIZER_DISCARD, 30, 30},
    {GL_DEPTH_CLAMP, 32, NEVER},
    {GL_TEXTURE_CUBE_MAP_SEAMLESS, 32, NEVER},
    {GL_SAMPLE_SHADING, 40, 32},
    {GL_ALPHA_TEST, COMPATIBILITY_ONLY, NEVER},
    {GL_VERTEX_PROGRAM_TWO_SIDE, COMPATIBILITY_ONLY, NEVER},
};

/* Each is a line: its word, and the values of these names. */
static const struct setting {
    char word[20];
    GLenum names[5];
    int desktop, es;
} settings[] = {
    {"depth", {GL_DEPTH_FUNC, GL_DEPTH_WRITEMASK}, 20, 20},
    {"stencil_front", {GL_STENCIL_FUNC, GL_STENCIL_VALUE_MASK, GL_STENCIL_WRITEMASK}, 20, 20},
    {"stencil_back",
     {GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_VALUE_MASK, GL_STENCIL_BACK_WRITEMASK},
     20,
     20},
    {"stencil_front_op",
     {GL_STENCIL_FAIL, GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_PASS_DEPTH_PASS},
     20,
     20},
    {"stencil_back_op",
     {GL_STENCIL_BACK_FAIL, GL_STENCIL_BACK_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_PASS},
     20,
     20},
    {"faces", {GL_FRONT_FACE, GL_CULL_FACE_MODE}, 20, 20},
    {"logic_op", {GL_LOGIC_OP_MODE}, 20, NEVER},
    {"provoking_vertex", {GL_PROVOKING_VERTEX}, 32, NEVER},
    {"patch_vertices", {GL_PATCH_VERTICES}, 40, 32},
    {"clip_control", {GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE}, 45, NEVER},
    {"legacy", {GL_ALPHA_TEST_FUNC, GL_SHADE_MODEL}, COMPATIBILITY_ONLY, NEVER},
};

static bool has(const struct queries *gl, int desktop, int es)
{
    return gl_since(gl, desktop, es) &&
           (gl->api->es || desktop != COMPATIBILITY_ONLY || gl_is_compatible(gl));
}

static int draw_buffer_count(const struct queries *gl)
{
    if (!gl_since(gl, 20, 30))
        return 1;
    int count = MIN(gl_integer(gl, GL_MAX_DRAW_BUFFERS), MOST_DRAW_BUFFERS);
    while (count > 1 && !gl_integer(gl, GL_DRAW_BUFFER0 + count - 1))
        count--;
    return count;
}

static void add_blend(const struct queries *gl, GLuint buffer, struct buffer *out)
{
    static const GLenum names[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    bool own_switches = buffer && gl_since(gl, 30, 32),
         own_factors = buffer && gl_since(gl, 40, 32);
    GLint mask[4] = {};
    if (own_switches)
        gl->GetIntegeri_v(GL_COLOR_WRITEMASK, buffer, mask);
    else
        gl->api->GetIntegerv(GL_COLOR_WRITEMASK, mask);
    buffer_printf(out, "blend %u %d %d %d %d %d", buffer,
                  own_switches ? gl->IsEnabledi(GL_BLEND, buffer) : gl->IsEnabled(GL_BLEND),
                  mask[0], mask[1], mask[2], mask[3]);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        buffer_printf(out, " %d",
                      own_factors ? gl_integer_at(gl, names[i], buffer) : gl_integer(gl, names[i]));
    buffer_printf(out, "\n");
}

static bool query_is_active(const struct queries *gl, GLenum target, int desktop, int es)
{
    GLint query = 0;
    if (gl_since(gl, desktop, es))
        gl->GetQueryiv(target, GL_CURRENT_QUERY, &query);
    return query;
}

static void add_rest(const struct queries *gl, struct buffer *out)
{
    GLfloat range[2] = {0, 1};
    gl->GetFloatv(GL_DEPTH_RANGE, range);
    buffer_printf(out, "depth_range %d %d\n", (int)(1000 * range[0]), (int)(1000 * range[1]));
    /* With `fragments` the query is ours, and will not be there when the app runs alone. */
    if (!process.options.fragments && (query_is_active(gl, GL_SAMPLES_PASSED, 20, NEVER) ||
                                       query_is_active(gl, GL_ANY_SAMPLES_PASSED, 33, 30)))
        buffer_printf(out, "occlusion_query\n");
}

void capture_fixed_state(const struct queries *gl, struct buffer *out)
{
    for (size_t i = 0; i < COUNT_OF(capabilities); i++)
        if (has(gl, capabilities[i].desktop, capabilities[i].es))
            buffer_printf(out, "enable %u %d\n", capabilities[i].name,
                          gl->IsEnabled(capabilities[i].name));
    for (GLenum plane = 0; !gl->api->es && plane < CLIP_PLANES; plane++)
        buffer_printf(out, "enable %u %d\n", GL_CLIP_DISTANCE0 + plane,
                      gl->IsEnabled(GL_CLIP_DISTANCE0 + plane));
    for (const struct setting *setting = settings; setting < settings + COUNT_OF(settings);
         setting++) {
        if (!has(gl, setting->desktop, setting->es))
            continue;
        buffer_printf(out, "%s", setting->word);
        for (const GLenum *name = setting->names; *name; name++)
            buffer_printf(out, " %d", gl_integer(gl, *name));
        buffer_printf(out, "\n");
    }
    for (int buffer = 0, count = draw_buffer_count(gl); buffer < count; buffer++)
        add_blend(gl, buffer, out);
    add_rest(gl, out);
}

static GLint attachment_value(const struct queries *gl, GLenum point, GLenum name)
{
    GLint value = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, point, name, &value);
    return value;
}

static GLint attachment_type(const struct queries *gl, GLenum point)
{
    return attachment_value(gl, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
}

/* An attachment that is absent may be asked nothing else. */
static GLint window_value(const struct queries *gl, GLenum point, GLenum name)
{
    return attachment_type(gl, point) ? attachment_value(gl, point, name) : 0;
}

static void add_window(const struct queries *gl, struct buffer *out)
{
    GLenum color = gl->api->es                       ? GL_BACK
                   : gl_integer(gl, GL_DOUBLEBUFFER) ? GL_BACK_LEFT
                                                     : GL_FRONT_LEFT;
    const GLenum sizes[][3] = {
        {GL_RED_BITS, color, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE},
        {GL_ALPHA_BITS, color, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE},
        {GL_DEPTH_BITS, GL_DEPTH, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE},
        {GL_STENCIL_BITS, GL_STENCIL, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE}};
    buffer_printf(out, "window");
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        buffer_printf(out, " %d",
                      has(gl, COMPATIBILITY_ONLY, 20) ? gl_integer(gl, sizes[i][0])
                                                      : window_value(gl, sizes[i][1], sizes[i][2]));
    buffer_printf(out, " %d %d\n", gl_integer(gl, GL_SAMPLES),
                  gl_since(gl, 30, 30) &&
                      window_value(gl, color, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB);
}

/* Its format comes from the shadow: GL would tell only after a change of bindings. */
static void add_attachment(const struct queries *gl, GLenum point, struct buffer *out)
{
    const struct context *context = gl->context;
    GLint type = attachment_type(gl, point);
    if (!type)
        return;
    GLuint name = attachment_value(gl, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    HOLD(&context->group->lock);
    const struct object *image =
        object_find(context, type == GL_TEXTURE ? OBJECT_TEXTURE : OBJECT_RENDERBUFFER, name);
    buffer_printf(out, "attachment %u %d %u %d\n", point, type == GL_TEXTURE,
                  image && image->format ? image->format : GL_RGBA8, image ? image->samples : 0);
}

void capture_target(const struct queries *gl, struct buffer *out)
{
    if (!gl->context->framebuffers.draw || !gl_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING)) {
        add_window(gl, out);
        return;
    }
    GLenum points[MOST_DRAW_BUFFERS] = {GL_COLOR_ATTACHMENT0};
    int count = draw_buffer_count(gl);
    for (int i = 0; i < count; i++) {
        if (gl_since(gl, 20, 30))
            points[i] = gl_integer(gl, GL_DRAW_BUFFER0 + i);
        if (points[i])
            add_attachment(gl, points[i], out);
    }
    add_attachment(gl, GL_DEPTH_ATTACHMENT, out);
    add_attachment(gl, GL_STENCIL_ATTACHMENT, out);
    buffer_printf(out, "draw_buffers");
    for (int i = 0; i < count; i++)
        buffer_printf(out, " %u", points[i]);
    buffer_printf(out, "\n");
}
