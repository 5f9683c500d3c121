// Animations and switches. An animation is all that lies between two names in a list, so merging
// must keep its frames together and in order.
#include "assets/animations.h"
#include "base/reader.h"
#include "base/text.h"
#include "base/writer.h"
#include "merge/merger.h"

enum { NAME_FIELD = NDL_NAME_LENGTH + 1, MOST_FRAMES = 4096 };

static bool same_name(ndl_name a, ndl_name b)
{
    return !strcmp(a.text, b.text);
}

static ndl_resource_kind kind_of(const ndl_merged_animation *a)
{
    return a->def.is_flat ? NDL_FLAT_LUMPS : NDL_WALL_TEXTURES;
}

// A pack's lump repeats the game's entries, so only a change to one counts as the pack's own.
static ndl_status add_animation(ndl_merger *m, ndl_animation_def def, const char *path)
{
    for (uint32_t i = 0; i < m->animation_count; i++) {
        ndl_merged_animation *a = &m->animations[i];
        if (a->def.is_flat != def.is_flat || !same_name(a->def.first, def.first))
            continue;
        const ndl_animation_def *game =
            i < m->defs->animation_count ? &m->defs->animations[i] : &a->def;
        if ((same_name(a->def.last, def.last) && a->def.tics == def.tics) ||
            (same_name(game->last, def.last) && game->tics == def.tics))
            return NDL_OK;
        if (a->path)
            return ndl_merge_clash(m, "animation", def.first.text, a->path, path);
        *a = (ndl_merged_animation){def, .path = path};
        return NDL_OK;
    }
    m->animations[m->animation_count++] = (ndl_merged_animation){def, .path = path};
    return NDL_OK;
}

static ndl_status add_switch(ndl_merger *m, ndl_switch_def def, const char *path)
{
    for (uint32_t i = 0; i < m->switch_count; i++) {
        ndl_merged_switch *s = &m->switches[i];
        if (!same_name(s->def.off, def.off))
            continue;
        if (same_name(s->def.on, def.on) ||
            (i < m->defs->switch_count && same_name(m->defs->switches[i].on, def.on))) {
            s->def.since = NDL_MIN(s->def.since, def.since);
            return NDL_OK;
        }
        if (s->path)
            return ndl_merge_clash(m, "switch", def.off.text, s->path, path);
        *s = (ndl_merged_switch){def, path};
        return NDL_OK;
    }
    m->switches[m->switch_count++] = (ndl_merged_switch){def, path};
    return NDL_OK;
}

static ndl_status read_lists(ndl_merger *m, const ndl_merge_source *source)
{
    const ndl_lump *animated = ndl_source_lump(m, source, "ANIMATED"),
                   *switches = ndl_source_lump(m, source, "SWITCHES");
    uint32_t animation_count = 0, switch_count = 0;
    const ndl_animation_def *animations =
        animated
            ? ndl_read_animated(animated, NULL, m->options.on_warning, &m->arena, &animation_count)
            : NULL;
    const ndl_switch_def *pairs =
        switches
            ? ndl_read_switches(switches, NULL, m->options.on_warning, &m->arena, &switch_count)
            : NULL;
    m->has_animated |= animated != NULL;
    m->has_switches |= switches != NULL;
    ndl_status status = m->arena.failed ? ndl_out_of_memory(m->err) : NDL_OK;
    for (uint32_t i = 0; animations && i < animation_count && !status; i++)
        status = add_animation(m, animations[i], animated->wad->path);
    for (uint32_t i = 0; pairs && i < switch_count && !status; i++)
        status = add_switch(m, pairs[i], switches->wad->path);
    return status;
}

typedef struct frames {
    ndl_name *names;
    uint32_t count; // 0 unless both ends are there, in order.
} frames;

static frames texture_frames(ndl_merger *m, const ndl_assets *assets, const ndl_animation_def *def)
{
    uint32_t first = assets ? ndl_assets_find_texture(assets, def->first.text) : NDL_NONE;
    uint32_t last = assets ? ndl_assets_find_texture(assets, def->last.text) : NDL_NONE;
    if (last == NDL_NONE || first > last || last - first >= MOST_FRAMES)
        return (frames){0};
    frames f = {NDL_NEW(&m->arena, ndl_name, last - first + 1), 0};
    for (uint32_t i = first; f.names && i <= last; i++)
        if (ndl_assets_texture(assets, i))
            f.names[f.count++] = ndl_assets_texture(assets, i)->name;
    return f;
}

static frames flat_frames(ndl_merger *m, const ndl_stack *stack, const ndl_animation_def *def)
{
    const ndl_lump *first =
        stack ? ndl_stack_find(stack, NDL_NAMESPACE_FLATS, def->first.text) : NULL;
    const ndl_lump *last =
        stack ? ndl_stack_find(stack, NDL_NAMESPACE_FLATS, def->last.text) : NULL;
    if (!first || !last || first->wad != last->wad || first > last || last - first >= MOST_FRAMES)
        return (frames){0};
    frames f = {NDL_NEW(&m->arena, ndl_name, last->index - first->index + 1), 0};
    for (const ndl_lump *lump = first; f.names && lump <= last; lump++)
        if (lump->space == NDL_NAMESPACE_FLATS)
            f.names[f.count++] = lump->name;
    return f;
}

static bool same_frames(frames a, frames b)
{
    return ndl_same_bytes((ndl_bytes){(const uint8_t *)a.names, a.count * sizeof *a.names},
                          (ndl_bytes){(const uint8_t *)b.names, b.count * sizeof *b.names});
}

