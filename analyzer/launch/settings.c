#include "analyzer/launch/settings.h"

#include "analyzer/common/json.h"
#include "analyzer/common/text.h"

#include <errno.h>
#include <unistd.h>

static const char *const type_names[OPTION_COUNT] = {
#define OPTION(name, type, ...) #type,
#include "format/options.def"
#undef OPTION
};

static bool is_switch(enum option_id id)
{
    return g_str_equal(type_names[id], "flag");
}

static bool accepts(enum option_id id, const char *value)
{
    struct options options;
    options_init(&options);
    return options_set(&options, id, value);
}

static const char *keep(struct settings *settings, char *text)
{
    const char *kept = g_string_chunk_insert(settings->texts, text);
    g_free(text);
    return kept;
}

static const char *value_hint(enum option_id id)
{
    static const char *const hints[][2] = {{"flag", "1"},          {"file_name", "NAME"},
                                           {"rate", "FPS"},        {"multiple", "N"},
                                           {"count", "N"},         {"seconds", "S"},
                                           {"megabytes", "MB"},    {"scene_delays", "LIST"},
                                           {"priorities", "LIST"}, {"string", "TEXT"}};
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++)
        if (g_str_equal(type_names[id], hints[i][0]))
            return id == OPTION_out ? "FOLDER" : hints[i][1];
    return "MODE";
}

static char *help_text(enum option_id id)
{
    const struct option_info *option = &option_table[id];
    GString *help = g_string_new(option->help);
    help->str[0] = g_ascii_toupper(help->str[0]);
    if (g_str_equal(value_hint(id), "MODE") || g_str_equal(value_hint(id), "LIST"))
        g_string_append_printf(help, ": %s", option->accepts);
    if (*option->default_text && !is_switch(id))
        g_string_append_printf(help, " (default %s)", option->default_text);
    return g_string_free(help, false);
}

void settings_init(struct settings *settings)
{
    *settings = (struct settings){.texts = g_string_chunk_new(4096)};
    for (int id = 0; id < OPTION_COUNT; id++)
        settings->entries[id] = (GOptionEntry){
            .long_name = keep(settings, g_strdelimit(g_strdup(option_table[id].name), "_", '-')),
            .arg = G_OPTION_ARG_FILENAME,
            .arg_data = &settings->values[id],
            .description = keep(settings, help_text(id)),
            .arg_description = value_hint(id)};
    settings->entries[OPTION_COUNT] =
        (GOptionEntry){.long_name = "config",
                       .arg = G_OPTION_ARG_FILENAME,
                       .arg_data = &settings->config_path,
                       .description = "A JSON object of these options, as in {\"target_fps\": 144}",
                       .arg_description = "FILE"};
}

void settings_finish(struct settings *settings)
{
    for (int id = 0; id < OPTION_COUNT; id++)
        g_free(settings->values[id]);
    g_free(settings->config_path);
    g_string_chunk_free(settings->texts);
}

static int nearest_flag(const struct settings *settings, const char *name)
{
    const char *names[OPTION_COUNT + 1];
    for (int id = 0; id <= OPTION_COUNT; id++)
        names[id] = settings->entries[id].long_name;
    const char *nearest = nearest_name(name, names, OPTION_COUNT + 1);
    int id = 0;
    while (id < OPTION_COUNT && names[id] != nearest)
        id++;
    return id;
}

/* A last word is the command even if it reads as a value: `true` is a program too. */
static bool is_switch_value(enum option_id id, char **rest)
{
    return rest[0] && rest[1] && *rest[0] != '-' &&
           (accepts(id, rest[0]) || g_str_equal(rest[1], "--"));
}

bool settings_prepare_flags(struct settings *settings, int argc, char **argv, GError **error)
{
    for (int i = 1; i < argc && g_str_has_prefix(argv[i], "--") && argv[i][2]; i++) {
        g_autofree char *name = g_strndup(argv[i] + 2, strcspn(argv[i] + 2, "="));
        int id = nearest_flag(settings, name);
        if (g_str_equal(name, "help"))
            break;
        if (!g_str_equal(name, settings->entries[id].long_name))
            return error_set(error, "there is no option --%s; the nearest is --%s", name,
                             settings->entries[id].long_name);
        if (strchr(argv[i], '='))
            continue;
        if (id < OPTION_COUNT && is_switch(id) && !is_switch_value(id, argv + i + 1))
            argv[i] = (char *)keep(settings, g_strconcat(argv[i], "=1", nullptr));
        else
            i++;
    }
    return true;
}

