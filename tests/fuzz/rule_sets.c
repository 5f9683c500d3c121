// OPTIONS, COMPLVL, extended patches and demo footers: the input is tried as each.
#include <stdlib.h>

#include "base/memory.h"
#include "fuzz/targets.h"
#include "nodeline/demo.h"

enum { TICS = 70 };

static bool play(const ndl_content *content, ndl_complevel level)
{
    const ndl_rules rules = {.skill = NDL_SKILL_HARD, .complevel = level};
    ndl_game *game;
    if (ndl_game_create(content, &rules, (ndl_listener){0}, &game, NULL))
        return false;
    ndl_status status = NDL_OK;
    for (int tic = 0; tic < TICS && !status; tic++) {
        const ndl_command commands[NDL_MAX_PLAYERS] = {
            {.forward = 50, .turn = 512, .buttons = NDL_BUTTON_FIRE}};
        status = ndl_game_step(game, commands, NULL);
    }
    ndl_game_free(game);
    return !status;
}

static void read_as_footer(ndl_bytes command_line)
{
    const ndl_demo demo = {.command_line = command_line};
    char word[8];
    for (uint32_t i = 0; i < 4; i++)
        ndl_demo_footer_word(&demo, "-file", i, word, sizeof word);
}

bool fuzz_rule_sets(ndl_bytes input)
{
    const ndl_lump lumps[] = {ndl_lump_of("OPTIONS", input), ndl_lump_of("COMPLVL", input),
                              ndl_lump_of("DEHACKED", input)};
    const ndl_wad *zoo = ndl_stack_iwad(ndl_content_stack(fuzz_zoo()));
    ndl_buffer file;
    ndl_wad *wad;
    ndl_stack *stack;
    if (ndl_wad_encode(false, lumps, NDL_COUNT(lumps), &file, NULL) ||
        ndl_wad_parse("lumps", ndl_buffer_bytes(file), NULL, &wad, NULL) ||
        ndl_stack_of(zoo, (const ndl_wad *[]){wad}, 1, &stack, NULL))
        abort();
    read_as_footer(input);
    ndl_content *content = NULL;
    bool accepted = !ndl_content_load(stack, NULL, &content, NULL) &&
                    play(content, NDL_COMPLEVEL_MBF21) && play(content, NDL_COMPLEVEL_MBF);
    ndl_content_free(content);
    ndl_stack_close(stack);
    ndl_wad_close(wad);
    ndl_buffer_free(&file);
    return accepted;
}
