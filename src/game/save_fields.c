// The fields of each chunk of a save. A tag keeps its meaning for ever: give a new member a new
// one, and a default for the saves that lack it.
#include "game/saves.h"

#define SPAN(tag, first, last, fallback)                                                        \
    {                                                                                           \
        tag, offsetof(RECORD, first),                                                           \
            (offsetof(RECORD, last) + sizeof((RECORD *)NULL)->last - offsetof(RECORD, first)) / \
                sizeof(uint32_t),                                                               \
            fallback                                                                            \
    }
#define FIELD(tag, member) SPAN(tag, member, member, 0)
#define FIELD_OR(tag, member, fallback) SPAN(tag, member, member, fallback)

static const ndl_save_field number_fields[] = {{.tag = 1, .words = 1}};

// clang-format off
#define RECORD ndl_save_header
static const ndl_save_field header_fields[] = {
    FIELD(1, edition), FIELD(2, skill), FIELD(3, episode), FIELD(4, first_map), FIELD(5, mode),
    FIELD(6, players), FIELD(7, fast), FIELD(8, respawn), FIELD(9, no_monsters),
    FIELD(10, time_limit), FIELD(11, map), FIELD(12, map_checksum), FIELD(13, defs_checksum),
    FIELD_OR(14, complevel, NDL_COMPLEVEL_VANILLA), FIELD(15, level_episode), FIELD(16, options),
    FIELD(17, seed), FIELD(18, solo_net), FIELD(19, coop_spawns), FIELD(20, pistol_start),
    FIELD(21, no_things), FIELD_OR(22, ignores_map_info, 1),
};
#undef RECORD

#define RECORD ndl_flow
static const ndl_save_field flow_fields[] = {
    FIELD(1, phase), FIELD(2, due), FIELD(3, is_paused), FIELD(4, left_by_secret_exit),
    FIELD(5, intermission.next_map), FIELD(6, intermission.found_secret_level),
    FIELD(7, intermission.shows_frags), FIELD(8, intermission.tics),
    FIELD(9, intermission.tics_left),
    SPAN(10, intermission.shown.kills, intermission.shown.par_seconds, 0),
    SPAN(11, counted.kills, counted.par_seconds, 0), SPAN(12, final.kills, final.par_seconds, 0),
    FIELD(13, stage), FIELD(14, rest), FIELD(15, intermission.shown.total_seconds),
    FIELD(16, counted.total_seconds), FIELD(17, final.total_seconds), FIELD(18, total_seconds),
    FIELD(19, intermission.next_episode), FIELD(20, intermission.shows_whole_story),
};
#undef RECORD

#define RECORD ndl_world_state
static const ndl_save_field state_fields[] = {
    FIELD(1, carried.clock), FIELD(2, carried.random), FIELD(3, carried.starts),
    FIELD(4, carried.cube_parity), FIELD(5, carried.last_attack_range),
    FIELD(6, carried.last_opening), FIELD(7, status.episode), FIELD(8, status.map),
    FIELD(9, status.time), FIELD(10, status.kills), FIELD(11, status.items),
    FIELD(12, status.secrets), FIELD(13, grid), FIELD(14, overruns_met),
    FIELD(15, first_unsearched_slot), FIELD(16, removed_since_sweep), FIELD(17, corpses),
    FIELD(18, corpse_count), FIELD(19, taken_items), FIELD(20, first_taken_item),
    FIELD(21, taken_item_end), FIELD(22, boss_targets), FIELD(23, boss_target_count),
    FIELD(24, next_boss_target),
};
#undef RECORD

