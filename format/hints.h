/*
 * Tell the compiler how code is used. What runs once a frame finds the caches and the branch
 * predictor cold, so it pays for every page that it touches and every branch that it takes.
 */
#pragma once

/* Runs in every frame. It shares a few pages with its like, and its callees are inlined. */
#define HOT __attribute__((hot, flatten, noinline))
/* Kept out of HOT functions, because only some runs need it; but there it must be fast. */
#define APART __attribute__((noinline))
/* Rarely called. The code that leads to it is moved out of the way of the code that is not. */
#define COLD __attribute__((cold, noinline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
