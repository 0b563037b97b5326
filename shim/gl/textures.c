#include "shim/gl/textures.h"

#include "shim/base/hash.h"
#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/gl/formats.h"
#include "shim/gpu/governor.h"

enum { TARGET_CUBE = 1, NO_TARGET = -1 };

static int target_index(GLenum target)
{
    static const GLenum targets[TEXTURE_TARGETS] = {GL_TEXTURE_2D,
                                                    GL_TEXTURE_CUBE_MAP,
                                                    GL_TEXTURE_3D,
                                                    GL_TEXTURE_2D_ARRAY,
                                                    GL_TEXTURE_RECTANGLE,
                                                    GL_TEXTURE_1D,
                                                    GL_TEXTURE_2D_MULTISAMPLE,
                                                    GL_TEXTURE_CUBE_MAP_ARRAY,
                                                    GL_TEXTURE_1D_ARRAY,
                                                    GL_TEXTURE_2D_MULTISAMPLE_ARRAY};
    if (target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z)
        return TARGET_CUBE;
    for (int index = 0; index < TEXTURE_TARGETS; index++)
        if (targets[index] == target)
            return index;
    return target ? NO_TARGET : 0;
}

static GLuint texture_named(const struct context *context, GLenum target, GLuint name)
{
    int index = target_index(target);
    if (name || index == NO_TARGET || context->textures.active >= TEXTURE_UNITS)
        return name;
    return context->textures.units[context->textures.active].bound[index];
}

COLD static void learn_look(const struct context *context, enum object_kind kind, GLuint name,
                            bool creates, struct texture_look *look)
{
    HOLD(&context->group->lock);
    const struct object *object = (creates ? object_find_or_add : object_find)(context, kind, name);
    *look = object ? (struct texture_look){name, PEEK(context->group->revisions[kind]),
                                           object->format, object->sampling}
                   : (struct texture_look){};
}

/* Zeroed if there is no such object, unless the app's call `creates` it. */
static inline const struct texture_look *look_of(struct context *context, enum object_kind kind,
                                                 GLuint name, bool creates)
{
    static const struct texture_look none;
    struct texture_bindings *textures = &context->textures;
    struct texture_look *look = kind == OBJECT_SAMPLER
                                    ? &textures->recent_samplers[name % RECENT_SAMPLERS]
                                    : &textures->recent_textures[name % RECENT_TEXTURES];
    if (!name)
        return &none;
    if (UNLIKELY(look->name != name || look->revision != PEEK(context->group->revisions[kind])))
        learn_look(context, kind, name, creates, look);
    return look;
}

static void refresh_unit(struct context *context, GLuint index, bool binds_texture)
{
    struct texture_unit *unit = &context->textures.units[index];
    const struct texture_look *texture =
        look_of(context, OBJECT_TEXTURE, unit->texture, binds_texture);
    unit->format = texture->format;
    unit->sampling =
        (unit->sampler ? look_of(context, OBJECT_SAMPLER, unit->sampler, true) : texture)->sampling;
    uint32_t bit = 1U << index;
    context->textures.occupied = (context->textures.occupied & ~bit) | (texture->name ? bit : 0);
    const struct sampling *how = &unit->sampling;
    uint64_t sampling = pack_enums(how->wrap_s, how->wrap_t, how->min_filter, how->mag_filter);
    uint64_t signature =
        texture->name ? hash_term((uint64_t)index << 24 | unit->format, sampling) : 0;
    context->familiar.signature += signature - unit->signature;
    context->familiar.touched = true;
    unit->signature = signature;
}

static void refresh_units_with(struct context *context, enum object_kind kind, GLuint name)
{
    for (uint32_t left = context->textures.occupied; left; left &= left - 1) {
        const struct texture_unit *unit = &context->textures.units[__builtin_ctz(left)];
        if ((kind == OBJECT_SAMPLER ? unit->sampler : unit->texture) == name)
            refresh_unit(context, __builtin_ctz(left), false);
    }
}

HOT void texture_select_unit(struct call *call, GLuint unit)
{
    if (context_executes(call->context))
        call->context->textures.active = unit;
}

