// Putting a frame together.
#include <math.h>

#include "base/error.h"
#include "base/fixed.h"
#include "session/state.h"
#include "ui/hud.h"
#include "ui/intermission.h"
#include "ui/story.h"
#include "ui/words.h"

#define GAMMA_STEP 0.125

static ndl_status fit_frame(ndl_session *s, ndl_frame_size size, ndl_error *err)
{
    ndl_image *image = &s->frame.image;
    if (!size.height || !size.screen_width || size.screen_width > size.width)
        return NDL_FAIL(err, NDL_ERROR_ARGUMENT, "cannot draw a frame of %ux%u", size.width,
                        size.height);
    if (image->pixels && image->width == size.width && image->height == size.height)
        return NDL_OK;
    ndl_image_free(image);
    return ndl_image_create(NDL_PIXELS_INDEXED, size.width, size.height, image, err);
}

static void choose_palette(ndl_session *s)
{
    uint32_t number =
        s->screen == NDL_SCREEN_LEVEL
            ? ndl_player_palette(ndl_world_player(ndl_game_world(s->shown), s->viewed))
            : 0;
    s->frame.palette = *ndl_assets_palette(ndl_content_assets(s->content), number);
    if (!s->settings->gamma)
        return;
    uint8_t curve[UINT8_MAX + 1];
    for (int i = 0; i <= UINT8_MAX; i++)
        curve[i] = (uint8_t)lround(UINT8_MAX * pow(i / 255.0, 1 - GAMMA_STEP * s->settings->gamma));
    for (size_t i = 0; i < NDL_PALETTE_COLOURS; i++)
        for (size_t channel = 0; channel < 3; channel++)
            s->frame.palette.rgb[i][channel] = curve[s->frame.palette.rgb[i][channel]];
}

// The mouse turns the view at once, without waiting for a tic and its interpolation.
static ndl_angle lead_of_mouse(const ndl_session *s, double fraction)
{
    const ndl_world *world = ndl_game_world(s->shown);
    const ndl_player *player = ndl_world_player(world, s->viewed);
    uint32_t count;
    bool steers = (s->source == NDL_SOURCE_PLAYER || s->driver.predicts) &&
                  s->viewed == s->player && player->health > 0 &&
                  !ndl_world_objects(world, &count)[player->body].reaction;
    if (!steers || !s->has_moved || !s->before || ndl_game_is_paused(s->shown) ||
        !s->settings->interpolate || s->settings->classic)
        return 0;
    return ndl_controls_pending_turn(&s->controls, s->settings) +
           (ndl_angle)llround((1 - fraction) * s->controls.aimed * NDL_UNIT);
}

static bool is_multiplayer(const ndl_game *game)
{
    return ndl_game_rules(game)->players != 1;
}

static void draw_automap(ndl_session *s, const ndl_canvas *canvas, ndl_view eye)
{
    const ndl_world *world = ndl_game_world(s->shown);
    ndl_automap_view view = {.world = world,
                             .seen_lines = s->seen_lines,
                             .eye = eye,
                             .player = s->viewed,
                             .is_multiplayer = is_multiplayer(s->shown),
                             .hides_others =
                                 ndl_game_rules(s->shown)->mode != NDL_MODE_COOPERATIVE &&
                                 s->source != NDL_SOURCE_DEMO,
                             .is_overlay = s->active.map_overlay,
                             .rotates = s->active.map_rotates,
                             .highlights = s->active.map_highlights};
    ndl_draw_automap(canvas, &s->automap, &view);
    bool is_heretic = canvas->game == NDL_GAME_HERETIC;
    int32_t y = is_heretic ? 145 : STATUS_BAR_TOP - 1 - ndl_canvas_find(canvas, "STCFN033").height;
    ndl_canvas_text(canvas, is_heretic ? 20 : -ndl_canvas_margin(canvas), y,
                    ndl_level_title(s->content, world).text);
}

static void draw_status(ndl_session *s, const ndl_canvas *canvas)
{
    ndl_status_view view = {.defs = s->defs,
                            .player = ndl_world_player(ndl_game_world(s->shown), s->player),
                            .number = s->player,
                            .is_multiplayer = is_multiplayer(s->shown),
                            .is_deathmatch = ndl_game_rules(s->shown)->mode != NDL_MODE_COOPERATIVE,
                            .face = s->face.picture};
    bool has_bar = s->automap.is_open || s->settings->screen_size <= NDL_SIZE_STATUS_BAR;
    if (canvas->game == NDL_GAME_HERETIC) {
        if (has_bar || s->settings->screen_size == NDL_SIZE_OVERLAY)
            ndl_draw_heretic_status(canvas, &s->inventory, s->shown, s->player, has_bar);
    } else if (has_bar) {
        ndl_draw_status_sides(canvas, s->edition);
        ndl_draw_status_bar(canvas, &view);
    } else if (s->settings->screen_size == NDL_SIZE_OVERLAY) {
        ndl_draw_status_overlay(canvas, &view);
    }
}

