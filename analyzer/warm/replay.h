/* Repeats recorded links and draws on the current context. A recipe may hold any values. */
#pragma once

#include "analyzer/trace/trace.h"
#include "analyzer/warm/device.h"

enum { MOST_STAGES = 6 };

struct linked {
    GLuint name;
    GLbitfield stages;
};

/* A name of 0 if it failed. */
struct linked replay_link(const struct trace *trace, const struct record_link_recipe *recipe,
                          GError **error);

/* One draw in the making, and the objects to delete after it. */
struct drawing {
    struct device *device;
    struct text settings;
    struct linked programs[MOST_STAGES];
    int program_count;
    bool reused_vertex_array;         /* as in an app that points one at new data for every draw */
    GArray *textures, *renderbuffers; /* GLuint */
};

bool replay_draw(struct drawing *drawing, GError **error);

/* The parts of replay_draw. */
void replay_fixed_state(const struct drawing *drawing);
void replay_textures(struct drawing *drawing);
/* Returns the framebuffer, which is 0 for the window. */
GLuint replay_target(struct drawing *drawing);
void replay_vertices_and_draw(const struct drawing *drawing, GLenum mode);
