#include "demo/font.h"

#include "demo/texture.h"

#include <ctype.h>
#include <string.h>

enum { STRIP_GLYPHS = 14, STRIPS = 3, STRIP_WIDTH = STRIP_GLYPHS * FONT_CELL_WIDTH };

static const char characters[] = " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/-.:#";

static const char art[STRIPS][FONT_CELL_HEIGHT][STRIP_WIDTH + 1] = {
    {
        "       ###  ####   #### ####  ##### #####  #### #   #  ###    ### #   # #     #   # ",
        "      #   # #   # #     #   # #     #     #     #   #   #       # #  #  #     ## ## ",
        "      #   # #   # #     #   # #     #     #     #   #   #       # # #   #     # # # ",
        "      ##### ####  #     #   # ####  ####  #  ## #####   #       # ##    #     # # # ",
        "      #   # #   # #     #   # #     #     #   # #   #   #       # # #   #     #   # ",
        "      #   # #   # #     #   # #     #     #   # #   #   #   #   # #  #  #     #   # ",
        "      #   # ####   #### ####  ##### #      ###  #   #  ###   ###  #   # ##### #   # ",
    },
    {
        "#   #  ###  ####   ###  ####   #### ##### #   # #   # #   # #   # #   # #####  ###  ",
        "##  # #   # #   # #   # #   # #       #   #   # #   # #   # #   # #   #     # #   # ",
        "##  # #   # #   # #   # #   # #       #   #   # #   # #   #  # #   # #     #  #   # ",
        "# # # #   # ####  #   # ####   ###    #   #   # #   # # # #   #     #     #   # # # ",
        "#  ## #   # #     # # # #  #      #   #   #   #  # #  # # #  # #    #    #    #   # ",
        "#  ## #   # #     #  #  #   #     #   #   #   #  # #  ## ## #   #   #   #     #   # ",
        "#   #  ###  #      ## # #   # ####    #    ###    #   #   # #   #   #   #####  ###  ",
    },
    {
        "  #    ###  ####  #   # #####  ###  #####  ###   ###      #                   ######",
        " ##   #   #     # #   # #     #         # #   # #   #     #                   ######",
        "  #       #     # #   # ####  #        #  #   # #   #    #                #   ######",
        "  #     ##   ###  #####     # ####     #   ###   ####   #    ###              ######",
        "  #    #        #     #     # #   #   #   #   #     #  #                      ######",
        "  #   #         #     #     # #   #   #   #   #     # #                   #   ######",
        " ###  ##### ####      # ####   ###    #    ###   ###  #             #         ######",
    },
};

void font_init(void)
{
    GLubyte texels[FONT_CELL_HEIGHT][STRIPS * STRIP_WIDTH];
    for (int y = 0; y < FONT_CELL_HEIGHT; y++)
        for (int x = 0; x < STRIPS * STRIP_WIDTH; x++)
            texels[y][x] = art[x / STRIP_WIDTH][y][x % STRIP_WIDTH] == ' ' ? 0 : 255;
    texture_create(TEXTURE_UNIT_FONT, GL_RED, STRIPS * STRIP_WIDTH, FONT_CELL_HEIGHT, texels);
}

int font_cell_x(char character)
{
    const char *found = strchr(characters, toupper((unsigned char)character));
    return found ? (int)(found - characters) * FONT_CELL_WIDTH : 0;
}
