// Targets that lead to a level.
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/writer.h"
#include "fuzz/targets.h"
#include "nodeline/build.h"
#include "nodeline/check.h"
#include "nodeline/demo.h"
#include "nodeline/zip.h"

enum { WIDTH = 96, HEIGHT = 60, TICS = 40, MOST_DEMO_TICS = 200 };

static const ndl_rules first_map = {.skill = 4, .episode = 1, .map = 1, .players = 1};

static void insist(ndl_status status, const ndl_error *err)
{
    if (status) {
        fprintf(stderr, "%s\n", err->message);
        abort();
    }
}

static void draw(const ndl_content *content, const ndl_game *game, ndl_precision precision)
{
    uint8_t pixels[WIDTH * HEIGHT] = {0};
    const ndl_image image = {NDL_PIXELS_INDEXED, WIDTH, HEIGHT, WIDTH, pixels};
    ndl_render_options options = {WIDTH, HEIGHT, precision, .threads = 1};
    ndl_camera *camera = NULL;
    ndl_error err;
    uint32_t player = (uint32_t)__builtin_ctz(ndl_game_rules(game)->players);
    if (!ndl_camera_create(content, &options, &camera, &err) &&
        ndl_camera_draw(camera, game, player, &image, &err) == NDL_ERROR_MEMORY)
        abort();
    ndl_camera_free(camera);
}

// Runs about, firing and pressing, and looks. Frees the game.
static void play_on(const ndl_content *content, ndl_game *game)
{
    ndl_status status = NDL_OK;
    for (int tic = 0; tic < TICS && !status; tic++) {
        const ndl_command commands[NDL_MAX_PLAYERS] = {
            {.forward = 50, .turn = 512, .buttons = tic % 4 ? NDL_BUTTON_FIRE : NDL_BUTTON_USE}};
        status = ndl_game_step(game, commands, NULL);
    }
    if (!status) {
        draw(content, game, NDL_PRECISION_EXACT);
        draw(content, game, NDL_PRECISION_FINE);
    }
    ndl_game_free(game);
}

static bool play(const ndl_stack *stack)
{
    ndl_content *content = NULL;
    ndl_game *game = NULL;
    ndl_error err;
    bool started = !ndl_content_load(stack, NULL, &content, &err) &&
                   !ndl_game_create(content, &first_map, (ndl_listener){0}, &game, &err);
    if (started)
        play_on(content, game);
    ndl_content_free(content);
    return started;
}

static bool check(const ndl_stack *stack)
{
    ndl_check *result = NULL;
    ndl_status status = ndl_check_stack(
        stack, &(ndl_check_options){.no_limits = true, .threads = 1}, &result, NULL);
    ndl_check_free(result);
    return !status;
}

// What is built must load again.
static bool build(const ndl_wad *wad)
{
    ndl_build_options options = {.gl_nodes.choice = NDL_CHOICE_AUTO, .threads = 1};
    ndl_build *built;
    ndl_buffer file;
    ndl_wad *again;
    ndl_error err;
    if (ndl_build_wad(wad, &options, &built, NULL))
        return false;
    insist(ndl_wad_encode(false, built->lumps, built->lump_count, &file, &err), &err);
    insist(ndl_wad_parse("built", ndl_buffer_bytes(file), NULL, &again, &err), &err);
    if (again->map_count == 1 && wad->map_count == 1) {
        ndl_map *map;
        ndl_tree *tree;
        insist(ndl_map_load(again->maps, NULL, &map, &err), &err);
        insist(ndl_tree_load(again->maps, map, &tree, &err), &err);
        ndl_tree_free(tree);
        ndl_map_free(map);
    }
    ndl_wad_close(again);
    ndl_buffer_free(&file);
    ndl_build_free(built);
    return true;
}

enum { BUILD = 1, CHECK = 2, PLAY = 4 };

static bool exercise(const ndl_wad *wad, int what)
{
    ndl_stack *stack;
    ndl_error err;
    insist(ndl_stack_of(wad, NULL, 0, &stack, &err), &err);
    bool accepted = !(what & BUILD) || build(wad);
    accepted &= !(what & CHECK) || check(stack);
    accepted &= !(what & PLAY) || play(stack);
    ndl_stack_close(stack);
    return accepted;
}

