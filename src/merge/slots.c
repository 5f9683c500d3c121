// Putting maps into slots, with their music, their titles' pictures and their nodes.
#include <stdio.h>
#include <stdlib.h>

#include "base/reader.h"
#include "base/text.h"
#include "map/target.h"
#include "merge/merger.h"
#include "nodeline/map_info.h"
#include "wad/directory.h"

enum { DOOM2_MAPS = 32, EPISODES = 6, EPISODE_MAPS = 9 };

typedef struct slot_lumps {
    ndl_name music, title; // Empty where the game has none.
} slot_lumps;

static slot_lumps lumps_of_slot(const ndl_merger *m, ndl_name slot)
{
    slot_lumps lumps = {{{0}}, {{0}}};
    ndl_edition edition = ndl_is_episode_map_name(slot) ? NDL_EDITION_ULTIMATE : NDL_EDITION_DOOM2;
    int32_t episode, map;
    if (!ndl_map_number_of(edition, slot.text, &episode, &map) || map > DOOM2_MAPS)
        return lumps;
    char text[32];
    const ndl_profile *original = ndl_profile_for_target(m->identity.game, edition);
    if (original && original->edition == edition)
        lumps.music = ndl_profile_campaign_map(original, episode, map).music;
    if (m->identity.game == NDL_TARGET_VANILLA) {
        if (edition == NDL_EDITION_DOOM2)
            snprintf(text, sizeof text, "CWILV%02d", map - 1);
        else
            snprintf(text, sizeof text, "WILV%d%d", episode - 1, map - 1);
        lumps.title = ndl_name_of(text);
    }
    return lumps;
}

typedef enum role { NO_ROLE, LEVEL_MUSIC, LEVEL_TITLE } role;

static role role_of(const ndl_merger *m, ndl_name name)
{
    bool may_be =
        name.text[1] == '_' || !strncmp(name.text, "MUS_", 4) || strstr(name.text, "WILV");
    for (int32_t i = 0; may_be && i < DOOM2_MAPS + EPISODES * EPISODE_MAPS; i++) {
        int32_t n = i - DOOM2_MAPS;
        slot_lumps lumps =
            lumps_of_slot(m, n < 0 ? ndl_map_name_of(NDL_EDITION_DOOM2, 1, i + 1)
                                   : ndl_map_name_of(NDL_EDITION_ULTIMATE, n / EPISODE_MAPS + 1,
                                                     n % EPISODE_MAPS + 1));
        if (!strcmp(name.text, lumps.music.text))
            return LEVEL_MUSIC;
        if (!strcmp(name.text, lumps.title.text))
            return LEVEL_TITLE;
    }
    return NO_ROLE;
}

bool ndl_goes_with_a_slot(const ndl_merger *m, ndl_name name)
{
    return role_of(m, name) != NO_ROLE;
}

// What its UMAPINFO names, or else that of its old slot, or else the only song in a file of one
// map.
static const ndl_lump *find_music(ndl_merger *m, const ndl_merge_source *source,
                                  const ndl_map_entry *entry)
{
    ndl_name old = entry->marker->name;
    ndl_campaign *campaign;
    ndl_edition edition = ndl_is_episode_map_name(old) ? NDL_EDITION_ULTIMATE : NDL_EDITION_DOOM2;
    m->arena.failed |=
        ndl_campaign_load(source->stack, edition, (ndl_listener){0}, &campaign, NULL);
    const ndl_campaign_map *info = ndl_campaign_find(campaign, old.text);
    ndl_name name = info && info->music.text[0] ? info->music : lumps_of_slot(m, old).music;
    ndl_campaign_free(campaign);
    const ndl_lump *music = name.text[0] ? ndl_source_lump(m, source, name.text) : NULL,
                   *only = NULL;
    const ndl_wad *wad = entry->marker->wad;
    uint32_t songs = 0;
    for (uint32_t i = 0; i < wad->lump_count && !music && wad->map_count == 1; i++) {
        if (role_of(m, wad->lumps[i].name) == LEVEL_MUSIC) {
            only = &wad->lumps[i];
            songs++;
        }
    }
    return songs == 1 ? only : music;
}

