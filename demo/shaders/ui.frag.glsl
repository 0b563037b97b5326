in vec2 v_texel;
flat in vec4 v_color;
out vec4 o_color;

uniform sampler2D u_font;

void main()
{
    // Panels stretch the font's last cell, so their edges can round to just outside it.
    ivec2 texel = min(ivec2(v_texel), textureSize(u_font, 0) - 1);
    o_color = vec4(v_color.rgb, v_color.a * texelFetch(u_font, texel, 0).r);
}
