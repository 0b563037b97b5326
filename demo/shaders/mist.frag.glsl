// Costs in proportion to u_steps, and is invisible with none.
in vec2 v_uv;
out vec4 o_color;

uniform int u_steps;

void main()
{
    vec3 ray = u_forward + u_right * (v_uv.x * 2.0 - 1.0) + u_up * (v_uv.y * 2.0 - 1.0);
    float stride = 40.0 / max(u_steps, 1), density = 0.0;
    for (int i = 0; i < u_steps; i++) {
        vec3 point = u_eye + ray * stride * i;
        float billow = sin(point.x * 0.4 + u_seconds) * sin(point.z * 0.3 + sin(point.y));
        density += stride * (1.0 + billow) / (1.0 + point.y * point.y);
    }
    o_color = vec4(sqrt(u_horizon), density / (density + 30.0));
}
