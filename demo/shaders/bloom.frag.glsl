// BRIGHT shrinks the scene to its highlights; BLUR_X and BLUR_Y then spread them.
in vec2 v_uv;
out vec4 o_color;

uniform sampler2D u_scene, u_bloom, u_half_blurred;

vec3 blur(sampler2D source, vec2 axis)
{
    vec2 texel = axis / textureSize(source, 0);
    vec3 sum = texture(source, v_uv).rgb * 0.24;
    for (int side = -1; side <= 1; side += 2)
        sum += texture(source, v_uv + side * 1.5 * texel).rgb * 0.25 +
               texture(source, v_uv + side * 3.5 * texel).rgb * 0.13;
    return sum;
}

void main()
{
#if defined(BRIGHT)
    vec2 diagonal = vec2(u_pixel_width, u_pixel_height);
    vec3 stored = texture(u_scene, v_uv - diagonal).rgb + texture(u_scene, v_uv + diagonal).rgb;
    vec3 light = decode(stored * 0.5);
    float threshold = 1.1 - 0.9 * u_darkness;
    o_color = vec4(light * 0.3 * saturate(light.r + light.g - 2.0 * threshold), 1.0);
#elif defined(BLUR_X)
    o_color = vec4(blur(u_bloom, vec2(1.0, 0.0)), 1.0);
#else
    o_color = vec4(blur(u_half_blurred, vec2(0.0, 1.0)), 1.0);
#endif
}