static bool check(enum option_id id, const char *value, const char *source, GError **error)
{
    return accepts(id, value) || error_set(error, "%s: %s takes %s, not '%s'", source,
                                           option_table[id].name, option_table[id].accepts, value);
}

static char *scalar_text(const cJSON *item)
{
    if (cJSON_IsString(item))
        return g_strdup(item->valuestring);
    return cJSON_IsNumber(item) || cJSON_IsBool(item) ? cJSON_PrintUnformatted(item) : nullptr;
}

/* A list may be written as an array: [2, "menu:3"]. */
static char *config_text(const cJSON *item)
{
    if (!cJSON_IsArray(item))
        return scalar_text(item);
    g_autoptr(GString) list = g_string_new("");
    JSON_EACH (element, item) {
        g_autofree char *text = scalar_text(element);
        if (!text)
            return nullptr;
        g_string_append_printf(list, "%s%s", element == item->child ? "" : ",", text);
    }
    return g_strdup(list->str);
}

static bool take_config_item(struct settings *settings, const cJSON *config, const cJSON *item,
                             GError **error)
{
    const char *path = settings->config_path;
    enum option_id id = option_named(text_of(item->string));
    if (id == OPTION_COUNT) {
        int nearest = nearest_flag(settings, item->string);
        return error_set(error, "%s: there is no option '%s'; the nearest is '%s'", path,
                         item->string, option_table[nearest % OPTION_COUNT].name);
    }
    if (json_get(config, item->string) != item)
        return error_set(error, "%s: %s is set twice", path, item->string);
    g_autofree char *value = config_text(item);
    if (!value)
        return error_set(error, "%s: %s takes %s, written as a string or a number", path,
                         item->string, option_table[id].accepts);
    if (!settings->values[id])
        settings->values[id] = g_strdup(value);
    return check(id, value, path, error);
}

static bool take_config(struct settings *settings, GError **error)
{
    g_autoptr(cJSON) config = json_read_file(settings->config_path, error);
    if (config && !cJSON_IsObject(config))
        return error_set(error, "%s should hold one JSON object, as in {\"target_fps\": 144}",
                         settings->config_path);
    JSON_EACH (item, config)
        if (!take_config_item(settings, config, item, error))
            return false;
    return config;
}

/* Absolute, because a launcher may change folder before it starts the game. */
static char *prepare_folder(const char *given, GError **error)
{
    g_autofree char *cwd = g_get_current_dir();
    g_autofree char *folder = g_str_has_prefix(given, "~/")
                                  ? g_build_filename(g_get_home_dir(), given + 2, nullptr)
                                  : g_build_filename(*given == '/' ? "/" : cwd, given, nullptr);
    g_autofree char *existing = g_strdup(folder);
    while (access(existing, F_OK) != 0 && errno == ENOENT && strrchr(existing, '/') != existing)
        *strrchr(existing, '/') = 0;
    g_autofree char *inside =
        g_strconcat(access(existing, F_OK) != 0 && errno == ENOENT ? "" : existing, "/.", nullptr);
    if (access(inside, W_OK | X_OK) == 0)
        return g_steal_pointer(&folder);
    error_set(error, "out takes a folder that can be written, not '%s': %s", given,
              g_strerror(errno));
    return nullptr;
}

bool settings_export(struct settings *settings, GError **error)
{
    char **values = settings->values;
    for (int id = 0; id < OPTION_COUNT; id++) {
        struct option_variable variable = option_variable(id);
        g_autofree char *flag = g_strconcat("--", settings->entries[id].long_name, nullptr);
        const char *source = values[id] ? flag : variable.name,
                   *inherited = g_getenv(variable.name);
        if (!values[id] && inherited && *inherited)
            values[id] = g_strdup(inherited);
        if (values[id] && !check(id, values[id], source, error))
            return false;
    }
    if (settings->config_path && !take_config(settings, error))
        return false;
    if (values[OPTION_out] && *values[OPTION_out]) {
        g_autofree char *given = values[OPTION_out];
        if (!(values[OPTION_out] = prepare_folder(given, error)))
            return false;
    }
    for (int id = 0; id < OPTION_COUNT; id++)
        if (values[id])
            g_setenv(option_variable(id).name, values[id], true);
    return true;
}
