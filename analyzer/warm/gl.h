/* EGL and GL, loaded at run time so that the other commands need neither. */
#pragma once

#include "analyzer/common/error.h"

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>

/* clang-format off */
#define EGL_FUNCTIONS(X) \
    X(BindAPI) X(ChooseConfig) X(CreateContext) X(CreatePbufferSurface) X(DestroyContext) \
    X(DestroySurface) X(GetConfigAttrib) X(GetDisplay) X(GetPlatformDisplay) X(Initialize) \
    X(MakeCurrent) X(Terminate)
#define GL_FUNCTIONS(X) \
    X(ActiveTexture) X(AlphaFunc) X(AttachShader) X(BeginQuery) X(BindAttribLocation) \
    X(BindBuffer) X(BindBufferBase) X(BindFragDataLocation) X(BindFragDataLocationIndexed) \
    X(BindFramebuffer) X(BindImageTexture) X(BindProgramPipeline) X(BindRenderbuffer) \
    X(BindTexture) X(BindVertexArray) X(BlendEquationSeparate) X(BlendEquationSeparatei) \
    X(BlendFuncSeparate) X(BlendFuncSeparatei) X(BufferData) X(ClipControl) X(ColorMask) \
    X(ColorMaski) X(CompileShader) X(CreateProgram) X(CreateShader) X(CullFace) X(DeleteBuffers) \
    X(DeleteFramebuffers) X(DeleteProgram) X(DeleteProgramPipelines) X(DeleteQueries) \
    X(DeleteRenderbuffers) X(DeleteShader) X(DeleteTextures) X(DeleteVertexArrays) X(DepthFunc) \
    X(DepthMask) X(DepthRangef) X(Disable) X(Disablei) X(DisableVertexAttribArray) \
    X(DispatchCompute) X(DrawArrays) X(DrawBuffers) X(Enable) X(Enablei) \
    X(EnableVertexAttribArray) X(EndQuery) X(Finish) X(FramebufferRenderbuffer) \
    X(FramebufferTexture2D) X(FrontFace) X(GenBuffers) X(GenFramebuffers) X(GenProgramPipelines) \
    X(GenQueries) X(GenRenderbuffers) X(GenTextures) X(GenVertexArrays) X(GetError) \
    X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) \
    X(GetString) X(GetUniformLocation) X(LinkProgram) X(LogicOp) X(PatchParameteri) \
    X(ProgramParameteri) X(ProgramUniform1i) X(ProvokingVertex) X(RenderbufferStorageMultisample) \
    X(ShadeModel) X(ShaderSource) X(StencilFuncSeparate) X(StencilMaskSeparate) \
    X(StencilOpSeparate) X(TexBuffer) X(TexImage1D) X(TexImage2D) X(TexImage3D) X(TexParameterf) \
    X(TexStorage1D) X(TexStorage2D) X(TexStorage2DMultisample) X(TexStorage3D) \
    X(TransformFeedbackVaryings) X(Uniform1i) X(UseProgram) X(UseProgramStages) \
    X(VertexAttrib1f) X(VertexAttrib4f) X(VertexAttribDivisor) X(VertexAttribIPointer) \
    X(VertexAttribPointer) X(Viewport) X(ClientActiveTexture) X(ColorPointer) \
    X(DisableClientState) X(EnableClientState) X(NormalPointer) X(TexCoordPointer) X(VertexPointer)
/* clang-format on */

/* gl.DrawArrays is glDrawArrays. One that the driver lacks only raises a GL error. */
extern struct egl_functions {
#define X(name) typeof(&egl##name) name;
    EGL_FUNCTIONS(X)
#undef X
} egl;

extern struct gl_functions {
#define X(name) typeof(&gl##name) name;
    GL_FUNCTIONS(X)
#undef X
} gl;

bool gl_load(GError **error);
/* The first error since the last call. */
GLenum gl_take_error(void);
