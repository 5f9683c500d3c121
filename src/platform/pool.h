// A small thread pool for parallel loops, which may nest.
#ifndef NDL_PLATFORM_POOL_H
#define NDL_PLATFORM_POOL_H

#include "nodeline/base.h"

enum { NDL_MAX_THREADS = 256 };

// NULL is a valid pool: it runs everything on the calling thread.
typedef struct ndl_pool ndl_pool;

// `threads` counts the caller; 0 means one for each core. Cannot fail: if threads or memory are
// short the pool is smaller, or NULL.
ndl_pool *ndl_pool_create(uint32_t threads);
void ndl_pool_free(ndl_pool *pool);

// At least 1.
uint32_t ndl_pool_size(const ndl_pool *pool);

// `worker` is below the pool's size, and no two items of one loop have the same at the same time,
// so it can index that loop's scratch space.
typedef void ndl_loop_body(void *context, size_t item, uint32_t worker);

// Runs items 0 to count - 1, starting them in that order, and returns when all have ended. Each
// item takes a lock, so make it worth some microseconds. The body may start loops of its own;
// otherwise only one thread at a time uses a pool.
void ndl_pool_for(ndl_pool *pool, size_t count, ndl_loop_body *body, void *context);

#endif
