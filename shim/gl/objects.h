/* The app's GL objects, by share group. Touch an object only while holding its group's lock. */
#pragma once

#include "shim/base/map.h"
#include "shim/gl/api.h"

struct share_group {
    pthread_mutex_t lock;
    struct map objects;
    int64_t number; /* the id of its first context */
    int contexts;
    /* Counts changes to objects of each kind, so that a context can keep what it has learnt of them
     * and bind them again without the lock. */
    _Atomic uint32_t revisions[OBJECT_KIND_COUNT];
    struct buffer fences; /* backpressure.c's */
};

/* Textures and samplers: GL enums, 0 for the default. */
struct sampling {
    uint16_t wrap_s, wrap_t, min_filter, mag_filter;
};

struct object {
    enum object_kind kind;
    GLuint name;
    int64_t owner; /* the context, for the kinds that are not shared */
    struct site *site;
    int64_t bytes;
    char *label;
    /* Textures and renderbuffers. */
    GLenum format;
    int width, height, samples;
    int64_t level_bytes; /* of level 0, for one face */
    struct sampling sampling;
    /* What the module for its kind keeps, and how that is let go. */
    void *details;
    void (*release)(void *details);
};

struct context;

/* nullptr starts a new group. */
struct share_group *share_group_join(struct share_group *group);
void share_group_leave(struct share_group *group, int64_t context_id);
int64_t share_group_number(struct share_group *group, int64_t context_id);

/* These take the lock themselves. */
void objects_created(struct call *call, enum object_kind kind, GLsizei count, const GLuint *names);
void objects_deleted(struct call *call, enum object_kind kind, GLsizei count, const GLuint *names);

/* For these the caller holds it. nullptr for name 0. */
struct object *object_find(const struct context *context, enum object_kind kind, GLuint name);
/* Binding a name that was never generated creates the object too. */
struct object *object_find_or_add(const struct context *context, enum object_kind kind,
                                  GLuint name);
void objects_revise(const struct context *context, enum object_kind kind);
void object_resize(struct object *object, int64_t bytes);
