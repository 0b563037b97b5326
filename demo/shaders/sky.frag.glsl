in vec3 v_ray;
out vec4 o_color;

uniform sampler2D u_clouds;

float starlight(vec3 direction)
{
    vec2 grid = vec2(direction.x - direction.z * 0.5, direction.y) * 70.0;
    float chance = random(floor(grid));
    vec2 offset = fract(grid) - 0.25 - 0.5 * fract(chance * vec2(91.0, 337.0));
    return saturate(chance * 9.0 - 8.0) * saturate(1.0 - 30.0 * dot(offset, offset));
}

void main()
{
    vec3 direction = normalize(v_ray);
    float nearness = 1.0 - dot(direction, u_sun_direction);
    vec3 light = atmosphere(direction);
    light += (u_sun_color + 0.7) * 2.5 * saturate((0.0004 - nearness) * 9000.0);
#ifdef STARS
    light += starlight(direction) * saturate(u_darkness - 0.5) * direction.y * 7.0;
#endif

    vec2 overhead = direction.xz / (abs(direction.y) + 0.12) * vec2(0.085, 0.12);
    float density = texture(u_clouds, overhead + vec2(0.004 * u_seconds, 0.55)).r;
    float cover = smoothstep(0.58, 0.95, density) * saturate(direction.y * 9.0 - 0.3);
    // Thin edges catch the sun; thick cores stay dark.
    vec3 cloud = u_cloud * (1.45 - density) + u_sun_color * (1.15 - density) / (1.0 + 9.0 * nearness);
    o_color = encode(mix(light, cloud, cover * 0.9));
    o_color.rgb += (random(gl_FragCoord.xy) - 0.5) / 255.0; // hides banding
}
