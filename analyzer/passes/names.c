#include "analyzer/passes/names.h"

static const char *kind_without_depth_test(int64_t traits)
{
    if (traits & PASS_SAMPLES_TARGET && !(traits & PASS_AFTER_DEPTH))
        return traits & PASS_WINDOW && traits & PASS_BLEND ? "compositor" : "post-process";
    return traits & (PASS_BLEND | PASS_AFTER_DEPTH) ? "ui" : "background";
}

const char *pass_kind(const struct run *run, int64_t id)
{
    const struct record_pass_info *info = DEFINITION(&run->trace, pass_info, id);
    if (!info)
        return NULL;
    int64_t traits = MAX(info->traits, 0);
    if (traits & PASS_COMPUTE)
        return "compute";
    if (traits & PASS_TRANSFER)
        return "clear or copy";
    if (!(traits & PASS_COLOR) && traits & PASS_DEPTH_WRITE)
        return traits & PASS_WINDOW ? "depth-only" : "shadow";
    if (!(traits & PASS_DEPTH_TEST))
        return kind_without_depth_test(traits);
    if (traits & PASS_SAMPLES_TARGET)
        return "transmissive";
    if (!(traits & (PASS_DEPTH_WRITE | PASS_AFTER_DEPTH)))
        return "background";
    return traits & PASS_BLEND && traits & PASS_AFTER_DEPTH ? "transparent" : "opaque";
}

const char *pass_name(struct run *run, int64_t id)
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
    struct text target = info->target_label.size ? info->target_label : info->format;
    return target.size ? trace_printf(trace, "%s (%s)", name, trace_text(trace, target)) : name;
}
