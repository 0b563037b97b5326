/* The GL functions that sampling calls. */
#pragma once

#include "shim/gl/api.h"

/* X(name, result, parameters). These are in GL 3.0 and in GLES 3.0. */
#define COMMON_FUNCTIONS(X)                                                         \
    X(GetFloatv, void, (GLenum, GLfloat *))                                         \
    X(GetBooleanv, void, (GLenum, GLboolean *))                                     \
    X(GetProgramiv, void, (GLuint, GLenum, GLint *))                                \
    X(IsEnabled, GLboolean, (GLenum))                                               \
    X(Enable, void, (GLenum))                                                       \
    X(Disable, void, (GLenum))                                                      \
    X(BlendFuncSeparate, void, (GLenum, GLenum, GLenum, GLenum))                    \
    X(BlendEquation, void, (GLenum))                                                \
    X(BlendEquationSeparate, void, (GLenum, GLenum))                                \
    X(BlendColor, void, (GLfloat, GLfloat, GLfloat, GLfloat))                       \
    X(ColorMask, void, (GLboolean, GLboolean, GLboolean, GLboolean))                \
    X(GenFramebuffers, void, (GLsizei, GLuint *))                                   \
    X(DeleteFramebuffers, void, (GLsizei, const GLuint *))                          \
    X(BindFramebuffer, void, (GLenum, GLuint))                                      \
    X(CheckFramebufferStatus, GLenum, (GLenum))                                     \
    X(FramebufferRenderbuffer, void, (GLenum, GLenum, GLenum, GLuint))              \
    X(GetFramebufferAttachmentParameteriv, void, (GLenum, GLenum, GLenum, GLint *)) \
    X(BlitFramebuffer, void,                                                        \
      (GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, GLenum)) \
    X(GenRenderbuffers, void, (GLsizei, GLuint *))                                  \
    X(DeleteRenderbuffers, void, (GLsizei, const GLuint *))                         \
    X(BindRenderbuffer, void, (GLenum, GLuint))                                     \
    X(RenderbufferStorage, void, (GLenum, GLenum, GLsizei, GLsizei))                \
    X(ClearBufferfv, void, (GLenum, GLint, const GLfloat *))                        \
    X(ReadBuffer, void, (GLenum))                                                   \
    X(PixelStorei, void, (GLenum, GLint))                                           \
    X(ReadPixels, void, (GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *))

/* Each is nullptr where the context lacks it. */
#define DESKTOP_FUNCTIONS(X)                          \
    X(BeginQuery, void, (GLenum, GLuint))             \
    X(EndQuery, void, (GLenum))                       \
    X(BeginConditionalRender, void, (GLuint, GLenum)) \
    X(EndConditionalRender, void, (void))
#define LEGACY_FUNCTIONS(X)                    \
    X(PushAttrib, void, (GLbitfield))          \
    X(PopAttrib, void, (void))                 \
    X(MatrixMode, void, (GLenum))              \
    X(PushMatrix, void, (void))                \
    X(PopMatrix, void, (void))                 \
    X(PixelTransferf, void, (GLenum, GLfloat)) \
    X(Color4fv, void, (const GLfloat *))       \
    X(Normal3fv, void, (const GLfloat *))      \
    X(TexCoord4fv, void, (const GLfloat *))    \
    X(GenLists, GLuint, (GLsizei))             \
    X(IsList, GLboolean, (GLuint))             \
    X(NewList, void, (GLuint, GLenum))         \
    X(EndList, void, (void))                   \
    X(CallList, void, (GLuint))                \
    X(DeleteLists, void, (GLuint, GLsizei))
#define INDEXED_SWITCH_FUNCTIONS(X)     \
    X(Enablei, void, (GLenum, GLuint))  \
    X(Disablei, void, (GLenum, GLuint)) \
    X(ColorMaski, void, (GLuint, GLboolean, GLboolean, GLboolean, GLboolean))
#define INDEXED_BLEND_FUNCTIONS(X)                                        \
    X(BlendFuncSeparatei, void, (GLuint, GLenum, GLenum, GLenum, GLenum)) \
    X(BlendEquationi, void, (GLuint, GLenum))                             \
    X(BlendEquationSeparatei, void, (GLuint, GLenum, GLenum))
#define INTERFACE_FUNCTIONS(X)                                        \
    X(GetProgramInterfaceiv, void, (GLuint, GLenum, GLenum, GLint *)) \
    X(GetProgramResourceiv, void,                                     \
      (GLuint, GLenum, GLuint, GLsizei, const GLenum *, GLsizei, GLsizei *, GLint *))

struct functions {
    bool has_common, has_float_blend, has_half_float;
    bool has_debug_output, has_viewport_array, has_layered_targets, has_multiview;
    bool has_pack_invert;
#define X(name, result, parameters) result(*name) parameters;
    COMMON_FUNCTIONS(X)
    DESKTOP_FUNCTIONS(X)
    LEGACY_FUNCTIONS(X)
    INDEXED_SWITCH_FUNCTIONS(X)
    INDEXED_BLEND_FUNCTIONS(X)
    INTERFACE_FUNCTIONS(X)
#undef X
};

/* For the current context. */
void functions_load(struct functions *functions, const struct gl_api *api);
