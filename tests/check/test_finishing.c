// What keeps a map from being finished, or from 100%, and what only seems to.
#include "check/trial.h"
#include "support/random_map.h"
#include "wad/wad_files.h"

enum { ERROR = NDL_SEVERITY_ERROR, WARNING = NDL_SEVERITY_WARNING, NOTE = NDL_SEVERITY_NOTE };

#define assert_finishes(t, can) \
    assert_int_equal(trial_severity(t, "exit-unreachable"), (can) ? NO_FINDING : ERROR)

TEST(a_player_needs_32_units_of_width_wherever_the_grid_falls)
{
    for (int shift = 0; shift < 30; shift++) {
        for (int width = 31; width <= 32; width++) {
            trial t = trial_corridor(width);
            int speck = sketch_sector(&t.s, 0, 128);
            sketch_box(&t.s, (point){-90 - shift, -90 - shift}, (point){-50, -50}, speck,
                       NO_SECTOR);
            assert_finishes(t, width == 32);
        }
    }
}

TEST(only_a_thing_that_cannot_be_removed_blocks_a_corridor)
{
    static const struct {
        int type, width;
        uint32_t flags;
        bool passes;
    } cases[] = {{PILLAR, 64, 7, false},
                 {PILLAR, 80, 7, true},
                 {BARREL, 64, 7, true},
                 {DEMON, 64, 7, true},
                 {CANDLE, 64, 7, true},
                 {PILLAR, 64, 7 | NDL_SPAWN_NOT_SINGLE, true},
                 {PILLAR, 64, NDL_SPAWN_HARD, false}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        trial t = trial_corridor(cases[i].width);
        trial_thing(&t, 500, 128, cases[i].type)->flags = cases[i].flags;
        assert_finishes(t, cases[i].passes);
    }
}

TEST(a_runner_gets_between_two_corners_that_his_body_does_not_fit_between)
{
    trial t = trial_corridor(96);
    trial_thing(&t, 500, 116, PILLAR);
    trial_thing(&t, 556, 172, PILLAR);
    assert_finishes(t, true);
}

TEST(bars_open_the_way_only_if_their_switch_is_on_this_side)
{
    for (int beyond = 0; beyond < 2; beyond++) {
        trial t = trial_corridor(64);
        trial_sector(&t, trial_island(&t, (point){500, 120}, 16, 128, 128, CORRIDOR))->tag = 1;
        trial_special(&t, beyond ? 9 : 4, LOWER_FLOOR, 1);
        assert_finishes(t, !beyond);
    }
}

TEST(a_linedef_too_near_a_wall_cannot_be_crossed)
{
    enum { WALK_EXIT = 52 };
    for (int gap = 8; gap <= 24; gap += 16) {
        trial t = trial_new();
        trial_line(&t, EXIT_WALL)->special = 0;
        trial_special(&t,
                      sketch_line(&t.s, (point){512 - gap, 0}, (point){512 - gap, 256}, EAST, EAST),
                      WALK_EXIT, 0);
        assert_finishes(t, gap > 16);
    }
}

static trial with_shut_corridor(void)
{
    trial t = trial_corridor(64);
    trial_sector(&t, CORRIDOR)->ceiling = 0;
    trial_sector(&t, CORRIDOR)->tag = 1;
    return t;
}

TEST(a_trigger_that_ends_on_unsplit_walls_still_works)
{
    trial t = with_shut_corridor();
    trial_special(&t, sketch_line(&t.s, (point){128, 256}, (point){128, 0}, WEST, WEST), WALK_OPEN,
                  1);
    assert_finishes(t, true);
}

TEST(stairs_go_on_through_a_flat_that_a_special_has_changed)
{
    enum { RAISE_AND_CHANGE = 59, BUILD_STAIRS = 7 };
    for (int changes = 0; changes < 2; changes++) {
        trial t = trial_corridor(64);
        trial_sector(&t, WEST)->tag = 1;
        *trial_sector(&t, CORRIDOR) =
            (ndl_sector){UNITS(-24), UNITS(128), "FLAT2", "FLAT1", 160, 0, 2, 0};
        trial_sector(&t, EAST)->floor = UNITS(40);
        trial_special(&t, 4, BUILD_STAIRS, 1);
        trial_special(&t, CORRIDOR_MOUTH, changes ? RAISE_AND_CHANGE : RAISE_AND_CHANGE - 1, 2);
        assert_finishes(t, changes);
    }
}

TEST(boom_tells_cards_from_skulls_where_a_lock_says_so)
{
    enum { BLUE_SKULL = 40, BLUE_CARD_DOOR = 0x3800 + (2 << 6) + 7, EITHER = 0x200 };
    for (int either = 0; either <= EITHER; either += EITHER) {
        trial t = with_shut_corridor();
        t.options.target = NDL_TARGET_BOOM;
        trial_special(&t, CORRIDOR_MOUTH, BLUE_CARD_DOOR + either, 0);
        trial_thing(&t, 100, 200, BLUE_SKULL);
        assert_finishes(t, either);
    }
}

