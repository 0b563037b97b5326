/* The names that an app gives: debug groups, markers and object labels. */
#pragma once

#include "shim/gl/objects.h"

enum { GROUP_DEPTH = 16, GROUP_PATH_SIZE = 256 };

struct debug_groups {
    int depth;
    uint16_t ends[GROUP_DEPTH];
    char path[GROUP_PATH_SIZE]; /* "outer/inner" */
    uint64_t hash;              /* of the path; 0 outside any group */
};

struct label {
    char text[96];
};

/* A length that is not positive means a terminated string. */
void group_push(struct call *call, const char *text, GLsizei length);
void group_pop(struct call *call);
void marker_inserted(struct call *call, const char *text, GLsizei length);
void label_set(struct call *call, GLenum identifier, GLuint name, const char *text, GLsizei length);

struct label label_from(struct text text);
/* Empty if there is none. */
struct label label_of(const struct context *context, enum object_kind kind, GLuint name);
