in vec2 v_offset;
in vec3 v_glow;
out vec4 o_color;

void main()
{
    float falloff = saturate(1.0 - dot(v_offset, v_offset));
    o_color = vec4(v_glow, falloff * falloff);
}
