#include "shim/gpu/pool.h"

enum { BATCH = 16 };

COLD static void generate_batch(struct query_pool *pool, const struct gl_api *gl)
{
    GLuint names[BATCH] = {};
    if (pool->owned.count + BATCH > POOL_LIMIT)
        return;
    gl->GenQueries(BATCH, names);
    for (int i = 0; i < BATCH; i++)
        if (names[i] && map_put(&pool->owned, names[i], pool))
            pool_return(pool, names[i]);
}

void pool_stock(struct query_pool *pool, const struct gl_api *gl)
{
    if (pool->spare.size < BATCH / 2 * sizeof(GLuint))
        generate_batch(pool, gl);
}

GLuint pool_take(struct query_pool *pool, const struct gl_api *gl)
{
    if (!pool->spare.size)
        generate_batch(pool, gl);
    if (UNLIKELY(!pool->spare.size))
        return 0;
    pool->spare.size -= sizeof(GLuint);
    return *(GLuint *)(pool->spare.data + pool->spare.size);
}

void pool_return(struct query_pool *pool, GLuint name)
{
    if (name)
        buffer_append(&pool->spare, &name, sizeof name);
}

bool pool_give_up(struct query_pool *pool, const struct gl_api *gl, GLuint name)
{
    if (!map_remove(&pool->owned, name))
        return false;
    gl->DeleteQueries(1, &name);
    GLuint *spare = (GLuint *)pool->spare.data;
    for (size_t i = 0; i < pool->spare.size / sizeof name; i++) {
        if (spare[i] == name) {
            pool->spare.size -= sizeof name;
            spare[i] = spare[pool->spare.size / sizeof name];
        }
    }
    return true;
}

void pool_finish(struct query_pool *pool)
{
    map_finish(&pool->owned);
    buffer_finish(&pool->spare);
}
