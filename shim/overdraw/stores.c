#include "shim/overdraw/stores.h"

static GLint count_of(const struct studio *studio, GLuint program, GLenum interface)
{
    GLint count = 1;
    studio->gl.GetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return count;
}

static bool has_images(const struct studio *studio, GLuint program)
{
    for (GLint i = count_of(studio, program, GL_UNIFORM); i--;) {
        GLint type = GL_IMAGE_1D;
        studio->gl.GetProgramResourceiv(program, GL_UNIFORM, i, 1, &(GLenum){GL_TYPE}, 1, nullptr,
                                        &type);
        if (type >= GL_IMAGE_1D && type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY)
            return true;
    }
    return false;
}

/* Source text is the better witness, since a bindless image shows nowhere else. A program from the
 * app's own cache has none, so there the driver is asked. */
bool draw_may_store(const struct studio *studio)
{
    const struct program *bound = studio->context->programs.bound;
    if (!programs_may_write_memory(studio->context))
        return false;
    if (!bound || PEEK(bound->initial_units) != ANY_TEXTURE_UNIT ||
        !studio->gl.GetProgramInterfaceiv || !studio->gl.GetProgramResourceiv)
        return true;
    GLuint program = studio_integer(studio, GL_CURRENT_PROGRAM);
    GLint linked = 0, shaders = 1;
    if (program) {
        studio->gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
        studio->gl.GetProgramiv(program, GL_ATTACHED_SHADERS, &shaders);
    }
    return !linked || shaders || count_of(studio, program, GL_SHADER_STORAGE_BLOCK) ||
           count_of(studio, program, GL_ATOMIC_COUNTER_BUFFER) || has_images(studio, program);
}
