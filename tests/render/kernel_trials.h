// Running a table's kernels and the scalar ones on the same random work. This needs no test
// library, so that scripts/test-neon can compile it for another processor.
#ifndef TESTS_KERNEL_TRIALS_H
#define TESTS_KERNEL_TRIALS_H

#include "render/kernels/kernels.h"

// The name of the first kernel whose bytes differ, or NULL.
const char *first_wrong_kernel(const ndl_kernels *kernels);

// The AVX-512 kernels with their own instructions emulated, over those for AVX2. False if SIMDe's
// headers were missing, or this is no x86.
bool emulated_avx512(ndl_kernels *kernels);

#endif
