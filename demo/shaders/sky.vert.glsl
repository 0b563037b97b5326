// A quad from the screen's edge to a little past the horizon: the sea hides the rest.
out vec3 v_ray;

void main()
{
    vec2 corner = strip_corner(gl_VertexID);
    float horizon = -u_forward.y / u_up.y;
    corner.y = MIRRORING.y * (corner.y > 0.0 ? 1.0 : MIRRORING.y * horizon - 0.08);
    v_ray = (u_forward + u_right * corner.x + u_up * corner.y) * MIRRORING;
    gl_Position = vec4(corner, 0.0, 1.0);
}
