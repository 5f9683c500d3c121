// libFuzzer's entry point, which runs the target that FUZZ_TARGET names. scripts/fuzz builds it.
#include <stdlib.h>
#include <string.h>

#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *name = getenv("FUZZ_TARGET");
    for (const fuzz_target *target = fuzz_targets; name && target->name; target++) {
        if (!strcmp(target->name, name)) {
            target->run((ndl_bytes){data, size});
            return 0;
        }
    }
    abort();
}
