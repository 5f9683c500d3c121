#include "walk/background_job.h"

static bool note_progress(void *context, uint64_t done, uint64_t total)
{
    ndl_background_job *job = context;
    atomic_store(&job->percent, total ? (unsigned)(done * 100 / total) : 0);
    return !atomic_load(&job->is_cancelled);
}

static void *run(void *context)
{
    ndl_background_job *job = context;
    job->result.status = job->work(job->context, (ndl_progress){note_progress, job}, &job->result);
    atomic_store(&job->is_done, true);
    return NULL;
}

void ndl_background_job_start(ndl_background_job *job, ndl_background_work *work, void *context)
{
    *job = (ndl_background_job){.work = work, .context = context, .is_running = true};
    job->has_thread = ndl_thread_start(&job->thread, run, job);
    if (!job->has_thread)
        run(job);
}

static void await(ndl_background_job *job)
{
    if (job->has_thread)
        ndl_thread_join(job->thread);
    job->is_running = job->has_thread = false;
}

bool ndl_background_job_is_done(ndl_background_job *job)
{
    if (!job->is_running || !atomic_load(&job->is_done))
        return false;
    await(job);
    return true;
}

void ndl_background_job_cancel(ndl_background_job *job)
{
    atomic_store(&job->is_cancelled, true);
}

void ndl_background_job_stop(ndl_background_job *job)
{
    ndl_background_job_cancel(job);
    await(job);
}
