#include "cli/limits/printing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/scenes.h"

static void print_contributors(const char *kind, const ndl_contributors *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        printf(i ? "," : "      most from %s", kind);
        printf(" %u (%u)", list->items[i].index, list->items[i].amount);
    }
    if (list->count)
        putchar('\n');
}

static void print_moves(const ndl_map *map, const ndl_peak *peak)
{
    enum { MOST_NAMED = 4 };
    for (uint32_t i = 0; i < peak->move_count && i < MOST_NAMED; i++) {
        const ndl_sector_move *move = &peak->moves[i];
        const ndl_sector *start = &map->sectors[move->sector];
        const char *verb = move->floor < start->floor       ? "lowered"
                           : move->floor > start->floor     ? "raised"
                           : move->ceiling > start->ceiling ? "open"
                           : move->ceiling > move->floor    ? "part shut"
                                                            : "shut";
        printf("%s sector %u %s", i ? "," : "      with", move->sector, verb);
    }
    if (peak->move_count > MOST_NAMED)
        printf(" and %u more moved", peak->move_count - MOST_NAMED);
    if (peak->move_count)
        putchar('\n');
}

void cli_print_peak(const ndl_map *map, ndl_counter counter, const ndl_peak *peak, const char *walk,
                    bool details)
{
    char count[16];
    snprintf(count, sizeof count, "%s%u", peak->approximate && peak->count ? "~" : "", peak->count);
    printf("  %-10s %5s of %-5u  %-8s  %s%s\n", ndl_counter_name(counter), count, peak->limit,
           ndl_rating_name(peak->rating), walk, peak->arguments);
    if (peak->rating == NDL_RATING_DANGER)
        printf("      %s\n", ndl_overflow_symptom(counter));
    else if (peak->count > peak->limit)
        printf("      but the game stops adding walls first, in every view that was tried\n");
    if (peak->rating == NDL_RATING_SAFE && !details)
        return;
    if (peak->is_flying)
        printf("      in flight\n");
    if (peak->view.look)
        printf("      looking %s by %d\n", peak->view.look > 0 ? "up" : "down",
               abs(peak->view.look));
    if (map)
        print_moves(map, peak);
    print_contributors("sectors", &peak->sectors);
    print_contributors("linedefs", &peak->lines);
}

static void print_hot_spots(const ndl_map *map, const ndl_limits *limits, const char *walk,
                            bool details)
{
    enum { SHORT_LIST = 3 };
    uint32_t listed[NDL_COUNTER_COUNT] = {0}, unlisted = 0;
    for (uint32_t i = 0; i < limits->hot_spot_count; i++) {
        const ndl_hot_spot *spot = &limits->hot_spots[i];
        bool is_fatal = !(spot->needs & ~(uint32_t)NDL_NEEDS_FLIGHT) &&
                        spot->counter != NDL_DRAWSEGS && spot->counter != NDL_VISSPRITES;
        if (++listed[spot->counter] > SHORT_LIST && !details && !is_fatal) {
            unlisted++;
            continue;
        }
        printf("  hot spot: %u %s, %s\n      %s%s\n", spot->peak.count,
               ndl_counter_name(spot->counter),
               spot->needs ? ndl_needs_text(spot->needs) : "for a lone player with the status bar",
               walk, spot->peak.arguments);
        print_moves(map, &spot->peak);
    }
    if (unlisted)
        printf("  and %u more hot spot%s, which --details lists\n", unlisted, cli_plural(unlisted));
}

void cli_print_peaks(const ndl_map *map, const ndl_limits *limits,
                     const ndl_limits_options *options, const char *walk, bool details)
{
    printf("%s: %s", cli_safe(map->name.text).text, ndl_rating_name(limits->rating));
    if (!limits->has_standing_room)
        printf(" (a player fits nowhere, so only one view was counted)");
    else if (!limits->reachable_only && !options->anywhere)
        printf(" (where a player can go is not known, so everywhere was searched)");
    putchar('\n');
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++)
        cli_print_peak(map, c, &limits->peaks[c], walk, details);
    print_hot_spots(map, limits, walk, details);
    putchar('\n');
    fflush(stdout);
}

// Returns the new end. A file's name that starts with a hyphen would be taken for an option.
static char *append_path(char *end, const char *before, const char *path)
{
    end += sprintf(end, "%s%s", before, path[0] == '-' ? "./" : "");
    return end + strlen(ndl_shell_word(end, path));
}

