// Faces are flat and small, so everything but the shadow lookup is lit here.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_paint;

uniform vec3 u_placement[2]; // position; then cosine and sine of the turn, and scale

out vec3 v_shaded, v_sunlight, v_shadow;

vec3 turned(vec3 v)
{
    vec2 turn = u_placement[1].xy;
    return vec3(v.x * turn.x + v.z * turn.y, v.y, v.z * turn.x - v.x * turn.y);
}

void main()
{
    vec3 world = u_placement[0] + turned(a_position) * u_placement[1].z;
#ifdef FROM_SUN
    gl_Position = u_sun_matrix * vec4(world, 1.0);
#else
    gl_Position = u_camera_matrix * vec4(world * MIRRORING, 1.0);
    vec3 normal = turned(a_normal);

    vec3 to_lantern = u_lantern - world;
    float lamplight = saturate(0.25 + dot(normal, normalize(to_lantern))) * 22.0 /
                      (8.0 + dot(to_lantern, to_lantern));
    vec3 bounce = u_horizon * 0.45 * saturate(dot(normal.xz, u_sun_direction.xz) * 0.5 + 0.5 * normal.x + 0.4);
    vec3 light = u_ambient * (0.7 + 0.3 * normal.y) + bounce + LAMP_COLOR * lamplight * u_darkness;
    v_shaded = a_paint.rgb * (light + a_paint.a * (0.2 + u_darkness));
    v_sunlight = a_paint.rgb * u_sun_color * saturate(dot(normal, u_sun_direction));
    // Stepping off the surface keeps a face from shadowing itself.
    v_shadow = shadow_coordinates(world + normal * 0.09);
#endif

#ifdef FOG
    float fog = fog_amount(distance(world, u_eye)) * (1.0 + 0.7 / (1.0 + 0.15 * abs(world.y)));
    v_shaded = mix(v_shaded, atmosphere(normalize(world - u_eye)), fog);
    v_sunlight *= 1.0 - fog;
#endif
#ifdef MIRROR
    gl_ClipDistance[0] = world.y;
#endif
}
