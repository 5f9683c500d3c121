#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): declares sched_getaffinity.
#include "platform/cpu.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

bool ndl_cpu_has_avx2(void)
{
#if NDL_WITH_AVX2
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
           !getenv("NODELINE_SCALAR");
#else
    return false;
#endif
}

uint32_t ndl_cpu_cores(void)
{
#ifdef _WIN32
    return (uint32_t)pthread_num_processors_np();
#else
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
#endif
}
