/* Writes a run in the formats of other tools. docs/export.md describes each. */
#pragma once

#include "analyzer/run/run.h"

#include <stdio.h>

struct selection {
    struct run *run;
    const struct window *window; /* nullptr for all of them */
    double from_us, to_us;
};

void export_csv(const struct selection *selection, FILE *out);
void export_perfetto(const struct selection *selection, FILE *out);
/* Needs a window, unless the run has none. */
void export_mangohud(const struct selection *selection, FILE *out);

bool selection_has_window(const struct selection *selection, const struct window *window);
/* The selected frames of a window: those that end after from_us and no later than to_us. */
struct span selection_frames(const struct selection *selection, const struct window *window);

typedef void frame_visitor(void *user, const struct window *window, size_t index);
/* Goes through the selected frames in the order that they ended, and shows progress. */
void selection_visit(const struct selection *selection, frame_visitor *visit, void *user);

/* True if a spreadsheet would take a cell with this text for a formula. */
static inline bool looks_like_formula(const char *text)
{
    text += strspn(text, " ");
    return *text && strchr("=+-@", *text);
}