TEST(the_flag_that_blocks_players_is_only_mbf21s)
{
    for (ndl_target target = NDL_TARGET_BOOM; target <= NDL_TARGET_MBF21; target++) {
        trial t = trial_new();
        t.options.target = target;
        trial_line(&t, OPENING)->flags |= 0x2000;
        assert_finishes(t, target == NDL_TARGET_BOOM);
    }
}

TEST(a_doll_crosses_a_linedef_only_if_something_moves_it)
{
    enum { SCROLL_FLOOR = 251, CARRY = 252 };
    static const int cases[][3] = {
        {SCROLL_FLOOR, CANDLE, false}, {CARRY, CANDLE, true}, {SCROLL_FLOOR, BARREL, true}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        trial t = with_shut_corridor();
        t.options.target = NDL_TARGET_BOOM;
        int closet = trial_closet(&t, 0);
        point m = closet_middle(0);
        trial_sector(&t, closet)->tag = 2;
        trial_special(&t, (int)t.s.map.line_count - 1, cases[i][0], 2);
        trial_special(
            &t, sketch_line(&t.s, (point){m.x, m.y - 30}, (point){m.x, m.y + 30}, closet, closet),
            WALK_OPEN, 1);
        t.s.map.things[0].x = UNITS(m.x - 40);
        t.s.map.things[0].y = UNITS(m.y);
        trial_thing(&t, m.x - 40, m.y - 40, cases[i][1]);
        trial_thing(&t, 64, 128, 1);
        assert_finishes(t, cases[i][2]);
    }
}

static trial locked_with(const char *lump, const char *text)
{
    trial t = with_shut_corridor();
    trial_special(&t, CORRIDOR_MOUTH, BLUE_DOOR, 0);
    trial_thing(&t, 100, 200, IMP);
    trial_thing(&t, 200, 200, SOULSPHERE);
    trial_lump(&t, lump, text_bytes(text));
    return t;
}

TEST(a_patch_or_a_map_list_counts_only_for_what_it_changes)
{
    assert_finishes(locked_with("DEHACKED", PATCH("Thing 12\nHit points = 5\n")), false);
    assert_finishes(locked_with("MAPINFO", "map MAP01 \"Locked\" { map07special }"), false);
    assert_finishes(locked_with("UMAPINFO", "map MAP01 { levelname = \"Locked\" }"), false);
    assert_finishes(locked_with("DECORATE", "actor Other 4321 {}"), false);
    // The soulsphere looks like a key; the imp drops one; its death ends the map.
    assert_finishes(locked_with("DEHACKED", PATCH("Thing 56\nInitial frame = 828\n")), true);
    assert_finishes(locked_with("DEHACKED", PATCH("Thing 12\nDropped item = 48\n")), true);
    assert_finishes(locked_with("DEHACKED", PATCH("[CODEPTR]\nFrame 458 = BrainDie\n")), true);
}

TEST(a_boss_action_opens_the_way_for_the_ports_that_read_it)
{
    enum { MANCUBUS = 67 };
    for (ndl_target target = NDL_TARGET_AUTO; target <= NDL_TARGET_BOOM; target++) {
        trial t = locked_with("UMAPINFO", "map MAP01 { bossaction = Fatso, 2, 1 }");
        trial_thing(&t, 160, 80, MANCUBUS);
        t.options.target = target;
        assert_finishes(t, target != NDL_TARGET_VANILLA);
    }
}

static trial as_udmf(int east_floor)
{
    trial t = trial_new();
    const ndl_map *map = &t.s.map;
    ndl_writer text = {0};
    ndl_write_text(&text, "namespace = \"doom\"; thing { x = 64; y = 64; type = 1; }\n");
    for (const ndl_vertex *v = map->vertices; v < map->vertices + map->vertex_count; v++)
        ndl_write_format(&text, "vertex { x = %d; y = %d; }\n", v->x / NDL_UNIT, v->y / NDL_UNIT);
    for (const ndl_line *l = map->lines; l < map->lines + map->line_count; l++)
        ndl_write_format(
            &text, "linedef { v1 = %u; v2 = %u; sidefront = %u; sideback = %d; special = %d; }\n",
            l->vertex[0], l->vertex[1], l->side[0], (int)l->side[1], l->special);
    for (uint32_t i = 0; i < map->side_count; i++)
        ndl_write_format(&text, "sidedef { sector = %u; }\n", map->sides[i].sector);
    for (int i = WEST; i <= EAST; i++)
        ndl_write_format(&text,
                         "sector { heightfloor = %d; heightceiling = 300; texturefloor = "
                         "\"FLAT1\"; textureceiling = \"FLAT1\"; }\n",
                         i * east_floor);
    ndl_write_8(&text, 0);
    t.wad = wad_of_textmap((const char *)kept_bytes(&text).data);
    return t;
}

