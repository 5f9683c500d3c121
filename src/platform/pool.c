#include "platform/pool.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/memory.h"
#include "platform/cpu.h"
#include "platform/hints.h"

enum { STACK_SIZE = 8 << 20 };

typedef struct loop {
    ndl_loop_body *body;
    void *context;
    size_t count, started, ended;
    uint64_t serial;
    struct loop *newer;
} loop;

struct ndl_pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    loop *open; // Loops with items not yet started, oldest first.
    uint64_t serials;
    bool closing;
    uint32_t size;
    pthread_t threads[NDL_MAX_THREADS]; // Worker 0 is the caller, and has no entry.
};

// This and run_item need the lock held.
static uint32_t current_worker(const ndl_pool *pool)
{
    for (uint32_t i = 1; i < pool->size; i++)
        if (pthread_equal(pool->threads[i], pthread_self()))
            return i;
    return 0;
}

// Runs an item of the oldest open loop that is no older than `serial`, if there is one.
static bool run_item(ndl_pool *pool, uint64_t serial, uint32_t worker)
{
    loop **link = &pool->open;
    while (*link && (*link)->serial < serial)
        link = &(*link)->newer;
    loop *chosen = *link;
    if (!chosen)
        return false;
    size_t item = chosen->started++;
    if (chosen->started == chosen->count)
        *link = chosen->newer;

    pthread_mutex_unlock(&pool->lock);
    chosen->body(chosen->context, item, worker);
    pthread_mutex_lock(&pool->lock);
    if (++chosen->ended == chosen->count)
        pthread_cond_broadcast(&pool->changed);
    return true;
}

static void *serve(void *context)
{
    ndl_pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    uint32_t worker = current_worker(pool);
    while (!pool->closing)
        if (!run_item(pool, 0, worker))
            pthread_cond_wait(&pool->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

ndl_pool *ndl_pool_create(uint32_t threads)
{
    uint32_t wanted = threads ? threads : ndl_cpu_cores();
    ndl_pool *pool = wanted > 1 ? malloc(sizeof *pool) : NULL;
    pthread_attr_t attributes;
    if (!pool || pthread_attr_init(&attributes) != 0) {
        free(pool);
        return NULL;
    }
    *pool = (ndl_pool){
        .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER, .size = 1};
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_mutex_lock(&pool->lock);
    while (pool->size < NDL_MIN(wanted, (uint32_t)NDL_MAX_THREADS) &&
           pthread_create(&pool->threads[pool->size], &attributes, serve, pool) == 0)
        ndl_hint_other_core(pool->threads[pool->size++]);
    pthread_mutex_unlock(&pool->lock);
    pthread_attr_destroy(&attributes);
    return pool;
}

void ndl_pool_free(ndl_pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 1; i < pool->size; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

uint32_t ndl_pool_size(const ndl_pool *pool)
{
    return pool ? pool->size : 1;
}

void ndl_pool_for(ndl_pool *pool, size_t count, ndl_loop_body *body, void *context)
{
    if (!pool || count < 2) {
        for (size_t item = 0; item < count; item++)
            body(context, item, 0);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    loop own = {.body = body, .context = context, .count = count, .serial = pool->serials++};
    loop **link = &pool->open;
    while (*link)
        link = &(*link)->newer;
    *link = &own;
    pthread_cond_broadcast(&pool->changed);

    // While waiting, help only newer loops: this thread may be inside an item of an older one.
    uint32_t worker = current_worker(pool);
    while (own.ended < count)
        if (!run_item(pool, own.serial, worker))
            pthread_cond_wait(&pool->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
