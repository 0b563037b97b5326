#include "shim/gl/objects.h"

#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/gl/sites.h"
#include "shim/record/recorder.h"

enum { MAX_OBJECTS = 1 << 20 };

static int64_t owner_of(const struct context *context, enum object_kind kind)
{
    return kind == OBJECT_FRAMEBUFFER || kind == OBJECT_PIPELINE ? context->id : 0;
}

static uint64_t key_of(int64_t owner, enum object_kind kind, GLuint name)
{
    return (uint64_t)owner << 36 | (uint64_t)kind << 32 | name;
}

static void destroy(struct object *object)
{
    if (!object)
        return;
    site_count(object->site, 0, 1, -object->bytes);
    if (object->details)
        object->release(object->details);
    free(object->label);
    free(object);
}

struct share_group *share_group_join(struct share_group *group)
{
    if (!group && !(group = calloc(1, sizeof *group)))
        return nullptr;
    HOLD(&group->lock);
    group->contexts++;
    return group;
}

static bool remove_context(struct share_group *group, int64_t context_id)
{
    HOLD(&group->lock);
    bool is_last = --group->contexts == 0;
    struct map kept = {};
    MAP_FOR_EACH (entry, &group->objects) {
        struct object *object = entry->value;
        if (is_last || (object->owner && object->owner == context_id) ||
            !map_put(&kept, entry->key, object))
            destroy(object);
    }
    map_finish(&group->objects);
    group->objects = kept;
    return is_last;
}

void share_group_leave(struct share_group *group, int64_t context_id)
{
    if (!remove_context(group, context_id))
        return;
    buffer_finish(&group->fences);
    free(group);
}

int64_t share_group_number(struct share_group *group, int64_t context_id)
{
    HOLD(&group->lock);
    return group->number = group->number ? group->number : context_id;
}

struct object *object_find(const struct context *context, enum object_kind kind, GLuint name)
{
    return name ? map_get(&context->group->objects, key_of(owner_of(context, kind), kind, name))
                : nullptr;
}

void objects_revise(const struct context *context, enum object_kind kind)
{
    POKE(context->group->revisions[kind], PEEK(context->group->revisions[kind]) + 1);
}

static struct object *add(const struct context *context, enum object_kind kind, GLuint name,
                          struct site *site)
{
    struct map *objects = &context->group->objects;
    int64_t owner = owner_of(context, kind);
    objects_revise(context, kind);
    destroy(map_remove(objects, key_of(owner, kind, name)));
    if (objects->count >= MAX_OBJECTS) {
        record_limit("more than a million live objects; later ones are not followed");
        return nullptr;
    }
    struct object *object = malloc(sizeof *object);
    if (!object || !map_put(objects, key_of(owner, kind, name), object)) {
        free(object);
        return nullptr;
    }
    *object = (struct object){kind, name, owner, .site = site};
    site_count(site, 1, 0, 0);
    return object;
}

struct object *object_find_or_add(const struct context *context, enum object_kind kind, GLuint name)
{
    struct object *object = object_find(context, kind, name);
    return object || !name ? object : add(context, kind, name, site_here(kind));
}

void object_resize(struct object *object, int64_t bytes)
{
    if (bytes != object->bytes)
        site_count(object->site, 0, 0, bytes - object->bytes);
    object->bytes = bytes;
}

void objects_created(struct call *call, enum object_kind kind, GLsizei count, const GLuint *names)
{
    struct site *site = site_here(kind);
    HOLD(&call->context->group->lock);
    for (GLsizei i = 0; names && i < count; i++)
        if (names[i])
            add(call->context, kind, names[i], site);
}

void objects_deleted(struct call *call, enum object_kind kind, GLsizei count, const GLuint *names)
{
    struct context *context = call->context;
    HOLD(&context->group->lock);
    objects_revise(context, kind);
    for (GLsizei i = 0; names && i < count; i++)
        destroy(
            map_remove(&context->group->objects, key_of(owner_of(context, kind), kind, names[i])));
}
