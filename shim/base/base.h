/* What every part of the shim needs. */
#pragma once

#include "format/records.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define EXPORT __attribute__((visibility("default")))

/* A global that a forked child starts afresh: it is zeroed there, and what it pointed to leaks. */
#define PER_PROCESS __attribute__((section("gputrace_per_process")))

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* For values that one thread writes and others only watch. */
#define PEEK(variable) atomic_load_explicit(&(variable), memory_order_relaxed)
#define POKE(variable, value) atomic_store_explicit(&(variable), value, memory_order_relaxed)

static inline pthread_mutex_t *locked(pthread_mutex_t *mutex)
{
    pthread_mutex_lock(mutex);
    return mutex;
}

static inline void unlock_held(pthread_mutex_t **mutex)
{
    pthread_mutex_unlock(*mutex);
}

/* Holds the mutex until the end of the block. */
#define HOLD(mutex) \
    pthread_mutex_t *held __attribute__((cleanup(unlock_held), unused)) = locked(mutex)
