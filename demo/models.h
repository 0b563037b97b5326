// The things that stand on the island or sail around it, each with its base at the origin.
#ifndef DEMO_MODELS_H
#define DEMO_MODELS_H

#include "demo/mesh.h"

static constexpr float MODELS_LANTERN_HEIGHT = 5.35f;

struct mesh models_build_lighthouse(void);
struct mesh models_build_pine(void);
struct mesh models_build_maple(void);
struct mesh models_build_boulder(void);
struct mesh models_build_boat(void);

#endif