HOT void texture_bind(struct call *call, GLuint index, GLenum target, GLuint name)
{
    struct context *context = call->context;
    int slot = target_index(target);
    if (index >= TEXTURE_UNITS || slot == NO_TARGET || !context_executes(context))
        return;
    struct texture_unit *unit = &context->textures.units[index];
    if (unit->bound[slot] == name && (unit->texture == name || !name))
        return;
    unit->texture = unit->bound[slot] = name;
    refresh_unit(context, index, true);
    context->changed |= passes_may_have_rendered(&call->thread->passes, name);
}

void textures_bind(struct call *call, GLuint first, GLsizei count, const GLuint *names)
{
    for (GLsizei i = 0; i < MIN(count, TEXTURE_UNITS); i++)
        texture_bind(call, first + i, 0, names ? names[i] : 0);
}

void textures_deleted(struct call *call, GLsizei count, const GLuint *names)
{
    struct texture_bindings *textures = &call->context->textures;
    objects_deleted(call, OBJECT_TEXTURE, count, names);
    for (GLsizei i = 0; names && i < count; i++) {
        for (int index = 0; index < TEXTURE_UNITS; index++) {
            struct texture_unit *unit = &textures->units[index];
            for (int slot = 0; slot < TEXTURE_TARGETS; slot++)
                unit->bound[slot] = unit->bound[slot] == names[i] ? 0 : unit->bound[slot];
            if (names[i] && unit->texture == names[i]) {
                unit->texture = 0;
                refresh_unit(call->context, index, false);
            }
        }
    }
}

void sampler_bind(struct call *call, GLuint index, GLuint name)
{
    struct context *context = call->context;
    if (index >= TEXTURE_UNITS || context->textures.units[index].sampler == name)
        return;
    context->textures.units[index].sampler = name;
    refresh_unit(context, index, false);
}

/* nullptr for a parameter that is not followed. */
static uint16_t *sampling_field(struct sampling *sampling, GLenum parameter)
{
    return parameter == GL_TEXTURE_WRAP_S       ? &sampling->wrap_s
           : parameter == GL_TEXTURE_WRAP_T     ? &sampling->wrap_t
           : parameter == GL_TEXTURE_MIN_FILTER ? &sampling->min_filter
           : parameter == GL_TEXTURE_MAG_FILTER ? &sampling->mag_filter
                                                : nullptr;
}

static void set_sampling(struct context *context, enum object_kind kind, GLuint name,
                         GLenum parameter, GLint value)
{
    struct sampling sampling = look_of(context, kind, name, true)->sampling;
    const uint16_t *field = sampling_field(&sampling, parameter);
    if (!field || *field == value)
        return;
    pthread_mutex_lock(&context->group->lock);
    struct object *object = object_find(context, kind, name);
    if (object) {
        *sampling_field(&object->sampling, parameter) = value;
        objects_revise(context, kind);
    }
    pthread_mutex_unlock(&context->group->lock);
    refresh_units_with(context, kind, name);
}

void texture_parameter(struct call *call, GLenum target, GLuint name, GLenum parameter, GLint value)
{
    set_sampling(call->context, OBJECT_TEXTURE, texture_named(call->context, target, name),
                 parameter, value);
}

void sampler_parameter(struct call *call, GLuint name, GLenum parameter, GLint value)
{
    set_sampling(call->context, OBJECT_SAMPLER, name, parameter, value);
}

static int64_t texel_count(const struct image *image)
{
    enum { LARGEST_SIDE = 1 << 17 }; /* anything larger is a GL error */
    if ((unsigned)(image->width | image->height | image->depth) >= LARGEST_SIDE)
        return 0;
    return (int64_t)image->width * image->height * image->depth;
}

static void note_subject(struct call *call, enum object_kind kind, GLuint name,
                         const struct image *image, int64_t bytes)
{
    call->subject = (struct subject){kind, name, 0, bytes, image->width, image->height};
}

/* Levels and faces may be given again and again, so the size is derived from level 0. */
static void set_size(struct object *object, int faces, bool mipmapped)
{
    int64_t bytes = object->level_bytes * faces;
    object_resize(object, mipmapped ? bytes + bytes / 3 : bytes);
}

