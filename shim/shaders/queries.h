/* The GL functions with which the shader monitor asks about programs and draw state. */
#pragma once

#include "shim/gl/api.h"

#define GL_SHADER_QUERIES(X)                                                                   \
    X(GetShaderiv, void, (GLuint, GLenum, GLint *))                                            \
    X(GetProgramiv, void, (GLuint, GLenum, GLint *))                                           \
    X(IsProgram, GLboolean, (GLuint))                                                          \
    X(IsEnabled, GLboolean, (GLenum))                                                          \
    X(IsEnabledi, GLboolean, (GLenum, GLuint))                                                 \
    X(GetFloatv, void, (GLenum, GLfloat *))                                                    \
    X(GetIntegeri_v, void, (GLenum, GLuint, GLint *))                                          \
    X(GetInteger64i_v, void, (GLenum, GLuint, GLint64 *))                                      \
    X(GetQueryiv, void, (GLenum, GLenum, GLint *))                                             \
    X(GetActiveUniform, void, (GLuint, GLuint, GLsizei, GLsizei *, GLint *, GLenum *, char *)) \
    X(GetUniformLocation, GLint, (GLuint, const char *))                                       \
    X(GetUniformiv, void, (GLuint, GLint, GLint *))                                            \
    X(ActiveTexture, void, (GLenum))                                                           \
    X(GetTexParameterfv, void, (GLenum, GLenum, GLfloat *))                                    \
    X(GetSamplerParameterfv, void, (GLuint, GLenum, GLfloat *))                                \
    X(GetTexLevelParameteriv, void, (GLenum, GLint, GLenum, GLint *))                          \
    X(GetVertexAttribiv, void, (GLuint, GLenum, GLint *))                                      \
    X(GetVertexAttribfv, void, (GLuint, GLenum, GLfloat *))                                    \
    X(GetPointerv, void, (GLenum, void **))                                                    \
    X(ClientActiveTexture, void, (GLenum))                                                     \
    X(GetVertexAttribPointerv, void, (GLuint, GLenum, void **))                                \
    X(GetFramebufferAttachmentParameteriv, void, (GLenum, GLenum, GLenum, GLint *))

struct context;

struct queries {
    const struct context *context;
    const struct gl_api *api;
    bool has_anisotropy, has_srgb_decode, has_assembly;
#define X(name, result, parameters) result(*name) parameters;
    GL_SHADER_QUERIES(X)
#undef X
};

/* nullptr where a call of ours could raise an error. The caller holds no lock. */
const struct queries *queries_of(struct context *context);

enum { NEVER = 99 };

/* Whether the context has at least this version of GL, or that of GLES: 33 is 3.3. */
static inline bool gl_since(const struct queries *gl, int desktop, int es)
{
    return gl->api->version >= (gl->api->es ? es : desktop);
}

/* Whether it is desktop GL with the state that the core profile removed. */
bool gl_is_compatible(const struct queries *gl);

static inline GLint gl_integer(const struct queries *gl, GLenum name)
{
    GLint values[4] = {};
    gl->api->GetIntegerv(name, values);
    return values[0];
}

static inline GLint gl_integer_at(const struct queries *gl, GLenum name, GLuint index)
{
    GLint values[4] = {};
    gl->GetIntegeri_v(name, index, values);
    return values[0];
}
