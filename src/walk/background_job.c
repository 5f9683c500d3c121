#include "walk/background_job.h"

static bool note_progress(void *context, uint64_t done, uint64_t total)
{
    ndl_errand *errand = context;
    atomic_store(&errand->percent, total ? (unsigned)(done * 100 / total) : 0);
    return !atomic_load(&errand->is_cancelled);
}

static void *run(void *context)
{
    ndl_errand *errand = context;
    errand->result.status =
        errand->work(errand->context, (ndl_progress){note_progress, errand}, &errand->result);
    atomic_store(&errand->is_done, true);
    return NULL;
}

void ndl_errand_send(ndl_errand *errand, ndl_errand_work *work, void *context)
{
    *errand = (ndl_errand){.work = work, .context = context, .is_out = true};
    errand->has_thread = pthread_create(&errand->thread, NULL, run, errand) == 0;
    if (!errand->has_thread)
        run(errand);
}

static void await(ndl_errand *errand)
{
    if (errand->has_thread)
        pthread_join(errand->thread, NULL);
    errand->is_out = errand->has_thread = false;
}

bool ndl_errand_is_back(ndl_errand *errand)
{
    if (!errand->is_out || !atomic_load(&errand->is_done))
        return false;
    await(errand);
    return true;
}

void ndl_errand_cancel(ndl_errand *errand)
{
    atomic_store(&errand->is_cancelled, true);
}

void ndl_errand_stop(ndl_errand *errand)
{
    ndl_errand_cancel(errand);
    await(errand);
}
