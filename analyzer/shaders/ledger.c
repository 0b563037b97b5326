#include "analyzer/shaders/ledger.h"

#include "analyzer/common/terminal.h"
#include "analyzer/shaders/names.h"

#define ATTACHMENT "shader ledger"

/* The compiles of one source, as a list with two places in it. */
struct compiles {
    struct request *last, *unclaimed, *unsettled;
};

const char *cost_name(enum cost cost)
{
    static const char *const names[COSTS] = {"compile", "link", "wait", "first_use", "rebuild"};
    return names[cost];
}

double costs_total(const struct costs *costs)
{
    double total = 0;
    for (enum cost cost = 0; cost < COSTS; cost++)
        total += costs->us[cost];
    return total;
}

void costs_add(struct costs *into, const struct costs *from)
{
    for (enum cost cost = 0; cost < COSTS; cost++) {
        into->us[cost] += from->us[cost];
        into->count[cost] += from->count[cost];
    }
}

enum cost cost_of_step(int64_t step)
{
    switch (step) {
    case BUILD_COMPILE:
    case BUILD_SHADER_BINARY:
    case BUILD_ASSEMBLY:
        return COST_COMPILE;
    case BUILD_LINK:
    case BUILD_BINARY:
        return COST_LINK;
    case BUILD_WAIT:
    case BUILD_READY:
        return COST_WAIT;
    case BUILD_FIRST_USE:
        return COST_FIRST_USE;
    case BUILD_NEW_STATE:
        return COST_REBUILD;
    default:
        return COSTS;
    }
}

static bool is_for_shader(const struct request *request)
{
    return request->step->step == BUILD_COMPILE || request->step->step == BUILD_SHADER_BINARY;
}

const char *request_title(const struct ledger *ledger, const struct request *request)
{
    return is_for_shader(request) ? source_title(ledger->catalog, request->step->hash)
                                  : variant_title(ledger->catalog, request->account->variant);
}

static void charge(struct costs *costs, enum cost cost, double us)
{
    /* NOLINTNEXTLINE(*ArrayBound): no caller passes the count */
    costs->us[cost] += us;
    costs->count[cost]++;
}

struct account *ledger_account(const struct ledger *ledger, int64_t hash)
{
    return g_hash_table_lookup(ledger->accounts_by_hash, (void *)hash);
}

struct account *ledger_charged(const struct ledger *ledger, const struct record_build *step)
{
    enum cost cost = cost_of_step(step->step);
    if (cost >= COST_FIRST_USE)
        return cost < COSTS ? ledger_account(ledger, MAX(step->hash, 0)) : nullptr;
    const struct request *request =
        g_hash_table_lookup(ledger->requests_by_number, (void *)step->build);
    return request ? request->account : nullptr;
}

static struct account *open_account(struct ledger *ledger, int64_t hash)
{
    struct account *account = ledger_account(ledger, hash);
    if (account)
        return account;
    account = g_new0(struct account, 1);
    account->variant = catalog_variant(ledger->catalog, hash);
    g_ptr_array_add(ledger->accounts, account);
    g_hash_table_insert(ledger->accounts_by_hash, (void *)hash, account);
    return account;
}

static struct compiles *compiles_of(const struct ledger *ledger, int64_t source)
{
    return g_hash_table_lookup(ledger->compiles_by_source, (void *)source);
}

static void settle(struct ledger *ledger, struct request *request)
{
    ledger->counts.pending -= request->pending;
    request->pending = false;
}

/* A finished link proves that its shaders are compiled. */
static void settle_with_shaders(struct ledger *ledger, struct request *request)
{
    const struct variant *variant = is_for_shader(request) ? nullptr : request->account->variant;
    for (size_t i = 0; variant && i < variant->source_count; i++) {
        struct compiles *compiles = compiles_of(ledger, variant->sources[i]->hash);
        while (compiles && compiles->unsettled &&
               compiles->unsettled->step->build < request->step->build) {
            settle(ledger, compiles->unsettled);
            compiles->unsettled = compiles->unsettled->next;
        }
    }
    settle(ledger, request);
}

/* Contexts that share nothing have to build for themselves. */
static bool repeats(const struct ledger *ledger, const struct request *request,
                    const struct request *earlier)
{
    const struct trace *trace = ledger->catalog->trace;
    if (!earlier || request->step->hash <= 0)
        return false;
    const struct record_context *now = DEFINITION(trace, context, request->step->context);
    const struct record_context *then = DEFINITION(trace, context, earlier->step->context);
    return now == then || (now && then && now->share_group == then->share_group);
}

static void queue_compile(struct ledger *ledger, struct request *request)
{
    struct compiles *compiles = compiles_of(ledger, request->step->hash);
    if (!compiles) {
        compiles = g_new0(struct compiles, 1);
        g_hash_table_insert(ledger->compiles_by_source, (void *)request->step->hash, compiles);
    }
    request->repeat = repeats(ledger, request, compiles->last);
    if (compiles->last)
        compiles->last->next = request;
    compiles->last = request;
    compiles->unclaimed = compiles->unclaimed ? compiles->unclaimed : request;
    compiles->unsettled = compiles->unsettled ? compiles->unsettled : request;
}

static void claim_compile(struct account *account, struct compiles *compiles)
{
    struct request *compile = compiles ? compiles->unclaimed : nullptr;
    if (!compile)
        return;
    compiles->unclaimed = compile->next;
    compile->account = account;
    charge(&account->costs, COST_COMPILE, compile->us);
    if (compile->wait_us > 0)
        charge(&account->costs, COST_WAIT, compile->wait_us);
    account->failure = account->failure ? account->failure : compile->failure;
}

