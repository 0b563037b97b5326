#include "shim/shaders/queries.h"

#include "shim/frames/context.h"

static struct queries *load(const struct context *context)
{
    const struct gl_api *api = &context->gl;
    struct queries *gl = malloc(sizeof *gl);
    if (!gl)
        return nullptr;
    gl->context = context;
    gl->api = api;
#define X(name, result, parameters) gl->name = api->get_proc_address("gl" #name);
    GL_SHADER_QUERIES(X)
#undef X
    gl->has_anisotropy = gl_api_has_extension(api, "GL_EXT_texture_filter_anisotropic");
    gl->has_srgb_decode = gl_api_has_extension(api, "GL_EXT_texture_sRGB_decode");
    gl->has_assembly = gl_api_has_extension(api, "GL_ARB_vertex_program");
    return gl;
}

const struct queries *queries_of(struct context *context)
{
    if (context->gl.version < 20 || !context_accepts_calls(context))
        return nullptr;
    if (!context->programs.queries)
        context->programs.queries = load(context);
    return context->programs.queries;
}

/* GL 3.1 has no profile mask to tell by. */
bool gl_is_compatible(const struct queries *gl)
{
    if (gl->api->es || gl->api->core || gl->api->version == 31)
        return false;
    return gl->api->version < 30 ||
           !(gl_integer(gl, GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT);
}
