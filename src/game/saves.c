// Copying, saving and restoring games. docs/playing.md has the format.
#include <zlib.h>

#include "base/error.h"
#include "defs/defs.h"
#include "game/game.h"

enum { FORMAT_VERSION = 1, CHECKSUM_SIZE = 4 };
static const char MAGIC[8] = "NDLGAME";

_Static_assert(sizeof(ndl_flow) == 113 * sizeof(uint32_t),
               "a new version of the save format is needed");

// What is needed before the world can be read.
typedef struct header {
    uint32_t edition;
    int32_t skill, episode, first_map;
    uint32_t mode, players, fast, respawn, no_monsters;
    int32_t time_limit, map;
    uint32_t map_checksum, defs_checksum;
} header;

ndl_status ndl_game_assign(ndl_game *to, const ndl_game *from, ndl_error *err)
{
    if (to == from)
        return NDL_OK;
    to->content = from->content;
    to->on_warning = from->on_warning;
    to->flow = from->flow;
    ndl_status status = ndl_world_health(&from->world, err);
    return status ? status : ndl_world_assign(&to->world, &from->world, err);
}

static ndl_status keep_unless_failed(ndl_status status, ndl_game **game)
{
    if (status) {
        ndl_game_free(*game);
        *game = NULL;
    }
    return status;
}

ndl_status ndl_game_copy(const ndl_game *game, ndl_game **out, ndl_error *err)
{
    ndl_status status =
        ndl_game_begin(game->content, &game->world.rules, game->on_warning, out, err);
    return keep_unless_failed(status ? status : ndl_game_assign(*out, game, err), out);
}

static uint32_t add_to_checksum(uint32_t checksum, ndl_bytes bytes)
{
    return bytes.size ? (uint32_t)crc32_z(checksum, bytes.data, bytes.size) : checksum;
}

static uint32_t checksum_of_map(const ndl_level *level)
{
    uint32_t checksum = 0;
    for (int lump = 0; lump < NDL_MAP_LUMP_COUNT; lump++)
        checksum =
            add_to_checksum(checksum, ndl_map_entry_bytes(level->source.entry, (ndl_map_lump)lump));
    return checksum;
}

ndl_status ndl_game_save(const ndl_game *game, ndl_buffer *out, ndl_error *err)
{
    *out = (ndl_buffer){0};
    ndl_status status = ndl_world_health(&game->world, err);
    if (status)
        return status;
    const ndl_rules *rules = &game->world.rules;
    const header head = {
        .edition = game->content->edition,
        .skill = rules->skill,
        .episode = rules->episode,
        .first_map = rules->map,
        .mode = rules->mode,
        .players = rules->players,
        .fast = rules->fast,
        .respawn = rules->respawn,
        .no_monsters = rules->no_monsters,
        .time_limit = rules->time_limit,
        .map = game->world.state.status.map,
        .map_checksum = checksum_of_map(game->world.level),
        .defs_checksum = ndl_defs_checksum(game->content->defs),
    };
    ndl_writer w = {0};
    ndl_write_bytes(&w, MAGIC, sizeof MAGIC);
    ndl_write_32(&w, FORMAT_VERSION);
    ndl_write_words(&w, &head, sizeof head);
    ndl_write_words(&w, &game->flow, sizeof game->flow);
    ndl_world_write(&game->world, &w);
    ndl_write_32(&w, w.failed ? 0 : add_to_checksum(0, (ndl_bytes){w.data, w.size}));
    return ndl_writer_finish(&w, out, err);
}

// Leaves the reader after the version, and without the checksum.
static ndl_status open_envelope(ndl_reader *r, ndl_error *err)
{
    if (!ndl_starts_with(r->bytes, MAGIC, sizeof MAGIC))
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it does not start as one should");
    r->pos = sizeof MAGIC;
    uint32_t version = ndl_read_u32(r);
    if (r->overrun || r->bytes.size - r->pos < CHECKSUM_SIZE)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it ends too soon");
    if (version != FORMAT_VERSION)
        return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                        "it has format %u, and this Nodeline reads format %d", version,
                        FORMAT_VERSION);
    r->bytes.size -= CHECKSUM_SIZE;
    if (add_to_checksum(0, r->bytes) != ndl_u32_at(r->bytes.data + r->bytes.size))
        return NDL_FAIL(err, NDL_ERROR_DAMAGED,
                        "its checksum is wrong, so it is damaged or cut short");
    return NDL_OK;
}

static ndl_status read_header(const ndl_content *content, ndl_reader *r, header *head,
                              ndl_error *err)
{
    ndl_read_words(r, head, sizeof *head);
    if (r->overrun || head->map < 1)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "its header makes no sense");
    if (head->edition != content->edition)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "it was made with the IWAD of another game");
    if (head->defs_checksum != ndl_defs_checksum(content->defs))
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "it was made with other DeHackEd patches");
    return NDL_OK;
}

static ndl_status attach_level(ndl_game *game, const header *head, ndl_error *err)
{
    ndl_level *level;
    ndl_status status = ndl_content_level(game->content, game->world.rules.episode, head->map,
                                          game->on_warning, &level, err);
    if (!status && checksum_of_map(level) != head->map_checksum)
        status = NDL_FAIL(err, NDL_ERROR_ARGUMENT, "it was made on another %s than the one in %s",
                          level->map->name.text, level->map->path);
    if (!status)
        status = ndl_world_attach(&game->world, level, err);
    ndl_level_release(level);
    return status;
}

static ndl_status read_game(ndl_game *game, const header *head, ndl_reader *r, ndl_error *err)
{
    ndl_status status = attach_level(game, head, err);
    if (status)
        return status;
    ndl_read_words(r, &game->flow, sizeof game->flow);
    if (game->flow.phase > NDL_PHASE_CAST || game->flow.due >= NDL_DUE_COUNT ||
        game->flow.intermission.next_map < 1)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "its place between levels makes no sense");
    return ndl_world_read(&game->world, r, err);
}

ndl_status ndl_game_restore(const ndl_content *content, ndl_bytes saved, ndl_listener on_warning,
                            ndl_game **out, ndl_error *err)
{
    *out = NULL;
    ndl_reader r = {.bytes = saved};
    header head = {0};
    ndl_status status = open_envelope(&r, err);
    if (!status)
        status = read_header(content, &r, &head, err);
    const ndl_rules rules = {.skill = head.skill,
                             .episode = head.episode,
                             .map = head.first_map,
                             .mode = (ndl_mode)head.mode,
                             .players = head.players,
                             .fast = head.fast,
                             .respawn = head.respawn,
                             .no_monsters = head.no_monsters,
                             .time_limit = head.time_limit};
    if (!status)
        status = ndl_game_begin(content, &rules, on_warning, out, err);
    if (!status)
        status = read_game(*out, &head, &r, err);
    if (status)
        ndl_error_prefix(err, "cannot restore the saved game");
    return keep_unless_failed(status, out);
}