TEST(udmf_in_dooms_namespace_is_judged_with_and_without_jumping)
{
    assert_finishes(as_udmf(24), true);
    assert_int_equal(trial_severity(as_udmf(48), "exit-unreachable"), WARNING);
    assert_finishes(as_udmf(100), false);
}

TEST(a_secret_groove_must_be_as_wide_as_a_player)
{
    for (int width = 30; width <= 32; width += 2) {
        trial t = trial_new();
        trial_sector(&t, trial_island(&t, (point){100, 180}, width, -8, 128, WEST))->special =
            SECRET_SECTOR;
        assert_int_equal(trial_severity(t, "secret-unreachable"),
                         width < 32 ? WARNING : NO_FINDING);
    }
}

TEST(a_closet_empties_only_if_sound_gets_in_and_its_teleporter_lets_monsters_cross)
{
    enum { WORKS, IS_APART, IS_DEAF, BLOCKS, FAULT_COUNT };
    for (int fault = WORKS; fault < FAULT_COUNT; fault++) {
        trial t = trial_new();
        int closet = fault == IS_APART ? sketch_sector(&t.s, 0, 128) : WEST;
        sketch_box(&t.s, (point){0, -300}, (point){200, -100}, closet, NO_SECTOR);
        int line = sketch_line(&t.s, (point){100, -280}, (point){100, -120}, closet, closet);
        trial_special(&t, line, TELEPORT, 1);
        trial_line(&t, line)->flags |= fault == BLOCKS ? NDL_LINE_BLOCKS_MONSTERS : 0;
        trial_sector(&t, EAST)->tag = 1;
        trial_thing(&t, 400, 128, DESTINATION);
        trial_thing(&t, 160, -200, IMP)->flags |= fault == IS_DEAF ? NDL_SPAWN_AMBUSH : 0;
        assert_int_equal(trial_severity(t, "monster-unreachable"),
                         fault == WORKS ? NO_FINDING : WARNING);
    }
}

TEST(a_monster_that_overhangs_its_pedestal_is_stuck_unless_it_flies)
{
    enum { CACODEMON = 3005 };
    static const int cases[][3] = {
        {DEMON, 32, WARNING}, {DEMON, 80, NO_FINDING}, {CACODEMON, 32, NO_FINDING}};
    for (size_t i = 0; i < NDL_COUNT(cases); i++) {
        trial t = trial_new();
        trial_island(&t, (point){160 - cases[i][1] / 2, 160 - cases[i][1] / 2}, cases[i][1], 64,
                     128, WEST);
        trial_thing(&t, 160, 160, cases[i][0]);
        assert_int_equal(trial_severity(t, "stuck-in-wall"), cases[i][2]);
    }
}

TEST(a_doll_in_a_barrel_is_a_note_and_a_player_in_one_a_warning)
{
    for (int is_doll = 0; is_doll < 2; is_doll++) {
        trial t = trial_new();
        trial_thing(&t, 66, 128, BARREL);
        if (is_doll)
            trial_thing(&t, 200, 128, 1);
        assert_int_equal(trial_severity(t, "stuck-in-thing"), is_doll ? NOTE : WARNING);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_needs_32_units_of_width_wherever_the_grid_falls),
        cmocka_unit_test(only_a_thing_that_cannot_be_removed_blocks_a_corridor),
        cmocka_unit_test(a_runner_gets_between_two_corners_that_his_body_does_not_fit_between),
        cmocka_unit_test(bars_open_the_way_only_if_their_switch_is_on_this_side),
        cmocka_unit_test(a_linedef_too_near_a_wall_cannot_be_crossed),
        cmocka_unit_test(a_trigger_that_ends_on_unsplit_walls_still_works),
        cmocka_unit_test(stairs_go_on_through_a_flat_that_a_special_has_changed),
        cmocka_unit_test(boom_tells_cards_from_skulls_where_a_lock_says_so),
        cmocka_unit_test(the_flag_that_blocks_players_is_only_mbf21s),
        cmocka_unit_test(a_doll_crosses_a_linedef_only_if_something_moves_it),
        cmocka_unit_test(a_patch_or_a_map_list_counts_only_for_what_it_changes),
        cmocka_unit_test(a_boss_action_opens_the_way_for_the_ports_that_read_it),
        cmocka_unit_test(udmf_in_dooms_namespace_is_judged_with_and_without_jumping),
        cmocka_unit_test(a_secret_groove_must_be_as_wide_as_a_player),
        cmocka_unit_test(
            a_closet_empties_only_if_sound_gets_in_and_its_teleporter_lets_monsters_cross),
        cmocka_unit_test(a_monster_that_overhangs_its_pedestal_is_stuck_unless_it_flies),
        cmocka_unit_test(a_doll_in_a_barrel_is_a_note_and_a_player_in_one_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, release_wads);
}
