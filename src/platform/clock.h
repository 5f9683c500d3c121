// Clocks and dates.
#ifndef NDL_PLATFORM_CLOCK_H
#define NDL_PLATFORM_CLOCK_H

#include "nodeline/base.h"

// From some fixed moment. It never goes back.
double ndl_seconds_now(void);

// Seconds since 1970 as the decimal digits YYYYMMDDhhmmss, in this computer's zone or in UTC. 0 if
// the year is absurd.
int64_t ndl_date_digits(int64_t seconds, bool is_local);

#endif
