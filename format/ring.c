#include "format/ring.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define RING_FOLDER "/dev/shm"
#define RING_PREFIX "gputrace-"

static void name_ring(char *path, size_t size, uint64_t run_id)
{
    snprintf(path, size, RING_FOLDER "/" RING_PREFIX "%016" PRIx64, run_id);
}

static bool map_ring(struct ring *ring, int descriptor, size_t capacity)
{
    size_t size = sizeof *ring->header + capacity;
    void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                        descriptor < 0 ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED, descriptor, 0);
    if (memory == MAP_FAILED)
        return false;
    ring->header = memory;
    ring->data = (uint8_t *)(ring->header + 1);
    ring->capacity = capacity;
    return true;
}

/* The lock lives as long as a mapping of its own, which no close can end and no fork copies. */
static bool hold_lock(struct ring *ring)
{
    int file = open(ring->path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    void *page =
        flock(file, LOCK_EX) ? MAP_FAILED : mmap(nullptr, 1, PROT_NONE, MAP_SHARED, file, 0);
    close(file);
    if (page == MAP_FAILED)
        return false;
    ring->lock_page = page;
    return madvise(page, 1, MADV_DONTFORK) == 0;
}

static bool create_shared(struct ring *ring, size_t capacity)
{
    int file = open(ring->path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return false;
    /* Preallocated: touching a hole in a full tmpfs would raise SIGBUS in the app. */
    bool ready = fallocate(file, 0, 0, sizeof *ring->header + capacity) == 0 && hold_lock(ring) &&
                 map_ring(ring, file, capacity);
    close(file);
    if (!ready) {
        unlink(ring->path);
        ring_close(ring);
    }
    return ready;
}

bool ring_create(struct ring *ring, uint64_t run_id, size_t capacity)
{
    *ring = (struct ring){.descriptor = -1};
    name_ring(ring->path, sizeof ring->path, run_id);
    if (!create_shared(ring, capacity) && !map_ring(ring, -1, capacity))
        return false;
    ring->header->pid = getpid();
    ring->header->run_id = run_id;
    ring->header->capacity = capacity;
    ring->header->magic = RING_MAGIC;
    return true;
}

bool ring_open(struct ring *ring, const char *path)
{
    *ring = (struct ring){.descriptor = open(path, O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)};
    snprintf(ring->path, sizeof ring->path, "%s", path);
    struct statx file;
    if (statx(ring->descriptor, "", AT_EMPTY_PATH, STATX_BASIC_STATS, &file) == 0 &&
        S_ISREG(file.stx_mode) && (file.stx_uid == geteuid() || geteuid() == 0) &&
        file.stx_size > sizeof *ring->header) {
        size_t capacity = file.stx_size - sizeof *ring->header;
        if (!(capacity & (capacity - 1)) && map_ring(ring, ring->descriptor, capacity) &&
            ring->header->magic == RING_MAGIC && ring->header->capacity == capacity)
            return true;
    }
    ring_close(ring);
    return false;
}

bool ring_open_run(struct ring *ring, uint64_t run_id)
{
    char path[sizeof ring->path];
    name_ring(path, sizeof path, run_id);
    return ring_open(ring, path);
}

void ring_close(struct ring *ring)
{
    if (ring->header)
        munmap(ring->header, sizeof *ring->header + ring->capacity);
    if (ring->lock_page)
        munmap(ring->lock_page, 1);
    if (ring->descriptor >= 0)
        close(ring->descriptor);
    *ring = (struct ring){.descriptor = -1};
}

void ring_for_each(bool visit(struct ring *ring, void *user), void *user)
{
    DIR *folder = opendir(RING_FOLDER);
    if (!folder)
        return;
    for (struct dirent *entry; (entry = readdir(folder));) {
        struct ring ring;
        if (strncmp(entry->d_name, RING_PREFIX, strlen(RING_PREFIX)) == 0 &&
            ring_open_run(&ring, strtoull(entry->d_name + strlen(RING_PREFIX), nullptr, 16)) &&
            !visit(&ring, user))
            ring_close(&ring);
    }
    closedir(folder);
}

bool ring_is_dead(const struct ring *ring)
{
    return flock(ring->descriptor, LOCK_SH | LOCK_NB) == 0;
}

/* A lock of another kind than the owner's, so that a claim does not look like life. */
bool ring_claim_if_dead(struct ring *ring)
{
    return ring_is_dead(ring) &&
           fcntl(ring->descriptor, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0;
}

size_t ring_append(struct ring *ring, const void *row, size_t size)
{
    struct ring_header *header = ring->header;
    uint64_t head = atomic_load_explicit(&header->head, memory_order_relaxed);
    size_t waiting = head + size - atomic_load_explicit(&header->tail, memory_order_acquire);
    if (UNLIKELY(waiting > ring->capacity))
        return 0;
    size_t at = head & (ring->capacity - 1), room = ring->capacity - at;
    memcpy(ring->data + at, row, size < room ? size : room);
    if (UNLIKELY(size > room))
        memcpy(ring->data, (const uint8_t *)row + room, size - room);
    atomic_store_explicit(&header->head, head + size, memory_order_release);
    return waiting;
}

uint64_t ring_copy(const struct ring *ring, uint64_t from, struct buffer *out)
{
    uint64_t head = atomic_load_explicit(&ring->header->head, memory_order_acquire);
    if (head - from > ring->capacity)
        return head;
    size_t size = head - from, at = from & (ring->capacity - 1), room = ring->capacity - at;
    buffer_append(out, ring->data + at, size < room ? size : room);
    if (size > room)
        buffer_append(out, ring->data, size - room);
    return head;
}

void ring_release(struct ring *ring, uint64_t sequence, uint64_t position, uint64_t file_size)
{
    struct ring_header *header = ring->header;
    struct ring_checkpoint *next = &header->checkpoints[(header->checkpoint_count + 1) & 1];
    next->sequence = sequence;
    next->position = position;
    next->file_size = file_size;
    header->checkpoint_count++;
    header->tail = position;
}

const struct ring_checkpoint *ring_checkpoint(const struct ring *ring)
{
    return &ring->header->checkpoints[ring->header->checkpoint_count & 1];
}

struct text ring_call_name(const struct ring *ring, uint32_t call)
{
    if (call >= RING_CALL_NAMES)
        return text_of("");
    const char *name = ring->header->call_names + call;
    return (struct text){name, strnlen(name, RING_CALL_NAMES - call)};
}
