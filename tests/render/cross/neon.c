// The program that scripts/test-neon runs.
#include <stdio.h>

#include "render/kernel_trials.h"

int main(void)
{
    if (ndl_cpu_best_set() != NDL_SET_NEON) {
        puts("NEON is not in use");
        return 1;
    }
    ndl_kernels kernels = ndl_kernels_for(NDL_SET_NEON);
    const char *wrong = first_wrong_kernel(&kernels);
    if (wrong)
        printf("NEON's %s differs from the scalar one\n", wrong);
    else
        puts("every NEON kernel matches its scalar twin");
    return wrong != NULL;
}
