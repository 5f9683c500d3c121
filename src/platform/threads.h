// Locks and single threads. pool.h has parallel loops.
#ifndef NDL_PLATFORM_THREADS_H
#define NDL_PLATFORM_THREADS_H

#include <pthread.h>

#include "nodeline/base.h"

typedef pthread_mutex_t ndl_mutex;
#define NDL_MUTEX_INIT PTHREAD_MUTEX_INITIALIZER

static inline void ndl_lock(ndl_mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

static inline void ndl_unlock(ndl_mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

static inline void ndl_mutex_free(ndl_mutex *mutex)
{
    pthread_mutex_destroy(mutex);
}

typedef pthread_t ndl_thread;

// False if there is no thread to be had, as in a browser. The caller then does the work itself.
static inline bool ndl_thread_start(ndl_thread *thread, void *(*run)(void *), void *context)
{
    return pthread_create(thread, NULL, run, context) == 0;
}

static inline void ndl_thread_join(ndl_thread thread)
{
    pthread_join(thread, NULL);
}

#endif