static void begin_program(struct ledger *ledger, struct request *request)
{
    const struct record_build *step = request->step;
    struct account *account = request->account = open_account(ledger, step->hash);
    request->repeat = step->step != BUILD_BINARY && repeats(ledger, request, account->latest) &&
                      !account->latest->failure;
    account->first = account->first ? account->first : request;
    account->latest = request;
    account->from_binary |= step->step == BUILD_BINARY;
    charge(&account->costs, cost_of_step(step->step), request->us);
    for (size_t i = 0; step->step == BUILD_LINK && i < account->variant->source_count; i++)
        claim_compile(account, compiles_of(ledger, account->variant->sources[i]->hash));
}

static void begin_request(struct ledger *ledger, const struct record_build *step)
{
    struct request *request = g_new(struct request, 1);
    *request = (struct request){step, .us = measured_or_zero(step->duration_us), .ready_us = NAN,
                                .pending = step->step != BUILD_ASSEMBLY &&
                                           step->step != BUILD_SHADER_BINARY};
    g_ptr_array_add(ledger->requests, request);
    g_hash_table_insert(ledger->requests_by_number, (void *)step->build, request);
    ledger->counts.pending += request->pending;
    ledger->counts.compiled += step->step == BUILD_COMPILE || step->step == BUILD_ASSEMBLY;
    ledger->counts.linked += step->step == BUILD_LINK;
    ledger->counts.binaries += step->step == BUILD_BINARY;
    if (is_for_shader(request))
        queue_compile(ledger, request);
    else
        begin_program(ledger, request);
}

/* A binary that the driver turns down is a miss in the app's cache, not a broken shader. */
static void note_failure(struct ledger *ledger, struct request *request,
                         const struct record_build *step)
{
    request->failure = step;
    if (request->step->step == BUILD_BINARY) {
        ledger->counts.binaries_rejected++;
        return;
    }
    ledger->counts.failed++;
    if (request->account && !request->account->failure)
        request->account->failure = step;
}

static void add_wait(struct ledger *ledger, struct request *request,
                     const struct record_build *step)
{
    double us = measured_or_zero(step->duration_us);
    request->wait_us += us;
    if (request->account)
        charge(&request->account->costs, COST_WAIT, us);
    if (step->step == BUILD_READY)
        request->ready_us = measured(step->time_us) + us - measured(request->step->time_us);
    settle_with_shaders(ledger, request);
}

static void add_use(struct ledger *ledger, struct request *request, const struct record_build *step)
{
    struct account *account = open_account(ledger, MAX(step->hash, 0));
    charge(&account->costs, cost_of_step(step->step), measured_or_zero(step->duration_us));
    account->uses = account->uses ? account->uses : g_ptr_array_new();
    g_ptr_array_add(account->uses, (void *)step);
    if (!account->first_use && step->step == BUILD_FIRST_USE)
        account->first_use = step;
    if (request && step->step == BUILD_FIRST_USE) {
        request->first_use = step;
        settle_with_shaders(ledger, request);
    }
}

void ledger_add(struct ledger *ledger, const struct record_build *step)
{
    enum cost cost = cost_of_step(step->step);
    if (cost < COSTS)
        charge(&ledger->costs, cost, measured_or_zero(step->duration_us));
    if (cost <= COST_LINK)
        begin_request(ledger, step);
    struct request *request = g_hash_table_lookup(ledger->requests_by_number, (void *)step->build);
    if (cost == COST_FIRST_USE || cost == COST_REBUILD)
        add_use(ledger, request, step);
    else if (request && cost == COST_WAIT)
        add_wait(ledger, request, step);
    else if (request && step->step == BUILD_DISCARD)
        settle(ledger, request);
    if (request && step->status == STATUS_FAILED && !request->failure)
        note_failure(ledger, request, step);
}

static void account_destroy(void *data)
{
    struct account *account = data;
    g_clear_pointer(&account->uses, g_ptr_array_unref);
    g_free(account);
}

struct ledger *ledger_create(struct catalog *catalog)
{
    struct ledger *ledger = g_new(struct ledger, 1);
    *ledger = (struct ledger){
        .catalog = catalog,
        .requests = g_ptr_array_new_with_free_func(g_free),
        .accounts = g_ptr_array_new_with_free_func(account_destroy),
        .requests_by_number = g_hash_table_new(nullptr, nullptr),
        .accounts_by_hash = g_hash_table_new(nullptr, nullptr),
        .compiles_by_source = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free),
    };
    return ledger;
}

void ledger_destroy(struct ledger *ledger)
{
    g_ptr_array_unref(ledger->requests);
    g_ptr_array_unref(ledger->accounts);
    g_hash_table_unref(ledger->requests_by_number);
    g_hash_table_unref(ledger->accounts_by_hash);
    g_hash_table_unref(ledger->compiles_by_source);
    g_free(ledger);
}

struct ledger *ledger_of(struct run *run)
{
    struct ledger *ledger = g_datalist_get_data(&run->attachments, ATTACHMENT);
    if (ledger)
        return ledger;
    ledger = ledger_create(catalog_of(run));
    g_datalist_set_data_full(&run->attachments, ATTACHMENT, ledger, (GDestroyNotify)ledger_destroy);
    size_t count;
    const struct record_build *steps = RECORDS(&run->trace, build, &count);
    for (size_t i = 0; i < count; i++) {
        ledger_add(ledger, &steps[i]);
        if (i % 4096 == 4095)
            progress_show("Adding up shaders", (double)i, (double)count);
    }
    return ledger;
}
