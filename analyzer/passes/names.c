#include "analyzer/passes/names.h"

static const char *kind_without_depth_test(int64_t traits)
{
    bool among_other_drawing =
        traits & (PASS_BLEND | PASS_AFTER_DRAWS) && !(traits & PASS_AFTER_DEPTH);
    if (traits & PASS_SAMPLES_TARGET)
        return traits & PASS_WINDOW && among_other_drawing ? "compositor" : "post-process";
    return traits & (PASS_BLEND | PASS_AFTER_DEPTH) ? "ui" : "background";
}

const char *pass_kind(const struct run *run, int64_t id)
{
    const struct record_pass_info *info = DEFINITION(&run->trace, pass_info, id);
    if (!info)
        return nullptr;
    int64_t traits = MAX(info->traits, 0);
    if (traits & PASS_COMPUTE)
        return "compute";
    if (traits & PASS_TRANSFER)
        return traits & PASS_COPY ? "copy" : "clear";
    if (traits & PASS_DEPTH_WRITE && (!(traits & PASS_COLOR) || traits & PASS_SHADOW_SHAPED))
        return traits & PASS_WINDOW ? "depth-only" : "shadow";
    if (!(traits & PASS_DEPTH_TEST))
        return kind_without_depth_test(traits);
    if (traits & PASS_SAMPLES_TARGET)
        return "transmissive";
    if (!(traits & (PASS_DEPTH_WRITE | PASS_AFTER_DEPTH)))
        return "background";
    return traits & PASS_BLEND && traits & PASS_AFTER_DEPTH ? "transparent" : "opaque";
}

static const char *make_name(struct run *run, int64_t id)
{
    const struct trace *trace = &run->trace;
    const struct record_pass_info *info = DEFINITION(trace, pass_info, id);
    if (!info)
        return "unknown";
    if (info->group.size)
        return trace_text(trace, info->group);
    const char *name = pass_kind(run, id);
    if (info->ordinal > 0)
        name = trace_printf(trace, "%s %.0f", name, measured(info->ordinal) + 1);
    if (info->traits & (PASS_WINDOW | PASS_COMPUTE))
        return name;
    struct text target = info->target_label, formats = info->format;
    if (!target.size)
        text_split(&formats, '+', &target);
    return target.size ? trace_printf(trace, "%s (%s)", name, trace_text(trace, target)) : name;
}

const char *pass_name(struct run *run, int64_t id)
{
    GHashTable *names = g_datalist_get_data(&run->attachments, __FILE__);
    if (!names)
        g_datalist_set_data_full(&run->attachments, __FILE__,
                                 names = g_hash_table_new(nullptr, nullptr),
                                 (GDestroyNotify)g_hash_table_unref);
    const char *name = g_hash_table_lookup(names, (void *)id);
    if (!name)
        g_hash_table_insert(names, (void *)id, (void *)(name = make_name(run, id)));
    return name;
}