static ndl_status find_frames(ndl_merger *m, ndl_merged_animation *a)
{
    frames game = a->def.is_flat ? flat_frames(m, m->game, &a->def)
                                 : texture_frames(m, m->game_assets, &a->def);
    frames chosen = game;
    const char *path = NULL;
    for (const ndl_merge_source *s = m->sources; s < m->sources + m->source_count; s++) {
        frames own = a->def.is_flat ? flat_frames(m, s->stack, &a->def)
                                    : texture_frames(m, s->assets, &a->def);
        if (!own.count || same_frames(own, game) || same_frames(own, chosen))
            continue;
        if (path)
            return ndl_merge_clash(m, "animation", a->def.first.text, path, s->package->path);
        chosen = own;
        path = s->package->path;
    }
    a->frames = chosen.names;
    a->frame_count = chosen.count;
    // Of animations that overlap, the longest is kept together. Those within it then are too.
    for (uint32_t i = 0; i < chosen.count; i++) {
        ndl_resource *r = ndl_find_resource(m, kind_of(a), chosen.names[i]);
        if (r && (r->run == NDL_NONE || m->animations[r->run].frame_count < chosen.count))
            r->run = (uint32_t)(a - m->animations);
    }
    return NDL_OK;
}

ndl_status ndl_merge_animations(ndl_merger *m)
{
    size_t most = (size_t)m->defs->animation_count + m->defs->switch_count;
    for (uint32_t i = 0; i < 2 * m->source_count; i++) {
        const ndl_lump *lump =
            ndl_source_lump(m, &m->sources[i / 2], i % 2 ? "ANIMATED" : "SWITCHES");
        most += lump ? lump->bytes.size / NDL_SWITCHES_ENTRY_SIZE : 0;
    }
    m->animations = NDL_NEW(&m->arena, ndl_merged_animation, most);
    m->switches = NDL_NEW(&m->arena, ndl_merged_switch, most);
    if (m->arena.failed)
        return ndl_out_of_memory(m->err);
    for (; m->animation_count < m->defs->animation_count; m->animation_count++)
        m->animations[m->animation_count].def = m->defs->animations[m->animation_count];
    for (; m->switch_count < m->defs->switch_count; m->switch_count++)
        m->switches[m->switch_count].def = m->defs->switches[m->switch_count];
    ndl_status status = NDL_OK;
    for (uint32_t i = 0; i < m->source_count && !status; i++)
        status = read_lists(m, &m->sources[i]);
    for (uint32_t i = 0; i < m->animation_count && !status; i++)
        status = find_frames(m, &m->animations[i]);
    return status;
}

ndl_resource **ndl_order_resources(ndl_merger *m, ndl_resource_kind kind, uint32_t *count)
{
    const ndl_resources *list = &m->resources[kind];
    ndl_resource **order = NDL_NEW(&m->arena, ndl_resource *, list->count);
    bool *is_placed = NDL_NEW(&m->arena, bool, list->count);
    *count = 0;
    for (ndl_resource *r = list->items; order && is_placed && r < list->items + list->count; r++) {
        const ndl_merged_animation *a = r->run == NDL_NONE ? NULL : &m->animations[r->run];
        for (uint32_t i = 0; i < (a ? a->frame_count : 1); i++) {
            ndl_resource *frame = a ? ndl_find_resource(m, kind, a->frames[i]) : r;
            if (frame && frame->is_wanted && !is_placed[frame - list->items]) {
                is_placed[frame - list->items] = true;
                order[(*count)++] = frame;
            }
        }
    }
    return is_placed ? order : NULL;
}

// Boom stops at a switch whose textures are missing. The game's own entries are all there.
static bool will_exist(const ndl_merger *m, ndl_resource_kind kind, ndl_name name)
{
    const ndl_resource *r = ndl_find_resource(m, kind, name),
                       *single = ndl_find_resource(m, NDL_TX_LUMPS, name);
    return single || (r && (r->is_wanted || (kind == NDL_FLAT_LUMPS && r->has_game_name)));
}

ndl_bytes ndl_encode_animated(ndl_merger *m)
{
    ndl_writer w = {0};
    for (const ndl_merged_animation *a = m->animations; a < m->animations + m->animation_count;
         a++) {
        if (a->path &&
            !(will_exist(m, kind_of(a), a->def.first) && will_exist(m, kind_of(a), a->def.last)))
            continue;
        ndl_write_8(&w, !a->def.is_flat);
        ndl_write_bytes(&w, a->def.last.text, NAME_FIELD);
        ndl_write_bytes(&w, a->def.first.text, NAME_FIELD);
        ndl_write_32(&w, a->def.tics);
    }
    ndl_write_8(&w, NDL_END_OF_ANIMATED);
    ndl_write_bytes(&w, (const uint8_t[NDL_ANIMATED_ENTRY_SIZE - 1]){0},
                    NDL_ANIMATED_ENTRY_SIZE - 1);
    return ndl_writer_into_arena(&w, &m->arena);
}

ndl_bytes ndl_encode_switches(ndl_merger *m)
{
    ndl_writer w = {0};
    for (const ndl_merged_switch *s = m->switches; s < m->switches + m->switch_count; s++) {
        if (s->path && !(will_exist(m, NDL_WALL_TEXTURES, s->def.off) &&
                         will_exist(m, NDL_WALL_TEXTURES, s->def.on)))
            continue;
        ndl_write_bytes(&w, s->def.off.text, NAME_FIELD);
        ndl_write_bytes(&w, s->def.on.text, NAME_FIELD);
        ndl_write_16(&w, s->def.since == NDL_EDITION_SHAREWARE ? 1
                         : s->def.since < NDL_EDITION_DOOM2    ? 2
                                                               : 3);
    }
    ndl_write_bytes(&w, (const uint8_t[NDL_SWITCHES_ENTRY_SIZE]){0}, NDL_SWITCHES_ENTRY_SIZE);
    return ndl_writer_into_arena(&w, &m->arena);
}
