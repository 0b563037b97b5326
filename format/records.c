#include "format/records.h"

static const struct record_layout layouts[RECORD_TYPE_LIMIT] = {
#define RECORD(id, name, scope) [id] = {#name, scope, sizeof(struct record_##name),
#define INT(field) "i"
#define LEFT(field) "l"
#define SUM(field) "s"
#define TEXT(field) "t"
#define END \
    }       \
    ,
#include "format/records/all.def"
};

const struct record_layout *record_layout(uint64_t type)
{
    return type < RECORD_TYPE_LIMIT && layouts[type].name ? &layouts[type] : nullptr;
}
