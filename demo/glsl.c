#include "demo/glsl.h"

const char glsl_common_any[] = {
#embed "demo/shaders/common.any.glsl" suffix(, )
    0};
const char glsl_screen_vert[] = {
#embed "demo/shaders/screen.vert.glsl" suffix(, )
    0};
const char glsl_depth_frag[] = {
#embed "demo/shaders/depth.frag.glsl" suffix(, )
    0};
const char glsl_solid_vert[] = {
#embed "demo/shaders/solid.vert.glsl" suffix(, )
    0};
const char glsl_solid_frag[] = {
#embed "demo/shaders/solid.frag.glsl" suffix(, )
    0};
const char glsl_sky_vert[] = {
#embed "demo/shaders/sky.vert.glsl" suffix(, )
    0};
const char glsl_sky_frag[] = {
#embed "demo/shaders/sky.frag.glsl" suffix(, )
    0};
const char glsl_water_vert[] = {
#embed "demo/shaders/water.vert.glsl" suffix(, )
    0};
const char glsl_water_frag[] = {
#embed "demo/shaders/water.frag.glsl" suffix(, )
    0};
const char glsl_firefly_vert[] = {
#embed "demo/shaders/firefly.vert.glsl" suffix(, )
    0};
const char glsl_beam_vert[] = {
#embed "demo/shaders/beam.vert.glsl" suffix(, )
    0};
const char glsl_glow_frag[] = {
#embed "demo/shaders/glow.frag.glsl" suffix(, )
    0};
const char glsl_bloom_frag[] = {
#embed "demo/shaders/bloom.frag.glsl" suffix(, )
    0};
const char glsl_tonemap_frag[] = {
#embed "demo/shaders/tonemap.frag.glsl" suffix(, )
    0};
const char glsl_mist_frag[] = {
#embed "demo/shaders/mist.frag.glsl" suffix(, )
    0};
const char glsl_ui_vert[] = {
#embed "demo/shaders/ui.vert.glsl" suffix(, )
    0};
const char glsl_ui_frag[] = {
#embed "demo/shaders/ui.frag.glsl" suffix(, )
    0};
