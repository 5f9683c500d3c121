// Copying, saving and restoring games. docs/playing.md has the format.
#include <zlib.h>

#include "base/error.h"
#include "defs/defs.h"
#include "game/saves.h"
#include "sim/core/objects.h"

enum { FORMAT_VERSION = 2, CHECKSUM_SIZE = 4 };
static const char MAGIC[8] = "NDLGAME";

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

static uint32_t checksum_of_defs(const ndl_game *game)
{
    return ndl_defs_checksum(ndl_defs_for(game->content, game->world.profile, false));
}

static ndl_save_header header_of(const ndl_game *game)
{
    const ndl_rules *rules = &game->world.rules;
    ndl_save_header head = {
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
        .defs_checksum = checksum_of_defs(game),
        .complevel = rules->complevel,
        .level_episode = game->world.state.status.episode,
        .seed = rules->seed,
        .solo_net = rules->solo_net,
        .coop_spawns = rules->coop_spawns,
        .pistol_start = rules->pistol_start,
        .no_things = rules->no_things,
        .ignores_map_info = rules->ignores_map_info,
    };
    for (size_t i = 0; i < NDL_OPTION_ROOM; i++)
        head.options[i] = rules->options.values[i];
    return head;
}

static ndl_rules rules_of(const ndl_save_header *head, const ndl_profile *profile)
{
    ndl_rules rules = {.skill = head->skill,
                       .episode = head->episode,
                       .map = head->first_map,
                       .mode = (ndl_mode)head->mode,
                       .players = head->players,
                       .fast = head->fast,
                       .respawn = head->respawn,
                       .no_monsters = head->no_monsters,
                       .time_limit = head->time_limit,
                       .complevel = profile->complevel,
                       .has_options = true,
                       .seed = head->seed,
                       .solo_net = head->solo_net,
                       .coop_spawns = head->coop_spawns,
                       .pistol_start = head->pistol_start,
                       .no_things = head->no_things,
                       .ignores_map_info = head->ignores_map_info};
    for (size_t i = 0; i < NDL_OPTION_ROOM; i++)
        rules.options.values[i] = (uint16_t)head->options[i];
    return rules;
}

ndl_status ndl_game_save(const ndl_game *game, ndl_buffer *out, ndl_error *err)
{
    *out = (ndl_buffer){0};
    ndl_status status = ndl_world_health(&game->world, err);
    if (status)
        return status;
    const ndl_save_header head = header_of(game);
    ndl_writer w = {0};
    ndl_write_bytes(&w, MAGIC, sizeof MAGIC);
    ndl_write_32(&w, FORMAT_VERSION);
    ndl_write_chunks(&w, &head, game);
    ndl_write_32(&w, w.failed ? 0 : add_to_checksum(0, (ndl_bytes){w.data, w.size}));
    return ndl_writer_finish(&w, out, err);
}

// Leaves the reader after the version, and without the checksum.
static ndl_status open_envelope(ndl_reader *r, uint32_t *format, ndl_error *err)
{
    if (!ndl_starts_with(r->bytes, MAGIC, sizeof MAGIC))
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it does not start as one should");
    r->pos = sizeof MAGIC;
    uint32_t version = *format = ndl_read_u32(r);
    if (r->overrun || r->bytes.size - r->pos < CHECKSUM_SIZE)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "it ends too soon");
    if (!version || version > FORMAT_VERSION)
        return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                        "it has format %u, and this Nodeline reads formats up to %d", version,
                        FORMAT_VERSION);
    r->bytes.size -= CHECKSUM_SIZE;
    if (add_to_checksum(0, r->bytes) != ndl_u32_at(r->bytes.data + r->bytes.size))
        return NDL_FAIL(err, NDL_ERROR_DAMAGED,
                        "its checksum is wrong, so it is damaged or cut short");
    return NDL_OK;
}

// Begins a game with the rules that the header gives.
static ndl_status read_header(const ndl_content *content, ndl_reader *r, uint32_t format,
                              ndl_save_header *head, ndl_game **out, ndl_error *err)
{
    ndl_clear_records(NDL_CHUNK_HEADER, (ndl_records){head, 1, sizeof *head, false});
    ndl_status status = format == 1 ? ndl_read_format_1_header(r, head, err)
                                    : ndl_read_format_2_header(r, head, err);
    if (status)
        return status;
    const ndl_profile *profile =
        ndl_profile_of(content->game, content->edition, (ndl_complevel)head->complevel);
    const ndl_profile *owner = ndl_profile_of_level((ndl_complevel)head->complevel);
    if (owner && owner->game != content->game)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "it was made with the IWAD of another game");
    if (head->map < 0 || head->level_episode < 0 || !profile)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "its header makes no sense");
    if (head->edition != content->edition)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "it was made with the IWAD of another game");
    const ndl_rules rules = rules_of(head, profile);
    status = ndl_game_begin(content, &rules, (ndl_listener){0}, out, err);
    if (!status && head->defs_checksum != checksum_of_defs(*out))
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "it was made with other DeHackEd patches");
    return status;
}

static ndl_status attach_level(ndl_game *game, const ndl_save_header *head, ndl_error *err)
{
    const ndl_rules *rules = &game->world.rules;
    ndl_level *level;
    ndl_status status = ndl_content_level(
        game->content, rules, head->level_episode ? head->level_episode : rules->episode, head->map,
        game->on_warning, &level, err);
    if (!status && checksum_of_map(level) != head->map_checksum)
        status = NDL_FAIL(err, NDL_ERROR_ARGUMENT, "it was made on another %s than the one in %s",
                          level->map->name.text, level->map->path);
    if (!status)
        status = ndl_world_attach(&game->world, level, err);
    ndl_level_release(level);
    return status;
}

// Format 1 had no other episode to go to, and kept a patch's flags that now have a meaning.
static ndl_status settle(ndl_game *game, ndl_error *err)
{
    ndl_intermission *intermission = &game->flow.intermission;
    if (!intermission->next_episode)
        intermission->next_episode = game->world.state.status.episode;
    for (uint32_t i = 0; i < game->world.objects.count; i++)
        ndl_object_in(&game->world, i)->flags =
            ndl_known_flags(&game->world, ndl_object_in(&game->world, i)->flags);
    if (game->flow.phase > NDL_PHASE_CAST || game->flow.due >= NDL_DUE_COUNT ||
        intermission->next_map < 0 || intermission->next_episode < 0)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "its place between levels makes no sense");
    return ndl_world_validate(&game->world, err);
}

ndl_status ndl_game_restore(const ndl_content *content, ndl_bytes saved, ndl_listener on_warning,
                            ndl_game **out, ndl_error *err)
{
    *out = NULL;
    ndl_reader r = {.bytes = saved};
    ndl_save_header head;
    uint32_t format = 0;
    ndl_status status = open_envelope(&r, &format, err);
    if (!status)
        status = read_header(content, &r, format, &head, out, err);
    if (!status) {
        (*out)->on_warning = on_warning;
        status = attach_level(*out, &head, err);
    }
    if (!status)
        status = format == 1 ? ndl_read_format_1(&r, *out, err) : ndl_read_format_2(&r, *out, err);
    if (!status)
        status = settle(*out, err);
    if (status)
        ndl_error_prefix(err, "cannot restore the saved game");
    return keep_unless_failed(status, out);
}
