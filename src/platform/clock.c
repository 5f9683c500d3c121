#include "platform/clock.h"

#include <time.h>

double ndl_seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int64_t ndl_date_digits(int64_t seconds, bool is_local)
{
    time_t moment = (time_t)seconds;
    struct tm t;
    if (!(is_local ? localtime_r(&moment, &t) : gmtime_r(&moment, &t)) || t.tm_year < 0 ||
        t.tm_year > 1000)
        return 0;
    int64_t day = (t.tm_year + 1900) * 10000 + (t.tm_mon + 1) * 100 + t.tm_mday;
    return day * 1000000 + t.tm_hour * 10000 + t.tm_min * 100 + t.tm_sec;
}
