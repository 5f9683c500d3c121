// Waivers: findings that a project has decided to live with. docs/checking.md gives the format.
#ifndef NODELINE_WAIVERS_H
#define NODELINE_WAIVERS_H

#include "nodeline/check.h"

NDL_BEGIN_DECLS

#define NDL_WAIVERS_FORMAT 1
#define NDL_MAX_WAIVERS_SIZE ((size_t)16 << 20)

// Never changes once read, so threads may share it.
typedef struct ndl_waivers ndl_waivers;

// A line that makes no sense is NDL_ERROR_DAMAGED, with its number. On failure, these set *out to
// NULL.
NDL_NODISCARD ndl_status ndl_waivers_load(const char *path, ndl_waivers **out, ndl_error *err);

// Keeps no pointer to `text`. `path` is only used in messages.
NDL_NODISCARD ndl_status ndl_waivers_parse(const char *path, ndl_bytes text, ndl_waivers **out,
                                           ndl_error *err);

void ndl_waivers_free(ndl_waivers *waivers);

// `waivers` may be NULL. A finding on a sidedef is also covered by a waiver for its linedef.
bool ndl_waivers_cover(const ndl_waivers *waivers, const ndl_finding *finding);

NDL_END_DECLS

#endif
