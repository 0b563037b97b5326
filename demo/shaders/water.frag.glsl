in vec2 v_surface;
out vec4 o_color;

uniform sampler2D u_reflection, u_seabed;
uniform sampler2DShadow u_shadow;

// Close enough to a sine of `turns`, for a fraction of the cost.
float wave(float turns)
{
    float ramp = fract(turns) * 2.0 - 1.0;
    return 4.0 * ramp * (1.0 - abs(ramp));
}

// Each wave is shorter than the last, turned from it, and bent by it.
vec2 surface_slope(float range)
{
#ifdef SWELL
    const int waves = 7;
    const float drift = 0.21 + 0.001 * SWELL;
#else
    const int waves = 5;
    const float drift = 0.21;
#endif
    vec2 slope = vec2(0.0), heading = vec2(0.06, 0.17);
    float previous = 0.0;
    for (int i = 0; i < waves; i++) {
        previous = wave(dot(v_surface, heading) + u_seconds * (drift + 0.08 * i) + 0.17 * previous);
        // Waves smaller than a pixel would only shimmer.
        slope += normalize(heading) * previous * saturate(1.4 - range * length(heading) * 0.022);
        heading = mat2(-1.06, 1.04, -1.04, -1.06) * heading;
    }
    return slope * 0.1 / sqrt(float(waves));
}

float caustics(vec2 position)
{
    float brightness = 0.0;
    for (int i = 0; i < 3; i++) {
        position = mat2(0.7, 0.8, -0.8, 0.7) * position + 0.3 * sin(position.yx + u_seconds);
        float ridge = 1.0 - abs(sin(position.x * 2.0));
        brightness += ridge * ridge * ridge;
    }
    return brightness / 3.0;
}

void main()
{
    vec3 world = vec3(v_surface.x, 0.0, v_surface.y);
    float range = distance(world, u_eye);
    vec3 ray = (world - u_eye) / range;
    vec2 slope = surface_slope(range);
    vec3 normal = normalize(vec3(slope.x, 1.0, slope.y));

    float lit = 1.0;
#ifdef SHADOW
    lit = texture(u_shadow, shadow_coordinates(world + vec3(slope.x, 0.0, slope.y) * 2.0));
    lit = mix(lit, 1.0, saturate(length(v_surface) * 0.15 - 2.0));
#endif
    vec3 daylight = u_ambient + u_sun_color * u_sun_direction.y * lit;

    float shallow = texture(u_seabed, v_surface * 0.5 / u_terrain_extent + 0.5).r;
    vec3 body = mix(vec3(0.004, 0.08, 0.18), vec3(0.10, 0.56, 0.46), shallow * shallow);
#ifdef CAUSTICS
    body += caustics(v_surface) * shallow * vec3(0.25, 0.45, 0.35);
#endif
#ifdef TINT
    body.g += 0.002 * TINT;
#endif

    vec2 screen = gl_FragCoord.xy * vec2(u_pixel_width, u_pixel_height);
    vec3 mirrored = decode(texture(u_reflection, screen + slope * vec2(0.09, 0.2)).rgb);
    float grazing = 1.0 - saturate(-dot(ray, normal));
    grazing *= grazing;
    vec3 light = mix(body * daylight, mirrored, 0.04 + 0.9 * grazing * grazing);

    float glint = saturate(1.0 - (1.0 - dot(reflect(ray, normal), u_sun_direction)) * 220.0);
    light += u_sun_color * glint * glint * glint * lit * 1.2;

    float surf = shallow + slope.x * 0.5 + 0.06 * wave(shallow * 4.0 - u_seconds * 0.4);
    light = mix(light, daylight * 0.9, smoothstep(0.87, 0.97, surf) * 0.8);
#ifdef FOG
    float fog = fog_amount(range);
    light = mix(light, u_horizon, fog * fog);
#endif
    o_color = encode(light);
}
