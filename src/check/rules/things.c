// Rules on things: their types and flags.
#include "assets/assets.h"
#include "check/inspection.h"
#include "defs/defs.h"
#include "defs/doom/tables.h"
#include "wad/directory.h"

#define FAMILY "Things"

enum { BLOCKMAP_RADIUS = 32 };

static bool is_from_port(const ndl_inspection *in, int32_t type)
{
    static const ndl_number_range id24[] = {{3007, 3014}, {3100, 3142}};
    static const ndl_number_range zdoom[] = {
        {118, 118}, {1400, 1411}, {1500, 1505}, {5001, 5065}, {9000, 9999}};
    if (in->target == NDL_TARGET_UDMF)
        return NDL_IN_RANGES(zdoom, type);
    return in->facts->is_id24 && in->target == NDL_TARGET_MBF21 && NDL_IN_RANGES(id24, type);
}

static void unknown_things(ndl_inspection *in)
{
    if (!ndl_has_thing_table(in))
        ndl_skip(in, "Unknown %s were not looked for, because this target has no table of them.",
                 in->target == NDL_TARGET_UDMF ? "things and specials" : "things");
    else if (in->foreign_actors)
        ndl_skip(in, "Things' types and sizes were not checked, because %s changes them.",
                 in->foreign_actors);
    ndl_keyed *unknown = NDL_NEW(&in->scratch, ndl_keyed, in->map->thing_count);
    uint32_t count = 0;
    for (uint32_t i = 0; unknown && ndl_knows_things(in) && i < in->map->thing_count; i++) {
        int32_t type = in->map->things[i].type;
        bool spawns = ndl_thing_skills(in, i);
        if (!in->things[i].role && type > 0 && !is_from_port(in, type) &&
            (type != NDL_EDITOR_CAMERA || spawns))
            unknown[count++] = (ndl_keyed){2 * (uint64_t)type + spawns, i};
    }
    count = ndl_count_alike(unknown, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t thing = unknown[i].index;
        ndl_blame blame = ndl_on(NDL_OBJECT_THING, thing);
        blame.most =
            ndl_thing_skills(in, thing) ? ndl_warning_if(!ndl_is_original(in)) : NDL_SEVERITY_NOTE;
        ndl_flag_on(in, blame, "has the unknown type %d%s%s", in->map->things[thing].type,
                    ndl_thing_skills(in, thing) ? "" : " but never appears",
                    ndl_as_do_others(unknown[i].key, "thing").text);
    }
}

static void obsolete_thing(ndl_inspection *in, uint32_t index)
{
    int32_t type = in->map->things[index].type;
    if (type <= 0 || type == NDL_EDITOR_CAMERA)
        ndl_flag(in, "has type %d, which %s", type,
                 type <= 0 ? "the game ignores" : "is an editor's camera");
}

// A PWAD may supply the sprite, or a patch give the thing one of Doom's.
static bool has_sprite(const ndl_inspection *in, uint32_t index)
{
    const ndl_defs *defs = in->defs;
    ndl_thing_type type = in->things[index].type;
    if (!type || type >= NDL_THING_TYPE_COUNT ||
        ndl_original_things[type].map_number != defs->things[type].map_number)
        return true;
    uint32_t sprite = defs->frames[defs->things[type].spawn_frame].sprite, count;
    const ndl_lump *const *lumps = ndl_stack_list(in->facts->stack, NDL_NAMESPACE_SPRITES, &count);
    for (uint32_t i = 0; i < count; i++)
        if (lumps[i]->wad != ndl_stack_iwad(in->facts->stack) &&
            !strncmp(lumps[i]->name.text, defs->sprites[sprite].text, 4))
            return true;
    return sprite != ndl_original_frames[ndl_original_things[type].spawn_frame].sprite;
}

static void doom2_thing(ndl_inspection *in, uint32_t index)
{
    const ndl_thing *thing = &in->map->things[index];
    if (in->map->name.text[0] != 'E' || !ndl_is_usual_map_name(in->map->name) ||
        !ndl_knows_things(in))
        return;
    const char *name =
        in->things[index].type ? in->defs->things[in->things[index].type].name : "monster";
    if (ndl_is_doom2_monster(thing->type))
        ndl_flag_as(in, ndl_warning_if(!ndl_is_original(in)), "is Doom II's %s", name);
    else if (ndl_is_doom2_object(thing->type) && ndl_thing_skills(in, index) &&
             !has_sprite(in, index))
        ndl_flag_as(in, NDL_SEVERITY_WARNING, "is Doom II's %s, whose sprite Doom lacks", name);
}

static bool is_patched(const ndl_defs *defs, uint32_t number)
{
    const ndl_frame_def *frame = &defs->frames[number], *original = &ndl_original_frames[number];
    return frame->letter != original->letter ||
           strcmp(defs->sprites[frame->sprite].text, ndl_original_sprites[original->sprite].text) !=
               0;
}

// Of the frames that it shows while it waits, the first that has no picture. In Doom only a patch
// brings that about, since doom2-thing has the rest; in Heretic, the shareware IWAD does.
static const ndl_frame_def *first_blank_frame(const ndl_inspection *in, ndl_thing_type type)
{
    enum { LONGEST_LOOP = 32 };
    const ndl_defs *defs = in->defs;
    uint32_t number = defs->things[type].spawn_frame;
    for (int i = 0; i < LONGEST_LOOP && number && !(defs->things[type].flags & NDL_FLAG_NO_SECTOR);
         i++) {
        const ndl_frame_def *frame = &defs->frames[number];
        const char *sprite = defs->sprites[frame->sprite].text;
        if (frame->tics && (!ndl_game_of_defs(defs)->takes_patches || is_patched(defs, number)) &&
            !ndl_assets_sprite_frame(in->assets, ndl_assets_find_sprite(in->assets, sprite),
                                     frame->letter))
            return frame;
        number = frame->tics < 0 ? 0 : frame->next;
    }
    return NULL;
}

