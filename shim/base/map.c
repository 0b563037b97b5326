#include "shim/base/map.h"

static size_t home_of(const struct map *map, uint64_t key)
{
    return (size_t)((key ^ key >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32) & (map->capacity - 1);
}

/* The entry with this key, or the free one where it belongs. */
static struct map_entry *entry_for(const struct map *map, uint64_t key)
{
    size_t at = home_of(map, key);
    while (UNLIKELY(map->entries[at].key != key) && map->entries[at].key)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

void *map_get(const struct map *map, uint64_t key)
{
    return map->count ? entry_for(map, key)->value : nullptr;
}

static bool grow(struct map *map)
{
    struct map grown = {.capacity = map->capacity ? map->capacity * 2 : 16, .count = map->count};
    if (!(grown.entries = calloc(grown.capacity, sizeof *grown.entries)))
        return false;
    MAP_FOR_EACH (entry, map)
        *entry_for(&grown, entry->key) = *entry;
    free(map->entries);
    *map = grown;
    return true;
}

bool map_put(struct map *map, uint64_t key, void *value)
{
    if (map->count >= map->capacity / 4 * 3 && !grow(map))
        return false;
    struct map_entry *entry = entry_for(map, key);
    map->count += !entry->key;
    *entry = (struct map_entry){key, value};
    return true;
}

void *map_remove(struct map *map, uint64_t key)
{
    struct map_entry *found = map->count ? entry_for(map, key) : nullptr;
    if (!found || !found->key)
        return nullptr;
    void *value = found->value;
    size_t mask = map->capacity - 1, hole = found - map->entries;
    /* Later entries move back, so that no search stops early at the hole. */
    for (size_t at = (hole + 1) & mask; map->entries[at].key; at = (at + 1) & mask) {
        if (((at - home_of(map, map->entries[at].key)) & mask) >= ((at - hole) & mask)) {
            map->entries[hole] = map->entries[at];
            hole = at;
        }
    }
    map->entries[hole] = (struct map_entry){};
    map->count--;
    return value;
}

void map_finish(struct map *map)
{
    free(map->entries);
    *map = (struct map){};
}
