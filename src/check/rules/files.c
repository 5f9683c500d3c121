// Rules on WADs, zips and the lumps that make up a map.
#include "base/name_index.h"
#include "check/inspection.h"
#include "wad/directory.h"

#define FAMILY "Files"

enum { MOST_PWAD_LUMPS = 4046 };

static void duplicate_map(ndl_inspection *in, uint32_t index)
{
    const ndl_wad *wad = in->facts->wads[index];
    ndl_name_index earlier = ndl_name_index_create(&in->scratch, wad->map_count);
    for (uint32_t i = 0; i < wad->map_count && !in->scratch.failed; i++) {
        const ndl_lump *marker = wad->maps[i].marker;
        uint32_t hidden = ndl_name_index_get(&earlier, marker->name);
        if (hidden != NDL_NONE)
            ndl_flag_on(in, ndl_on_lump(&wad->lumps[hidden]),
                        "two maps are called %s, at lumps %u and %u; only the last is loaded",
                        marker->name.text, hidden, marker->index);
        ndl_name_index_set(&earlier, marker->name, marker->index);
        const ndl_wad *later = ndl_stack_find_map(in->facts->stack, marker->name.text)->marker->wad;
        if (later != wad && !(wad->archive && wad->archive == later->archive))
            ndl_flag_on(in, ndl_under("replaced-map", ndl_on_lump(marker)),
                        "a later file has a %s too, and only that is played", marker->name.text);
    }
}

static void too_many_lumps(ndl_inspection *in, uint32_t index)
{
    const ndl_wad *wad = in->facts->wads[index];
    if (!wad->is_iwad && wad->lump_count > MOST_PWAD_LUMPS)
        ndl_flag(in, "the PWAD has %u lumps; the limit is %d", wad->lump_count, MOST_PWAD_LUMPS);
}

static void lump_order(ndl_inspection *in)
{
    const ndl_map_entry *entry = in->entry;
    if (entry->format == NDL_MAP_UDMF) {
        if (!entry->lumps[NDL_LUMP_ENDMAP])
            ndl_flag_on(in, ndl_on_lump(entry->marker), "the map does not end with ENDMAP");
        return;
    }
    uint32_t next = entry->marker->index + 1;
    for (int kind = NDL_LUMP_THINGS; kind <= NDL_LUMP_BEHAVIOR; kind++) {
        if (!entry->lumps[kind] || entry->lumps[kind]->index == next++)
            continue;
        const ndl_lump *stray = &entry->marker->wad->lumps[next - 1];
        ndl_flag_on(in, ndl_on_lump(stray), "lump %u, %s, stands where the map's %s belongs",
                    stray->index, stray->name.text, ndl_map_lump_name((ndl_map_lump)kind));
        return;
    }
}

static void map_name(ndl_inspection *in)
{
    const ndl_lump *marker = in->entry->marker;
    bool is_episodic = ndl_is_episode_map_name(marker->name);
    size_t usual_length = is_episodic ? sizeof "E1M1" : sizeof "MAP01";
    if (!ndl_is_usual_map_name(marker->name) || strlen(marker->name.text) >= usual_length)
        ndl_flag_on(in, ndl_at_most(ndl_note_if(in->facts->map_list), ndl_on_lump(marker)),
                    "the map is called %s, which is like neither E1M1 nor MAP01",
                    marker->name.text);
    // It has no music, sky or name for any other slot.
    else if (in->target == NDL_TARGET_VANILLA &&
             (is_episodic
                  ? marker->name.text[1] == '0' || marker->name.text[1] > '4' ||
                        marker->name.text[3] == '0'
                  : !strcmp(marker->name.text, "MAP00") || strcmp(marker->name.text, "MAP32") > 0))
        ndl_flag_on(in, ndl_at_most(ndl_note_if(in->facts->map_list), ndl_on_lump(marker)),
                    "the original has no slot called %s", marker->name.text);
}

static void wrong_format(ndl_inspection *in)
{
    if (!ndl_target_reads(in->target, in->map->format))
        ndl_flag(in, "the map's format is %s, which the target %s cannot load",
                 ndl_map_format_name(in->map->format), ndl_target_name(in->target));
    else if (ndl_is_original(in) && ndl_first_pk3(in->facts))
        ndl_flag(in, "the map comes with a pk3, which the target %s cannot load",
                 ndl_target_name(in->target));
}

