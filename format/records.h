/* The records of a trace as C structs, and the layouts that drive their codecs. */
#pragma once

#include "format/bytes.h"
#include "format/values.h"

#define GPUTRACE_VERSION "0.1.0"
enum { FORMAT_VERSION = 1 };

/* Any integer that was not measured, and any field that the writer did not know. */
static constexpr int64_t UNMEASURED = -1;

/* What decides whether a snapshot includes a record. */
enum record_scope {
    SCOPE_DEFINITION, /* always; a later row with the same id replaces an earlier one */
    SCOPE_FRAME,      /* its first two fields: window and frame */
    SCOPE_TIME,       /* its first field: time_us */
    SCOPE_FILE,       /* never: it speaks of one file */
};

#define RECORD(id, name, scope) struct record_##name {
#define INT(field) alignas(8) int64_t field;
#define LEFT INT
#define SUM INT
#define TEXT(field) struct text field;
#define END \
    }       \
    ;
#include "format/records/all.def"

enum record_type {
#define RECORD(id, name, scope) RECORD_##name = (id),
#define INT(field)
#define LEFT INT
#define SUM INT
#define TEXT INT
#define END
#include "format/records/all.def"
    RECORD_TYPE_LIMIT = 64
};

#define RECORD_BIT(name) (UINT64_C(1) << RECORD_##name)
#define ALL_RECORDS UINT64_MAX

static constexpr uint64_t RECORDS_WITH_TEXT = 0
#define RECORD(id, name, scope) | RECORD_BIT(name) * (0
#define INT(field)
#define LEFT INT
#define SUM INT
#define TEXT(field) | 1
#define END )
#include "format/records/all.def"
    ;

/* Room for a record of any type. */
union record {
#define RECORD(id, name, scope) struct record_##name name;
#define INT(field)
#define LEFT INT
#define SUM INT
#define TEXT INT
#define END
#include "format/records/all.def"
};

enum field_kind { FIELD_INT = 'i', FIELD_LEFT = 'l', FIELD_SUM = 's', FIELD_TEXT = 't' };

struct record_layout {
    const char *name;
    enum record_scope scope;
    size_t size;
    const char *fields; /* an enum field_kind each; they lie in the struct without padding */
};

/* nullptr for a type that this build does not know. */
const struct record_layout *record_layout(uint64_t type);

static inline size_t field_size(char kind)
{
    return UNLIKELY(kind == FIELD_TEXT) ? sizeof(struct text) : sizeof(int64_t);
}

/* Receives decoded records. The record and its texts last only for the call. */
typedef void record_visitor(void *user, enum record_type type, const union record *record);
