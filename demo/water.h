// The sea, and the variants of its shader.
#ifndef DEMO_WATER_H
#define DEMO_WATER_H

void water_init(void);
void water_draw(void);

// Compiles a richer variant that has not been seen before, and draws with it from now on.
void water_upgrade(void);

// Compiles and links variants that are never drawn, past the driver's shader cache.
void water_compile_unused_variants(int count);

#endif
