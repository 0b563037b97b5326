#include "shim/gl/formats.h"

void gl_enum_append(struct buffer *text, GLenum value)
{
    const char *name = gl_enum_name(value);
    if (name)
        buffer_printf(text, "%s", name);
    else
        buffer_printf(text, value < 10 ? "%u" : "%#x", value);
}

bool format_is_depth(GLenum internal_format)
{
    const char *name = gl_enum_name(internal_format);
    return name && strstr(name, "DEPTH");
}

static int channel_count(GLenum format)
{
    switch (format) {
    case GL_RGBA:
    case GL_BGRA:
    case GL_RGBA_INTEGER:
    case GL_BGRA_INTEGER:
        return 4;
    case GL_RGB:
    case GL_BGR:
    case GL_RGB_INTEGER:
    case GL_BGR_INTEGER:
        return 3;
    case GL_RG:
    case GL_RG_INTEGER:
    case GL_LUMINANCE_ALPHA:
        return 2;
    default:
        return 1;
    }
}

/* A sized name spells its bits out: RGBA16F, RGB10_A2, DEPTH24_STENCIL8. */
int format_texel_bits(GLenum internal_format)
{
    const char *name = gl_enum_name(internal_format);
    if (!name)
        return internal_format == GL_ALPHA || internal_format == GL_LUMINANCE ? 8 : 32;
    if (strstr(name, "COMPRESSED") || strstr(name, "ETC1"))
        return strstr(name, "DXT1") || strstr(name, "RGTC1") || strstr(name, "RGB8_ETC") ? 4 : 8;
    int bits = 0;
    for (const char *part = name; *part; part += strcspn(part, "_"), part += *part == '_') {
        const char *letters = part + (*part == 'S' && part[1] == 'R');
        size_t channels = strspn(letters, "RGBA"), digits_at = strcspn(part, "0123456789_");
        int size = (int)strtol(part + digits_at, nullptr, 10);
        bits +=
            size > 32 ? 16 : size * (letters + channels == part + digits_at ? (int)channels : 1);
    }
    return bits ? bits : format_is_depth(internal_format) ? 32 : 8 * channel_count(internal_format);
}

int pixel_bytes(GLenum format, GLenum type)
{
    enum { HALF_FLOAT_OES = 0x8D61 };
    switch (type) {
    case GL_BYTE:
    case GL_UNSIGNED_BYTE:
        return channel_count(format);
    case GL_SHORT:
    case GL_UNSIGNED_SHORT:
    case GL_HALF_FLOAT:
    case HALF_FLOAT_OES:
        return 2 * channel_count(format);
    case GL_INT:
    case GL_UNSIGNED_INT:
    case GL_FLOAT:
        return 4 * channel_count(format);
    case GL_UNSIGNED_BYTE_3_3_2:
    case GL_UNSIGNED_BYTE_2_3_3_REV:
        return 1;
    case GL_UNSIGNED_SHORT_5_6_5:
    case GL_UNSIGNED_SHORT_5_6_5_REV:
    case GL_UNSIGNED_SHORT_4_4_4_4:
    case GL_UNSIGNED_SHORT_4_4_4_4_REV:
    case GL_UNSIGNED_SHORT_5_5_5_1:
    case GL_UNSIGNED_SHORT_1_5_5_5_REV:
        return 2;
    case GL_FLOAT_32_UNSIGNED_INT_24_8_REV:
        return 8;
    default:
        return 4;
    }
}
