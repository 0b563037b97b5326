/*
 * One trace, reduced to the figures that the gates use. Every text is clean and interned: it lasts
 * for good, and equal texts share a pointer. NAN and nullptr mean unmeasured.
 */
#pragma once

#include "analyzer/common/error.h"
#include "analyzer/gate/metric.h"

#include <stdint.h>

/* Fixed work, whose time tells of the machine. */
enum witness {
    WITNESS_CLOCK,
    WITNESS_SHARED_CORE,
    WITNESS_OTHER_LOAD,
    WITNESS_DRIVER, /* the GL calls; fixed only while the app makes the same ones */
    WITNESS_COUNT
};

/* What a pass, a program, a call site or a cause adds to a metric. */
struct share {
    enum metric metric;
    const char *kind, *name; /* "pass" and "water" */
    double value;
    const char *detail; /* of its largest part: "from water.c:88" */
};

/* One scene of one window, without the frames of startup. The scene `startup` has only hitches. */
struct figures {
    int64_t window;
    const char *scene;
    double frames; /* 0 if startup outlasted the scene */
    double values[METRIC_COUNT];
    double medians[METRIC_COUNT]; /* of the counts that are per frame */
    double slack_below[METRIC_COUNT], slack_above[METRIC_COUNT]; /* of a count that is sampled */
    double overdraw_frame; /* the number of the one that was sampled */
    double witnesses[WITNESS_COUNT];
    GArray *shares; /* struct share */
};

/* What should be alike in runs that are compared, and then what tells builds apart. */
enum fact {
    FACT_APP,
    FACT_GPU,
    FACT_DRIVER,
    FACT_RESOLUTION,
    FACT_CPU,
    FACT_GPU_TIMING,
    FACT_LABEL,
    FACT_BUILD_ID,
    FACT_COUNT
};

enum { STARTUP_WINDOWS = 64 };

/* How many frames each window's startup took, by window id; the last entry is for any beyond. */
struct startup {
    size_t frames[STARTUP_WINDOWS];
};

struct reading {
    struct startup least; /* startup is taken to last at least this long */
    bool with_shares;     /* they cost another reading of the file */
    bool with_startup;    /* measure startup like any other scene */
};

struct digest {
    char *path;
    bool with_details; /* set before loading; they need symbols, so one run of a set is enough */
    GError *error;     /* why it cannot be used; nothing else is then set */
    const char *name;  /* of the file */
    const char *facts[FACT_COUNT];
    const char *fingerprint; /* the same only in a copy of the file */
    double started;          /* Unix seconds */
    bool died, complete;
    struct startup startup;
    GPtrArray *scenes; /* struct figures, in order of appearance */
};

struct digest *digest_create(const char *path);
void digest_destroy(struct digest *digest);
/* Reads the trace, or reads it again. Any thread may call it. */
void digest_load(struct digest *digest, const struct reading *reading);

struct run;
/* The same, from a trace that is open. */
void digest_fill(struct digest *digest, struct run *run, const struct reading *reading);
/* No gate may pass on a trace without frames, so that is an error here. */
struct run *run_open_with_frames(const char *path, GError **error);
/* It crashed or was killed. */
bool run_died(const struct run *run);
