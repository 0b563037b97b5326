#include "demo/annotate.h"

#include <stdio.h>

static bool labelling;

void annotate_init(bool labels)
{
    labelling = labels && GLEW_KHR_debug;
}

void annotate_begin_pass(const char *name)
{
    if (labelling)
        glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, name);
}

void annotate_end_pass(void)
{
    if (labelling)
        glPopDebugGroup();
}

void annotate_object(GLenum type, GLuint object, const char *name)
{
    if (labelling)
        glObjectLabel(type, object, -1, name);
}

void annotate_scene(const char *name)
{
    if (!GLEW_KHR_debug)
        return;
    char marker[64];
    snprintf(marker, sizeof marker, "scene:%s", name);
    glDebugMessageInsert(GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_MARKER, 0,
                         GL_DEBUG_SEVERITY_NOTIFICATION, -1, marker);
}