char *cli_walk_command(const cli_args *args)
{
    enum { ROOM_FOR_OPTIONS = 80 };
    const char *iwad = cli_text(args, "iwad");
    size_t size = ROOM_FOR_OPTIONS + (iwad ? NDL_SHELL_WORD_SIZE(strlen(iwad)) : 0);
    for (size_t i = 0; i < args->word_count; i++)
        size += sizeof " ./" + NDL_SHELL_WORD_SIZE(strlen(args->words[i]));
    for (size_t i = 0; cli_nth(args, "deh", i); i++)
        size += sizeof " --deh ./" + NDL_SHELL_WORD_SIZE(strlen(cli_nth(args, "deh", i)));
    char *command = malloc(size);
    if (!command)
        return NULL;
    char *end = command + sprintf(command, "nodeline walk");
    for (size_t i = 0; i < args->word_count; i++)
        end = append_path(end, " ", args->words[i]);
    if (iwad)
        end = append_path(end, " --iwad ", iwad);
    for (size_t i = 0; cli_nth(args, "deh", i); i++)
        end = append_path(end, " --deh ", cli_nth(args, "deh", i));
    sprintf(end, " ");
    return command;
}

void cli_print_limits_totals(const cli_limits_totals *totals, const ndl_limits_options *options)
{
    printf("Against %s's limits%s:", ndl_target_limits_name(options->target),
           options->status_bar ? ", with the status bar" : "");
    const char *separator = " ";
    for (int rating = NDL_RATING_DANGER; rating >= NDL_RATING_SAFE; rating--) {
        if (totals->maps[rating]) {
            printf("%s%u %s", separator, totals->maps[rating], ndl_rating_name((ndl_rating)rating));
            separator = ", ";
        }
    }
    printf(".\nEach peak is the worst found in %llu views, not a proof that none is worse.\n",
           (unsigned long long)totals->views);
    printf("For a picture, put 'render --visplanes%s -o peak.png' in place of 'walk'.\n",
           options->status_bar ? " --status-bar" : "");
}

static void json_contributors(ndl_json *json, const char *key, const ndl_contributors *list)
{
    ndl_json_array(json, key);
    for (uint32_t i = 0; i < list->count; i++) {
        ndl_json_object(json, NULL);
        ndl_json_int(json, "index", list->items[i].index);
        ndl_json_int(json, "amount", list->items[i].amount);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
}

void cli_json_peak(ndl_json *json, const ndl_peak *peak)
{
    ndl_json_int(json, "count", peak->count);
    ndl_json_int(json, "limit", peak->limit);
    ndl_json_string(json, "rating", ndl_rating_name(peak->rating));
    ndl_json_bool(json, "approximate", peak->approximate);
    cli_json_view(json, &peak->view);
    ndl_json_bool(json, "flying", peak->is_flying);
    ndl_json_array(json, "sectors");
    for (uint32_t i = 0; i < peak->move_count; i++) {
        ndl_json_object(json, NULL);
        ndl_json_int(json, "sector", peak->moves[i].sector);
        cli_json_units(json, "floor", peak->moves[i].floor);
        cli_json_units(json, "ceiling", peak->moves[i].ceiling);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
    ndl_json_object(json, "contributors");
    json_contributors(json, "sectors", &peak->sectors);
    json_contributors(json, "linedefs", &peak->lines);
    ndl_json_end_object(json);
    ndl_json_string(json, "arguments", peak->arguments);
}

static void json_walk(ndl_json *json, const char *walk, const ndl_peak *peak)
{
    size_t size = strlen(walk) + strlen(peak->arguments) + 1;
    char *command = malloc(size);
    if (command) {
        snprintf(command, size, "%s%s", walk, peak->arguments);
        ndl_json_string(json, "walk", command);
    }
    free(command);
}

void cli_json_peaks(ndl_json *json, const ndl_limits *limits, const char *walk)
{
    ndl_json_string(json, "rating", ndl_rating_name(limits->rating));
    ndl_json_int(json, "views", (int64_t)limits->views);
    ndl_json_bool(json, "reachable_only", limits->reachable_only);
    ndl_json_bool(json, "has_standing_room", limits->has_standing_room);
    ndl_json_object(json, "peaks");
    for (ndl_counter c = 0; c < NDL_COUNTER_COUNT; c++) {
        ndl_json_object(json, ndl_counter_name(c));
        cli_json_peak(json, &limits->peaks[c]);
        if (*walk)
            json_walk(json, walk, &limits->peaks[c]);
        ndl_json_end_object(json);
    }
    ndl_json_end_object(json);
    ndl_json_array(json, "hot_spots");
    for (uint32_t i = 0; i < limits->hot_spot_count; i++) {
        const ndl_hot_spot *spot = &limits->hot_spots[i];
        ndl_json_object(json, NULL);
        ndl_json_string(json, "counter", ndl_counter_name(spot->counter));
        ndl_json_bool(json, "needs_full_screen", spot->needs & NDL_NEEDS_FULL_SCREEN);
        ndl_json_bool(json, "needs_movers", spot->needs & NDL_NEEDS_MOVERS);
        ndl_json_bool(json, "needs_multiplayer", spot->needs & NDL_NEEDS_MULTIPLAYER);
        ndl_json_bool(json, "needs_flight", spot->needs & NDL_NEEDS_FLIGHT);
        ndl_json_int(json, "worst", spot->worst.count);
        cli_json_peak(json, &spot->peak);
        if (*walk)
            json_walk(json, walk, &spot->peak);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
}
