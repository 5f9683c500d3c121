// Long work on a thread of its own, which the thread that started it can poll and cancel.
#ifndef NDL_WALK_BACKGROUND_JOB_H
#define NDL_WALK_BACKGROUND_JOB_H

#include <pthread.h>
#include <stdatomic.h>

#include "nodeline/base.h"

typedef ndl_status ndl_errand_work(void *context, ndl_progress progress, ndl_error *err);

// A zeroed struct is idle. It must not move while it is out.
typedef struct ndl_errand {
    ndl_errand_work *work;
    void *context;
    pthread_t thread;
    bool is_out, has_thread;
    atomic_bool is_done, is_cancelled;
    atomic_uint percent;
    ndl_error result; // Once it is back.
} ndl_errand;

// If there is no thread to be had, does the work before it returns.
void ndl_errand_send(ndl_errand *errand, ndl_errand_work *work, void *context);

// True once, when the work has ended. Never waits.
bool ndl_errand_is_back(ndl_errand *errand);

void ndl_errand_cancel(ndl_errand *errand);

// Cancels, and waits for the end.
void ndl_errand_stop(ndl_errand *errand);

#endif
