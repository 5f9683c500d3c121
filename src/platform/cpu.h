// What the processor offers.
#ifndef NDL_PLATFORM_CPU_H
#define NDL_PLATFORM_CPU_H

#include "nodeline/base.h"

// Vector kernels are compiled under `#if NDL_WITH_AVX2` (those for AVX-512 too) or the like,
// marked with their target, and called only when ndl_cpu_runs says so.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(NDL_NO_AVX2)
#define NDL_WITH_AVX2 1
#define NDL_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define NDL_AVX512 \
    __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512vl,avx512bw,avx512vbmi")))
#else
#define NDL_WITH_AVX2 0
#endif

#if defined(__aarch64__) && defined(__AARCH64EL__) && defined(__ARM_NEON)
#define NDL_WITH_NEON 1
#else
#define NDL_WITH_NEON 0
#endif

#ifdef __wasm_simd128__
#define NDL_WITH_SIMD128 1
#else
#define NDL_WITH_SIMD128 0
#endif

// Of those that one processor runs, a later one is better.
typedef enum ndl_instruction_set {
    NDL_SET_SCALAR,
    NDL_SET_AVX2,
    NDL_SET_AVX512, // With VBMI.
    NDL_SET_NEON,
    NDL_SET_SIMD128, // WebAssembly's.
    NDL_INSTRUCTION_SETS,
} ndl_instruction_set;

// The environment variable NODELINE_SCALAR rules out all but the first, and NODELINE_NO_AVX512 that
// one. Ask once, not in a loop.
bool ndl_cpu_runs(ndl_instruction_set set);
ndl_instruction_set ndl_cpu_best_set(void);

static inline bool ndl_cpu_has_avx2(void)
{
    return ndl_cpu_runs(NDL_SET_AVX2);
}

// The cores that this process may use. At least 1.
uint32_t ndl_cpu_cores(void);

#endif