static void allocate(struct call *call, enum object_kind kind, GLuint name,
                     const struct image *image)
{
    int64_t bytes = image->compressed_bytes > 0
                        ? image->compressed_bytes
                        : texel_count(image) * format_texel_bits(image->format) / 8 *
                              MAX(MIN(image->samples, 64), 1);
    note_subject(call, kind, name, image, bytes);
    HOLD(&call->context->group->lock);
    struct object *object = object_find_or_add(call->context, kind, name);
    if (!object)
        return;
    if (!image->level) {
        if (object->format != image->format)
            objects_revise(call->context, kind);
        object->format = image->format;
        object->width = image->width;
        object->height = image->height;
        object->samples = image->samples;
        object->level_bytes = bytes;
        framebuffers_invalidate(call->context);
    }
    set_size(object, target_index(image->target) == TARGET_CUBE ? 6 : 1,
             image->level || image->levels > 1);
}

static void allocate_texture(struct call *call, GLuint name, const struct image *image)
{
    allocate(call, OBJECT_TEXTURE, name, image);
    refresh_units_with(call->context, OBJECT_TEXTURE, name);
}

void texture_filled(struct call *call, const struct image *image, GLenum format, GLenum type)
{
    int64_t bytes = image->compressed_bytes > 0 ? image->compressed_bytes
                                                : texel_count(image) * pixel_bytes(format, type);
    note_subject(call, OBJECT_TEXTURE, texture_named(call->context, image->target, image->name),
                 image, bytes);
    call->thread->work.counts.texture_bytes += bytes;
    timer_after_access(call);
}

void texture_allocated(struct call *call, const struct image *image, const void *pixels,
                       GLenum format, GLenum type)
{
    allocate_texture(call, texture_named(call->context, image->target, image->name), image);
    if (pixels || (type && buffer_bound_to(call->context, GL_PIXEL_UNPACK_BUFFER)))
        texture_filled(call, image, format, type);
}

void texture_copied(struct call *call, const struct image *image)
{
    GLuint name = texture_named(call->context, image->target, image->name);
    note_subject(call, OBJECT_TEXTURE, name, image, UNMEASURED);
    if (image->format)
        allocate_texture(call, name, image);
    passes_note_rendered(call->thread, name, image->width, image->height);
    call->context->changed = true;
    governor_framebuffer_read(call);
    timer_after_access(call);
}

void texture_mipmapped(struct call *call, GLenum target, GLuint name)
{
    name = texture_named(call->context, target, name);
    timer_after_access(call);
    HOLD(&call->context->group->lock);
    struct object *object = object_find(call->context, OBJECT_TEXTURE, name);
    if (!object)
        return;
    set_size(object, target == GL_TEXTURE_CUBE_MAP ? 6 : 1, true);
    call->subject =
        (struct subject){OBJECT_TEXTURE, name, 0, object->bytes, object->width, object->height};
}

void renderbuffer_allocated(struct call *call, const struct image *image)
{
    allocate(call, OBJECT_RENDERBUFFER,
             image->name ? image->name : call->context->framebuffers.renderbuffer, image);
}

uint64_t textures_signature(const struct texture_bindings *textures, uint32_t units)
{
    uint64_t signature = 0;
    for (uint32_t left = units & textures->occupied; left; left &= left - 1)
        signature += textures->units[__builtin_ctz(left)].signature;
    return signature;
}

void textures_describe(const struct texture_bindings *textures, uint32_t units, struct buffer *text)
{
    for (uint32_t left = units & textures->occupied; left; left &= left - 1) {
        int index = __builtin_ctz(left);
        const struct texture_unit *unit = &textures->units[index];
        const struct sampling *sampling = &unit->sampling;
        buffer_printf(text, "texture%d_format=", index);
        gl_enum_append(text, unit->format);
        buffer_printf(text, "\ntexture%d_wrap=", index);
        gl_enum_append(text, sampling->wrap_s ? sampling->wrap_s : GL_REPEAT);
        buffer_printf(text, ",");
        gl_enum_append(text, sampling->wrap_t ? sampling->wrap_t : GL_REPEAT);
        buffer_printf(text, "\ntexture%d_filter=", index);
        gl_enum_append(text,
                       sampling->min_filter ? sampling->min_filter : GL_NEAREST_MIPMAP_LINEAR);
        buffer_printf(text, ",");
        gl_enum_append(text, sampling->mag_filter ? sampling->mag_filter : GL_LINEAR);
        buffer_printf(text, "\n");
    }
}
