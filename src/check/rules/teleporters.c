// Rules on teleporters.
#include "check/inspection.h"

#define FAMILY "Specials and tags"

// The skills on which each tag, or id, has a destination: keyed by it, with the skills as `index`.
static ndl_keyed_run find_destinations(ndl_inspection *in)
{
    const ndl_map *map = in->map;
    ndl_keyed *spots = NDL_NEW(&in->scratch, ndl_keyed, map->thing_count);
    uint32_t count = 0, merged = 0;
    for (uint32_t i = 0; spots && i < map->thing_count; i++) {
        const ndl_thing *thing = &map->things[i];
        uint32_t sector =
            in->things[i].role == NDL_IS_DESTINATION ? ndl_thing_sector(in, i) : NDL_NONE;
        if (ndl_dialect_has_args(in->dialect) && thing->id)
            spots[count++] = (ndl_keyed){ndl_tag_key(thing->id), NDL_ANY_SKILL};
        else if (!ndl_dialect_has_args(in->dialect) && sector != NDL_NONE)
            spots[count++] =
                (ndl_keyed){ndl_tag_key(map->sectors[sector].tag), thing->flags & NDL_ANY_SKILL};
    }
    ndl_sort_keyed(spots, count);
    for (uint32_t i = 0; i < count; i++) {
        if (merged && spots[merged - 1].key == spots[i].key)
            spots[merged - 1].index |= spots[i].index;
        else
            spots[merged++] = spots[i];
    }
    return (ndl_keyed_run){spots, merged};
}

// Boom: EV_SilentLineTeleport
static bool has_exit_line(const ndl_inspection *in, uint32_t line, ndl_keyed_run tagged)
{
    for (uint32_t i = 0; i < tagged.count; i++)
        if (tagged.at[i].index != line && !ndl_is_wall(&in->map->lines[tagged.at[i].index]))
            return true;
    return false;
}

// Leaving a destination out on some skills is a way to keep monsters back, or to choose a route.
static void teleport_destinations(ndl_inspection *in)
{
    ndl_keyed_run destinations = find_destinations(in);
    for (uint32_t i = 0; i < in->map->line_count && !in->scratch.failed; i++) {
        const ndl_line_meaning *meaning = &in->lines[i];
        bool to_line = meaning->role == NDL_ROLE_LINE_TELEPORT;
        if ((meaning->role != NDL_ROLE_TELEPORT && !to_line) || !meaning->tag)
            continue;
        ndl_keyed_run found = ndl_keyed_find(to_line ? in->survey.line_tags : destinations,
                                             ndl_tag_key(meaning->tag));
        uint32_t skills = to_line       ? (has_exit_line(in, i, found) ? NDL_ANY_SKILL : 0)
                          : found.count ? found.at->index
                                        : 0;
        bool is_mild = skills || !ndl_is_live(in, i) || in->foreign_actors;
        if (skills != NDL_ANY_SKILL)
            ndl_flag_on(
                in,
                ndl_caused_by((uint32_t)meaning->tag,
                              ndl_at_most(ndl_note_if(is_mild), ndl_on(NDL_OBJECT_LINEDEF, i))),
                "teleports to tag %d, which lacks %s %s", meaning->tag,
                to_line ? "a two-sided linedef" : "a destination",
                to_line ? "to arrive at" : ndl_skills_text(~skills));
    }
}

// The first linedef of a pad that a player can only step onto from behind, or NDL_NONE.
static uint32_t backward_pad(const ndl_inspection *in, uint32_t area)
{
    const ndl_groups *faces = &in->survey.area_faces;
    uint32_t first = NDL_NONE;
    for (uint32_t i = faces->starts[area]; i < faces->starts[area + 1]; i++) {
        uint32_t face = faces->items[i], line = face / 2;
        if (ndl_is_wall(&in->map->lines[line]))
            continue;
        const ndl_line_meaning *meaning = &in->lines[line];
        if (face % 2 == NDL_BACK || meaning->role != NDL_ROLE_TELEPORT ||
            meaning->trigger != NDL_TRIGGER_WALK || meaning->users == NDL_MONSTERS_ONLY)
            return NDL_NONE;
        first = NDL_MIN(first, line);
    }
    return first;
}

static void backward_teleporters(ndl_inspection *in)
{
    bool *is_occupied = NDL_NEW(&in->scratch, bool, in->survey.area_count);
    for (uint32_t i = 0; is_occupied && i < in->map->thing_count; i++)
        if (in->survey.thing_areas[i] != NDL_NONE)
            is_occupied[in->survey.thing_areas[i]] = true;
    for (uint32_t area = 0; is_occupied && area < in->survey.area_count; area++) {
        uint32_t line = is_occupied[area] ? NDL_NONE : backward_pad(in, area);
        if (line != NDL_NONE && in->reach->lines[line])
            ndl_flag_on(in, ndl_on(NDL_OBJECT_LINEDEF, line),
                        "faces into its pad, so it teleports only those who step off");
    }
}

const ndl_rule_row ndl_teleporter_rules[] = {
    {RULE("teleport-destination", WARNING, ALL_TARGETS, "A teleporter has no destination.",
          "Nothing happens.",
          "Put a destination thing for every skill in the tagged sector, or tag a two-sided "
          "linedef."),
     ONCE(teleport_destinations)},
    {RULE("teleport-backwards", NOTE, BUT(UDMF), "A teleporter can be entered only from its back.",
          "Stepping onto it does nothing.", "Flip its linedefs."),
     ONCE(backward_teleporters)},
    END_OF_RULES,
};
