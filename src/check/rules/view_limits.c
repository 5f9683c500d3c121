// Rules on the renderer's fixed tables, from the search for each map's worst views.
#include <stdio.h>

#include "base/writer.h"
#include "check/inspection.h"
#include "nodeline/limits.h"

#define FAMILY "Limits in drawing"

// What adds most to a view, and has not been blamed for an earlier one: a waiver for one hot spot
// must not hide another.
static ndl_blame blame_for(const ndl_peak *peak, ndl_counter counter, const ndl_blame *earlier,
                           uint32_t count)
{
    bool by_sector = counter == NDL_VISPLANES || counter == NDL_VISSPRITES;
    const ndl_contributors *lists[] = {by_sector ? &peak->sectors : &peak->lines,
                                       by_sector ? &peak->lines : &peak->sectors};
    for (uint32_t list = 0; list < NDL_COUNT(lists); list++) {
        ndl_object_kind kind =
            lists[list] == &peak->sectors ? NDL_OBJECT_SECTOR : NDL_OBJECT_LINEDEF;
        for (uint32_t i = 0; i < lists[list]->count; i++) {
            uint32_t k = 0;
            while (k < count &&
                   (earlier[k].kind != kind || earlier[k].index != lists[list]->items[i].index))
                k++;
            if (k == count)
                return ndl_on(kind, lists[list]->items[i].index);
        }
    }
    return ndl_on(NDL_OBJECT_MAP, NDL_NONE);
}

static void write_moves(ndl_writer *w, const ndl_peak *peak)
{
    enum { MOST_NAMED = 6 };
    for (uint32_t i = 0; i < peak->move_count && i < MOST_NAMED; i++)
        ndl_write_format(w, "%s%u",
                         i                      ? ", "
                         : peak->move_count > 1 ? " once sectors "
                                                : " once sector ",
                         peak->moves[i].sector);
    if (peak->move_count > MOST_NAMED)
        ndl_write_format(w, " and %u more", peak->move_count - MOST_NAMED);
    if (peak->move_count)
        ndl_write_text(w, peak->move_count > 1 ? " have moved" : " has moved");
}

// `remark` goes on from the limit.
static void flag_view(ndl_inspection *in, ndl_blame blame, ndl_counter counter,
                      const ndl_peak *peak, const char *remark, bool status_bar)
{
    char *file = NDL_NEW(&in->scratch, char, NDL_SHELL_WORD_SIZE(strlen(in->file)));
    ndl_writer moves = {0};
    if (peak->is_flying)
        ndl_write_text(&moves, " in flight");
    if (peak->view.look)
        ndl_write_text(&moves, peak->view.look > 0 ? " looking up" : " looking down");
    write_moves(&moves, peak);
    ndl_write_8(&moves, 0);
    in->scratch.failed |= moves.failed;
    bool is_iwad = in->entry->marker->wad == ndl_stack_iwad(in->facts->stack);
    if (!in->scratch.failed)
        ndl_flag_on(in, ndl_placed((ndl_vertex){peak->view.x, peak->view.y}, blame),
                    "%s a view that needs %u %s%s; %s holds %u%s. See it with: nodeline render "
                    "%s%s %s%s -o view.png",
                    blame.kind == NDL_OBJECT_MAP ? "there is" : "adds most to", peak->count,
                    ndl_counter_name(counter), (const char *)moves.data,
                    ndl_target_limits_name(in->target), peak->limit, remark,
                    is_iwad ? "--iwad " : "", ndl_shell_word(file, in->file), peak->arguments,
                    status_bar ? " --status-bar" : "");
    ndl_writer_free(&moves);
}

// Wings that a map gives are meant to be used.
ndl_severity ndl_grade_by_needs(const ndl_check_options *options, uint32_t needs)
{
    uint32_t usual = NDL_NEEDS_FLIGHT | (options->multiplayer ? NDL_NEEDS_MULTIPLAYER : 0);
    return ndl_warning_if(needs & ~usual);
}

