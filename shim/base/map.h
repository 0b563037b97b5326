/* A hash map from keys other than 0 to pointers. It starts zeroed; its owner does any locking. */
#pragma once

#include "shim/base/base.h"

struct map_entry {
    uint64_t key;
    void *value;
};

struct map {
    struct map_entry *entries;
    size_t capacity, count;
};

void *map_get(const struct map *map, uint64_t key);
/* False if memory ran out. */
bool map_put(struct map *map, uint64_t key, void *value);
void *map_remove(struct map *map, uint64_t key);
void map_finish(struct map *map);

/* The map must not change meanwhile. */
#define MAP_FOR_EACH(entry, map)                                     \
    for (struct map_entry *entry = (map)->entries;                   \
         entry && entry < (map)->entries + (map)->capacity; entry++) \
        if (entry->key)
