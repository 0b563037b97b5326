// The text of demo/shaders, embedded at build time: sky.frag.glsl is glsl_sky_frag.
#ifndef DEMO_GLSL_H
#define DEMO_GLSL_H

#define GLSL_FILES(X) \
    X(common, any)    \
    X(screen, vert)   \
    X(depth, frag)    \
    X(solid, vert)    \
    X(solid, frag)    \
    X(sky, vert)      \
    X(sky, frag)      \
    X(water, vert)    \
    X(water, frag)    \
    X(firefly, vert)  \
    X(beam, vert)     \
    X(glow, frag)     \
    X(bloom, frag)    \
    X(tonemap, frag)  \
    X(mist, frag)     \
    X(ui, vert)       \
    X(ui, frag)

#define GLSL_DECLARE(name, stage) extern const char glsl_##name##_##stage[];
GLSL_FILES(GLSL_DECLARE)

#endif
