// Long work on a thread of its own, which the thread that started it can poll and cancel.
#ifndef NDL_WALK_BACKGROUND_JOB_H
#define NDL_WALK_BACKGROUND_JOB_H

#include <stdatomic.h>

#include "nodeline/base.h"
#include "platform/threads.h"

typedef ndl_status ndl_background_work(void *context, ndl_progress progress, ndl_error *err);

// A zeroed struct is idle. It must not move while it runs.
typedef struct ndl_background_job {
    ndl_background_work *work;
    void *context;
    ndl_thread thread;
    bool is_running, has_thread;
    atomic_bool is_done, is_cancelled;
    atomic_uint percent;
    ndl_error result; // Once it is done.
} ndl_background_job;

// If there is no thread to be had, does the work before it returns.
void ndl_background_job_start(ndl_background_job *job, ndl_background_work *work, void *context);

// True once, when the work has ended. Never waits.
bool ndl_background_job_is_done(ndl_background_job *job);

void ndl_background_job_cancel(ndl_background_job *job);

// Cancels, and waits for the end.
void ndl_background_job_stop(ndl_background_job *job);

#endif
