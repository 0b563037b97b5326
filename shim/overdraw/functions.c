#include "shim/overdraw/functions.h"

#include <stdio.h>

static void *load(const struct gl_api *api, const char *name, const char *suffix, bool *found)
{
    char full[64];
    snprintf(full, sizeof full, "gl%s%s", name, suffix ? suffix : "");
    void *function = suffix ? api->get_proc_address(full) : nullptr;
    *found &= function != nullptr;
    return function;
}

/* nullptr if the context cannot blend each draw buffer in its own way. */
static const char *indexed_blend_suffix(const struct gl_api *api)
{
    if (api->version >= (api->es ? 32 : 40))
        return "";
    if (!api->es)
        return gl_api_has_extension(api, "GL_ARB_draw_buffers_blend") ? "ARB" : nullptr;
    if (gl_api_has_extension(api, "GL_OES_draw_buffers_indexed"))
        return "OES";
    return gl_api_has_extension(api, "GL_EXT_draw_buffers_indexed") ? "EXT" : nullptr;
}

static bool has_legacy(const struct gl_api *api)
{
    GLint flags = 0;
    if (api->es || api->core)
        return false;
    api->GetIntegerv(GL_CONTEXT_FLAGS, &flags);
    return !(flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) &&
           (api->version != 31 || gl_api_has_extension(api, "GL_ARB_compatibility"));
}

/* A version of 0 stands for none. */
static bool has(const struct gl_api *api, int gl_version, int es_version, const char *extension)
{
    int version = api->es ? es_version : gl_version;
    return (version && api->version >= version) || gl_api_has_extension(api, extension);
}

static void find_features(struct functions *functions, const struct gl_api *api)
{
    bool has_float = has(api, 30, 32, "GL_EXT_color_buffer_float");
    functions->has_float_blend = has_float && has(api, 30, 0, "GL_EXT_float_blend");
    functions->has_half_float = has_float || has(api, 0, 0, "GL_EXT_color_buffer_half_float");
    functions->has_debug_output = has(api, 43, 32, "GL_KHR_debug");
    functions->has_viewport_array =
        has(api, 41, 0, api->es ? "GL_OES_viewport_array" : "GL_ARB_viewport_array");
    functions->has_layered_targets = has(api, 32, 32, "GL_EXT_geometry_shader");
    functions->has_multiview = has(api, 0, 0, "GL_OVR_multiview");
    functions->has_pack_invert = !api->es && has(api, 0, 0, "GL_MESA_pack_invert");
}

void functions_load(struct functions *functions, const struct gl_api *api)
{
    if (api->version < 30)
        return;
    const char *suffix = "";
    bool found = true;
#define X(name, result, parameters) functions->name = load(api, #name, suffix, &found);
    COMMON_FUNCTIONS(X)
    functions->has_common = found;
    suffix = api->es ? nullptr : "";
    DESKTOP_FUNCTIONS(X)
    suffix = has_legacy(api) ? "" : nullptr;
    LEGACY_FUNCTIONS(X)
    suffix = indexed_blend_suffix(api);
    INDEXED_BLEND_FUNCTIONS(X)
    suffix = api->es ? suffix : "";
    INDEXED_SWITCH_FUNCTIONS(X)
    suffix = api->version >= (api->es ? 31 : 43) ? "" : nullptr;
    INTERFACE_FUNCTIONS(X)
#undef X
    find_features(functions, api);
}