static ndl_status bring_lumps(ndl_merger *m, const ndl_merge_source *source, ndl_slot *slot)
{
    slot_lumps old = lumps_of_slot(m, slot->summary.old_name),
               own = lumps_of_slot(m, slot->summary.slot);
    const ndl_lump *music = find_music(m, source, slot->entry);
    const ndl_lump *title = old.title.text[0] ? ndl_source_lump(m, source, old.title.text) : NULL;
    const char *file = source->input->music;
    ndl_status status = NDL_OK;
    if ((file || music) && !own.music.text[0])
        ndl_merge_warn(m,
                       "%s: the game has no song for %s, so its music is left out; add it as a "
                       "lump, and name that in UMAPINFO",
                       slot->summary.path, slot->summary.slot.text);
    else if (file || music)
        status =
            file ? ndl_merge_final_lump(m, own.music, file)
                 : ndl_merge_lump(m, NDL_GLOBAL_LUMPS, own.music, music->bytes, music->wad->path);
    if (file || music)
        slot->summary.music = own.music;
    if (!status && title && own.title.text[0])
        status = ndl_merge_lump(m, NDL_GLOBAL_LUMPS, own.title, title->bytes, title->wad->path);
    return status;
}

static ndl_status copy_map(ndl_merger *m, ndl_slot *slot)
{
    const ndl_map_entry *entry = slot->entry;
    const ndl_wad *wad = entry->marker->wad;
    ndl_lump *lumps =
        NDL_NEW(&m->arena, ndl_lump, entry->end - entry->marker->index + NDL_MAP_LUMP_COUNT);
    if (!lumps)
        return ndl_out_of_memory(m->err);
    uint32_t count = ndl_copy_map_lumps(entry, lumps);
    char gl_name[2 * NDL_NAME_LENGTH];
    int length = snprintf(gl_name, sizeof gl_name, "GL_%s", slot->summary.slot.text);
    lumps[0] = ndl_lump_of(slot->summary.slot.text, lumps[0].bytes);
    for (uint32_t i = 1; i < count && entry->lumps[NDL_LUMP_GL_MARKER]; i++)
        if (lumps[i].index == entry->lumps[NDL_LUMP_GL_MARKER]->index)
            lumps[i] =
                ndl_lump_of(length <= NDL_NAME_LENGTH ? gl_name : "GL_LEVEL", lumps[i].bytes);
    return ndl_wad_from_lumps(wad->path, false, lumps, count, &slot->wad, m->err);
}

static ndl_status fill_slot(ndl_merger *m, const ndl_merge_source *source,
                            const ndl_map_entry *entry, ndl_name name)
{
    ndl_slot *slot = &m->slots[m->slot_count++];
    *slot =
        (ndl_slot){{name, entry->marker->name, .path = entry->marker->wad->path}, .entry = entry};
    ndl_status status = copy_map(m, slot);
    for (ndl_slot *other = m->slots; other < slot && !status; other++) {
        if (strcmp(other->summary.slot.text, name.text) != 0)
            continue;
        if (!ndl_same_bytes(other->wad->file, slot->wad->file))
            ndl_merge_clash(m, "map", name.text, other->summary.path, slot->summary.path);
        ndl_wad_close(m->slots[--m->slot_count].wad);
        return NDL_OK;
    }
    ndl_name old = entry->marker->name;
    if (ndl_is_usual_map_name(old) && ndl_is_usual_map_name(name) &&
        ndl_is_episode_map_name(old) != ndl_is_episode_map_name(name))
        ndl_merge_warn(m,
                       "%s: %s was made for another IWAD than %s is played with; check its "
                       "textures and things",
                       slot->summary.path, old.text, name.text);
    if (!status)
        status = ndl_map_load(entry, NULL, &slot->map, m->err);
    return status || source->input->kind != NDL_MERGE_MAP ? status : bring_lumps(m, source, slot);
}

