/* What building and first using each program cost. Fed one `build` record at a time. */
#pragma once

#include "analyzer/shaders/catalog.h"

enum cost { COST_COMPILE, COST_LINK, COST_WAIT, COST_FIRST_USE, COST_REBUILD, COSTS };

const char *cost_name(enum cost cost); /* "first_use" */

struct costs {
    double us[COSTS], count[COSTS];
};

double costs_total(const struct costs *costs);
void costs_add(struct costs *into, const struct costs *from);

/* One compile, link or load, with what followed it. */
struct request {
    const struct record_build *step;
    const struct record_build *failure, *first_use; /* or nullptr */
    double us, wait_us;
    double ready_us; /* until GL_COMPLETION_STATUS read true; NAN if the app did not poll */
    bool pending;    /* nothing has shown that it is over */
    bool repeat;     /* the same source or program was built before, in the same share group */
    struct account *account; /* a compile's is that of the program that it was linked into */
    struct request *next;    /* of the same source */
};

/* One for each variant that was built or used. A shared shader counts towards its first user. */
struct account {
    const struct variant *variant;
    struct costs costs;
    const struct request *first, *latest; /* links or loads; nullptr if they were not recorded */
    const struct record_build *failure;   /* its own or a shader's */
    const struct record_build *first_use;
    GPtrArray *uses; /* records of first uses and rebuilds, or nullptr */
    bool from_binary;
};

struct build_counts {
    double compiled, linked, failed, pending, binaries, binaries_rejected;
};

struct ledger {
    struct catalog *catalog;
    GPtrArray *requests, *accounts; /* in order of appearance */
    struct costs costs;
    struct build_counts counts;

    /* Private. */
    GHashTable *requests_by_number, *accounts_by_hash, *compiles_by_source;
};

struct ledger *ledger_create(struct catalog *catalog);
void ledger_destroy(struct ledger *ledger);
/* The record must outlive the ledger. */
void ledger_add(struct ledger *ledger, const struct record_build *step);
/* The run's own, made on first use. */
struct ledger *ledger_of(struct run *run);

struct account *ledger_account(const struct ledger *ledger, int64_t hash); /* or nullptr */
/* The account that a step was charged to, or nullptr. */
struct account *ledger_charged(const struct ledger *ledger, const struct record_build *step);
/* The class that a step's time falls in; COSTS for a step that takes none. */
enum cost cost_of_step(int64_t step);
/* The shader or program that a request is for. */
const char *request_title(const struct ledger *ledger, const struct request *request);

static inline double request_total(const struct request *request)
{
    return request->us + request->wait_us;
}
