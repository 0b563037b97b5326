// Light that is added to the scene: fireflies and the lighthouse's beams.
#ifndef DEMO_PARTICLES_H
#define DEMO_PARTICLES_H

void particles_init(int fireflies);
void particles_draw(void);

#endif
