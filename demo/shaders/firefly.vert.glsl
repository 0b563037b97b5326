// Each quad's path is a function of its index and the time, so there is nothing to simulate.
out vec2 v_offset;
out vec3 v_glow;

void main()
{
    int index = gl_VertexID / 6;
    vec2 seed = vec2(index % 1000, index / 1000);
    vec3 traits = vec3(random(seed), random(seed + 17.3), random(seed + 41.9));

    float age = fract(traits.z * 7.0 + u_seconds * (0.03 + 0.05 * traits.y));
    float angle = 6.2832 * traits.x + u_seconds * 0.08 * (traits.z - 0.3);
    float radius = 2.0 + 12.0 * traits.y;
    vec3 center = vec3(sin(angle) * radius, 0.2 + age * (7.5 - 0.4 * radius), cos(angle) * radius * 0.9);
    center += 0.3 * sin(u_seconds * (0.6 + traits) + 40.0 * traits.zxy);

    float flicker = 0.6 + 0.4 * sin(u_seconds * 3.0 + 90.0 * traits.x);
    v_glow = mix(LAMP_COLOR, vec3(0.75, 1.0, 0.35), traits.z * traits.z) * flicker *
             4.0 * age * (1.0 - age) * (0.06 + 0.7 * u_darkness);
    v_offset = quad_corner(gl_VertexID);
    vec3 spread = normalize(u_right) * v_offset.x + normalize(u_up) * v_offset.y;
    gl_Position = u_camera_matrix * vec4(center + spread * (0.07 + 0.08 * traits.z), 1.0);
}
