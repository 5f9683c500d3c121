// A program written against release 0.1, in the part of C that is also C++. It uses that release's
// names, and must go on compiling and printing the same. Do not edit it.
#include <stdio.h>
#include <string.h>

#ifdef __cplusplus
extern "C" { // That release's headers left this to their users.
#endif
#include <nodeline/build.h>
#include <nodeline/check.h>
#include <nodeline/demo.h>
#include <nodeline/game.h>
#include <nodeline/limits.h>
#include <nodeline/session.h>
#ifdef __cplusplus
}
#endif

#define ZEROED(type, name) \
    type name;             \
    memset(&(name), 0, sizeof(name))

static void show_monsters(const ndl_world *world)
{
    uint32_t count, items = 0, inert = 0;
    int64_t heading = 0, steps = 0, hand = 0; // A program's own names, which no macro may take.
    const ndl_object *objects = ndl_world_objects(world, &count);
    for (const ndl_object *o = objects; o < objects + count; o++) {
        if (o->slot_use != NDL_SLOT_LIVE)
            continue;
        items += (o->flags & NDL_FLAG_PICKUP) != 0;
        inert += (o->flags & (NDL_FLAG_INERT | NDL_FLAG_CHARGING | NDL_FLAG_INVISIBLE)) != 0;
        heading += o->heading + o->watched;
        steps += o->steps + o->grudge;
        hand += (int64_t)o->x_speed + o->y_speed + o->z_speed;
    }
    printf("objects %u %u %lld %lld %lld\n", items, inert, (long long)heading, (long long)steps,
           (long long)hand);
}

static void show_player(const ndl_game *game)
{
    const ndl_world *world = ndl_game_world(game);
    const ndl_player *player = ndl_world_player(world, 0);
    const struct ndl_overlay *weapon = &player->hand;
    const ndl_interlude *interlude = ndl_game_interlude(game);
    uint32_t count;
    const ndl_object *body = &ndl_world_objects(world, &count)[player->body];
    printf("player %d %d %u %d %d %d %d %d %u\n", body->x, body->y, weapon->frame, player->hand_x,
           player->hand_y, player->hurt_glow, player->bonus_glow,
           ndl_world_sectors(world)[body->sector].noise == player->body, interlude->tics);
}

static bool play(const ndl_content *content, ndl_error *err)
{
    ZEROED(ndl_rules, rules);
    ZEROED(ndl_listener, deaf);
    rules.skill = NDL_SKILL_HARD;
    ndl_game *game = NULL, *restored = NULL;
    ndl_command commands[NDL_MAX_PLAYERS];
    memset(commands, 0, sizeof commands);
    commands[0].forward = 25;
    commands[0].turn = 256;
    commands[0].buttons = NDL_BUTTON_FIRE;
    ndl_buffer saved = {NULL, 0};
    bool ok = !ndl_game_create(content, &rules, deaf, &game, err);
    for (int tic = 0; ok && tic < 200; tic++)
        ok = !ndl_game_step(game, commands, err);
    ok = ok && !ndl_game_save(game, &saved, err) &&
         !ndl_game_restore(content, ndl_buffer_bytes(saved), deaf, &restored, err) &&
         !ndl_game_step(restored, commands, err);
    if (ok) {
        show_monsters(ndl_game_world(restored));
        show_player(restored);
    }
    ndl_buffer_free(&saved);
    ndl_game_free(restored);
    ndl_game_free(game);
    return ok;
}

static bool study(const ndl_stack *stack, const ndl_content *content, ndl_error *err)
{
    ndl_map *map = NULL;
    ndl_tree *tree = NULL;
    bool ok = !ndl_map_load(ndl_stack_find_map(stack, "MAP01"), NULL, &map, err) &&
              !ndl_tree_build(map, NULL, &tree, err);
    if (ok) {
        uint32_t hard = 0;
        for (uint32_t i = 0; i < map->thing_count; i++)
            hard +=
                (map->things[i].flags & (NDL_THING_HARD | NDL_THING_NOT_SINGLE)) == NDL_THING_HARD;
        const ndl_defs *defs = ndl_content_defs(content);
        const ndl_line_special *door = ndl_line_special_of(NDL_SPECIALS_DOOM, 26);
        printf("map %u %u %d %d %d %d\n", map->line_count, hard, tree->seg_count >= map->line_count,
               defs->things[NDL_THING_IMP].health, door->key == NDL_KEY_BLUE, door->effect.wait);
    }
    ndl_tree_free(tree);
    ndl_map_free(map);
    return ok;
}

int main(int argc, char **argv)
{
    ndl_error err;
    ndl_stack *stack = NULL;
    ndl_content *content = NULL;
    bool ok =
        !ndl_stack_open((const char *const *)argv + 1, (size_t)argc - 1, NULL, &stack, &err) &&
        !ndl_content_load(stack, NULL, &content, &err) && study(stack, content, &err) &&
        play(content, &err);
    if (!ok)
        fprintf(stderr, "%s\n", err.message);
    ndl_content_free(content);
    ndl_stack_close(stack);
    return !ok;
}
