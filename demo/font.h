// A 5 by 7 bitmap font of capitals and digits, kept as one row of cells in a texture.
#ifndef DEMO_FONT_H
#define DEMO_FONT_H

enum { FONT_CELL_WIDTH = 6, FONT_CELL_HEIGHT = 7 };

// The character whose glyph is all ink, for drawing panels.
#define FONT_BLOCK '#'

void font_init(void);

// The x of a character's cell, in texels. Case is ignored; unknown characters are blank.
int font_cell_x(char character);

#endif
