// Prepended to every shader. The block mirrors struct view_block in view.c.
layout(std140) uniform View {
    mat4 u_camera_matrix, u_sun_matrix;
    vec3 u_eye;     float u_seconds;
    vec3 u_right;   float u_darkness;
    vec3 u_up;      float u_terrain_extent;
    vec3 u_forward; float u_pixel_width;
    vec3 u_lantern; float u_pixel_height;
    vec3 u_sun_direction, u_sun_color, u_zenith, u_horizon, u_ambient, u_cloud;
};

const vec3 LAMP_COLOR = vec3(1.0, 0.66, 0.28);

#ifdef MIRROR
const vec3 MIRRORING = vec3(1.0, -1.0, 1.0);
#else
const vec3 MIRRORING = vec3(1.0);
#endif

// Targets hold light from 0 to 4 as square roots in 8 bits, which a software renderer filters
// much faster than floats.
vec4 encode(vec3 light)
{
    return vec4(0.5 * sqrt(light), 1.0);
}

vec3 decode(vec3 stored)
{
    return 4.0 * stored * stored;
}

float saturate(float value)
{
    return clamp(value, 0.0, 1.0);
}

float random(vec2 seed)
{
    vec2 folded = fract(seed * vec2(0.3719, 0.6173)) * 23.0 + 5.0;
    return fract(folded.x * folded.y * (folded.x + 0.7 * folded.y));
}

// From -1 to 1, in the order of a triangle strip.
vec2 strip_corner(int vertex)
{
    return vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0;
}

// The same, for a list of quads of two triangles each.
vec2 quad_corner(int vertex)
{
    return strip_corner(vertex % 6 - 2 * (vertex % 6 / 3));
}

// The sky without its features, which is also the colour of fog.
vec3 atmosphere(vec3 direction)
{
    float low = 1.0 - saturate(direction.y * 1.7);
    low *= low * low;
    float nearness = 1.0 - dot(direction, u_sun_direction);
    float halo = 0.09 / (1.0 + 14.0 * nearness) * (0.4 + 2.0 * low) + 0.22 / (1.0 + 260.0 * nearness);
    return mix(u_zenith, u_horizon, low) + u_sun_color * halo;
}

float fog_amount(float range)
{
    float depth = max(range - 20.0, 0.0);
    return depth / (depth + 300.0);
}

vec3 shadow_coordinates(vec3 world)
{
    return (u_sun_matrix * vec4(world, 1.0)).xyz * 0.5 + vec3(0.5, 0.5, 0.499);
}