static void flag_hot_spot(ndl_inspection *in, const ndl_hot_spot *spot, ndl_blame blame)
{
    bool status_bar = spot->counter == NDL_VISPLANES && !(spot->needs & NDL_NEEDS_FULL_SCREEN);
    char remark[160];
    snprintf(remark, sizeof remark, "%s%s",
             spot->needs  ? ". It overflows "
             : status_bar ? ". A lone player can meet it, with the status bar"
                          : "",
             ndl_needs_text(spot->needs));
    blame.most = ndl_grade_by_needs(in->options, spot->needs);
    blame.area = &spot->area;
    // Each hot spot that stops the game is a finding of its own, and the milder ones may be folded.
    if (blame.most < NDL_SEVERITY_ERROR || in->rule->severity < NDL_SEVERITY_ERROR)
        blame = ndl_caused_by(in->rule->severity < NDL_SEVERITY_ERROR ? 0 : spot->needs, blame);
    flag_view(in, blame, spot->counter, &spot->peak, remark, status_bar);
}

// A peak near its limit is a note, since the search proves nothing about the views it left out.
static void check_counter(ndl_inspection *in, ndl_counter counter)
{
    const ndl_limits *limits = in->limits;
    if (!limits || limits->peaks[counter].rating < NDL_RATING_CRITICAL)
        return;
    ndl_blame blamed[NDL_MAX_HOT_SPOTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < limits->hot_spot_count; i++) {
        if (limits->hot_spots[i].counter != counter)
            continue;
        blamed[count] = blame_for(&limits->hot_spots[i].worst, counter, blamed, count);
        flag_hot_spot(in, &limits->hot_spots[i], blamed[count++]);
    }
    if (count)
        return;
    const ndl_peak *peak = &limits->peaks[counter];
    bool is_spared = peak->count > peak->limit && peak->rating < NDL_RATING_DANGER;
    ndl_blame blame = blame_for(peak, counter, blamed, 0);
    blame.most =
        ndl_note_if(peak->rating < NDL_RATING_DANGER || !ndl_is_original(in) || peak->approximate);
    flag_view(in, blame, counter, peak,
              is_spared ? ", but stops adding walls before it runs out" : "", false);
}

static void visplanes(ndl_inspection *in)
{
    check_counter(in, NDL_VISPLANES);
    if (in->limits && in->limits->has_more_hot_spots)
        ndl_skip(in, "Only the worst %d hot spots of each limit are listed.", NDL_MAX_HOT_SPOTS);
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

// In the order of the counters.
const ndl_rule_row ndl_view_limit_rules[] = {
    {RULE("visplane-limit", ERROR, WITH_TABLES,
          "A view needs over 128 visplanes, or 160 in Hexen and 200 in Strife.",
          "The game stops with \"no more visplanes\", or crashes.",
          "Use fewer different heights, flats and light levels there, or block the view."),
     ONCE(visplanes), .needs_search = true},
    {RULE("drawseg-limit", WARNING, WITH_TABLES, "A view needs over 256 drawsegs.",
          "The farthest walls are not drawn, leaving a hall of mirrors.",
          "Use fewer linedefs there, or block the view."),
     ONCE(drawsegs), .needs_search = true},
    {RULE("opening-limit", ERROR, WITH_TABLES, "A view needs over 20,480 openings.",
          "Memory is overwritten, and the game stops.",
          "Put fewer steps and gratings one behind another."),
     ONCE(openings), .needs_search = true},
    {RULE("sprite-limit", WARNING, WITH_TABLES, "A view has over 128 sprites, or 192 in Hexen.",
          "The farthest vanish or flicker.", "Use fewer things there, or block the view."),
     ONCE(sprites), .needs_search = true},
    {RULE("solidseg-limit", ERROR, WITH_TABLES, "A view needs over 32 solid clip ranges.",
          "Memory is overwritten, and the game may crash.", "Use fewer thin pillars and bars."),
     ONCE(solidsegs), .needs_search = true},
    END_OF_RULES,
};

const ndl_rule *ndl_rule_of_counter(ndl_counter counter)
{
    return &ndl_view_limit_rules[counter].rule;
}
