// The parts of a saved game. docs/playing.md has the format.
#ifndef NDL_GAME_SAVES_H
#define NDL_GAME_SAVES_H

#include "base/reader.h"
#include "base/writer.h"
#include "game/game.h"

// What is needed before the world can be read.
typedef struct ndl_save_header {
    uint32_t edition;
    int32_t skill, episode, first_map;
    uint32_t mode, players, fast, respawn, no_monsters;
    int32_t time_limit, map;
    uint32_t map_checksum, defs_checksum;
    uint32_t complevel;
    int32_t level_episode; // 0: the first map's.
    uint32_t options[NDL_OPTION_ROOM];
    uint32_t seed, solo_net, coop_spawns, pistol_start, no_things, ignores_map_info;
} ndl_save_header;

enum {
    NDL_CHUNK_HEADER,
    NDL_CHUNK_FLOW,
    NDL_CHUNK_STATE,
    NDL_CHUNK_PLAYERS,
    NDL_CHUNK_BOOM,
    NDL_CHUNK_RAVEN,
    NDL_CHUNK_RAVEN_PLAYERS,
    NDL_CHUNK_TABLES, // One for each ndl_world_table.
    NDL_CHUNK_COUNT = NDL_CHUNK_TABLES + NDL_WORLD_TABLES,
};

enum { NDL_MOST_FIELDS = 64 };

// A run of 32-bit words in a record.
typedef struct ndl_save_field {
    uint32_t tag, offset, words;
    uint32_t fallback; // For each word that a save does not have.
} ndl_save_field;

typedef struct ndl_save_chunk {
    char tag[5];
    const ndl_save_field *fields;
    uint32_t field_count;
} ndl_save_chunk;

// The fields that a save has for a chunk, in its order. Only their tags and sizes are filled in.
typedef struct ndl_save_layout {
    uint32_t chunk, count;
    ndl_save_field fields[NDL_MOST_FIELDS];
} ndl_save_layout;

// ---- save_fields.c ----

extern const ndl_save_chunk ndl_save_chunks[NDL_CHUNK_COUNT];

// ---- save_chunks.c ----

void ndl_write_chunks(ndl_writer *w, const ndl_save_header *header, const ndl_game *game);

// Gives every field its default.
void ndl_clear_records(uint32_t chunk, ndl_records records);

NDL_NODISCARD ndl_status ndl_read_records(ndl_reader *r, const ndl_save_layout *layout,
                                          ndl_records records, ndl_error *err);

// Into a game that is attached to the level that was saved.
NDL_NODISCARD ndl_status ndl_read_chunk(ndl_reader *r, const ndl_save_layout *layout,
                                        uint32_t count, ndl_game *game, ndl_error *err);

NDL_NODISCARD ndl_status ndl_read_format_2_header(ndl_reader *r, ndl_save_header *header,
                                                  ndl_error *err);
NDL_NODISCARD ndl_status ndl_read_format_2(ndl_reader *r, ndl_game *game, ndl_error *err);

// ---- save_format_1.c ----

NDL_NODISCARD ndl_status ndl_read_format_1_header(ndl_reader *r, ndl_save_header *header,
                                                  ndl_error *err);
NDL_NODISCARD ndl_status ndl_read_format_1(ndl_reader *r, ndl_game *game, ndl_error *err);

#endif
