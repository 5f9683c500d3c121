// Writing and reading records by their tables of fields.
#include "base/error.h"
#include "game/saves.h"

enum { WORD = sizeof(uint32_t), TAG_SIZE = 4 };

static ndl_records records_of(const ndl_game *game, uint32_t chunk)
{
    const ndl_world *world = &game->world;
    switch (chunk) {
    case NDL_CHUNK_FLOW:
        return (ndl_records){(void *)&game->flow, 1, sizeof game->flow, false};
    case NDL_CHUNK_STATE:
        return (ndl_records){(void *)&world->state, 1, sizeof world->state, false};
    case NDL_CHUNK_PLAYERS:
        return (ndl_records){(void *)world->state.carried.players, NDL_MAX_PLAYERS,
                             sizeof(ndl_player), false};
    case NDL_CHUNK_BOOM:
        return (ndl_records){(void *)&world->boom, 1, sizeof world->boom, false};
    case NDL_CHUNK_RAVEN:
        return (ndl_records){(void *)&world->raven, 1, sizeof world->raven, false};
    case NDL_CHUNK_RAVEN_PLAYERS:
        return (ndl_records){(void *)world->raven.players, NDL_MAX_PLAYERS,
                             sizeof(ndl_raven_player), false};
    default:
        return ndl_world_records(world, (ndl_world_table)(chunk - NDL_CHUNK_TABLES));
    }
}

static bool is_in_use(const ndl_game *game, uint32_t chunk)
{
    if (chunk >= NDL_CHUNK_TABLES)
        return ndl_world_uses(&game->world, (ndl_world_table)(chunk - NDL_CHUNK_TABLES));
    return chunk < NDL_CHUNK_BOOM ||
           (chunk == NDL_CHUNK_BOOM ? game->world.has_extras : game->world.quirks.raven_state);
}

static uint32_t *words_of(ndl_records records, uint32_t nth, const ndl_save_field *field)
{
    return (uint32_t *)((char *)records.items + nth * records.size + field->offset);
}

static void write_chunk(ndl_writer *w, const ndl_save_chunk *chunk, ndl_records records)
{
    const ndl_save_field *end = chunk->fields + chunk->field_count;
    size_t words = 0;
    ndl_write_bytes(w, chunk->tag, TAG_SIZE);
    ndl_write_32(w, chunk->field_count);
    ndl_write_32(w, records.count);
    for (const ndl_save_field *field = chunk->fields; field < end; words += field++->words) {
        ndl_write_16(w, field->tag);
        ndl_write_16(w, field->words);
    }
    uint8_t *at = records.count ? ndl_write_space(w, records.count * words * WORD) : NULL;
    for (uint32_t i = 0; at && i < records.count; i++) {
        for (const ndl_save_field *field = chunk->fields; field < end; field++) {
            for (uint32_t word = 0; word < field->words; word++, at += WORD)
                ndl_put_32(at, words_of(records, i, field)[word]);
        }
    }
}

void ndl_write_chunks(ndl_writer *w, const ndl_save_header *header, const ndl_game *game)
{
    write_chunk(w, &ndl_save_chunks[NDL_CHUNK_HEADER],
                (ndl_records){(void *)header, 1, sizeof *header, false});
    for (uint32_t chunk = NDL_CHUNK_HEADER + 1; chunk < NDL_CHUNK_COUNT; chunk++) {
        if (is_in_use(game, chunk))
            write_chunk(w, &ndl_save_chunks[chunk], records_of(game, chunk));
    }
}

void ndl_clear_records(uint32_t chunk, ndl_records records)
{
    const ndl_save_field *fields = ndl_save_chunks[chunk].fields;
    for (uint32_t i = 0; i < records.count; i++) {
        for (const ndl_save_field *field = fields;
             field < fields + ndl_save_chunks[chunk].field_count; field++) {
            for (uint32_t word = 0; word < field->words; word++)
                words_of(records, i, field)[word] = field->fallback;
        }
    }
}

static bool has_room_for(const ndl_reader *r, const ndl_save_layout *layout, uint32_t count)
{
    uint64_t words = 0;
    for (uint32_t i = 0; i < layout->count; i++)
        words += layout->fields[i].words;
    return !r->overrun && words && words * count <= (r->bytes.size - r->pos) / WORD;
}

