#include "shim/record/stack.h"

#include "shim/base/hash.h"
#include "shim/base/map.h"
#include "shim/entry/libraries.h"
#include "shim/record/module.h"
#include "shim/record/recorder.h"
#include "shim/record/unwind.h"

enum { STACK_DEPTH = 32, MAX_STACKS = 20000 };

static PER_PROCESS struct {
    pthread_mutex_t lock;
    struct map ids; /* of stacks and modules, by hash */
    intptr_t stacks, modules;
    _Atomic uint32_t unloads;
} known;

static intptr_t module_id(const struct module *module)
{
    uint64_t key = hash_text(text_of(module->name), hash_text(text_of(module->build_id), 0));
    intptr_t id = (intptr_t)map_get(&known.ids, key);
    if (id)
        return id;
    id = ++known.modules;
    map_put(&known.ids, key, (void *)id);
    char *path = realpath(*module->name ? module->name : "/proc/self/exe", nullptr);
    RECORD_NOW(module, id, text_of(path ? path : module->name), text_of(module->build_id));
    free(path);
    return id;
}

static intptr_t define_stack(void *const *addresses, int count)
{
    uint8_t frames[STACK_DEPTH * 2 * VARINT_MAX], *end = frames;
    for (int i = 0; i < count; i++) {
        struct module module = {};
        end = varint_put(end, module_find(addresses[i], &module) ? module_id(&module) : 0);
        end = varint_put(end, (uintptr_t)addresses[i] - module.bias);
    }
    /* The same code has the same id, wherever its library is loaded. */
    struct text text = {(const char *)frames, end - frames};
    uint64_t key = hash_text(text, RECORD_stack);
    intptr_t id = (intptr_t)map_get(&known.ids, key);
    if (!id) {
        id = ++known.stacks;
        map_put(&known.ids, key, (void *)id);
        RECORD_NOW(stack, id, text);
    }
    return id;
}

int64_t stack_capture(void)
{
    void *all[STACK_DEPTH], **addresses = all;
    int count = unwind(all, STACK_DEPTH);
    for (; count > 0 && library_is_shim(*addresses); count--)
        addresses++;
    if (count <= 0)
        return 0;
    uint64_t key =
        hash_text((struct text){(char *)addresses, count * sizeof *addresses}, known.unloads);
    HOLD(&known.lock);
    intptr_t id = (intptr_t)map_get(&known.ids, key);
    if (id)
        return id;
    if (known.ids.count >= 2 * MAX_STACKS) {
        record_limit("more than 20000 different call stacks; later ones are left out");
        return 0;
    }
    id = define_stack(addresses, count);
    map_put(&known.ids, key, (void *)id);
    return id;
}

void stack_prepare(void)
{
    unwind(&(void *){nullptr}, 1);
}

void stack_forget_addresses(void)
{
    known.unloads++;
}
