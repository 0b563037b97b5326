#include "demo/target.h"

#include "demo/annotate.h"

#include <err.h>
#include <stdlib.h>

static void attach_shadow_map(enum texture_unit unit, int width, int height)
{
    GLuint texture = texture_create(unit, GL_DEPTH_COMPONENT, width, height, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

static void attach_depth_buffer(int width, int height)
{
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, buffer);
}

struct target target_create(const char *name, enum target_layout layout, enum texture_unit unit,
                            int width, int height)
{
    struct target target = {.width = width, .height = height};
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    annotate_object(GL_FRAMEBUFFER, target.framebuffer, name);

    if (layout == TARGET_SHADOW_MAP)
        attach_shadow_map(unit, width, height);
    else
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               texture_create(unit, GL_RGBA, width, height, nullptr), 0);
    if (layout == TARGET_COLOR_AND_DEPTH)
        attach_depth_buffer(width, height);

    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        errx(EXIT_FAILURE, "cannot create the %s target at %dx%d", name, width, height);
    return target;
}

void target_bind(const struct target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}
