// KHR_debug names for passes, objects and scenes. All do nothing on a driver without it.
#ifndef DEMO_ANNOTATE_H
#define DEMO_ANNOTATE_H

#include <GL/glew.h>

// Without `labels`, only scenes are announced.
void annotate_init(bool labels);
void annotate_begin_pass(const char *name);
void annotate_end_pass(void);
void annotate_object(GLenum type, GLuint object, const char *name);
void annotate_scene(const char *name);

#endif
