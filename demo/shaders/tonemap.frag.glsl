in vec2 v_uv;
out vec4 o_color;

uniform sampler2D u_scene, u_bloom;

void main()
{
    // Sampling a little off centre softens stair-steps at no cost.
    vec2 soften = 0.25 * vec2(u_pixel_width, u_pixel_height);
    vec3 light = decode(texture(u_scene, v_uv + soften).rgb) + 1.3 * texture(u_bloom, v_uv).rgb;

    vec2 from_center = v_uv - 0.5;
    light *= 1.5 - 1.2 * dot(from_center, from_center); // exposure and vignette
    vec3 shoulder = light * (0.7 + 1.2 * light);
    o_color = vec4(sqrt(shoulder / (1.0 + shoulder)), 1.0);
}
