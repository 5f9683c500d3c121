// What is true of a whole stack, and is worked out once for all its maps.
#ifndef NDL_CHECK_STACK_FACTS_H
#define NDL_CHECK_STACK_FACTS_H

#include "base/name_index.h"
#include "check/lump_text.h"
#include "nodeline/assets.h"
#include "nodeline/check.h"
#include "nodeline/map_info.h"

// Never changes once made, so threads may share it.
typedef struct ndl_stack_facts {
    const ndl_stack *stack;
    const ndl_wad *const *wads; // Those under check: the files or, if there are none, the IWAD.
    uint32_t wad_count;
    const ndl_assets *assets; // NULL without an IWAD.
    // With the stack's patches: the original's tables, and those of Boom and later.
    ndl_defs *original_defs, *extended_defs;
    ndl_defs *heretic_defs;
    ndl_campaign *campaign;
    ndl_target iwad_game; // Vanilla, Heretic, Hexen or Strife; NDL_TARGET_AUTO without an IWAD.
    ndl_edition edition;
    ndl_target declared;     // By a COMPLVL lump, or else NDL_TARGET_AUTO.
    ndl_complevel complevel; // Likewise.
    bool is_id24;            // Which adds things and specials to MBF21's.

    // Lumps under check that only some ports read. Each is the name of one, or NULL.
    const char *zdoom_actors, *other_actors;
    const char *map_list;
    const char *scripts;
    bool replaces_actors; // A thing's number may then mean anything to ZDoom.

    // The names that only ZDoom takes for textures: see port_textures.c.
    ndl_name_index port_textures;
    bool defines_textures;      // In a TEXTURES lump.
    bool has_included_textures; // That names other files, which are not read.

    ndl_arena arena;
} ndl_stack_facts;

// Fills in all but the assets. Free it even on failure.
NDL_NODISCARD ndl_status ndl_stack_facts_read(const ndl_stack *stack, ndl_stack_facts *facts,
                                              ndl_error *err);
void ndl_stack_facts_free(ndl_stack_facts *facts);

// In place of the COMPLVL lump's.
void ndl_declare_complevel(ndl_stack_facts *facts, ndl_complevel level);

static inline const ndl_defs *ndl_defs_for(const ndl_stack_facts *facts, ndl_target target)
{
    const ndl_defs *const own[NDL_TARGET_COUNT] = {[NDL_TARGET_BOOM] = facts->extended_defs,
                                                   [NDL_TARGET_MBF21] = facts->extended_defs,
                                                   [NDL_TARGET_HERETIC] = facts->heretic_defs,
                                                   [NDL_TARGET_UDMF] = facts->extended_defs};
    return own[target] ? own[target] : facts->original_defs;
}

bool ndl_is_under_check(const ndl_stack_facts *facts, const ndl_wad *wad);

// Whether a MAPINFO or the like gives a map's bosses something to do.
bool ndl_map_list_has_boss_action(const ndl_stack_facts *facts, ndl_name map);

// ---- port_textures.c ----

// Test the arena for failure.
void ndl_find_port_textures(ndl_stack_facts *facts);

// Whether ZDoom finds a texture or flat of this name. It needs the assets.
bool ndl_zdoom_knows_texture(const ndl_stack_facts *facts, const char *name);

// Whether it is in TEXTURE1 or TEXTURE2, which are all that other engines read.
bool ndl_is_listed_texture(const ndl_stack_facts *facts, const char *name);

#endif
