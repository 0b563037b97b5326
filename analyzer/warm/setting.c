#include "analyzer/warm/setting.h"

#include <glib.h>

static bool read_integer(struct text text, int *value)
{
    char digits[16] = "";
    gint64 number;
    if (!text.size || text.size >= sizeof digits)
        return false;
    memcpy(digits, text.data, text.size);
    if (!g_ascii_string_to_signed(digits, 10, INT32_MIN, UINT32_MAX, &number, nullptr))
        return false;
    *value = (int)number;
    return true;
}

bool setting_next(struct text *rest, struct setting_line *line)
{
    *line = (struct setting_line){};
    if (!text_split(rest, '\n', &line->names))
        return false;
    text_split(&line->names, ' ', &line->word);
    struct text after = line->names, piece;
    while (line->count < SETTING_VALUES && text_split(&after, ' ', &piece) &&
           read_integer(piece, &line->values[line->count])) {
        line->count++;
        line->names = after;
    }
    return true;
}

bool setting_find(struct text settings, const char *word, struct setting_line *line)
{
    while (setting_next(&settings, line))
        if (text_is(line->word, word))
            return true;
    return false;
}
