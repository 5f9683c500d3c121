// Saves of format 1, which were bare records. This list is frozen: it gives their order, and the
// size of each field, by the tags that format 2 gave them.
#include "base/error.h"
#include "game/saves.h"

// Fields whose tags follow each other. A size of 0 ends them.
typedef struct run {
    uint32_t chunk, first_tag;
    uint16_t words[NDL_MOST_FIELDS];
} run;

static const run header_run = {NDL_CHUNK_HEADER, 1, {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}};

static const run runs[] = {
    {NDL_CHUNK_FLOW, 1, {1, 1, 1, 1, 1, 1, 1, 1, 1, 34, 34, 34, 1, 1}},
    {NDL_CHUNK_STATE, 1, {1, 1}},
    {NDL_CHUNK_PLAYERS, 1, {1, 1, 1, 1, 1, 1, 6, 1, 1, 1, 1, 4, 4, 1, 1,
                            1, 1, 4, 1, 1, 1, 1, 2, 2, 1, 1, 1, 1, 1}},
    {NDL_CHUNK_STATE, 3, {16, 1, 1, 3, 1, 1, 1, 1, 1, 1, 4, 1, 1, 1, 32, 1, 256, 1, 1, 32, 1, 1}},
    {NDL_CHUNK_TABLES + NDL_OBJECTS, 1, {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
                                         1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}},
    {NDL_CHUNK_TABLES + NDL_SECTOR_THINKERS, 1, {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}},
    {NDL_CHUNK_TABLES + NDL_THINKERS, 1, {1}},
    {NDL_CHUNK_TABLES + NDL_SECTOR_STATES, 1, {1, 1, 1, 1, 1, 1, 1}},
    {NDL_CHUNK_TABLES + NDL_LINE_SPECIALS, 1, {1}},
    {NDL_CHUNK_TABLES + NDL_SWITCH_SIDES, 1, {1, 3}},
    {NDL_CHUNK_TABLES + NDL_BLOCKS, 1, {1}},
};

static ndl_save_layout layout_of(const run *fields)
{
    ndl_save_layout layout = {.chunk = fields->chunk};
    for (; fields->words[layout.count]; layout.count++)
        layout.fields[layout.count] = (ndl_save_field){.tag = fields->first_tag + layout.count,
                                                       .words = fields->words[layout.count]};
    return layout;
}

ndl_status ndl_read_format_1_header(ndl_reader *r, ndl_save_header *header, ndl_error *err)
{
    ndl_save_layout layout = layout_of(&header_run);
    return ndl_read_records(r, &layout, (ndl_records){header, 1, sizeof *header, false}, err);
}

ndl_status ndl_read_format_1(ndl_reader *r, ndl_game *game, ndl_error *err)
{
    ndl_status status = NDL_OK;
    for (size_t i = 0; i < NDL_COUNT(runs) && !status; i++) {
        ndl_save_layout layout = layout_of(&runs[i]);
        uint32_t count = layout.chunk >= NDL_CHUNK_TABLES    ? ndl_read_u32(r)
                         : layout.chunk == NDL_CHUNK_PLAYERS ? NDL_MAX_PLAYERS
                                                             : 1;
        status = ndl_read_chunk(r, &layout, count, game, err);
    }
    return status;
}
