#include "analyzer/warm/replay.h"

enum { SIDE = 4, LARGEST_SIDE = 8, MOST_IMAGES = 1024, CUBE_FACES = 6 };

struct image {
    GLenum target, format;
    int width, height, depth, levels, samples;
};

static bool is_flat(GLenum target)
{
    return target != GL_TEXTURE_3D && target != GL_TEXTURE_2D_ARRAY &&
           target != GL_TEXTURE_CUBE_MAP_ARRAY;
}

/* For a format with no size, such as GL_RGBA, the driver goes by the data's. */
static void allocate_level(const struct image *image, int level)
{
    GLenum data = image->format <= 4 ? GL_RGBA : image->format, type = GL_UNSIGNED_BYTE;
    if (data == GL_DEPTH_COMPONENT)
        type = GL_UNSIGNED_INT;
    else if (data == GL_DEPTH_STENCIL)
        type = GL_UNSIGNED_INT_24_8;
    else if (data > GL_LUMINANCE_ALPHA && data != GL_RG && data != GL_BGRA)
        data = GL_RGBA;
    GLint format = (GLint)image->format;
    int width = MAX(image->width >> level, 1), height = MAX(image->height >> level, 1);
    int depth = image->target == GL_TEXTURE_3D ? MAX(image->depth >> level, 1) : image->depth;
    if (image->target == GL_TEXTURE_1D)
        gl.TexImage1D(image->target, level, format, width, 0, data, type, nullptr);
    else if (!is_flat(image->target))
        gl.TexImage3D(image->target, level, format, width, height, depth, 0, data, type, nullptr);
    else if (image->target != GL_TEXTURE_CUBE_MAP)
        gl.TexImage2D(image->target, level, format, width, height, 0, data, type, nullptr);
    for (GLenum face = 0; image->target == GL_TEXTURE_CUBE_MAP && face < CUBE_FACES; face++)
        gl.TexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, format, width, height, 0, data,
                      type, nullptr);
}

static void allocate(const struct drawing *drawing, const struct image *image)
{
    GLenum target = image->target, format = image->format;
    gl_take_error();
    if (target == GL_TEXTURE_BUFFER)
        gl.TexBuffer(target, format, drawing->device->zeros);
    else if (target == GL_TEXTURE_2D_MULTISAMPLE)
        gl.TexStorage2DMultisample(target, image->samples, format, image->width, image->height, 1);
    else if (target == GL_TEXTURE_1D)
        gl.TexStorage1D(target, image->levels, format, image->width);
    else if (is_flat(target))
        gl.TexStorage2D(target, image->levels, format, image->width, image->height);
    else
        gl.TexStorage3D(target, image->levels, format, image->width, image->height, image->depth);
    if (!gl_take_error())
        return;
    for (int level = 0; level < image->levels; level++)
        allocate_level(image, level);
    gl.TexParameterf(target, GL_TEXTURE_MAX_LEVEL, (float)image->levels - 1);
}

/* It is left bound to the active unit. */
static GLuint make_texture(struct drawing *drawing, struct image image)
{
    GLuint texture = 0;
    if (drawing->textures->len >= MOST_IMAGES)
        return 0;
    image.width = CLAMP(image.width, 1, LARGEST_SIDE);
    image.height = CLAMP(image.height, 1, LARGEST_SIDE);
    image.depth = image.target == GL_TEXTURE_CUBE_MAP_ARRAY ? CUBE_FACES
                                                            : CLAMP(image.depth, 1, LARGEST_SIDE);
    image.levels = image.levels > 1 ? (int)g_bit_storage(MAX(image.width, image.height)) : 1;
    gl.GenTextures(1, &texture);
    g_array_append_val(drawing->textures, texture);
    gl.BindTexture(image.target, texture);
    allocate(drawing, &image);
    return texture;
}

static void set_unit(const struct drawing *drawing, const struct setting_line *line)
{
    if (line->values[0] < 0 || line->values[0] >= drawing->program_count || !line->names.size)
        return;
    GLuint program = drawing->programs[line->values[0]].name;
    g_autofree char *name = g_strndup(line->names.data, line->names.size);
    GLint location = gl.GetUniformLocation(program, name), current = 0;
    gl.GetIntegerv(GL_CURRENT_PROGRAM, &current);
    if (current)
        gl.Uniform1i(location, line->values[1]);
    else
        gl.ProgramUniform1i(program, location, line->values[1]);
}

static void bind_image(struct drawing *drawing, const int *v)
{
    GLuint texture = make_texture(drawing, (struct image){v[1], v[2], v[3], v[4], SIDE, 1, 1});
    gl.BindTexture(v[1], 0);
    gl.BindImageTexture(v[0], texture, 0, GL_TRUE, 0, v[5], v[2]);
}

void replay_textures(struct drawing *drawing)
{
    struct setting_line line;
    const int *v = line.values;
    GLenum target = 0;
    /* Images first, because making one takes the place of a unit's texture. */
    for (struct text rest = drawing->settings; setting_next(&rest, &line);)
        if (text_is(line.word, "image"))
            bind_image(drawing, v);
    for (struct text rest = drawing->settings; setting_next(&rest, &line);) {
        if (text_is(line.word, "unit")) {
            set_unit(drawing, &line);
        } else if (text_is(line.word, "texture")) {
            gl.ActiveTexture(GL_TEXTURE0 + (GLenum)v[0]);
            target = v[1];
            make_texture(drawing, (struct image){target, v[2], v[3], v[4], v[5], v[6], v[7]});
        } else if (text_is(line.word, "parameter")) {
            gl.TexParameterf(target, v[0], (float)(v[1] / 1000.0));
        }
    }
}

static GLuint make_attachment(struct drawing *drawing, bool is_texture, GLenum format, int samples)
{
    GLuint name = 0;
    if (is_texture) {
        GLenum target = samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
        name = make_texture(drawing, (struct image){target, format, SIDE, SIDE, 1, 1, samples});
        gl.BindTexture(target, 0);
    } else if (drawing->renderbuffers->len < MOST_IMAGES) {
        gl.GenRenderbuffers(1, &name);
        g_array_append_val(drawing->renderbuffers, name);
        gl.BindRenderbuffer(GL_RENDERBUFFER, name);
        gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, SIDE, SIDE);
    }
    return name;
}

static void add_attachments(struct drawing *drawing)
{
    struct setting_line line;
    const int *v = line.values;
    GLuint name = 0;
    int depth_format = 0;
    for (struct text rest = drawing->settings; setting_next(&rest, &line);) {
        if (!text_is(line.word, "attachment"))
            continue;
        /* Stencil follows depth, and is the same image if it has the same format. */
        if (v[0] != GL_STENCIL_ATTACHMENT || v[2] != depth_format)
            name = make_attachment(drawing, v[1], v[2], v[3]);
        depth_format = v[0] == GL_DEPTH_ATTACHMENT ? v[2] : 0;
        if (v[1])
            gl.FramebufferTexture2D(GL_FRAMEBUFFER, v[0],
                                    v[3] ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, name, 0);
        else
            gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, v[0], GL_RENDERBUFFER, name);
    }
}

GLuint replay_target(struct drawing *drawing)
{
    struct setting_line buffers;
    GLuint framebuffer = 0;
    if (!setting_find(drawing->settings, "attachment", &buffers))
        return 0;
    gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    add_attachments(drawing);
    if (setting_find(drawing->settings, "draw_buffers", &buffers))
        gl.DrawBuffers(buffers.count, (const GLenum *)buffers.values);
    return framebuffer;
}
