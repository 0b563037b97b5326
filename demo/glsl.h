// The text of demo/shaders, embedded at build time: sky.frag.glsl is glsl_sky_frag.
#ifndef DEMO_GLSL_H
#define DEMO_GLSL_H

extern const char glsl_common_any[], glsl_screen_vert[], glsl_depth_frag[], glsl_solid_vert[],
    glsl_solid_frag[], glsl_sky_vert[], glsl_sky_frag[], glsl_water_vert[], glsl_water_frag[],
    glsl_firefly_vert[], glsl_beam_vert[], glsl_glow_frag[], glsl_bloom_frag[], glsl_tonemap_frag[],
    glsl_mist_frag[], glsl_ui_vert[], glsl_ui_frag[];

#endif
