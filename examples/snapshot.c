// Plays a game with no window: walks forward, copies the game, fires in both, and saves a picture
// of the copy.
//
//   snapshot IWAD OUT.png
#include <stdio.h>

#include "nodeline/game.h"

enum { WIDTH = 640, HEIGHT = 480, WALKING = 25, WALKING_TICS = 20, FIRING_TICS = 6 };

static ndl_status hold(ndl_game *game, ndl_command command, int tics, ndl_error *err)
{
    const ndl_command commands[NDL_MAX_PLAYERS] = {command};
    for (int i = 0; i < tics; i++) {
        if (ndl_game_step(game, commands, err))
            return err->status;
        uint32_t count;
        const ndl_event *events = ndl_world_events(ndl_game_world(game), &count);
        for (uint32_t e = 0; e < count; e++) {
            if (events[e].kind == NDL_EVENT_SOUND && events[e].value == NDL_SOUND_PISTOL)
                printf("tic %u: a shot\n", ndl_game_tic(game));
        }
    }
    return NDL_OK;
}

static ndl_status save_view(const ndl_content *content, const ndl_game *game, const char *path,
                            ndl_error *err)
{
    static uint8_t pixels[HEIGHT * WIDTH];
    const ndl_image image = {NDL_PIXELS_INDEXED, WIDTH, HEIGHT, WIDTH, pixels};
    const ndl_player *player = ndl_world_player(ndl_game_world(game), 0);
    const ndl_palette *palette =
        ndl_assets_palette(ndl_content_assets(content), ndl_player_palette(player));
    printf("health %d, bullets %d\n", player->health, player->ammo[NDL_AMMO_BULLETS]);

    ndl_camera *camera;
    bool failed =
        ndl_camera_create(content, &(ndl_render_options){.width = WIDTH, .height = HEIGHT}, &camera,
                          err) ||
        ndl_camera_draw(camera, game, 0, &image, err) || ndl_png_save(path, &image, palette, err);
    ndl_camera_free(camera);
    return failed ? err->status : NDL_OK;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: snapshot IWAD OUT.png\n", stderr);
        return 2;
    }
    const ndl_command walk = {.forward = WALKING}, fire = {.buttons = NDL_BUTTON_FIRE};
    ndl_stack *stack = NULL;
    ndl_content *content = NULL;
    ndl_game *game = NULL, *copy = NULL;
    ndl_error err;
    bool failed = ndl_stack_open(NULL, 0, &(ndl_stack_options){.iwad = argv[1]}, &stack, &err) ||
                  ndl_content_load(stack, NULL, &content, &err) ||
                  ndl_game_create(content, &(ndl_rules){.skill = NDL_SKILL_EASY}, (ndl_listener){0},
                                  &game, &err) ||
                  hold(game, walk, WALKING_TICS, &err) || ndl_game_copy(game, &copy, &err) ||
                  hold(game, fire, FIRING_TICS, &err) || hold(copy, fire, FIRING_TICS, &err) ||
                  save_view(content, copy, argv[2], &err);
    if (failed)
        fprintf(stderr, "%s\n", err.message);
    ndl_game_free(copy);
    ndl_game_free(game);
    ndl_content_free(content);
    ndl_stack_close(stack);
    return failed;
}