// Vanilla: R_ProjectSprite
static void missing_sprites(ndl_inspection *in)
{
    const ndl_profile *profile = ndl_profile_for_target(in->target, in->facts->edition);
    bool *is_checked = NDL_NEW(&in->scratch, bool, in->defs->thing_count);
    for (uint32_t i = 0;
         is_checked && in->assets && in->assets->sprite_count && i < in->map->thing_count; i++) {
        ndl_thing_type type = in->things[i].type;
        uint32_t area = in->survey.thing_areas[i];
        if (!type || is_checked[type] || !ndl_profile_has_thing(profile, type) ||
            area == NDL_NONE || !in->reach->exposed[area] || !ndl_thing_skills(in, i))
            continue;
        is_checked[type] = true;
        const ndl_frame_def *frame = first_blank_frame(in, type);
        if (frame)
            ndl_flag_on(in, ndl_on(NDL_OBJECT_THING, i),
                        "(type %d) %s frame %c of the sprite %s, which no WAD has",
                        in->map->things[i].type,
                        profile->def->takes_patches ? "is patched to show" : "shows",
                        (int)('A' + frame->letter % 32), in->defs->sprites[frame->sprite].text);
    }
}

static void never_spawns(ndl_inspection *in, uint32_t index)
{
    const ndl_thing_meaning *meaning = &in->things[index];
    int32_t type = in->map->things[index].type;
    bool is_marker = meaning->role >= NDL_IS_ANCHOR ||
                     (ndl_dialect_has_args(in->dialect) && meaning->role == NDL_IS_OTHER);
    if (!ndl_thing_skills(in, index) && meaning->role && !is_marker)
        ndl_flag(in, "(type %d) is flagged for no skill, or for no kind of game", type);
}

static void thing_outside(ndl_inspection *in, uint32_t index)
{
    const ndl_thing_meaning *meaning = &in->things[index];
    if (in->survey.thing_areas[index] != NDL_NONE || in->is_damaged ||
        meaning->role == NDL_IS_ANCHOR || meaning->role == NDL_IS_AMBIENCE ||
        !ndl_thing_skills(in, index) || in->map->things[index].type <= 0)
        return;
    bool matters = ndl_is_start(meaning) || meaning->role == NDL_IS_KEY ||
                   meaning->role == NDL_IS_DESTINATION ||
                   meaning->flags & (NDL_FLAG_COUNTS_AS_KILL | NDL_FLAG_COUNTS_AS_ITEM);
    ndl_flag_on(in,
                ndl_caused_by(0, ndl_at_most(ndl_note_if(!matters || in->foreign_actors),
                                             ndl_on(NDL_OBJECT_THING, index))),
                "(type %d) is outside the map", in->map->things[index].type);
}

static void wide_things(ndl_inspection *in)
{
    uint32_t count = 0, first = NDL_NONE;
    for (uint32_t i = 0; ndl_knows_things(in) && i < in->map->thing_count; i++) {
        if (in->things[i].radius > BLOCKMAP_RADIUS && ndl_thing_skills(in, i)) {
            first = NDL_MIN(first, i);
            count++;
        }
    }
    if (count)
        ndl_flag_on(in, ndl_on(NDL_OBJECT_THING, first), "is the first of %u with a radius over %d",
                    count, BLOCKMAP_RADIUS);
}

const ndl_rule_row ndl_thing_rules[] = {
    {RULE("unknown-thing", ERROR, ALL_TARGETS, "The target does not know a thing's type.",
          "The original stops as it loads the map; ports leave the thing out.",
          "Change the type or the target, or load the patch that defines it."),
     ONCE(unknown_things), BY_EXAMPLE},
    {RULE("obsolete-thing", NOTE, ALL_TARGETS, "A thing is an editor's leftover.",
          "Nothing appears.", "Delete it."),
     EACH(THING, obsolete_thing)},
    {RULE("doom2-thing", ERROR, DOOMS, "A map for Doom has a thing from Doom II.",
          "After a monster, the original skips every later thing; for others it lacks the sprite.",
          "Replace it."),
     EACH(THING, doom2_thing)},
    {RULE("missing-sprite", ERROR, FOR(VANILLA) | FOR(LIMIT_REMOVING) | FOR(HERETIC),
          "A thing's sprite frame is not there: after a patch, or in Heretic's shareware IWAD.",
          "The game stops when it comes into view.", "Add the picture, or correct the patch."),
     ONCE(missing_sprites), BY_EXAMPLE},
    {RULE("never-spawns", NOTE, ALL_TARGETS, "A thing's flags keep it out of every game.",
          "Nothing appears.", "Set its skill flags, or delete it."),
     EACH(THING, never_spawns)},
    {RULE("thing-outside", WARNING, ALL_TARGETS, "A thing is in the void.",
          "It cannot be killed or picked up, or a player who starts there is lost.",
          "Move it into a sector."),
     EACH(THING, thing_outside)},
    {RULE("wide-thing", NOTE, FOR(VANILLA), "Things have a radius over 32 units.",
          "Shots and movers that come from the next block can pass through their edges.",
          "Nothing in a map cures it."),
     ONCE(wide_things), BY_EXAMPLE},
    END_OF_RULES,
};
