#include "shim/gpu/shared_queue.h"

#include "shim/base/clock.h"

/* A context that has not read its stamps by now is probably idle. */
static constexpr int64_t PATIENCE_NS = 500 * MILLISECOND;

enum { REMEMBERED_ENDS = 256, CONTEXT_SLOTS = 64 };

static struct {
    _Atomic int64_t unread_since_ns[CONTEXT_SLOTS], ends_ns[REMEMBERED_ENDS];
    _Atomic uint64_t slots_used;
    _Atomic uint32_t count;
} queue;

static bool is_shared(void)
{
    uint64_t used = PEEK(queue.slots_used);
    return UNLIKELY(used & (used - 1));
}

void shared_queue_note_unread(int64_t context_id, int64_t submitted_ns)
{
    uint64_t bit = UINT64_C(1) << context_id % CONTEXT_SLOTS;
    if (UNLIKELY(!(PEEK(queue.slots_used) & bit)) && submitted_ns)
        queue.slots_used |= bit;
    atomic_store_explicit(&queue.unread_since_ns[context_id % CONTEXT_SLOTS], submitted_ns,
                          memory_order_release);
}

void shared_queue_note_end(int64_t end_ns)
{
    if (is_shared())
        POKE(queue.ends_ns[queue.count++ % REMEMBERED_ENDS], end_ns);
}

int64_t shared_queue_end_before(int64_t context_id, int64_t end_ns, int64_t now_ns)
{
    if (!is_shared())
        return 0;
    for (int slot = 0; slot < CONTEXT_SLOTS; slot++) {
        int64_t since_ns = queue.unread_since_ns[slot];
        if (slot != context_id % CONTEXT_SLOTS && since_ns < end_ns &&
            now_ns - since_ns < PATIENCE_NS)
            return UNMEASURED;
    }
    int64_t latest_ns = 0;
    for (int i = 0; i < REMEMBERED_ENDS; i++) {
        int64_t other_ns = PEEK(queue.ends_ns[i]);
        latest_ns = other_ns < end_ns ? MAX(latest_ns, other_ns) : latest_ns;
    }
    return latest_ns;
}
