// Two opposite wedges from the lantern, each turned to face the camera.
out vec2 v_offset;
out vec3 v_glow;

void main()
{
    vec2 corner = quad_corner(gl_VertexID);
    float along = corner.x * 0.5 + 0.5;
    float angle = u_seconds * 0.6 + 3.1416 * (gl_VertexID / 6) - 0.2;
    vec3 heading = vec3(cos(angle), 0.02, sin(angle));
    vec3 sideways = normalize(cross(heading, u_lantern - u_eye));
    vec3 world = u_lantern + heading * (0.3 + 17.0 * along) + sideways * corner.y * (0.25 + 1.5 * along);

    // Scaling the clip position changes only the interpolation, and keeps it straight on a wedge.
    gl_Position = u_camera_matrix * vec4(world, 1.0) / (0.25 + 1.5 * along);
    v_offset = vec2(along, corner.y);
    v_glow = LAMP_COLOR * 0.42 * u_darkness * (1.0 - along);
}
