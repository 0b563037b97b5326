/* One line of a recipe: a word, integers, and perhaps names. */
#pragma once

#include "format/bytes.h"

enum { SETTING_VALUES = 12 };

struct setting_line {
    struct text word;
    int count;
    int values[SETTING_VALUES]; /* those after `count` are 0 */
    struct text names;
};

/* Takes the next line off the front of `rest`. */
bool setting_next(struct text *rest, struct setting_line *line);
/* Finds the first line with this word. */
bool setting_find(struct text settings, const char *word, struct setting_line *line);
