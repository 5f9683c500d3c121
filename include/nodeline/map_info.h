// Reading a stack's UMAPINFO and MUSINFO lumps.
#ifndef NODELINE_MAP_INFO_H
#define NODELINE_MAP_INFO_H

#include "nodeline/campaign.h"
#include "nodeline/stack.h"

NDL_BEGIN_DECLS

#define NDL_MAX_MAP_INFO_SIZE ((size_t)4 << 20)
#define NDL_MAX_EPISODES 8

// Reads every UMAPINFO in order, a later entry for a map replacing an earlier, and the last
// MUSINFO. Fails only for lack of memory: a mistake is reported with its line, under the rule
// "bad-map-info", and that key or entry is left out. The stack is borrowed.
NDL_NODISCARD ndl_status ndl_campaign_load(const ndl_stack *stack, ndl_edition edition,
                                           ndl_listener on_warning, ndl_campaign **out,
                                           ndl_error *err);

void ndl_campaign_free(ndl_campaign *campaign);

// A thing's name in a boss action, such as "Fatso". NULL for those that are called Deh_Actor_N.
const char *ndl_actor_name(uint32_t type);

NDL_END_DECLS

#endif
