/* One executable or library on this machine, with its symbols and debug information. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* The texts are raw, and any may be nullptr. Those that a binary fills in last until it is closed.
 */
struct location {
    const char *function, *file;
    int line;
    const char *module;
    uint64_t offset; /* a return address */
};

/* nullptr unless the file at `path`, or the installed debug file for `build_id`, is that very
 * build.
 */
struct binary *binary_open(const char *path, const char *build_id);
void binary_close(struct binary *binary);
/* Appends `place` with its function, file and line, once for each level of inlining. */
void binary_locate(struct binary *binary, struct location place, GArray *locations);
