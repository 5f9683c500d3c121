#include "game/chocolate.h"

#include <stdio.h>

#include "base/fixed.h"
#include "base/reader.h"
#include "build/building.h"

// The layout of a saved game with one player, in bytes.
enum {
    SECTORS_AT = 332,
    SECTOR_SIZE = 14,
    LINE_SIZE = 6,
    SIDE_SIZE = 10,
    OBJECT_SIZE = 154,
    OBJECT_MARK = 1
};
enum {
    AT_X = 12,
    AT_Y = 16,
    AT_Z = 20,
    AT_ANGLE = 32,
    AT_SPEEDS = 72,
    AT_TYPE = 88,
    AT_TICS = 96,
    AT_FRAME = 100,
    AT_HEALTH = 108
};

enum { MOST_STRETCHES = 16 };

static const char *patch_file(trial t)
{
    return scratch_file("trial.deh", t.patch, strlen(t.patch));
}

outcome run_trial(trial t)
{
    const char *patch = t.patch ? patch_file(t) : NULL;
    ndl_content_options options = {.patches = &patch,
                                   .patch_count = patch != NULL,
                                   .has_edition = t.is_final_doom,
                                   .edition = NDL_EDITION_FINAL};
    outcome o = {.table = set_table("freedoom2", t.wad, &options)};
    o.game = start_game(o.table, (ndl_rules){0});
    for (const stretch *move = t.moves; move->tics; move++) {
        for (int tic = 0; tic < move->tics; tic++) {
            hold(o.game, move->command, 1);
            uint32_t count;
            const ndl_event *events = ndl_world_events(ndl_game_world(o.game), &count);
            for (uint32_t i = 0; i < count; i++)
                o.overruns |= events[i].kind == NDL_EVENT_OVERRUN ? 1U << events[i].value : 0;
        }
    }
    return o;
}

void free_outcome(outcome o)
{
    ndl_game_free(o.game);
    clear_table(o.table);
}

// The game is saved as the tic after the key's begins.
static const char *demo_that_saves(const stretch *moves)
{
    stretch all[MOST_STRETCHES + 3] = {{0}};
    size_t count = 0;
    for (; moves[count].tics; count++) {
        require(count < MOST_STRETCHES);
        all[count] = moves[count];
    }
    all[count] = (stretch){1, {.buttons = NDL_BUTTON_SAVE}};
    all[count + 1] = (stretch){.tics = 2};
    return demo_of_stretches("trial.lmp", all);
}

static ndl_buffer chocolate_save(trial t)
{
    const char *home = scratch_path(""), *saved = scratch_path("doomsav0.dsg");
    const char *program = installed_program("chocolate-doom");
    require(!setenv("SDL_VIDEODRIVER", "dummy", 1) && !setenv("HOME", home, 1) &&
            !setenv("XDG_DATA_HOME", home, 1));
    remove(saved);
    run_result run = run_program((const char *const[]){
        "timeout", "60", program, "-iwad", freedoom_path("freedoom2"), "-file",
        wad_to_file(t.wad, "trial.wad"), "-gameversion", t.is_final_doom ? "final" : "1.9",
        "-savedir", home, "-nosound", "-nodraw", "-nogui", "-timedemo", demo_that_saves(t.moves),
        t.patch ? "-deh" : NULL, t.patch ? patch_file(t) : NULL, NULL});
    assert_contains(run.err, "gametics");
    return read_file(saved);
}

static void assert_same_sectors(const ndl_game *game, ndl_reader *saved)
{
    const ndl_map *map = ndl_world_map(ndl_game_world(game));
    for (uint32_t i = 0; i < map->sector_count; i++) {
        const ndl_sector_state *ours = &ndl_world_sectors(ndl_game_world(game))[i];
        const uint8_t *theirs = ndl_read_bytes(saved, SECTOR_SIZE);
        require(theirs);
        assert_int_equal(ndl_to_units(ours->floor), ndl_i16_at(theirs));
        assert_int_equal(ndl_to_units(ours->ceiling), ndl_i16_at(theirs + 2));
        assert_int_equal(ours->light, ndl_i16_at(theirs + 8));
        assert_int_equal(ours->special, ndl_i16_at(theirs + 10));
    }
    for (uint32_t i = 0; i < map->line_count; i++) {
        const uint8_t *theirs = ndl_read_bytes(
            saved, LINE_SIZE + SIDE_SIZE * (map->lines[i].side[NDL_BACK] == NDL_NONE ? 1 : 2));
        require(theirs);
        assert_int_equal(ndl_world_line_specials(ndl_game_world(game))[i], ndl_i16_at(theirs + 2));
    }
}

static bool is_same_object(const ndl_object *ours, const uint8_t *theirs)
{
    const int32_t pairs[][2] = {
        {AT_X, ours->x},
        {AT_Y, ours->y},
        {AT_Z, ours->z},
        {AT_ANGLE, (int32_t)ours->angle},
        {AT_SPEEDS, ours->mom_x},
        {AT_SPEEDS + 4, ours->mom_y},
        {AT_SPEEDS + 8, ours->mom_z},
        {AT_TYPE, (int32_t)ours->type - 1},
        {AT_TICS, ours->tics},
        {AT_FRAME, (int32_t)ours->frame},
        {AT_HEALTH, ours->health},
    };
    for (size_t i = 0; i < NDL_COUNT(pairs); i++) {
        if (ndl_i32_at(theirs + pairs[i][0]) != pairs[i][1])
            return false;
    }
    return ours->slot_use == NDL_SLOT_LIVE;
}

static void assert_same_objects(const ndl_game *game, ndl_reader *saved)
{
    uint32_t count, unmatched = 0;
    const ndl_object *ours = ndl_world_objects(ndl_game_world(game), &count);
    for (uint32_t i = 0; i < count; i++)
        unmatched += ours[i].slot_use == NDL_SLOT_LIVE;
    for (; ndl_read_u8(saved) == OBJECT_MARK; unmatched--) {
        ndl_read_bytes(saved, (0 - saved->pos) % 4);
        const uint8_t *theirs = ndl_read_bytes(saved, OBJECT_SIZE);
        require(theirs);
        uint32_t i = 0;
        while (i < count && !is_same_object(&ours[i], theirs))
            i++;
        if (i == count)
            fail_test(__FILE__, __LINE__,
                      "we have nothing like Chocolate Doom's thing %d at (%d, %d)",
                      ndl_i32_at(theirs + AT_TYPE) + 1, ndl_to_units(ndl_i32_at(theirs + AT_X)),
                      ndl_to_units(ndl_i32_at(theirs + AT_Y)));
    }
    assert_int_equal(unmatched, 0);
}

void assert_chocolate_agrees(trial t)
{
    ndl_buffer file = chocolate_save(t);
    outcome o = run_trial(t);
    hold(o.game, (ndl_command){.buttons = NDL_BUTTON_SAVE}, 1);
    ndl_reader saved = {.bytes = ndl_buffer_bytes(file)};
    require(ndl_read_bytes(&saved, SECTORS_AT));
    assert_same_sectors(o.game, &saved);
    assert_same_objects(o.game, &saved);
    free_outcome(o);
    ndl_buffer_free(&file);
}
