// What `nodeline limits` prints.
#ifndef CLI_LIMITS_PRINTING_H
#define CLI_LIMITS_PRINTING_H

#include "cli/cli.h"
#include "nodeline/estimate.h"
#include "nodeline/limits.h"

// ---- printing.c ----

typedef struct cli_limits_totals {
    uint32_t maps[NDL_RATING_DANGER + 1]; // With each rating.
    uint64_t views;
} cli_limits_totals;

// "nodeline walk", the files, IWAD and target, and a space: quoted for a shell, and ready for a
// peak's arguments. The caller frees it. NULL if memory runs out.
char *cli_walk_command(const cli_args *args);

// `walk` is such a command, or empty. `details` lists the contributors even of a peak that is safe.
// Without `map`, the moves are only given as arguments.
void cli_print_peak(const ndl_map *map, ndl_counter counter, const ndl_peak *peak, const char *walk,
                    bool details);
void cli_print_peaks(const ndl_map *map, const ndl_limits *limits,
                     const ndl_limits_options *options, const char *walk, bool details);
void cli_print_limits_totals(const cli_limits_totals *totals, const ndl_limits_options *options);

// These add the members of one peak, and of one entry of "maps". An empty `walk` is left out.
void cli_json_peak(ndl_json *json, const ndl_peak *peak);
void cli_json_peaks(ndl_json *json, const ndl_limits *limits, const char *walk);

// ---- estimates.c ----

// A row of a table, under its headings if it is the first.
void cli_print_estimate(const ndl_map *map, const ndl_estimate *estimate, ndl_target target,
                        bool first);
void cli_print_estimate_caveat(ndl_target target);

// Adds the member "estimate".
void cli_json_estimate(ndl_json *json, const ndl_estimate *estimate, ndl_target target);

#endif
