/* The numbers that a draw recipe gives to vertex arrays. Generic attributes come before these. */
#pragma once

enum recipe_array {
    ARRAY_VERTEX = 32,
    ARRAY_NORMAL,
    ARRAY_COLOR,
    ARRAY_TEXTURE_COORDS, /* of unit 0; the other units follow */
    ARRAY_LIMIT = ARRAY_TEXTURE_COORDS + 8
};
