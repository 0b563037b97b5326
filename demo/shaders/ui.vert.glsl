layout(location = 0) in vec4 a_corner; // clip position, then font texel
layout(location = 1) in vec4 a_color;

out vec2 v_texel;
flat out vec4 v_color;

void main()
{
    v_texel = a_corner.zw;
    v_color = a_color;
    gl_Position = vec4(a_corner.xy, 0.0, 1.0);
}
