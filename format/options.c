#include "format/options.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const struct option_info option_table[OPTION_COUNT] = {
#define OPTION(name, type, default_text, accepts, help) {#name, default_text, accepts, help},
#include "format/options.def"
#undef OPTION
};

/* In the C locale, whatever the app has chosen. */
static bool number_between(struct text text, double low, double high, double *out)
{
    char copy[40], *end;
    text = text_trimmed(text);
    if (!text.size || text.size >= sizeof copy)
        return false;
    *(char *)mempcpy(copy, text.data, text.size) = 0;
    locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    *out = strtod_l(copy, &end, plain);
    freelocale(plain);
    return !*end && *out >= low && *out <= high;
}

static bool whole_between(const char *text, double low, double high, int64_t *out)
{
    double value;
    if (!number_between(text_of(text), low, high, &value))
        return false;
    *out = (int64_t)value;
    return (double)*out == value;
}

static int choice(struct text text, const char *choices)
{
    struct text rest = text_of(choices), word;
    text = text_trimmed(text);
    for (int index = 0; text_split(&rest, ' ', &word); index++)
        if (word.size == text.size && strncasecmp(word.data, text.data, text.size) == 0)
            return index;
    return -1;
}

static bool parse_string(const char *text, option_string *out)
{
    *out = text;
    return !strchr(text, '\n');
}

static bool parse_file_name(const char *text, option_file_name *out)
{
    return parse_string(text, out) && !strchr(text, '/') && strlen(text) <= 200;
}

static bool parse_rate(const char *text, option_rate *out)
{
    return number_between(text_of(text), 0.1, 1e5, out);
}

static bool read_seconds(struct text text, double *out)
{
    return number_between(text, 0, 86400, out);
}

static bool parse_seconds(const char *text, option_seconds *out)
{
    return read_seconds(text_of(text), out);
}

static bool parse_count(const char *text, option_count *out)
{
    return whole_between(text, 0, 1000, out);
}

static bool parse_megabytes(const char *text, option_megabytes *out)
{
    return whole_between(text, 1, 1e6, out);
}

static bool parse_overdraw(const char *text, option_overdraw *out)
{
    int word = choice(text_of(text), "off auto");
    *out = word ? OVERDRAW_AUTO : OVERDRAW_OFF;
    return word >= 0 || whole_between(text, 0, 1e15, out);
}

static bool parse_flag(const char *text, option_flag *out)
{
    int word = choice(text_of(text), "0 1 false true off on");
    *out = word & 1;
    return word >= 0;
}

static bool parse_gpu_timing(const char *text, option_gpu_timing *out)
{
    int word = choice(text_of(text), "off frame pass draw");
    *out = word;
    return word >= 0;
}

static bool parse_boundary(const char *text, option_boundary *out)
{
    int word = choice(text_of(text), "swap glFinish glFlush glReadPixels marker");
    *out = word;
    return word >= 0;
}

enum bare_item { BARE_IS_VALUE, BARE_IS_NAME, BARE_IS_WRONG };

static bool parse_list(const char *text, enum bare_item bare, bool read(struct text, double *),
                       struct named_values *out)
{
    out->count = 0;
    for (struct text rest = text_of(text), item; text_split(&rest, ',', &item);) {
        const char *colon = memrchr(item.data, ':', item.size);
        if (!colon && bare != BARE_IS_NAME) {
            if (bare == BARE_IS_WRONG || !read(item, &out->otherwise))
                return false;
            continue;
        }
        size_t name_size = colon ? (size_t)(colon - item.data) : item.size;
        struct named_value entry = {text_trimmed((struct text){item.data, name_size}), 0};
        if (!entry.name.size || out->count == NAMED_VALUES_MAX ||
            (colon && !read((struct text){colon + 1, item.size - name_size - 1}, &entry.value)))
            return false;
        out->items[out->count++] = entry;
    }
    return !strchr(text, '\n');
}

static bool read_multiple(struct text text, double *out)
{
    return number_between(text, 1, 1e6, out);
}

static bool parse_multiple(const char *text, option_multiple *out)
{
    /* A second bare number is a decimal comma ("1,5"), not a list. */
    int bare = 0;
    for (struct text rest = text_of(text), item; text_split(&rest, ',', &item);)
        bare += !memchr(item.data, ':', item.size);
    return *text && bare <= 1 && parse_list(text, BARE_IS_VALUE, read_multiple, out);
}

static bool parse_scene_delays(const char *text, option_scene_delays *out)
{
    return parse_list(text, BARE_IS_NAME, read_seconds, out);
}

static bool read_priority(struct text text, double *out)
{
    *out = choice(text, "low medium high");
    return *out >= 0;
}

static bool parse_priorities(const char *text, option_priorities *out)
{
    out->otherwise = PRIORITY_MEDIUM;
    return parse_list(text, BARE_IS_WRONG, read_priority, out);
}

void options_init(struct options *options)
{
    memset(options, 0, sizeof *options);
#define OPTION(name, type, default_text, ...) parse_##type(default_text, &options->name);
#include "format/options.def"
#undef OPTION
}

bool options_set(struct options *options, enum option_id id, const char *value)
{
    switch (id) {
#define OPTION(name, type, ...)               \
    case OPTION_##name: {                     \
        option_##type parsed = options->name; \
        if (!parse_##type(value, &parsed))    \
            return false;                     \
        options->name = parsed;               \
        break;                                \
    }
#include "format/options.def"
#undef OPTION
    default:
        return false;
    }
    options->given[id] = value;
    return true;
}

enum option_id option_named(struct text name)
{
    int id = 0;
    while (id < OPTION_COUNT && !text_is(name, option_table[id].name))
        id++;
    return id;
}

struct option_variable option_variable(enum option_id id)
{
    struct option_variable variable;
    snprintf(variable.name, sizeof variable.name, "GPUTRACE_%s", option_table[id].name);
    for (char *letter = variable.name; *letter; letter++)
        if (*letter >= 'a' && *letter <= 'z')
            *letter += 'A' - 'a';
    return variable;
}

const struct named_value *named_values_find(const struct named_values *values, const char *name)
{
    for (int i = values->count; i--;)
        if (text_is(values->items[i].name, name))
            return &values->items[i];
    return nullptr;
}

static double value_for(const struct named_values *values, const char *scene)
{
    const struct named_value *found = named_values_find(values, scene);
    return found ? found->value : values->otherwise;
}

struct hitch_limits options_hitch_limits(const struct options *options, const char *scene)
{
    double soft = value_for(&options->soft, scene), hard = value_for(&options->hard, scene);
    /* A frame over `hard` is a hitch even where `soft` was left above it. */
    return (struct hitch_limits){1e6 / options->target_fps, soft < hard ? soft : hard, hard};
}