const ndl_rule_row ndl_file_rules[] = {
    {RULE("bad-directory", ERROR, ALL_TARGETS, "The file is no WAD, or its directory is cut off.",
          "No engine can open it.", "Restore the file from a backup, or copy it again.")},
    {RULE("lump-out-of-file", ERROR, ALL_TARGETS, "A lump lies outside its file.",
          "The game stops, or reads rubbish, when it wants the lump.",
          "Restore the lump from a backup, or delete it.")},
    {RULE("bad-archive", ERROR, ALL_TARGETS, "A zip cannot be read.", "No engine can open it.",
          "Restore the file from a backup, or copy it again.")},
    {RULE("damaged-member", ERROR, ALL_TARGETS, "A member of a zip cannot be read.",
          "It is left out, and some ports refuse the whole zip.", "Replace or delete the member.")},
    {RULE("unreadable", ERROR, ALL_TARGETS, "Something cannot be read, for the reason given.",
          "The game is unlikely to load it.", "Save it again, or restore it from a backup.")},
    {RULE("duplicate-map", WARNING, ALL_TARGETS, "Two maps in one WAD have the same name.",
          "The first can never be played.", "Rename or delete one."),
     EACH(FILE, duplicate_map)},
    {RULE("replaced-map", NOTE, ALL_TARGETS,
          "A later file has a map of the same name. Both are checked.",
          "Loaded together, only the later can be played.", "If that is not meant, rename one.")},
    {RULE("left-out", WARNING, ALL_TARGETS, "Part of a zip was not loaded.", "It is not checked.",
          "Check it by itself.")},
    {RULE("unused-waiver", WARNING, ALL_TARGETS, "A waiver matches no finding.",
          "It may come to hide a new fault.", "Delete it, or correct its object's number.")},
    {RULE("too-many-lumps", ERROR, ORIGINALS, "A PWAD has more than 4,046 lumps.",
          "The game fails as it starts.", "Split the WAD in two."),
     EACH(FILE, too_many_lumps)},
    {RULE("missing-lump", ERROR, ALL_TARGETS, "A map lacks one of its five source lumps.",
          "The game reads another lump in its place, or refuses the map.",
          "Restore the map from a backup.")},
    {RULE("lump-order", ERROR, ALL_TARGETS,
          "A map's lumps are out of order, or another lump is among them.",
          "Engines find them by position, and so read the wrong data.",
          "Run `nodeline build`, which restores the order."),
     ONCE(lump_order)},
    {RULE("partial-record", NOTE, ALL_TARGETS, "A map's lump ends in part of a record.",
          "The game ignores the rest, but the lump may have been cut short.",
          "Save the map again in an editor.")},
    {RULE("map-name", WARNING, BUT(UDMF), "A map's name is none that the game can start.",
          "The game has no way to start it, unless a port's map list names it.",
          "Rename its marker lump."),
     ONCE(map_name)},
    {RULE("wrong-format", ERROR, BUT(UDMF), "The target does not know the map's format.",
          "The game misreads every linedef and thing.", "Convert the map, or change the target."),
     ONCE(wrong_format)},
    {RULE("unsupported-format", ERROR, ALL_TARGETS, "The map is for Doom 64.",
          "None of the targets can load it, and it is not checked.", "Use a Doom 64 tool.")},
    {RULE("map-too-large", ERROR, ALL_TARGETS, "A map has over 4,000,000 objects of one kind.",
          "It is not checked, and is probably damaged.", "Restore the map from a backup.")},
    {RULE("empty-map", ERROR, ALL_TARGETS, "No linedef has both a length and a sidedef.",
          "There is nowhere to stand, and the game stops.", "Draw a sector.")},
    {RULE("udmf-syntax", ERROR, ALL_TARGETS, "TEXTMAP breaks the UDMF grammar.",
          "No engine can load the map.", "Mend that line in a text editor.")},
    {RULE("udmf-geometry", ERROR, ALL_TARGETS,
          "A UDMF object lacks a field that places it, or has one out of range.",
          "Engines refuse the map.", "Give the field a valid value.")},
    {RULE("udmf-value", WARNING, ALL_TARGETS, "A UDMF field has a value of the wrong type or size.",
          "Engines ignore it, or refuse the map.", "Give the field a valid value.")},
    {RULE("repeated-key", WARNING, ALL_TARGETS, "A UDMF object sets a field twice.",
          "The game takes the last value, while some editors take the first.",
          "Delete the first.")},
    END_OF_RULES,
};
