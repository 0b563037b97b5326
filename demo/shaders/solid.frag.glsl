in vec3 v_shaded, v_sunlight, v_shadow;
out vec4 o_color;

uniform sampler2DShadow u_shadow;

void main()
{
    float lit = 1.0;
#ifdef SHADOW
    if (v_shadow.z < 1.0)
        lit = textureLod(u_shadow, v_shadow, 0.0);
#endif
    o_color = encode(v_shaded + v_sunlight * lit);
}
