#include "analyzer/common/json.h"

#include "analyzer/common/output.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>

enum { LARGEST_FILE = 16 << 20 };

/* Keys are shared, because copies would be a quarter of a large report. */
static cJSON *add(cJSON *parent, const char *key, cJSON *item)
{
    if (key)
        cJSON_AddItemToObjectCS(parent, g_intern_string(key), item);
    else
        cJSON_AddItemToArray(parent, item);
    return item;
}

void json_add_number(cJSON *parent, const char *key, double value)
{
    double rounded = value == floor(value) ? value : round(value * 1e4) / 1e4;
    /* Adding zero turns -0 into 0. */
    add(parent, key, isfinite(value) ? cJSON_CreateNumber(rounded + 0.0) : cJSON_CreateNull());
}

void json_add_ms(cJSON *parent, const char *key, double us)
{
    json_add_number(parent, key, us / 1e3);
}

void json_add_string(cJSON *parent, const char *key, const char *clean_text)
{
    add(parent, key, clean_text ? cJSON_CreateString(clean_text) : cJSON_CreateNull());
}

void json_add_printf(cJSON *parent, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_add_string(parent, key, text);
}

void json_add_hash(cJSON *parent, const char *key, int64_t hash)
{
    if (hash > 0)
        json_add_printf(parent, key, "%016" PRIx64, hash);
    else
        json_add_string(parent, key, nullptr);
}

cJSON *json_add_object(cJSON *parent, const char *key)
{
    return add(parent, key, cJSON_CreateObject());
}

cJSON *json_add_array(cJSON *parent, const char *key)
{
    return add(parent, key, cJSON_CreateArray());
}

static cJSON *member(const cJSON *object, const char *key, size_t size)
{
    JSON_EACH (item, object)
        if (item->string && strncmp(item->string, key, size) == 0 && !item->string[size])
            return item;
    return nullptr;
}

cJSON *json_get(const cJSON *object, const char *path)
{
    for (const char *dot; (dot = strchr(path, '.')); path = dot + 1)
        object = member(object, path, dot - path);
    return member(object, path, strlen(path));
}

double json_number(const cJSON *object, const char *path)
{
    return cJSON_GetNumberValue(json_get(object, path));
}

const char *json_string(const cJSON *object, const char *path)
{
    return cJSON_GetStringValue(json_get(object, path));
}

const char *json_text(const cJSON *object, const char *path)
{
    const char *text = json_string(object, path);
    return text ? text : "";
}

static int by_number_descending(const void *a, const void *b, void *path)
{
    double left = fmax(json_number(*(cJSON *const *)a, path), -INFINITY);
    double right = fmax(json_number(*(cJSON *const *)b, path), -INFINITY);
    return (left < right) - (left > right);
}

void json_sort_descending(cJSON *array, const char *path)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    while (array->child)
        g_ptr_array_add(items, cJSON_DetachItemViaPointer(array, array->child));
    g_ptr_array_sort_with_data(items, by_number_descending, (void *)path);
    for (size_t i = 0; i < items->len; i++)
        cJSON_AddItemToArray(array, items->pdata[i]);
}

void json_print(const cJSON *json, FILE *out)
{
    char *text = cJSON_Print(json);
    fprintf(out, "%s\n", text);
    cJSON_free(text);
}

static char *read_as_utf8(const char *path, GError **error)
{
    g_autoptr(GString) room = g_string_sized_new(LARGEST_FILE + 1);
    char *bytes = room->str;
    FILE *file = fopen(path, "re");
    size_t size = file ? fread(bytes, 1, LARGEST_FILE + 1, file) : 0;
    int failure = !file || ferror(file) ? errno : size > LARGEST_FILE ? EFBIG : 0;
    if (file)
        fclose(file);
    if (failure) {
        error_set(error, "cannot read %s: %s", path, g_strerror(failure));
        return nullptr;
    }
    /* NOLINTNEXTLINE(*ArrayBound): fread gives no more than it is asked for */
    bytes[size] = 0;
    bool wide = g_str_has_prefix(bytes, "\xff\xfe") || g_str_has_prefix(bytes, "\xfe\xff");
    char *text = wide ? g_convert(bytes, size, "UTF-8", "UTF-16", nullptr, nullptr, nullptr)
                 : strlen(bytes) == size ? g_strdup(bytes)
                                         : nullptr;
    if (!text)
        error_set(error, "%s is not a text file; it should hold JSON", path);
    return text;
}

/* The slips of those who write JSON by hand. cJSON stops on the slip, or one byte past it. */
static const char *syntax_hint(const char *text, const char *stop)
{
    const char *at = stop > text && strchr("/#'}", stop[-1]) ? stop - 1 : stop, *before = at;
    while (before > text && g_ascii_isspace(before[-1]))
        before--;
    if (*at == '/' || *at == '#')
        return "; JSON has no comments";
    if (*at == '\'')
        return "; strings take double quotes";
    if ((*at == '}' || *at == ']') && before > text && before[-1] == ',')
        return "; no comma may follow the last item";
    return "";
}

cJSON *json_read_file(const char *path, GError **error)
{
    output_protect(path);
    g_autofree char *text = read_as_utf8(path, error);
    const char *end = text;
    cJSON *json = text ? cJSON_ParseWithOpts(g_strchomp(text), &end, true) : nullptr;
    if (json || !text)
        return json;
    int line = 1;
    for (const char *at = text; at < end; at++)
        line += *at == '\n';
    if (*text)
        error_set(error, "%s, line %d: not valid JSON%s", path, line, syntax_hint(text, end));
    else
        error_set(error, "%s is empty; it should hold JSON", path);
    return nullptr;
}