#define RECORD ndl_player
static const ndl_save_field players_fields[] = {
    FIELD(1, flags), FIELD(2, body), FIELD(3, attacker), FIELD(4, health), FIELD(5, armor),
    FIELD(6, armor_class), FIELD(7, powers), FIELD(8, keys), FIELD(9, weapons), FIELD(10, weapon),
    FIELD(11, next_weapon), FIELD(12, ammo), FIELD(13, most_ammo), FIELD(14, refires),
    FIELD(15, score.kills), FIELD(16, score.items), FIELD(17, score.secrets),
    FIELD(18, score.frags), FIELD(19, eye), FIELD(20, eye_height), FIELD(21, eye_speed),
    FIELD(22, bob), FIELD(23, weapon_sprite), FIELD(24, flash), FIELD(25, weapon_x),
    FIELD(26, weapon_y), FIELD(27, damage_count), FIELD(28, bonus_count), FIELD(29, extra_light),
};
#undef RECORD

#define RECORD ndl_boom_state
static const ndl_save_field boom_fields[] = {
    FIELD(1, seeds), FIELD(2, clock_start), FIELD(3, is_on_ground), FIELD(4, skipped_entries),
    FIELD(5, bobs), FIELD(6, first_in_faction), FIELD(7, last_in_faction), FIELD(8, music_changers),
    FIELD(9, first_free_touch), FIELD(10, ceiling_line),
};
#undef RECORD

#define RECORD ndl_object
static const ndl_save_field objects_fields[] = {
    FIELD(1, x), FIELD(2, y), FIELD(3, z), FIELD(4, radius), FIELD(5, flags),
    FIELD(6, next_in_block), FIELD(7, mom_x), FIELD(8, mom_y), FIELD(9, mom_z), FIELD(10, floor),
    FIELD(11, ceiling), FIELD(12, height), FIELD(13, frame), FIELD(14, tics), FIELD(15, slot_use),
    FIELD(16, type), FIELD(17, angle), FIELD(18, health), FIELD(19, sector), FIELD(20, player),
    FIELD(21, target), FIELD(22, tracer), FIELD(23, move_dir), FIELD(24, move_count),
    FIELD(25, reaction), FIELD(26, threshold), FIELD(27, last_look), FIELD(28, origin),
    FIELD(29, placed_at), FIELD(30, block), FIELD(31, previous_in_block),
};
#undef RECORD

#define RECORD ndl_sector_thinker
static const ndl_save_field sector_thinkers_fields[] = {
    FIELD(1, kind), FIELD(2, sector), FIELD(3, direction), FIELD(4, countdown), FIELD(5, wait),
    FIELD(6, low), FIELD(7, high), FIELD(8, speed), FIELD(9, at_low), FIELD(10, at_high),
    FIELD(11, crush), FIELD(12, traits), FIELD(13, picture), FIELD(14, special), FIELD(15, line),
    FIELD(16, part),
};
#undef RECORD

#define RECORD ndl_sector_state
static const ndl_save_field sector_states_fields[] = {
    FIELD(1, floor), FIELD(2, ceiling), FIELD(3, light), FIELD(4, special), FIELD(5, floor_flat),
    FIELD(6, mover), FIELD(7, sound_target),
};
#undef RECORD

#define RECORD ndl_switch_side
static const ndl_save_field switch_sides_fields[] = {
    FIELD(1, side), FIELD(2, textures),
};
#undef RECORD

#define RECORD ndl_object_extra
static const ndl_save_field object_extras_fields[] = {
    FIELD(1, flags2), FIELD(2, marks), FIELD(3, subsector), FIELD(4, drop_off),
    FIELD(5, first_touch), FIELD(6, last_enemy), FIELD(7, gear), FIELD(8, strafe_count),
    FIELD(9, pursue_count), FIELD(10, friction), FIELD(11, move_factor), FIELD(12, faction),
    FIELD(13, next_in_faction), FIELD(14, previous_in_faction),
};
#undef RECORD

#define RECORD ndl_sector_extra
static const ndl_save_field sector_extras_fields[] = {
    FIELD(1, ceiling_mover), FIELD(2, ceiling_flat), FIELD(3, first_touch), FIELD(4, flight),
};
#undef RECORD

#define RECORD ndl_touch
static const ndl_save_field touches_fields[] = {
    FIELD(1, sector), FIELD(2, object), FIELD(3, next_of_object), FIELD(4, next_in_sector),
    FIELD(5, previous_in_sector), FIELD(6, is_seen),
};
#undef RECORD

