#include "sim/core/overruns.h"

#include "sim/core/events.h"

// Where the original keeps its linedefs and objects in a typical run, and their sizes there.
enum {
    LINES_ADDRESS = 0x01C09C98,
    LINE_SIZE = 62,
    OBJECTS_ADDRESS = 0x01D00000,
    OBJECT_SIZE = 180
};

static int32_t address_of_line(uint32_t line)
{
    return (int32_t)(LINES_ADDRESS + line * LINE_SIZE);
}

const char *ndl_overrun_name(ndl_overrun overrun)
{
    static const char *const names[NDL_OVERRUN_COUNT] = {
        [NDL_OVERRUN_SPECHIT] = "spechit",
        [NDL_OVERRUN_INTERCEPTS] = "intercepts",
        [NDL_OVERRUN_ALL_GHOSTS] = "all-ghosts",
        [NDL_OVERRUN_DONUT] = "donut",
        [NDL_OVERRUN_REJECT] = "reject",
        [NDL_OVERRUN_NEIGHBOURS] = "adjoining-sectors",
        [NDL_OVERRUN_CEILINGS] = "ceilings",
        [NDL_OVERRUN_LIFTS] = "lifts",
        [NDL_OVERRUN_BUTTONS] = "buttons",
        [NDL_OVERRUN_ONE_SIDED_DOOR] = "one-sided-door",
        [NDL_OVERRUN_BOSS_TARGETS] = "boss-targets",
        [NDL_OVERRUN_SCROLLERS] = "scrollers",
        [NDL_OVERRUN_DEATHMATCH_STARTS] = "deathmatch-starts",
    };
    return (uint32_t)overrun < NDL_OVERRUN_COUNT ? names[overrun] : "unknown";
}

// The linedefs' addresses land on the mover's box, and then on two flags of a moving plane. Being
// neither 0 nor 1, an address passes for "hurts" but not for "is blocked".
void ndl_overrun_spechit(ndl_world *world, uint32_t line)
{
    ndl_box *box = &world->probe.box;
    ndl_fixed *const edges[] = {&box->top, &box->bottom, &box->left, &box->right};
    uint32_t beyond = world->probe.special_line_count - world->limits.spechits - 1;
    ndl_note_overrun(world, NDL_OVERRUN_SPECHIT);
    if (world->quirks.unknown_overruns)
        return;
    if (beyond < NDL_COUNT(edges))
        *edges[beyond] = address_of_line(line);
    else if (beyond == NDL_COUNT(edges))
        world->squeeze.hurts = true;
    else if (beyond == NDL_COUNT(edges) + 1)
        world->squeeze.is_blocked = false;
}

// The variables after the intercepts, in 32-bit words.
enum {
    WORD_LOWER_FLOOR = 3,
    WORD_OPENING_BOTTOM,
    WORD_OPENING_TOP,
    WORD_BULLET_SLOPE = 40,
    WORD_STARTS = 44,
    WORD_STARTS_END = 54,
    WORD_GRID_COLUMNS = 55,
    WORD_GRID_X = 57,
    WORD_GRID_Y,
    WORD_GRID_ROWS = 60,
};

// Each start is five 16-bit numbers, the last of which is never used.
static void overwrite_start(ndl_world *world, uint32_t half_word, int32_t value)
{
    enum { FIELDS = 5 };
    ndl_start *start = &world->state.carried.starts[half_word / FIELDS];
    int32_t *const fields[FIELDS] = {&start->x, &start->y, &start->degrees, &start->type};
    if (fields[half_word % FIELDS])
        *fields[half_word % FIELDS] = (int16_t)value;
}

static void overwrite_word(ndl_world *world, uint32_t word, int32_t value)
{
    ndl_line_opening *opening = &world->state.carried.last_opening;
    ndl_grid *grid = &world->state.grid;
    int32_t *const variables[] = {
        [WORD_LOWER_FLOOR] = &opening->lower_floor,
        [WORD_OPENING_BOTTOM] = &opening->bottom,
        [WORD_OPENING_TOP] = &opening->top,
        [WORD_BULLET_SLOPE] = &world->bullet_slope,
        [WORD_GRID_COLUMNS] = &grid->columns,
        [WORD_GRID_X] = &grid->x,
        [WORD_GRID_Y] = &grid->y,
        [WORD_GRID_ROWS] = &grid->rows,
    };
    if (word < NDL_COUNT(variables) && variables[word])
        *variables[word] = value;
    if (word >= WORD_STARTS && word < WORD_STARTS_END) {
        overwrite_start(world, 2 * (word - WORD_STARTS), value);
        overwrite_start(world, 2 * (word - WORD_STARTS) + 1, value >> 16);
    }
    if (word == WORD_GRID_COLUMNS)
        ndl_note_overrun(world, NDL_OVERRUN_ALL_GHOSTS);
}

// An intercept is three words. The first one past the limit lands on nothing that matters.
void ndl_overrun_intercepts(ndl_world *world, uint32_t index, const ndl_intercept *met)
{
    ndl_note_overrun(world, NDL_OVERRUN_INTERCEPTS);
    if (index == world->limits.intercepts || world->quirks.unknown_overruns)
        return;
    bool is_line = met->line != NDL_NONE;
    uint32_t word = (index - world->limits.intercepts - 1) * 3;
    overwrite_word(world, word, met->fraction);
    overwrite_word(world, word + 1, is_line);
    overwrite_word(world, word + 2,
                   is_line ? address_of_line(met->line)
                           : (int32_t)(OBJECTS_ADDRESS + met->object * OBJECT_SIZE));
}

// What follows the lump is the header of the next allocation, the sectors' lists of linedefs.
uint8_t ndl_overrun_reject(ndl_world *world, size_t offset)
{
    enum { HEADER_SIZE = 24, POINTER_SIZE = 4, LEVEL_TAG = 50, HEADER_MAGIC = 0x1D4A11 };
    const uint32_t header[] = {world->level->sector_line_count * POINTER_SIZE + HEADER_SIZE, 0,
                               LEVEL_TAG, HEADER_MAGIC};
    if (world->quirks.no_overruns)
        return 0;
    ndl_note_overrun(world, NDL_OVERRUN_REJECT);
    return (uint8_t)(offset < sizeof header && !world->quirks.unknown_overruns
                         ? header[offset / 4] >> offset % 4 * 8
                         : 0);
}
