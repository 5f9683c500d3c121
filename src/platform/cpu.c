#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): declares sched_getaffinity.
#include "platform/cpu.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

bool ndl_cpu_runs(ndl_instruction_set set)
{
    if (set == NDL_SET_SCALAR || getenv("NODELINE_SCALAR"))
        return set == NDL_SET_SCALAR;
#if NDL_WITH_AVX2
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    if (set == NDL_SET_AVX512)
        return has_avx2 && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi") &&
               !getenv("NODELINE_NO_AVX512");
    return set == NDL_SET_AVX2 && has_avx2;
#else
    // Every 64-bit ARM processor has NEON, and a browser without SIMD refuses the whole program.
    return (set == NDL_SET_NEON && NDL_WITH_NEON) || (set == NDL_SET_SIMD128 && NDL_WITH_SIMD128);
#endif
}

ndl_instruction_set ndl_cpu_best_set(void)
{
    ndl_instruction_set set = NDL_INSTRUCTION_SETS - 1;
    while (!ndl_cpu_runs(set))
        set--;
    return set;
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