static bool exercise_file(ndl_bytes file, int what)
{
    ndl_package *package = NULL;
    ndl_wad *merged = NULL;
    bool accepted = !ndl_package_parse("input", file, NULL, &package, NULL) &&
                    !(package->is_archive && ndl_package_merge(package, &merged, NULL)) &&
                    exercise(merged ? merged : package->wads[0], what);
    ndl_wad_close(merged);
    ndl_package_close(package);
    return accepted;
}

bool fuzz_wad(ndl_bytes input)
{
    return exercise_file(input, BUILD);
}

bool fuzz_map(ndl_bytes input)
{
    return exercise_file(input, BUILD | CHECK | PLAY);
}

bool fuzz_nodes(ndl_bytes input)
{
    return exercise_file(input, CHECK | PLAY);
}

// The same steps, but its seeds lead elsewhere.
bool fuzz_pictures(ndl_bytes input)
{
    return fuzz_nodes(input);
}

static ndl_buffer wad_of(const ndl_lump *lumps, uint32_t count)
{
    ndl_buffer file;
    ndl_error err;
    insist(ndl_wad_encode(false, lumps, count, &file, &err), &err);
    return file;
}

bool fuzz_udmf(ndl_bytes input)
{
    const ndl_lump lumps[] = {ndl_lump_of("MAP01", (ndl_bytes){0}), ndl_lump_of("TEXTMAP", input),
                              ndl_lump_of("ENDMAP", (ndl_bytes){0})};
    ndl_buffer file = wad_of(lumps, NDL_COUNT(lumps));
    bool accepted = exercise_file(ndl_buffer_bytes(file), BUILD | CHECK);
    ndl_buffer_free(&file);
    return accepted;
}

const ndl_content *fuzz_zoo(void)
{
    static ndl_wad *wad;
    static ndl_stack *stack;
    static ndl_content *content;
    ndl_error err;
    if (!content) {
        insist(ndl_wad_open(SOURCE_DIR "/tests/game/scenarios/zoo.wad", NULL, &wad, &err), &err);
        insist(ndl_stack_of(wad, NULL, 0, &stack, &err), &err);
        insist(ndl_content_load(stack, NULL, &content, &err), &err);
    }
    return content;
}

bool fuzz_dehacked(ndl_bytes input)
{
    const ndl_lump lump = ndl_lump_of("DEHACKED", input);
    ndl_buffer file = wad_of(&lump, 1);
    ndl_wad *patch;
    ndl_stack *stack;
    ndl_error err;
    insist(ndl_wad_parse("patch", ndl_buffer_bytes(file), NULL, &patch, &err), &err);
    const ndl_wad *zoo = ndl_stack_iwad(ndl_content_stack(fuzz_zoo())), *const files[] = {patch};
    insist(ndl_stack_of(zoo, files, 1, &stack, &err), &err);
    bool accepted = play(stack);
    ndl_stack_close(stack);
    ndl_wad_close(patch);
    ndl_buffer_free(&file);
    return accepted;
}

bool fuzz_demo(ndl_bytes input)
{
    ndl_demo demo;
    if (ndl_demo_parse("input", input, &demo, NULL))
        return false;
    demo.tic_count = NDL_MIN(demo.tic_count, (uint32_t)MOST_DEMO_TICS);
    ndl_demo_verdict verdict = {0};
    ndl_demos_play(fuzz_zoo(), &demo, 1, &(ndl_playback_options){.threads = 1}, &verdict);
    bool accepted = !verdict.error.status;
    ndl_demo_verdict_free(&verdict);
    return accepted;
}

// The input is a save without its checksum, which would stop every mutation.
bool fuzz_save(ndl_bytes input)
{
    ndl_writer saved = {0};
    ndl_write_bytes(&saved, input.data, input.size);
    ndl_write_32(&saved, (int64_t)crc32_z(0, saved.data, saved.size));
    ndl_game *game;
    ndl_status status = ndl_game_restore(fuzz_zoo(), (ndl_bytes){saved.data, saved.size},
                                         (ndl_listener){0}, &game, NULL);
    if (!status)
        play_on(fuzz_zoo(), game);
    ndl_writer_free(&saved);
    return !status;
}
