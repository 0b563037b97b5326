// Work that adds nothing to the picture.
#ifndef DEMO_WASTE_H
#define DEMO_WASTE_H

#include <stddef.h>

// A fixed amount of arithmetic; a unit takes about a microsecond.
void waste_cpu(int units);

// Creates a small texture and forgets it.
void waste_leak_texture(void);

// Each creates, fills and deletes `count` objects.
void waste_churn_buffers(int count, size_t bytes);
void waste_churn_textures(int count, int side);

#endif
