#include "game/playing.h"

#include <stdio.h>

#include "nodeline/file.h"

static const ndl_wad *iwad_named(const char *name)
{
    static ndl_wad *opened[2];
    ndl_wad **wad = &opened[strcmp(name, "freedoom1") == 0];
    ndl_error err;
    if (!*wad)
        assert_ok(ndl_wad_open(freedoom_path(name), NULL, wad, &err));
    return *wad;
}

table set_table(const char *iwad, const ndl_wad *pwad, const ndl_content_options *options)
{
    table t;
    ndl_error err;
    assert_ok(ndl_stack_of(iwad ? iwad_named(iwad) : NULL, &pwad, pwad != NULL, &t.stack, &err));
    assert_ok(ndl_content_load(t.stack, options, &t.content, &err));
    return t;
}

table set_patched_table(const ndl_wad *pwad, const char *patch)
{
    return set_table(NULL, wad_inserting(pwad, 0, "DEHACKED", patch), NULL);
}

void clear_table(table t)
{
    ndl_content_free(t.content);
    ndl_stack_close(t.stack);
}

ndl_game *start_game(table t, ndl_rules rules)
{
    ndl_game *game;
    ndl_error err;
    assert_ok(ndl_game_create(t.content, &rules, (ndl_listener){0}, &game, &err));
    return game;
}

void hold(ndl_game *game, ndl_command command, int tics)
{
    const ndl_command commands[NDL_MAX_PLAYERS] = {command, command, command, command};
    ndl_error err;
    while (tics--)
        assert_ok(ndl_game_step(game, commands, &err));
}

ndl_event hold_until(ndl_game *game, ndl_command command, ndl_event_kind kind, int tics)
{
    while (tics--) {
        hold(game, command, 1);
        uint32_t count;
        const ndl_event *events = ndl_world_events(ndl_game_world(game), &count);
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].kind == kind)
                return events[i];
        }
    }
    fail_test(__FILE__, __LINE__, "no event of kind %d by tic %u", kind, ndl_game_tic(game));
}

const ndl_player *first_player(const ndl_game *game)
{
    return ndl_world_player(ndl_game_world(game), 0);
}

const ndl_object *first_body(const ndl_game *game)
{
    uint32_t count;
    return &ndl_world_objects(ndl_game_world(game), &count)[first_player(game)->body];
}

const ndl_object *object_of_type(const ndl_game *game, ndl_thing_type type)
{
    uint32_t count;
    const ndl_object *objects = ndl_world_objects(ndl_game_world(game), &count);
    for (uint32_t i = 0; i < count; i++) {
        if (objects[i].slot_use == NDL_SLOT_LIVE && objects[i].type == type)
            return &objects[i];
    }
    return NULL;
}

sketch sketch_arena(int size)
{
    sketch s = sketch_new();
    sketch_box(&s, (point){0, 0}, (point){size, size}, sketch_sector(&s, 0, 256), NO_SECTOR);
    sketch_thing(&s, (point){64, size / 2}, START_1);
    return s;
}

const char *demo_of_stretches(const char *file_name, const stretch *stretches)
{
    const ndl_rules rules = {.skill = NDL_SKILL_MEDIUM, .episode = 1, .map = 1, .players = 1};
    ndl_recorder *recorder;
    ndl_buffer file;
    ndl_error err;
    assert_ok(ndl_recorder_create(&rules, 0, false, &recorder, &err));
    for (; stretches->tics; stretches++) {
        for (int i = 0; i < stretches->tics; i++)
            ndl_recorder_add(recorder, (ndl_command[NDL_MAX_PLAYERS]){stretches->command});
    }
    assert_ok(ndl_recorder_encode(recorder, &file, &err));
    const char *path = scratch_file(file_name, file.data, file.size);
    ndl_buffer_free(&file);
    ndl_recorder_free(recorder);
    return path;
}

const char *scenario_path(const char *name, const char *extension)
{
    char relative[128];
    snprintf(relative, sizeof relative, "tests/game/scenarios/%s%s", name, extension);
    return source_path(relative);
}

static bool open_listed(const char *name, size_t nth, scenario *out)
{
    char line[512], iwad[32], pwad[64], crc[16];
    FILE *index = fopen(scenario_path("index", ".tsv"), "r");
    require(index && fgets(line, sizeof line, index));
    bool is_found = false;
    while (!is_found && fgets(line, sizeof line, index)) {
        require(sscanf(line, "%63s %31s %63s %15s", out->name, iwad, pwad, crc) == 4);
        is_found = name ? strcmp(name, out->name) == 0 : nth-- == 0;
    }
    fclose(index);
    if (!is_found)
        return false;
    out->crc = (uint32_t)strtoul(crc, NULL, 16);
    out->table =
        set_table(iwad, pwad[0] == '-' ? NULL : wad_of_file(scenario_path(pwad, "")), NULL);
    out->file = read_file(scenario_path(out->name, ".lmp"));
    ndl_error err;
    assert_ok(ndl_demo_parse(out->name, ndl_buffer_bytes(out->file), &out->demo, &err));
    return true;
}

bool open_nth_scenario(size_t nth, scenario *out)
{
    return open_listed(NULL, nth, out);
}

void open_scenario(const char *name, scenario *out)
{
    require(open_listed(name, 0, out));
}

void close_scenario(scenario *s)
{
    ndl_buffer_free(&s->file);
    clear_table(s->table);
}

void play_to(ndl_game *game, const ndl_demo *demo, uint32_t tic)
{
    ndl_error err;
    while (ndl_game_tic(game) < tic) {
        ndl_command commands[NDL_MAX_PLAYERS];
        ndl_demo_commands(demo, ndl_game_tic(game), commands);
        assert_ok(ndl_game_step(game, commands, &err));
    }
}

bool games_are_equal(const ndl_game *a, const ndl_game *b)
{
    ndl_buffer first, second;
    ndl_error err;
    assert_ok(ndl_game_save(a, &first, &err));
    assert_ok(ndl_game_save(b, &second, &err));
    bool are_equal = equal_bytes(ndl_buffer_bytes(first), ndl_buffer_bytes(second));
    ndl_buffer_free(&first);
    ndl_buffer_free(&second);
    return are_equal;
}
