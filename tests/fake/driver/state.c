/* Strings, state queries, errors and object names. */
#include "tests/fake/driver/driver.h"

static _Atomic GLuint last_name;

bool context_is_lost(void)
{
    return counts.swaps >= settings.LOST_AT && !(current && current->made_after_loss);
}

void refuse(GLenum error)
{
    counts.errors++;
    if (current && !current->error)
        current->error = error;
}

GLenum glGetError(void)
{
    struct context *context = context_for_call();
    GLenum error = context->error;
    counts.error_reads++;
    context->error = GL_NO_ERROR;
    return context_is_lost() ? GL_CONTEXT_LOST : error;
}

GLenum glGetGraphicsResetStatus(void)
{
    struct context *context = context_for_call();
    bool news = context_is_lost() && !context->reset_seen;
    context->reset_seen |= news;
    return news ? GL_GUILTY_CONTEXT_RESET : GL_NO_ERROR;
}

static const char *only_extension(void)
{
    return settings.NO_TIMER          ? "GL_KHR_debug"
           : context_for_call()->gles ? "GL_EXT_disjoint_timer_query"
                                      : "GL_ARB_timer_query";
}

static const char *version(void)
{
    return context_for_call()->gles ? "OpenGL ES 3.2 fake"
           : settings.NO_TIMER      ? "3.2 fake"
                                    : "4.5 fake";
}

const GLubyte *glGetString(GLenum name)
{
    return (const GLubyte *)(name == GL_VERSION      ? version()
                             : name == GL_EXTENSIONS ? only_extension()
                             : name == GL_RENDERER   ? "Fake GPU"
                                                     : "fake");
}

const GLubyte *glGetStringi(GLenum name, GLuint index)
{
    return index ? nullptr : glGetString(name);
}

static GLint64 read_disjoint(struct context *context)
{
    bool news = gpu_skew_ns() && !context->disjoint_seen;
    context->disjoint_seen |= news;
    return news;
}

static GLint64 state(GLenum name)
{
    struct context *context = context_for_call();
    bool modern = !context->gles && !settings.NO_TIMER;
    if ((name == GL_TIMESTAMP && settings.NO_TIMER) ||
        (name == GL_GPU_DISJOINT_EXT && (settings.NO_TIMER || !context->gles)))
        refuse(GL_INVALID_ENUM);
    switch (name) {
    case GL_TIMESTAMP:
        return (GLint64)gpu_clock(now_ns(), gpu_skew_ns());
    case GL_GPU_DISJOINT_EXT:
        return read_disjoint(context);
    case GL_MAJOR_VERSION:
        return modern ? 4 : 3;
    case GL_MINOR_VERSION:
        return modern ? 5 : 2;
    case GL_CONTEXT_PROFILE_MASK:
        return GL_CONTEXT_CORE_PROFILE_BIT;
    default:
        return name == GL_NUM_EXTENSIONS;
    }
}

#define STATE_READER(name, type)        \
    void name(GLenum pname, type *data) \
    {                                   \
        *data = (type)state(pname);     \
    }
STATE_READER(glGetBooleanv, GLboolean)
STATE_READER(glGetFloatv, GLfloat)
STATE_READER(glGetIntegerv, GLint)
STATE_READER(glGetInteger64v, GLint64)

GLuint glCreateProgram(void)
{
    return ++last_name;
}

GLuint glCreateShader(GLenum)
{
    return ++last_name;
}

void glGetShaderiv(GLuint, GLenum pname, GLint *params)
{
    *params = pname == GL_COMPILE_STATUS || pname == GL_COMPLETION_STATUS_KHR;
}

void glGetProgramiv(GLuint, GLenum pname, GLint *params)
{
    *params = pname == GL_LINK_STATUS || pname == GL_COMPLETION_STATUS_KHR;
}

#define NAME_MAKER(function, names)         \
    void function(GLsizei n, GLuint *names) \
    {                                       \
        for (int i = 0; i < n; i++)         \
            names[i] = ++last_name;         \
    }
NAME_MAKER(glGenBuffers, buffers)
NAME_MAKER(glGenFramebuffers, framebuffers)
NAME_MAKER(glGenRenderbuffers, renderbuffers)
NAME_MAKER(glGenTextures, textures)
NAME_MAKER(glGenVertexArrays, arrays)
