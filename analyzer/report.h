/*
 * The report: one JSON tree, which the text and the page only display. Sections build and print
 * it, and finders add diagnoses to it. Each is one file that ends with SECTION or FINDER.
 */
#pragma once

#include "analyzer/common/json.h"
#include "analyzer/run/run.h"

struct section {
    int order; /* of building and of printing; README.md lists those taken */
    void (*build)(struct run *run, cJSON *report); /* either may be nullptr */
    void (*print)(const cJSON *report, FILE *out);
    bool in_summary; /* printed after `gputrace run` too */
};

#define SECTION(...)                                           \
    __attribute__((constructor)) static void add_section(void) \
    {                                                          \
        static const struct section section = {__VA_ARGS__};   \
        report_register_section(&section);                     \
    }

/* Runs once every section is built. */
typedef void finder(struct run *run, cJSON *report);

#define FINDER(function)                                      \
    __attribute__((constructor)) static void add_finder(void) \
    {                                                         \
        report_register_finder(function);                     \
    }

enum severity {
    SEVERITY_NOTE,     /* worth knowing */
    SEVERITY_WARNING,  /* waste, or a risk */
    SEVERITY_PROBLEM,  /* a player feels it */
    SEVERITY_CRITICAL, /* a crash, a hang, or nothing to report on */
};

struct finding {
    const char *id; /* snake_case; scripts may depend on it */
    enum severity severity;
    double lost_ms;     /* ranks findings of one severity; 0 if it cannot be said */
    const char *advice; /* one sentence of clean text, or nullptr */
};

/* The text is one sentence of clean text. Returns the finding's object, for further keys. */
cJSON *report_add_finding(cJSON *report, struct finding finding, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

cJSON *report_build(struct run *run);
void report_print(const cJSON *report, bool summary_only, FILE *out);
/* The window that the text shows in full: the one with the most draws. nullptr if there is none. */
const cJSON *report_main_window(const cJSON *report);

void report_register_section(const struct section *section);
void report_register_finder(finder *find);
