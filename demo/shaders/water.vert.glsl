// One quad out to the horizon; the waves exist only in the shading.
out vec2 v_surface;

void main()
{
    v_surface = strip_corner(gl_VertexID) * 1500.0;
    gl_Position = u_camera_matrix * vec4(v_surface.x, 0.0, v_surface.y, 1.0);
}
