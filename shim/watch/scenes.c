#include "shim/watch/scenes.h"

#include "shim/base/hash.h"
#include "shim/base/map.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"
#include "shim/record/snapshots.h"

#include <errno.h>

enum { MAX_SCENES = 4096, MARK_MAX = 1024 };

static PER_PROCESS struct {
    pthread_mutex_t lock;
    struct map ids, names;
    _Atomic intptr_t current;
} scenes;

static intptr_t scene_id(struct text name)
{
    uint64_t key = hash_text(name, 0);
    intptr_t id = (intptr_t)map_get(&scenes.ids, key);
    if (id || !name.size)
        return id;
    if (scenes.ids.count >= MAX_SCENES) {
        record_limit("more than 4096 scenes; later ones are untagged");
        return 0;
    }
    id = (intptr_t)scenes.ids.count + 1;
    map_put(&scenes.ids, key, (void *)id);
    map_put(&scenes.names, id, strndup(name.data, name.size));
    RECORD_NOW(scene, id, name);
    return id;
}

void scene_enter(struct text name)
{
    name.size = MIN(name.size, RING_TEXT_MAX - 1);
    HOLD(&scenes.lock);
    intptr_t id = scene_id(name);
    if (atomic_exchange(&scenes.current, id) != id)
        record_event((struct record_event){.kind = EVENT_SCENE, .id = id});
}

int64_t scene_current(void)
{
    return PEEK(scenes.current);
}

const char *scene_name(int64_t id)
{
    HOLD(&scenes.lock);
    const char *name = map_get(&scenes.names, id);
    return name ? name : "";
}

void gputrace_hint(const char *kind, const char *text)
{
    int saved_errno = errno;
    struct text argument = {text, text ? strnlen(text, MARK_MAX) : 0};
    process_is_traced();
    if (!strcmp(kind, "scene"))
        scene_enter(argument);
    else if (!strcmp(kind, "mark"))
        record_event((struct record_event){.kind = EVENT_MARK, .text = argument});
    else if (!strcmp(kind, "snapshot"))
        snapshots_request(SNAPSHOT_MANUAL);
    errno = saved_errno;
}
