// One triangle that covers the target.
out vec2 v_uv;

void main()
{
    v_uv = strip_corner(gl_VertexID) + 1.0;
    gl_Position = vec4(v_uv * 2.0 - 1.0, 0.0, 1.0);
}
