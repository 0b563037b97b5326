#include "shim/shaders/capture.h"

#include "shim/frames/context.h"

#include <stdio.h>

enum { NAME_BYTES = 256, MOST_ELEMENTS = 64, MOST_LEVELS = 16 };

/* The float, int and unsigned samplers of a target, its shadow sampler and its three images. */
static const struct kind {
    GLenum target, samplers[4], images[3];
} kinds[] = {
#define KIND(target, name, shadow)                                                              \
    {                                                                                           \
        target,                                                                                 \
            {GL_SAMPLER_##name, GL_INT_SAMPLER_##name, GL_UNSIGNED_INT_SAMPLER_##name, shadow}, \
        {                                                                                       \
            GL_IMAGE_##name, GL_INT_IMAGE_##name, GL_UNSIGNED_INT_IMAGE_##name                  \
        }                                                                                       \
    }
    KIND(GL_TEXTURE_2D, 2D, GL_SAMPLER_2D_SHADOW),
    KIND(GL_TEXTURE_CUBE_MAP, CUBE, GL_SAMPLER_CUBE_SHADOW),
    KIND(GL_TEXTURE_2D_ARRAY, 2D_ARRAY, GL_SAMPLER_2D_ARRAY_SHADOW),
    KIND(GL_TEXTURE_3D, 3D, 0),
    KIND(GL_TEXTURE_1D, 1D, GL_SAMPLER_1D_SHADOW),
    KIND(GL_TEXTURE_1D_ARRAY, 1D_ARRAY, GL_SAMPLER_1D_ARRAY_SHADOW),
    KIND(GL_TEXTURE_RECTANGLE, 2D_RECT, GL_SAMPLER_2D_RECT_SHADOW),
    KIND(GL_TEXTURE_CUBE_MAP_ARRAY, CUBE_MAP_ARRAY, GL_SAMPLER_CUBE_MAP_ARRAY_SHADOW),
    KIND(GL_TEXTURE_BUFFER, BUFFER, 0),
    KIND(GL_TEXTURE_2D_MULTISAMPLE, 2D_MULTISAMPLE, 0),
#undef KIND
};

static const struct parameter {
    GLenum name;
    int desktop, es;
    bool of_texture; /* never of a sampler object */
} parameters[] = {
    {GL_TEXTURE_WRAP_S, 20, 20, false},
    {GL_TEXTURE_WRAP_T, 20, 20, false},
    {GL_TEXTURE_WRAP_R, 20, 30, false},
    {GL_TEXTURE_MIN_FILTER, 20, 20, false},
    {GL_TEXTURE_MAG_FILTER, 20, 20, false},
    {GL_TEXTURE_COMPARE_MODE, 20, 30, false},
    {GL_TEXTURE_COMPARE_FUNC, 20, 30, false},
    {GL_TEXTURE_MIN_LOD, 20, 30, false},
    {GL_TEXTURE_MAX_LOD, 20, 30, false},
    {GL_TEXTURE_LOD_BIAS, 20, NEVER, false},
    {GL_TEXTURE_SWIZZLE_R, 33, 30, true},
    {GL_TEXTURE_SWIZZLE_G, 33, 30, true},
    {GL_TEXTURE_SWIZZLE_B, 33, 30, true},
    {GL_TEXTURE_SWIZZLE_A, 33, 30, true},
    {GL_DEPTH_STENCIL_TEXTURE_MODE, 43, 31, true},
};

/* What is bound to one target of the active unit. */
struct bound {
    const struct queries *gl;
    GLenum target;
    GLuint sampler;
};

static GLfloat parameter_of(const struct bound *bound, GLenum name, bool of_texture)
{
    GLfloat value = 0;
    if (bound->sampler && !of_texture)
        bound->gl->GetSamplerParameterfv(bound->sampler, name, &value);
    else
        bound->gl->GetTexParameterfv(bound->target, name, &value);
    return value > -1e6F && value < 1e6F ? value : 0;
}

/* In thousandths, because the app's locale decides how a fraction is printed. */
static void add_parameter(const struct bound *bound, GLenum name, bool of_texture,
                          struct buffer *out)
{
    buffer_printf(out, "parameter %u %d\n", name,
                  (int)(1000.0 * parameter_of(bound, name, of_texture)));
}

static void add_parameters(const struct bound *bound, struct buffer *out)
{
    for (size_t i = 0; i < COUNT_OF(parameters); i++)
        if (gl_since(bound->gl, parameters[i].desktop, parameters[i].es))
            add_parameter(bound, parameters[i].name, parameters[i].of_texture, out);
    if (bound->gl->has_anisotropy)
        add_parameter(bound, GL_TEXTURE_MAX_ANISOTROPY, false, out);
    if (bound->gl->has_srgb_decode)
        add_parameter(bound, GL_TEXTURE_SRGB_DECODE_EXT, false, out);
}

static GLint level_value(const struct bound *bound, GLint level, GLenum name)
{
    GLint value = 0;
    GLenum face =
        bound->target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : bound->target;
    bound->gl->GetTexLevelParameteriv(face, level, name, &value);
    return value;
}

/* 0 if the texture is incomplete, else 1 or 2: whether it has mipmaps is all that counts. */
static int levels_of(const struct bound *bound, GLint base, GLint largest_side)
{
    GLenum filter = (GLenum)parameter_of(bound, GL_TEXTURE_MIN_FILTER, false);
    bool wants_more = largest_side > 1 && bound->target != GL_TEXTURE_RECTANGLE &&
                      (GLint)parameter_of(bound, GL_TEXTURE_MAX_LEVEL, true) > base;
    if (wants_more && level_value(bound, base + 1, GL_TEXTURE_WIDTH))
        return 2;
    bool immutable =
        gl_since(bound->gl, 42, 30) && parameter_of(bound, GL_TEXTURE_IMMUTABLE_FORMAT, true) != 0;
    return !wants_more || immutable || filter == GL_NEAREST || filter == GL_LINEAR;
}

/* Whether a side is a power of two is all that counts. */
static int reduced(GLint side)
{
    return side & (side - 1) ? 6 : MIN(side, 4);
}

static void add_texture(const struct queries *gl, GLenum target, GLint unit, struct buffer *out)
{
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    struct bound bound = {gl, target,
                          gl_since(gl, 33, 30) ? gl_integer(gl, GL_SAMPLER_BINDING) : 0};
    bool is_sampled = target != GL_TEXTURE_BUFFER && target != GL_TEXTURE_2D_MULTISAMPLE;
    GLint format = GL_RGBA, size[3] = {4, 4, 1}, levels = 2, samples = 0;
    /* Older GLES cannot be asked about images. */
    if (gl_since(gl, 20, 31) && (target != GL_TEXTURE_BUFFER || gl_since(gl, 31, 32))) {
        GLint base = is_sampled ? (GLint)parameter_of(&bound, GL_TEXTURE_BASE_LEVEL, true) : 0;
        base = base < MOST_LEVELS / 2 ? base : 0;
        format = level_value(&bound, base, GL_TEXTURE_INTERNAL_FORMAT);
        size[0] = level_value(&bound, base, GL_TEXTURE_WIDTH);
        size[1] = level_value(&bound, base, GL_TEXTURE_HEIGHT);
        size[2] = level_value(&bound, base, GL_TEXTURE_DEPTH);
        GLint largest = MAX(size[0], target == GL_TEXTURE_1D_ARRAY ? 1 : size[1]);
        levels = !size[0] ? 0 : is_sampled ? levels_of(&bound, base, largest) : 1;
        if (target == GL_TEXTURE_2D_MULTISAMPLE)
            samples = level_value(&bound, 0, GL_TEXTURE_SAMPLES);
    }
    if (!levels)
        return;
    buffer_printf(out, "texture %d %u %d %d %d %d %d %d\n", unit, target, format, reduced(size[0]),
                  reduced(size[1]), reduced(size[2]), levels, samples);
    if (is_sampled)
        add_parameters(&bound, out);
}

static void add_image(const struct queries *gl, GLenum target, GLint unit, struct buffer *out)
{
    if (!gl_since(gl, 42, 31) || unit >= gl_integer(gl, GL_MAX_IMAGE_UNITS))
        return;
    GLint format = gl_integer_at(gl, GL_IMAGE_BINDING_FORMAT, unit);
    GLint access = gl_integer_at(gl, GL_IMAGE_BINDING_ACCESS, unit);
    GLuint name = gl_integer_at(gl, GL_IMAGE_BINDING_NAME, unit);
    HOLD(&gl->context->group->lock);
    const struct object *texture = object_find(gl->context, OBJECT_TEXTURE, name);
    if (texture)
        buffer_printf(out, "image %d %u %d %d %d %d\n", unit, target, format,
                      reduced(texture->width), reduced(texture->height), access);
}

static const struct kind *kind_of(GLenum type, bool *is_image)
{
    for (const struct kind *kind = kinds; type && kind < kinds + COUNT_OF(kinds); kind++) {
        for (size_t i = 0; i < COUNT_OF(kind->samplers); i++) {
            *is_image = i < COUNT_OF(kind->images) && kind->images[i] == type;
            if (*is_image || kind->samplers[i] == type)
                return kind;
        }
    }
    return nullptr;
}

static void add_uniform(const struct queries *gl, GLuint program, GLuint index, int place,
                        struct buffer *out)
{
    char name[NAME_BYTES + 16] = "";
    GLsizei length = 0;
    GLint elements = 0;
    GLenum type = 0;
    bool is_image;
    gl->GetActiveUniform(program, index, NAME_BYTES, &length, &elements, &type, name);
    const struct kind *kind = kind_of(type, &is_image);
    if (length > 3 && !strcmp(name + length - 3, "[0]"))
        length -= 3;
    for (int element = 0; kind && element < MIN(elements, MOST_ELEMENTS); element++) {
        if (element)
            snprintf(name + length, sizeof name - length, "[%d]", element);
        GLint location = gl->GetUniformLocation(program, name), unit[4] = {-1};
        if (location >= 0)
            gl->GetUniformiv(program, location, unit);
        if (*unit < 0 || *unit >= gl_integer(gl, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS))
            continue;
        /* GLES sets an image's unit only in the source. */
        if (!is_image || !gl->api->es)
            buffer_printf(out, "unit %d %d %s\n", place, *unit, name);
        (is_image ? add_image : add_texture)(gl, kind->target, *unit, out);
    }
}

void capture_textures(const struct queries *gl, GLuint program, int place, struct buffer *out)
{
    GLint count = 0, active = gl_integer(gl, GL_ACTIVE_TEXTURE);
    gl->GetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++)
        add_uniform(gl, program, i, place, out);
    gl->ActiveTexture(active);
}
