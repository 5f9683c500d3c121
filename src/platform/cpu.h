// What the processor offers.
#ifndef NDL_PLATFORM_CPU_H
#define NDL_PLATFORM_CPU_H

#include "nodeline/base.h"

// Vector kernels are compiled under `#if NDL_WITH_AVX2`, marked NDL_AVX2, and called only when
// ndl_cpu_has_avx2 says so.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(NDL_NO_AVX2)
#define NDL_WITH_AVX2 1
#define NDL_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define NDL_WITH_AVX2 0
#endif

// Also false when the environment variable NODELINE_SCALAR is set. Ask once, not in a loop.
bool ndl_cpu_has_avx2(void);

// The cores that this process may use. At least 1.
uint32_t ndl_cpu_cores(void);

#endif
