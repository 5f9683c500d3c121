#include "base/meter.h"

#include "base/memory.h"

bool ndl_meter_advance(ndl_meter *meter, uint64_t amount)
{
    if (!meter || !meter->progress.report)
        return true;
    atomic_fetch_add(&meter->done, amount);
    // A thread that finds another one reporting carries on instead of waiting.
    if (!atomic_exchange(&meter->reporting, true)) {
        uint64_t done = atomic_load(&meter->done);
        if (!meter->progress.report(meter->progress.context, NDL_MIN(done, meter->total),
                                    meter->total))
            atomic_store(&meter->cancelled, true);
        atomic_store(&meter->reporting, false);
    }
    return !atomic_load(&meter->cancelled);
}
