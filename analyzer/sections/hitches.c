/* Every hitch, worst first, with those of startup apart. */
#include "analyzer/report.h"

static void build(struct run *run, cJSON *report)
{
    cJSON *lists[] = {json_add_array(report, "hitches"), json_add_array(report, "startup_hitches")};
    for (const struct hitch *hitch = run->hitches; hitch < run->hitches + run->hitch_count;
         hitch++) {
        const struct frame *first = &hitch->window->frames[hitch->first];
        cJSON *entry = json_add_object(lists[hitch->startup], NULL);
        json_add_number(entry, "window", (double)hitch->window->id);
        json_add_number(entry, "frame", (double)first->number);
        json_add_number(entry, "frames", (double)hitch->count);
        json_add_ms(entry, "ms", hitch->us);
        json_add_ms(entry, "gpu_ms", hitch->gpu_us);
        json_add_string(entry, "scene", frame_scene(hitch->window, first));
        json_add_string(entry, "cause", cause_name(hitch->verdict.cause));
        json_add_ms(entry, "cause_ms", hitch->verdict.cause_us);
    }
    json_sort_descending(lists[0], "ms");
    json_sort_descending(lists[1], "ms");
}

SECTION(.order = 40, .build = build)
