#include "analyzer/objects/origin.h"

#include "analyzer/run/symbols.h"

void origin_add_json(cJSON *entry, struct run *run, int64_t stack)
{
    json_add_string(entry, "call_site", stack_call_site(run, stack));
    stack_add_json(entry, "stack", run, stack);
}

static char *line_of(const cJSON *frame)
{
    if (!json_string(frame, "file"))
        return nullptr;
    g_autofree char *file = g_path_get_basename(json_text(frame, "file"));
    return g_strdup_printf("%s:%.0f", file, json_number(frame, "line"));
}

char *origin_of(const cJSON *entry)
{
    const char *site = json_string(entry, "call_site");
    JSON_EACH (frame, json_get(entry, "stack")) {
        g_autofree char *line = line_of(frame), *caller = line_of(frame->next);
        if (!g_strcmp0(line, site) && json_string(frame, "function"))
            return g_strdup_printf("%s (%s)%s%s", json_text(frame, "function"), site,
                                   caller ? ", from " : "", caller ? caller : "");
    }
    return g_strdup(site ? site : "an unknown place");
}
