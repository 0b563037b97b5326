/*
 * The opt-in governor, as the hooks see it. It leaves out a frame's work on the back buffer, and
 * its swap, when policy.h says so. docs/windows.md has the rules.
 */
#pragma once

#include "shim/gl/api.h"

struct window;

bool governor_may_skip(void);
/* Before work on the current target. True if it is left out. */
bool governor_filter(struct call *call, bool is_draw);
bool governor_skips_swap(struct call *call, struct window *window);
/* May wait. */
void governor_after_swap(struct call *call, struct window *window);
/* The caller holds windows_lock. */
void governor_frame_ended(struct window *window, int64_t present_ns, int64_t now_ns);
void governor_gpu_time(int64_t window_id, int64_t frame, int64_t busy_ns);

/* Signs that a window needs every frame. `why` is a literal that follows "because". */
void governor_exempt(struct window *window, const char *why);
void governor_exempt_handle(enum window_system system, uintptr_t handle, const char *why);
void governor_framebuffer_read(struct call *call);
void governor_buffer_reused(struct call *call);
void governor_draw_buffers(struct call *call, GLsizei count, const GLenum *buffers);
void governor_read_surface(enum window_system system, uintptr_t draw, uintptr_t read);
/* After the app has asked for an attribute of a surface; may change the answer. */
void governor_surface_queried(enum window_system system, uintptr_t handle, int attribute,
                              void *value);
