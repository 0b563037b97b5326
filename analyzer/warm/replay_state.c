#include "analyzer/warm/replay.h"

/* Buffer 0 comes first, and sets them all. */
static void set_blend(const int *v)
{
    if (!v[0]) {
        (v[1] ? gl.Enable : gl.Disable)(GL_BLEND);
        gl.ColorMask(v[2], v[3], v[4], v[5]);
        gl.BlendFuncSeparate(v[6], v[7], v[8], v[9]);
        gl.BlendEquationSeparate(v[10], v[11]);
        return;
    }
    GLint first[6];
    static const GLenum names[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        gl.GetIntegerv(names[i], &first[i]);
    (v[1] ? gl.Enablei : gl.Disablei)(GL_BLEND, v[0]);
    gl.ColorMaski(v[0], v[2], v[3], v[4], v[5]);
    /* Setting a buffer's own factors changes the driver's key, even to equal values. */
    if (memcmp(first, v + 6, sizeof first) == 0)
        return;
    gl.BlendFuncSeparatei(v[0], v[6], v[7], v[8], v[9]);
    gl.BlendEquationSeparatei(v[0], v[10], v[11]);
}

static void set_stencil(GLenum face, const int *v)
{
    gl.StencilFuncSeparate(face, v[0], 0, v[1]);
    gl.StencilMaskSeparate(face, v[2]);
}

static bool set_test(struct text word, const int *v)
{
    if (text_is(word, "depth")) {
        gl.DepthFunc(v[0]);
        gl.DepthMask(v[1]);
    } else if (text_is(word, "depth_range")) {
        gl.DepthRangef((float)v[0] / 1000, (float)v[1] / 1000);
    } else if (text_is(word, "stencil_front")) {
        set_stencil(GL_FRONT, v);
    } else if (text_is(word, "stencil_back")) {
        set_stencil(GL_BACK, v);
    } else if (text_is(word, "stencil_front_op")) {
        gl.StencilOpSeparate(GL_FRONT, v[0], v[1], v[2]);
    } else if (text_is(word, "stencil_back_op")) {
        gl.StencilOpSeparate(GL_BACK, v[0], v[1], v[2]);
    } else {
        return false;
    }
    return true;
}

static void set_other(struct text word, const int *v)
{
    if (text_is(word, "enable")) {
        (v[1] ? gl.Enable : gl.Disable)(v[0]);
    } else if (text_is(word, "blend")) {
        set_blend(v);
    } else if (text_is(word, "faces")) {
        gl.FrontFace(v[0]);
        gl.CullFace(v[1]);
    } else if (text_is(word, "logic_op")) {
        gl.LogicOp(v[0]);
    } else if (text_is(word, "provoking_vertex")) {
        gl.ProvokingVertex(v[0]);
    } else if (text_is(word, "patch_vertices")) {
        gl.PatchParameteri(GL_PATCH_VERTICES, v[0]);
    } else if (text_is(word, "clip_control")) {
        gl.ClipControl(v[0], v[1]);
    } else if (text_is(word, "legacy")) {
        gl.AlphaFunc(v[0], 0.5F);
        gl.ShadeModel(v[1]);
    }
}

void replay_fixed_state(const struct drawing *drawing)
{
    struct setting_line line;
    gl.Viewport(0, 0, 4, 4);
    for (struct text rest = drawing->settings; setting_next(&rest, &line);)
        if (!set_test(line.word, line.values))
            set_other(line.word, line.values);
}
