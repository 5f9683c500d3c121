// The search for a map's worst views. A peak is the worst that was found, not a proven maximum.
#ifndef NODELINE_LIMITS_H
#define NODELINE_LIMITS_H

#include "nodeline/render.h"

NDL_BEGIN_DECLS

struct ndl_campaign_map;
struct ndl_defs;

typedef enum ndl_rating {
    NDL_RATING_SAFE,     // Up to 75% of the limit.
    NDL_RATING_WARNING,  // Up to 90%.
    NDL_RATING_CRITICAL, // Up to the limit itself.
    NDL_RATING_DANGER,   // Over it.
} ndl_rating;

ndl_rating ndl_rate(uint32_t count, uint32_t limit);

// "Safe", "Warning", "Critical" or "Danger".
const char *ndl_rating_name(ndl_rating rating);

// What the original does past a counter's limit, such as "the game quits".
const char *ndl_overflow_symptom(ndl_counter counter);

// A sector or linedef, and how much of a peak's count is due to it.
typedef struct ndl_contributor {
    uint32_t index, amount;
} ndl_contributor;

#define NDL_MAX_CONTRIBUTORS 8

typedef struct ndl_contributors {
    ndl_contributor items[NDL_MAX_CONTRIBUTORS]; // The largest first.
    uint32_t count;
} ndl_contributors;

typedef struct ndl_peak {
    uint32_t count, limit; // `count` is 0 for a counter that was not searched.
    ndl_rating rating;
    // Set for vissprites when the game's sprites are not known, and each thing was taken to be 32
    // units wide. Such a count does not reproduce exactly.
    bool approximate;

    ndl_view view;                // In whole units. It has things only for vissprites.
    const ndl_sector_move *moves; // The sectors that must have moved, in order.
    uint32_t move_count;
    ndl_contributors sectors, lines;

    // What `nodeline render` takes to show it, after the files: "--map MAP01 --at 5,-8,41 --bam 0".
    // Quoted for a POSIX shell, and safe to print.
    const char *arguments;

    bool is_flying; // The eye is above a standing player's, as Heretic's Wings allow.
} ndl_peak;

// What it takes for a player to meet an overflow. With none of these, a lone player can stand
// there, with the status bar showing and at most one self-closing door or lift open.
enum {
    NDL_NEEDS_FULL_SCREEN = 0x1,
    NDL_NEEDS_MOVERS = 0x2,      // Several such doors or lifts at once.
    NDL_NEEDS_MULTIPLAYER = 0x4, // The starts, keys or things of a multiplayer game.
    NDL_NEEDS_FLIGHT = 0x8,      // On Wings that the map gives.
};

// Such as "only at full screen", or an empty string for 0.
const char *ndl_needs_text(uint32_t needs);

#define NDL_MAX_HOT_SPOTS 64 // For each counter.

// A part of the map that overflows a table: all the views that see much the same walls. Its counts
// are the original's, which adds no wall past its last drawseg.
typedef struct ndl_hot_spot {
    ndl_counter counter;
    uint32_t needs; // NDL_NEEDS_ bits, of `peak`.
    ndl_peak peak;  // The overflow that needs least, with only the sectors that must have moved.
    ndl_peak worst; // The highest count, whatever it needs.
    ndl_box area;   // Round the places from which it was seen.
} ndl_hot_spot;

// The highest counts that were seen from each square of a grid. All 0 where no view was tried.
typedef struct ndl_heat {
    ndl_fixed left, bottom;
    int32_t cell_size; // Whole units.
    uint32_t columns, rows;
    const ndl_counts *cells; // Row by row from the south-west corner.
} ndl_heat;

// Owns all that it leads to. Never changes, so threads may share it.
typedef struct ndl_limits {
    ndl_peak peaks[NDL_COUNTER_COUNT];
    ndl_rating rating; // The worst of theirs.
    ndl_heat heat;
    uint64_t views; // How many were counted.
    // Whether it kept to where a player can get to. False with `anywhere`, and for a map whose
    // scripts may move anything or that has no start.
    bool reachable_only;
    // False if a player fits nowhere. The peaks are then those of the view from the start.
    bool has_standing_room;

    // With `finds_hot_spots`: by counter, and then the highest first. A peak that is over its limit
    // only because walls past the last drawseg were counted has none, and is rated Critical.
    const ndl_hot_spot *hot_spots;
    uint32_t hot_spot_count;
    bool has_more_hot_spots; // Some places were left out, past NDL_MAX_HOT_SPOTS.
    // For each hot spot of `other_version`: what an overflow there needs in this version, or
    // NDL_NONE if none was found. NULL without that option.
    const uint32_t *needs_of_other_version;
} ndl_limits;

#define NDL_MAX_SEARCH_EFFORT 10000

typedef struct ndl_limits_options {
    ndl_target target; // Whose limits, visplanes and eye height. NDL_TARGET_AUTO means Doom's.
    bool anywhere;     // Search every place with standing room, reachable or not.
    bool is_static;    // Move no sector.
    uint32_t counters; // Bit 1 << ndl_counter for each to search for. 0: all.
    uint32_t effort;   // In percent of the usual number of views. 0: 100.
    uint64_t seed;     // Another seed tries other views.
    uint32_t threads;  // 0: one for each core. The result is the same on any number.
    ndl_progress progress;

    const struct ndl_defs *defs;             // With any patches. NULL: the original's.
    const struct ndl_campaign_map *map_info; // The map's UMAPINFO entry, or NULL.
    bool status_bar;                         // Count the smaller view that is left above it.
    bool finds_hot_spots;                    // Which takes longer, on a map that overflows.
    // The result for another version of the map, or NULL. Its hot spots are looked for here too, so
    // that the luck of two searches is not taken for a difference between the maps.
    const ndl_limits *other_version;
} ndl_limits_options;

// `assets` may be NULL, which only makes vissprites approximate. The work is bounded: a huge map
// gets a coarser grid. The result keeps no pointer to the arguments.
NDL_NODISCARD ndl_status ndl_limits_search(const ndl_map *map, const ndl_tree *tree,
                                           const ndl_assets *assets,
                                           const ndl_limits_options *options, ndl_limits **out,
                                           ndl_error *err);

void ndl_limits_free(ndl_limits *limits);

// Quotes a file's name, or any text, as one word of a POSIX shell command that is safe to print.
// `out` has room for NDL_SHELL_WORD_SIZE(strlen(text)) bytes. Returns `out`.
char *ndl_shell_word(char *out, const char *text);
#define NDL_SHELL_WORD_SIZE(length) (4 * (length) + 4)

NDL_END_DECLS

#endif
