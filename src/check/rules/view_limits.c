// Rules on the renderer's fixed tables, from the search for each map's worst views.
#include "check/inspection.h"
#include "nodeline/limits.h"

#define FAMILY "Limits in drawing"

// A peak near its limit is a note, since the search proves nothing about the views it left out.
static void check_counter(ndl_inspection *in, ndl_counter counter)
{
    const ndl_peak *peak = in->limits ? &in->limits->peaks[counter] : NULL;
    if (!peak || peak->rating < NDL_RATING_CRITICAL)
        return;
    ndl_blame blame = ndl_on(NDL_OBJECT_MAP, NDL_NONE);
    if (peak->sectors.count && counter == NDL_VISPLANES)
        blame = ndl_on(NDL_OBJECT_SECTOR, peak->sectors.items[0].index);
    else if (peak->lines.count)
        blame = ndl_on(NDL_OBJECT_LINEDEF, peak->lines.items[0].index);
    blame.most =
        ndl_note_if(peak->rating < NDL_RATING_DANGER || !ndl_is_original(in) || peak->approximate);
    char *file = NDL_NEW(&in->scratch, char, NDL_SHELL_WORD_SIZE(strlen(in->file)));
    if (!file)
        return;
    bool is_iwad = in->entry->marker->wad == ndl_stack_iwad(in->setting->stack);
    ndl_flag_on(
        in, ndl_placed((ndl_vertex){peak->view.x, peak->view.y}, blame),
        "%s a view that needs %u %s; %s holds %u. See it with: nodeline render %s%s %s -o view.png",
        blame.kind == NDL_OBJECT_MAP ? "there is" : "adds most to", peak->count,
        ndl_counter_name(counter), ndl_target_limits_name(in->target), peak->limit,
        is_iwad ? "--iwad " : "", ndl_shell_word(file, in->file), peak->arguments);
}

static void visplanes(ndl_inspection *in)
{
    check_counter(in, NDL_VISPLANES);
}

static void drawsegs(ndl_inspection *in)
{
    check_counter(in, NDL_DRAWSEGS);
}

static void openings(ndl_inspection *in)
{
    check_counter(in, NDL_OPENINGS);
}

static void solidsegs(ndl_inspection *in)
{
    check_counter(in, NDL_SOLIDSEGS);
}

static void sprites(ndl_inspection *in)
{
    check_counter(in, NDL_VISSPRITES);
}

// Limit-removing maps are held to Doom-plus's limits, in notes.
#define WITH_TABLES (ORIGINALS | FOR(LIMIT_REMOVING))

const ndl_rule_row ndl_view_limit_rules[] = {
    {RULE("visplane-limit", ERROR, WITH_TABLES,
          "A view needs over 128 visplanes, or 160 in Hexen and 200 in Strife.",
          "The game stops with \"no more visplanes\", or crashes.",
          "Use fewer different heights, flats and light levels there, or block the view."),
     ONCE(visplanes)},
    {RULE("drawseg-limit", WARNING, WITH_TABLES, "A view needs over 256 drawsegs.",
          "The farthest walls are not drawn, leaving a hall of mirrors.",
          "Use fewer linedefs there, or block the view."),
     ONCE(drawsegs)},
    {RULE("opening-limit", ERROR, WITH_TABLES, "A view needs over 20,480 openings.",
          "Memory is overwritten, and the game stops.",
          "Put fewer steps and gratings one behind another."),
     ONCE(openings)},
    {RULE("solidseg-limit", ERROR, WITH_TABLES, "A view needs over 32 solid clip ranges.",
          "Memory is overwritten, and the game may crash.", "Use fewer thin pillars and bars."),
     ONCE(solidsegs)},
    {RULE("sprite-limit", WARNING, WITH_TABLES, "A view has over 128 sprites, or 192 in Hexen.",
          "The farthest vanish or flicker.", "Use fewer things there, or block the view."),
     ONCE(sprites)},
    END_OF_RULES,
};
