// The X windows and their one GLX context. The context owns every GL object of the demo, so
// windows_close frees them all.
#ifndef DEMO_WINDOWS_H
#define DEMO_WINDOWS_H

// Leaves the first window current and GLEW ready. Exits with a message on failure.
void windows_open(int count, int width, int height);
void windows_close(void);

void windows_select(int index);
void windows_swap(int index);

// Handles pending events; true once the user has closed a window or pressed Escape.
bool windows_quit_requested(void);

#endif