static ndl_status refuse_as_later(const char *tag, ndl_error *err)
{
    return NDL_FAIL(
        err, NDL_ERROR_UNSUPPORTED,
        "its %.4s part holds what this Nodeline does not know; a later one may have made it", tag);
}

// To leave out what is not understood would be to play on differently, so that is refused.
ndl_status ndl_read_records(ndl_reader *r, const ndl_save_layout *layout, ndl_records records,
                            ndl_error *err)
{
    const ndl_save_chunk *chunk = &ndl_save_chunks[layout->chunk];
    const ndl_save_field *known[NDL_MOST_FIELDS], *end = chunk->fields + chunk->field_count;
    for (uint32_t i = 0; i < layout->count; i++) {
        for (known[i] = chunk->fields; known[i] < end && known[i]->tag != layout->fields[i].tag;)
            known[i]++;
        if (known[i] == end || layout->fields[i].words > known[i]->words)
            return refuse_as_later(chunk->tag, err);
    }
    if (!has_room_for(r, layout, records.count))
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it ends too soon");
    for (uint32_t nth = 0; nth < records.count; nth++) {
        for (uint32_t i = 0; i < layout->count; i++) {
            for (uint32_t word = 0; word < layout->fields[i].words; word++)
                words_of(records, nth, known[i])[word] = ndl_read_u32(r);
        }
    }
    return NDL_OK;
}

// The game's own records start with their defaults, and format 1 fills one of them in two goes.
ndl_status ndl_read_chunk(ndl_reader *r, const ndl_save_layout *layout, uint32_t count,
                          ndl_game *game, ndl_error *err)
{
    ndl_records records = records_of(game, layout->chunk);
    if (!has_room_for(r, layout, count))
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it ends too soon");
    if ((!records.grows && count != records.count) || !is_in_use(game, layout->chunk))
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it does not fit its map");
    if (records.grows &&
        !ndl_world_resize(&game->world, (ndl_world_table)(layout->chunk - NDL_CHUNK_TABLES), count))
        return ndl_out_of_memory(err);
    records = records_of(game, layout->chunk);
    if (layout->fields[0].tag == 1 || records.grows)
        ndl_clear_records(layout->chunk, records);
    return ndl_read_records(r, layout, records, err);
}

static ndl_status read_layout(ndl_reader *r, ndl_save_layout *layout, uint32_t *count,
                              ndl_error *err)
{
    const uint8_t *tag = ndl_read_bytes(r, TAG_SIZE);
    *layout = (ndl_save_layout){.count = ndl_read_u32(r)};
    *count = ndl_read_u32(r);
    if (!tag || r->overrun)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it ends too soon");
    while (layout->chunk < NDL_CHUNK_COUNT &&
           memcmp(tag, ndl_save_chunks[layout->chunk].tag, TAG_SIZE) != 0)
        layout->chunk++;
    if (layout->chunk == NDL_CHUNK_COUNT || layout->count > NDL_MOST_FIELDS)
        return refuse_as_later((const char *)tag, err);
    for (uint32_t i = 0; i < layout->count; i++) {
        layout->fields[i].tag = ndl_read_u16(r);
        layout->fields[i].words = ndl_read_u16(r);
    }
    return NDL_OK;
}

ndl_status ndl_read_format_2_header(ndl_reader *r, ndl_save_header *header, ndl_error *err)
{
    ndl_save_layout layout;
    uint32_t count;
    ndl_status status = read_layout(r, &layout, &count, err);
    if (!status && (layout.chunk != NDL_CHUNK_HEADER || count != 1))
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "its header makes no sense");
    return status
               ? status
               : ndl_read_records(r, &layout, (ndl_records){header, 1, sizeof *header, false}, err);
}

ndl_status ndl_read_format_2(ndl_reader *r, ndl_game *game, ndl_error *err)
{
    ndl_status status = NDL_OK;
    for (uint32_t seen = 1U << NDL_CHUNK_HEADER; !status && r->pos < r->bytes.size;) {
        ndl_save_layout layout;
        uint32_t count;
        status = read_layout(r, &layout, &count, err);
        if (status)
            return status;
        if (seen >> layout.chunk & 1)
            return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it has a part twice");
        seen |= 1U << layout.chunk;
        status = ndl_read_chunk(r, &layout, count, game, err);
    }
    return status;
}
