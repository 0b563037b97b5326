/* Names and sizes of GL's pixel formats. */
#pragma once

#include "shim/gl/api.h"

/* Without "GL_"; nullptr for values that traces do not name. Generated. */
const char *gl_enum_name(GLenum value);
/* The name, or else the number. */
void gl_enum_append(struct buffer *text, GLenum value);
/* An estimate: drivers pad and compress as they please. */
int format_texel_bits(GLenum internal_format);
/* Of the data that an app passes or receives. */
int pixel_bytes(GLenum format, GLenum type);
bool format_is_depth(GLenum internal_format);