static void draw_hud(const ndl_session *s, const ndl_canvas *canvas)
{
    enum { STATS_Y = 10, SECRET_Y = 50 };
    if (s->active.level_stats >= (s->automap.is_open ? NDL_STATS_IN_AUTOMAP : NDL_STATS_ALWAYS))
        ndl_draw_level_stats(canvas, STATS_Y, ndl_game_world(s->shown));
    if (s->active.crosshair && !s->automap.is_open &&
        s->watching.spectator.kind == NDL_SPECTATOR_EYES)
        ndl_draw_crosshair(canvas, ndl_view_area(canvas, s->settings->screen_size));
    if (s->secret_tics)
        ndl_canvas_centred(canvas, SECRET_Y, ndl_words(s->defs, "SECRET_FOUND"));
}

static void draw_for_viewer(const ndl_session *s, const ndl_canvas *canvas)
{
    enum { INPUT_Y = 20 };
    uint32_t tic = ndl_game_tic(s->shown);
    ndl_command commands[NDL_MAX_PLAYERS];
    ndl_demo_commands(&s->demo, tic - 1, commands);
    if (s->watching.shows_input)
        ndl_draw_command(canvas, INPUT_Y, commands[s->viewed]);
    if (s->watching.bar_tics > 0 || s->is_paused)
        ndl_draw_time_bar(canvas, (ndl_time_bar){tic, s->watching.passed, s->demo.tic_count,
                                                 ndl_session_speed(s)});
}

static ndl_status draw_level(ndl_session *s, const ndl_canvas *canvas, double fraction,
                             ndl_error *err)
{
    ndl_viewing viewing = {.content = s->content,
                           .game = s->shown,
                           .before = s->has_moved && fraction < 1 ? s->before : NULL,
                           .fraction = (ndl_fixed)(fraction * NDL_UNIT),
                           .player = s->viewed,
                           .extra_turn = lead_of_mouse(s, fraction),
                           .seen_lines = s->seen_lines,
                           .screen_size = s->settings->screen_size,
                           .threads = s->options.threads,
                           .look_slope = s->look_slope,
                           .spectator = &s->watching.spectator};
    // The view is drawn even under the automap, which learns from it what has been seen.
    ndl_view eye;
    ndl_status status = ndl_draw_view(&s->viewport, canvas, &viewing, &eye, err);
    if (status)
        return status;
    if (s->automap.is_open)
        draw_automap(s, canvas, eye);
    draw_status(s, canvas);
    draw_hud(s, canvas);
    if (canvas->game == NDL_GAME_HERETIC)
        ndl_canvas_centred(canvas, 1, s->message);
    else
        ndl_canvas_text(canvas, -ndl_canvas_margin(canvas), 0, s->message);
    return NDL_OK;
}

static void draw_other_screen(ndl_session *s, const ndl_canvas *canvas)
{
    if (s->screen == NDL_SCREEN_PAGE)
        ndl_canvas_page(canvas, s->page);
    else if (s->screen == NDL_SCREEN_INTERMISSION && canvas->game == NDL_GAME_HERETIC)
        ndl_draw_heretic_intermission(canvas, s->shown);
    else if (s->screen == NDL_SCREEN_INTERMISSION)
        ndl_draw_intermission(canvas, s->content, s->shown, s->player);
    else if (ndl_game_phase(s->shown) == NDL_PHASE_CAST)
        ndl_draw_cast(canvas, &s->cast, s->defs, ndl_content_assets(s->content));
    else
        ndl_draw_story(canvas, s->content, s->shown);
    if (s->screen == NDL_SCREEN_PAGE || s->source == NDL_SOURCE_DRIVER)
        ndl_canvas_text(canvas, -ndl_canvas_margin(canvas), 0, s->message);
}

static void draw_pause(const ndl_session *s, const ndl_canvas *canvas)
{
    enum { PAUSE_X = 126, PAUSE_Y = 4 };
    int32_t top = s->automap.is_open ? 0 : ndl_view_area(canvas, s->settings->screen_size).y;
    if (canvas->game == NDL_GAME_HERETIC)
        ndl_canvas_picture(canvas, SCREEN_WIDTH / 2, top + PAUSE_Y + 1, "PAUSED");
    else
        ndl_canvas_picture(canvas, PAUSE_X, top + PAUSE_Y, "M_PAUSE");
}

ndl_status ndl_session_draw(ndl_session *s, ndl_frame_size size, double fraction, ndl_frame *out,
                            ndl_error *err)
{
    fraction = fmax(0, fmin(fraction, 1));
    ndl_status status = fit_frame(s, size, err);
    ndl_canvas canvas = {
        ndl_content_stack(s->content),  s->frame.image,     size.screen_width, s->defs,
        ndl_content_assets(s->content), ndl_session_game(s)};
    s->active = ndl_settings_in_force(s->settings);
    if (!status && s->screen == NDL_SCREEN_LEVEL)
        status = draw_level(s, &canvas, fraction, err);
    else if (!status)
        draw_other_screen(s, &canvas);
    if (status)
        return status;
    s->screen_width = size.screen_width;
    if (ndl_session_is_watching(s))
        draw_for_viewer(s, &canvas);
    else if (ndl_session_state_of(s).is_paused)
        draw_pause(s, &canvas);
    ndl_draw_wipe(&s->wipe, &canvas.image, fraction);
    if (s->driver.draw)
        s->driver.draw(s->driver.context, &canvas);
    ndl_draw_menu(&canvas, &s->menu);
    choose_palette(s);
    *out = s->frame;
    return NDL_OK;
}
