/*
 * Follows the size, title and end of X windows, on a thread and a connection of its own. On the
 * app's connection a question costs a round trip, and a stale id raises a fatal error.
 */
#pragma once

/* Finds libxcb. Not under a lock of ours, because it takes the dynamic linker's. */
void x11_prepare(void);
/* The caller holds windows_lock. */
void x11_watch_new_windows(void);
/* A new connection reuses the ids of a closed one, whose windows must be forgotten first. */
void x11_catch_up(void);
void x11_stop(void);
