#include "analyzer/common/text.h"

#include <math.h>

static bool steers_display(gunichar letter)
{
    bool reorders =
        (letter >= 0x202a && letter <= 0x202e) || (letter >= 0x2066 && letter <= 0x2069);
    bool not_in_xml = letter == 0xfffe || letter == 0xffff;
    return g_unichar_iscntrl(letter) || letter == 0x2028 || letter == 0x2029 || reorders ||
           not_in_xml;
}

static char *clean(struct text text, bool keep_lines)
{
    GString *out = g_string_sized_new(text.size);
    for (size_t at = 0; at < text.size;) {
        const char *here = text.data + at;
        gunichar letter = g_utf8_get_char_validated(here, (gssize)(text.size - at));
        bool layout = keep_lines && (letter == '\n' || letter == '\t');
        if (!layout && (!g_unichar_validate(letter) || steers_display(letter))) {
            g_string_append_printf(out, "\\x%02x", (unsigned char)*here);
            at++;
            continue;
        }
        g_string_append_unichar(out, letter);
        at += g_utf8_next_char(here) - here;
    }
    return g_string_free(out, false);
}

char *clean_line(struct text text)
{
    return clean(text, false);
}

char *clean_lines(struct text text)
{
    return clean(text, true);
}

int text_width(const char *text)
{
    int width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        if (letter == '\033' && strchr(text, 'm'))
            text = strchr(text, 'm');
        else if (!g_unichar_iszerowidth(letter))
            width += 1 + g_unichar_iswide(letter);
    }
    return width;
}

struct short_text format_number(double value, int decimals)
{
    struct short_text plain, grouped = {"-"};
    if (!isfinite(value))
        return grouped;
    g_snprintf(plain.text, sizeof plain.text / 2, fabs(value) < 1e18 ? "%.*f" : "%.*e", decimals,
               value);
    char *out = grouped.text;
    for (const char *at = plain.text; *at; at++) {
        *out++ = *at;
        size_t after = strspn(at + 1, "0123456789");
        if (g_ascii_isdigit(*at) && after && after % 3 == 0 &&
            !memchr(plain.text, '.', at - plain.text))
            *out++ = ',';
    }
    *out = 0;
    return grouped;
}

static struct short_text with_unit(double value, int decimals, const char *unit)
{
    struct short_text text = format_number(value, decimals);
    if (isfinite(value)) {
        g_strlcat(text.text, " ", sizeof text.text);
        g_strlcat(text.text, unit, sizeof text.text);
    }
    return text;
}

struct short_text format_ms(double ms)
{
    double size = fabs(ms);
    if (size >= 2 * 3600e3)
        return with_unit(ms / 3600e3, 1, "h");
    if (size >= 120e3)
        return with_unit(ms / 60e3, 1, "min");
    if (size >= 999.5)
        return with_unit(ms / 1e3, 1, "s");
    return with_unit(ms, size >= 20 || size == 0 ? 0 : size >= 1 ? 1 : 2, "ms");
}

struct short_text format_bytes(double bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    for (; fabs(bytes) >= 1024 && unit + 1 < G_N_ELEMENTS(units); unit++)
        bytes /= 1024;
    return with_unit(bytes, unit && fabs(bytes) < 10, units[unit]);
}

struct short_text format_count(double count, const char *noun)
{
    struct short_text text = with_unit(count, 0, noun);
    bool hisses = g_str_has_suffix(noun, "ch") || g_str_has_suffix(noun, "s");
    if (isfinite(count) && count != 1)
        g_strlcat(text.text, hisses ? "es" : "s", sizeof text.text);
    return text;
}

static size_t edit_distance(const char *a, const char *b)
{
    enum { LONGEST = 256 };
    size_t row[LONGEST + 1], b_size = strnlen(b, LONGEST);
    for (size_t j = 0; j <= b_size; j++)
        row[j] = j;
    for (size_t i = 0; a[i] && i < LONGEST; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_size; j++) {
            size_t replace = diagonal + (g_ascii_tolower(a[i]) != g_ascii_tolower(b[j]));
            diagonal = row[j + 1];
            row[j + 1] = MIN(replace, MIN(row[j], diagonal) + 1);
        }
    }
    return row[b_size];
}

const char *nearest_name(const char *wrong, const char *const *names, size_t count)
{
    const char *nearest = nullptr;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        size_t distance = edit_distance(wrong, names[i]);
        if (distance < least) {
            least = distance;
            nearest = names[i];
        }
    }
    return nearest;
}
