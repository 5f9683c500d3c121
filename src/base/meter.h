// Progress and cancellation, shared by the threads of one piece of work.
#ifndef NDL_BASE_METER_H
#define NDL_BASE_METER_H

#include <stdatomic.h>

#include "nodeline/base.h"

// Set `progress` and `total`, and zero the rest.
typedef struct ndl_meter {
    ndl_progress progress;
    uint64_t total;
    _Atomic uint64_t done;
    atomic_bool reporting, cancelled;
} ndl_meter;

// Records `amount` more of the work, which may be 0. Returns false once the work is cancelled.
// Accepts NULL.
bool ndl_meter_advance(ndl_meter *meter, uint64_t amount);

#endif
