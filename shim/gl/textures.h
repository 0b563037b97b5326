/* Textures and renderbuffers: what is bound, how large it is, and how much is uploaded. */
#pragma once

#include "shim/gl/objects.h"

enum { TEXTURE_UNITS = 32, TEXTURE_TARGETS = 10, RECENT_TEXTURES = 1024, RECENT_SAMPLERS = 64 };

struct texture_unit {
    GLuint bound[TEXTURE_TARGETS];
    /* Of the latest bind, which is the one that a draw is taken to sample. */
    GLuint texture, sampler;
    GLenum format;
    struct sampling sampling;
    uint64_t signature; /* of those two and the unit's number; 0 with no texture */
};

/* What a draw needs to know of a texture or sampler, as of a revision of the share group. */
struct texture_look {
    GLuint name;
    uint32_t revision;
    GLenum format;
    struct sampling sampling;
};

struct texture_bindings {
    GLuint active;
    uint32_t occupied; /* a bit for each unit with a texture */
    struct texture_unit units[TEXTURE_UNITS];
    /* By name. */
    struct texture_look recent_samplers[RECENT_SAMPLERS], recent_textures[RECENT_TEXTURES];
};

/* The arguments that describe an image; 0 where a call has no such argument. */
struct image {
    GLenum target;
    GLuint name;
    GLint level, levels;
    GLenum format;
    GLsizei width, height, depth, samples, compressed_bytes;
};

void texture_select_unit(struct call *call, GLuint unit);
/* A target of 0 is the texture's own. */
void texture_bind(struct call *call, GLuint index, GLenum target, GLuint name);
void textures_bind(struct call *call, GLuint first, GLsizei count, const GLuint *names);
void textures_deleted(struct call *call, GLsizei count, const GLuint *names);
void sampler_bind(struct call *call, GLuint index, GLuint name);
void texture_parameter(struct call *call, GLenum target, GLuint name, GLenum parameter,
                       GLint value);
void sampler_parameter(struct call *call, GLuint name, GLenum parameter, GLint value);

void texture_allocated(struct call *call, const struct image *image, const void *pixels,
                       GLenum format, GLenum type);
void texture_filled(struct call *call, const struct image *image, GLenum format, GLenum type);
void texture_copied(struct call *call, const struct image *image);
void texture_mipmapped(struct call *call, GLenum target, GLuint name);
void renderbuffer_allocated(struct call *call, const struct image *image);

/* Of the given units: what a driver may compile into a program. */
uint64_t textures_signature(const struct texture_bindings *textures, uint32_t units);
void textures_describe(const struct texture_bindings *textures, uint32_t units,
                       struct buffer *text);
