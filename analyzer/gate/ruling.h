/*
 * What `compare` and `check` share: their flags, the common part of their JSON, and its display as
 * text, Markdown and JUnit. docs/compare.md describes the JSON.
 */
#pragma once

#include "analyzer/common/json.h"

/* From best to worst. */
enum status { RULING_PASS, RULING_UNSURE, RULING_FAIL };

typedef struct ruling_flags {
    gboolean json, markdown, strict, all;
    char *junit;
    bool stdout_is_taken; /* by a file named "-" */
} ruling_flags;

void ruling_flags_finish(struct ruling_flags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ruling_flags, ruling_flags_finish)
/* False once it has printed an error. */
bool ruling_flags_agree(const struct ruling_flags *flags);

/* clang-format off */
#define RULING_ENTRIES(flags) \
    {"json", 0, 0, G_OPTION_ARG_NONE, &(flags).json, "Print the result as JSON", nullptr}, \
    {"markdown", 0, 0, G_OPTION_ARG_NONE, &(flags).markdown, "Print it as Markdown", nullptr}, \
    {"junit", 0, 0, G_OPTION_ARG_FILENAME, &(flags).junit, "Write it as JUnit XML", "FILE"}, \
    {"strict", 0, 0, G_OPTION_ARG_NONE, &(flags).strict, "Fail if it is inconclusive", nullptr}
/* clang-format on */

/* How the entries of "rows" are shown. */
struct ruling_table {
    const char *name;        /* of the verb */
    const char *titles;      /* as for table_create */
    const char *const *keys; /* a path for each column; the first two name a row */
};

/* Has the arrays "subjects" (a line on each input), "findings", "warnings" and "rows". */
cJSON *ruling_create(void);
cJSON *ruling_add_finding(cJSON *ruling, enum status status, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Adds to "warnings", unless it is there already. */
void ruling_warn(cJSON *ruling, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A notable row is shown without --all. The caller adds the columns, and "text" for JUnit. */
cJSON *ruling_add_row(cJSON *ruling, enum status status, bool notable);

/* The status of the worst finding. */
enum status ruling_status(const cJSON *ruling);
void ruling_conclude(cJSON *ruling, const struct ruling_flags *flags, const char *verdict,
                     const char *summary);
/* Prints and writes what the flags ask for, and returns the exit status. */
int ruling_deliver(const cJSON *ruling, const struct ruling_table *table,
                   const struct ruling_flags *flags);

enum status status_of(const cJSON *finding_or_row);
void ruling_print_text(const cJSON *ruling, const struct ruling_table *table, bool all);
void ruling_print_markdown(const cJSON *ruling, const struct ruling_table *table, bool all);
GString *ruling_junit(const cJSON *ruling, const struct ruling_table *table, bool strict);
