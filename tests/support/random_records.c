#include "tests/support/random_records.h"

static uint64_t mix(uint64_t value)
{
    value = (value ^ value >> 32) * UINT64_C(0xd6e8feb86659fd93);
    value = (value ^ value >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return value ^ value >> 32;
}

uint64_t random_next(uint64_t *seed)
{
    return mix(*seed += UINT64_C(0x9e3779b97f4a7c15));
}

int64_t random_integer(uint64_t *seed)
{
    static const int64_t usual[] = {0, 0, 0,          0,     1,         1,
                                    2, 3, UNMEASURED, 16667, INT64_MIN, INT64_MAX};
    uint64_t pick = random_next(seed) % 16;
    return pick < sizeof usual / sizeof *usual
               ? usual[pick]
               : (int64_t)(random_next(seed) >> random_next(seed) % 64);
}

struct text random_text(uint64_t *seed)
{
    static const char letters[] =
        "water\0\n\x1b[31m\xff\xc3<b>\"',=\\%s%n GPTR\x28\xb5\x2f\xfd end";
    size_t start = random_next(seed) % sizeof letters;
    return (struct text){letters + start, random_next(seed) % (sizeof letters - start)};
}

enum record_type random_record(uint64_t *seed, union record *record)
{
    enum record_type type;
    do
        type = random_next(seed) % RECORD_TYPE_LIMIT;
    while (!record_layout(type));
    char *field = (char *)record;
    for (const char *kind = record_layout(type)->fields; *kind; field += field_size(*kind++)) {
        if (*kind == FIELD_TEXT)
            *(struct text *)field = random_text(seed);
        else
            *(int64_t *)field = random_integer(seed);
    }
    return type;
}

static uint64_t with_text(uint64_t hash, struct text text)
{
    for (size_t i = 0; i < text.size; i++)
        hash = mix(hash + (uint8_t)text.data[i] + 1);
    return hash + text.size;
}

void record_digest_add(void *user, enum record_type type, const union record *record)
{
    struct record_digest *digest = user;
    uint64_t *hash = &digest->by_type[type];
    const char *field = (const char *)record;
    for (const char *kind = record_layout(type)->fields; *kind; field += field_size(*kind++))
        *hash = mix(1 + (*kind == FIELD_TEXT ? with_text(*hash, *(const struct text *)field)
                                             : *hash + *(const uint64_t *)field));
    digest->rows++;
}
