// Tries the vector kernels of another system, where the test library is not at hand.
#include <stdio.h>

#include "render/kernel_trials.h"

int main(void)
{
    if (ndl_cpu_best_set() == NDL_SET_SCALAR) {
        puts("no vector kernels are in use");
        return 1;
    }
    ndl_kernels kernels = ndl_kernels_for(ndl_cpu_best_set());
    const char *wrong = first_wrong_kernel(&kernels);
    if (wrong)
        printf("%s differs from its scalar twin\n", wrong);
    else
        puts("every vector kernel matches its scalar twin");
    return wrong != NULL;
}
