/* A context's own query objects. */
#pragma once

#include "shim/base/map.h"
#include "shim/gl/api.h"

enum { POOL_LIMIT = 2048 };

/* Starts zeroed. */
struct query_pool {
    struct map owned;
    struct buffer spare; /* names */
};

/* 0 when the pool is full. */
GLuint pool_take(struct query_pool *pool, const struct gl_api *gl);
void pool_return(struct query_pool *pool, GLuint name);
/* Deletes the query and frees its name for the app. False if it was not ours. */
bool pool_give_up(struct query_pool *pool, const struct gl_api *gl, GLuint name);
/* Generates names now, while that is cheap: on a threaded driver it waits for the queue. */
void pool_stock(struct query_pool *pool, const struct gl_api *gl);
void pool_finish(struct query_pool *pool);