ndl_status ndl_fill_slots(ndl_merger *m, const ndl_merge_source *source)
{
    const ndl_merge_input *input = source->input;
    const ndl_package *package = source->package;
    const ndl_map_entry *chosen = NULL;
    uint32_t count = 0;
    ndl_status status = NDL_OK;
    for (uint32_t w = 0; w < package->wad_count; w++) {
        const ndl_wad *wad = package->wads[w];
        for (const ndl_map_entry *entry = wad->maps; entry < wad->maps + wad->map_count && !status;
             entry++) {
            if (input->kind == NDL_MERGE_FILE)
                status = fill_slot(m, source, entry, entry->marker->name);
            if (!input->map || ndl_name_is(entry->marker->name, input->map)) {
                chosen = entry;
                count++;
            }
        }
    }
    if (input->kind != NDL_MERGE_MAP)
        return status;
    if (!count)
        return NDL_FAIL(m->err, NDL_ERROR_NOT_FOUND, "%s: there is no map %s", package->path,
                        input->map ? input->map : "in it");
    if (count > 1)
        return NDL_FAIL(m->err, NDL_ERROR_ARGUMENT,
                        "%s: %u of its maps could go into %s; add one's name, as in ':%s' or, in a "
                        "manifest, 'from %s'",
                        package->path, count, input->name, chosen->marker->name.text,
                        chosen->marker->name.text);
    return fill_slot(m, source, chosen, ndl_name_of(input->name));
}

static int by_slot(const void *first, const void *second)
{
    const char *a = ((const ndl_slot *)first)->summary.slot.text,
               *b = ((const ndl_slot *)second)->summary.slot.text;
    bool are_numbered = !strncmp(a, "MAP", 3) && !strncmp(b, "MAP", 3); // MAP100 follows MAP99.
    return are_numbered && strlen(a) != strlen(b) ? (int)strlen(a) - (int)strlen(b) : strcmp(a, b);
}

static ndl_target needed_target(ndl_merger *m)
{
    if (m->identity.game != NDL_TARGET_VANILLA)
        return m->identity.game;
    bool has_boom_lumps = m->has_animated || m->has_switches ||
                          ndl_find_resource(m, NDL_GLOBAL_LUMPS, ndl_name_of("UMAPINFO"));
    ndl_target target = has_boom_lumps ? NDL_TARGET_BOOM : NDL_TARGET_VANILLA;
    for (uint32_t i = 0; i < m->slot_count; i++) {
        ndl_arena scratch = {0};
        ndl_survey survey = ndl_survey_map(&scratch, m->slots[i].map);
        ndl_target own = scratch.failed ? target : ndl_guess_target(&survey).target;
        target = NDL_MAX(target, own);
        m->arena.failed |= scratch.failed;
        ndl_arena_free(&scratch);
    }
    return target;
}

static bool needs_building(const ndl_slot *slot, bool is_for_dos)
{
    ndl_tree *tree;
    if (ndl_tree_load(slot->entry, slot->map, &tree, NULL))
        return true;
    bool is_vanilla = tree->format == NDL_NODES_VANILLA;
    ndl_tree_free(tree);
    if (slot->entry->format == NDL_MAP_UDMF)
        return false;
    const ndl_lump *const *lumps = slot->entry->lumps;
    return !lumps[NDL_LUMP_BLOCKMAP] || !lumps[NDL_LUMP_REJECT] ||
           (is_for_dos && (!is_vanilla || !lumps[NDL_LUMP_BLOCKMAP]->bytes.size));
}

ndl_status ndl_finish_slots(ndl_merger *m)
{
    qsort(m->slots, m->slot_count, sizeof *m->slots, by_slot);
    m->result.target = m->options.target ? m->options.target : needed_target(m);
    bool is_for_dos = m->options.target && ndl_merges_for_dos(m);
    ndl_build_options options = {
        .nodes = {is_for_dos ? NDL_CHOICE_EXACTLY : NDL_CHOICE_AUTO, NDL_NODES_VANILLA},
        .threads = m->options.threads,
        .progress = m->options.progress,
        .on_warning = m->options.on_warning};
    ndl_status status = NDL_OK;
    for (ndl_slot *slot = m->slots; slot < m->slots + m->slot_count && !status; slot++) {
        if (m->options.target && !ndl_target_reads(m->options.target, slot->map->format))
            return NDL_FAIL(m->err, NDL_ERROR_ARGUMENT,
                            "%s: %s is in %s format, which the target %s cannot load",
                            slot->summary.path, slot->summary.old_name.text,
                            ndl_map_format_name(slot->map->format),
                            ndl_target_name(m->options.target));
        slot->summary.was_built = needs_building(slot, is_for_dos);
        if (slot->summary.was_built)
            status = ndl_build_wad(slot->wad, &options, &slot->build, m->err);
    }
    return status;
}
