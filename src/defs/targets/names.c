#include "nodeline/targets.h"

const char *ndl_target_name(ndl_target target)
{
    static const char *const names[NDL_TARGET_COUNT] = {
        "auto", "vanilla", "limit-removing", "boom", "mbf21", "heretic", "hexen", "strife", "udmf"};
    return names[target];
}
