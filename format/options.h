/* The recording options: one parser for variables, flags, config files and the trace's copy. */
#pragma once

#include "format/bytes.h"
#include "format/hitch.h"

enum gpu_timing { TIMING_OFF, TIMING_FRAME, TIMING_PASS, TIMING_DRAW };
enum frame_boundary {
    BOUNDARY_SWAP,
    BOUNDARY_FINISH,
    BOUNDARY_FLUSH,
    BOUNDARY_READ_PIXELS,
    BOUNDARY_MARKER
};
enum window_priority { PRIORITY_LOW, PRIORITY_MEDIUM, PRIORITY_HIGH };
enum { OVERDRAW_OFF = -1, OVERDRAW_AUTO = -2 };
enum { NAMED_VALUES_MAX = 64 };

/* "2,menu:3". The names point into the option's text. */
struct named_values {
    double otherwise;
    int count;
    struct named_value {
        struct text name;
        double value;
    } items[NAMED_VALUES_MAX];
};

typedef const char *option_string, *option_file_name;
typedef double option_rate, option_seconds;
typedef int64_t option_count, option_megabytes, option_overdraw;
typedef bool option_flag;
typedef enum gpu_timing option_gpu_timing;
typedef enum frame_boundary option_boundary;
typedef struct named_values option_multiple, option_scene_delays, option_priorities;

enum option_id {
#define OPTION(name, ...) OPTION_##name,
#include "format/options.def"
#undef OPTION
    OPTION_COUNT
};

struct options {
#define OPTION(name, type, ...) option_##type name;
#include "format/options.def"
#undef OPTION
    const char *given[OPTION_COUNT]; /* the text of each option that was set */
};

struct option_info {
    const char *name, *default_text, *accepts, *help;
};

extern const struct option_info option_table[OPTION_COUNT];

void options_init(struct options *options);
/* `value` must outlive `options`. A bad value changes nothing and returns false. */
bool options_set(struct options *options, enum option_id id, const char *value);
/* OPTION_COUNT if there is none of that name. */
enum option_id option_named(struct text name);

struct option_variable {
    char name[48];
};
struct option_variable option_variable(enum option_id id); /* GPUTRACE_TARGET_FPS */

/* nullptr if the list does not have the name. */
const struct named_value *named_values_find(const struct named_values *values, const char *name);
struct hitch_limits options_hitch_limits(const struct options *options, const char *scene);
