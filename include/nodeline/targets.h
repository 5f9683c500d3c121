// The engines that a map can be made for.
#ifndef NODELINE_TARGETS_H
#define NODELINE_TARGETS_H

#include "nodeline/base.h"

NDL_BEGIN_DECLS

typedef enum ndl_target {
    NDL_TARGET_AUTO,           // Whatever the map's format, specials and things imply.
    NDL_TARGET_VANILLA,        // Doom and Doom II 1.9, and Chocolate Doom.
    NDL_TARGET_LIMIT_REMOVING, // The same game without its fixed tables.
    NDL_TARGET_BOOM,           // With MBF's additions.
    NDL_TARGET_MBF21,
    NDL_TARGET_HERETIC,
    NDL_TARGET_HEXEN,
    NDL_TARGET_STRIFE,
    NDL_TARGET_UDMF, // ZDoom and its kin, whose maps may also be in Hexen's format.
    NDL_TARGET_COUNT,
} ndl_target;

// The name that `--target` takes, such as "limit-removing".
const char *ndl_target_name(ndl_target target);

NDL_END_DECLS

#endif