#define RECORD ndl_force_state
static const ndl_save_field force_states_fields[] = {
    FIELD(1, last_height), FIELD(2, speed_x), FIELD(3, speed_y), FIELD(4, x), FIELD(5, y),
    FIELD(6, source),
};
#undef RECORD

#define RECORD ndl_raven_state
static const ndl_save_field raven_fields[] = {
    FIELD(1, is_on_ground), FIELD(2, ambient_countdown), FIELD(3, ambient_volume),
    FIELD(4, ambient_sequence), FIELD(5, ambient_step), FIELD(6, chain_wiggle),
};
#undef RECORD

#define RECORD ndl_raven_player
static const ndl_save_field raven_players_fields[] = {
    FIELD(1, look), FIELD(2, is_centring), FIELD(3, lift), FIELD(4, ammo), FIELD(5, flight),
    FIELD(6, tome), FIELD(7, chicken), FIELD(8, peck), FIELD(9, flame_count), FIELD(10, storms),
    FIELD(11, inventory), FIELD(12, counts),
};
#undef RECORD

#define RECORD ndl_raven_object
static const ndl_save_field raven_objects_fields[] = {
    FIELD(1, flags), FIELD(2, damage), FIELD(3, a), FIELD(4, b),
};
#undef RECORD
// clang-format on

#define CHUNK(tag, fields)             \
    {                                  \
        tag, fields, NDL_COUNT(fields) \
    }

const ndl_save_chunk ndl_save_chunks[NDL_CHUNK_COUNT] = {
    [NDL_CHUNK_HEADER] = CHUNK("HEAD", header_fields),
    [NDL_CHUNK_FLOW] = CHUNK("FLOW", flow_fields),
    [NDL_CHUNK_STATE] = CHUNK("STAT", state_fields),
    [NDL_CHUNK_PLAYERS] = CHUNK("PLYR", players_fields),
    [NDL_CHUNK_BOOM] = CHUNK("BOOM", boom_fields),
    [NDL_CHUNK_RAVEN] = CHUNK("RAVN", raven_fields),
    [NDL_CHUNK_RAVEN_PLAYERS] = CHUNK("RPLR", raven_players_fields),
    [NDL_CHUNK_TABLES + NDL_RAVEN_OBJECTS] = CHUNK("ROBJ", raven_objects_fields),
    [NDL_CHUNK_TABLES + NDL_OBJECTS] = CHUNK("OBJS", objects_fields),
    [NDL_CHUNK_TABLES + NDL_SECTOR_THINKERS] = CHUNK("MOVE", sector_thinkers_fields),
    [NDL_CHUNK_TABLES + NDL_THINKERS] = CHUNK("THNK", number_fields),
    [NDL_CHUNK_TABLES + NDL_SECTOR_STATES] = CHUNK("SECT", sector_states_fields),
    [NDL_CHUNK_TABLES + NDL_LINE_SPECIALS] = CHUNK("LINE", number_fields),
    [NDL_CHUNK_TABLES + NDL_SWITCH_SIDES] = CHUNK("SWCH", switch_sides_fields),
    [NDL_CHUNK_TABLES + NDL_BLOCKS] = CHUNK("BLKS", number_fields),
    [NDL_CHUNK_TABLES + NDL_OBJECT_EXTRAS] = CHUNK("XOBJ", object_extras_fields),
    [NDL_CHUNK_TABLES + NDL_SECTOR_EXTRAS] = CHUNK("XSEC", sector_extras_fields),
    [NDL_CHUNK_TABLES + NDL_TOUCHES] = CHUNK("TUCH", touches_fields),
    [NDL_CHUNK_TABLES + NDL_FORCE_STATES] = CHUNK("FORC", force_states_fields),
    [NDL_CHUNK_TABLES + NDL_BOSS_TARGETS] = CHUNK("BOSS", number_fields),
};
