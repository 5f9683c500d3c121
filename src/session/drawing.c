// Putting a frame together.
#include <math.h>

#include "base/error.h"
#include "base/fixed.h"
#include "base/memory.h"
#include "session/state.h"
#include "ui/hud.h"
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

static const ndl_lump *ending_palette(const ndl_session *s)
{
    const char *name = s->screen == NDL_SCREEN_ENDING && !s->has_left_ending
                           ? ndl_ending_screen_of(s->content, s->shown)->palette
                           : NULL;
    return name ? ndl_stack_find(ndl_content_stack(s->content), NDL_NAMESPACE_GLOBAL, name) : NULL;
}

static void choose_palette(ndl_session *s)
{
    uint32_t number =
        s->screen == NDL_SCREEN_LEVEL
            ? ndl_player_palette(ndl_world_player(ndl_game_world(s->shown), s->viewed))
            : 0;
    s->frame.palette = *ndl_assets_palette(ndl_content_assets(s->content), number);
    const ndl_lump *own = ending_palette(s);
    if (own && own->bytes.size >= sizeof s->frame.palette.rgb)
        memcpy(s->frame.palette.rgb, own->bytes.data, sizeof s->frame.palette.rgb);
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
static bool mouse_leads(const ndl_session *s)
{
    const ndl_world *world = ndl_game_world(s->shown);
    const ndl_player *player = ndl_world_player(world, s->viewed);
    uint32_t count;
    bool steers = (s->source == NDL_SOURCE_PLAYER || s->driver.predicts) &&
                  s->viewed == s->player && player->health > 0 &&
                  !ndl_world_objects(world, &count)[player->body].reaction;
    return steers && s->has_moved && s->before && !ndl_game_is_paused(s->shown) &&
           s->settings->interpolate && !s->settings->classic;
}

static ndl_angle lead_of_mouse(const ndl_session *s, double fraction)
{
    if (!mouse_leads(s))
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
    bool needs_light =
        s->active.map_overlay ||
        (s->active.map_highlights && ndl_automap_is_faint(canvas, &s->automap, s->ui->automap));
    const ndl_automap_style *style = needs_light ? s->ui->light_automap : s->ui->automap;
    ndl_automap_view view = {.style = style,
                             .world = world,
                             .seen_lines = s->seen_lines,
                             .eye = eye,
                             .player = s->viewed,
                             .is_multiplayer = is_multiplayer(s->shown),
                             .hides_others =
                                 ndl_game_rules(s->shown)->mode != NDL_MODE_COOPERATIVE &&
                                 s->source != NDL_SOURCE_DEMO,
                             .is_overlay = s->active.map_overlay,
                             .rotates = s->active.map_rotates,
                             .shows_keys = ndl_game_rules(s->shown)->skill == NDL_SKILL_BABY,
                             .highlights = s->active.map_highlights};
    ndl_draw_automap(canvas, &s->automap, &view);
    int32_t x = style->title_y ? style->title_x : -ndl_canvas_margin(canvas);
    int32_t y =
        style->title_y ? style->title_y : s->automap.height - 1 - ndl_canvas_line_height(canvas);
    ndl_canvas_text(canvas, x, y, ndl_level_title(s->content, world).text);
}

static void draw_status(ndl_session *s, const ndl_canvas *canvas)
{
    ndl_status_view view = {.bar = &s->bar,
                            .defs = s->defs,
                            .world = ndl_game_world(s->shown),
                            .player = ndl_world_player(ndl_game_world(s->shown), s->player),
                            .number = s->player,
                            .is_replay = s->source != NDL_SOURCE_PLAYER && !s->driver.tic,
                            .is_multiplayer = is_multiplayer(s->shown),
                            .is_deathmatch =
                                ndl_game_rules(s->shown)->mode != NDL_MODE_COOPERATIVE};
    bool has_bar = s->automap.is_open || s->settings->screen_size <= NDL_SIZE_STATUS_BAR;
    if (has_bar) {
        ndl_draw_status_sides(canvas, s->content);
        s->ui->status->draw_bar(canvas, &view);
    } else if (s->settings->screen_size == NDL_SIZE_OVERLAY) {
        s->ui->status->draw_overlay(canvas, &view);
    }
}

static void draw_message(const ndl_session *s, const ndl_canvas *canvas)
{
    int32_t x = -ndl_canvas_margin(canvas);
    if (s->ui->centres_messages)
        x = NDL_MAX(x, SCREEN_WIDTH / 2 - ndl_canvas_text_width(canvas, s->message) / 2);
    ndl_canvas_text(canvas, x, s->ui->message_y, s->message);
}

static void draw_hud(const ndl_session *s, const ndl_canvas *canvas)
{
    enum { SECRET_Y = 50 };
    if (s->active.level_stats >= (s->automap.is_open ? NDL_STATS_IN_AUTOMAP : NDL_STATS_ALWAYS))
        ndl_draw_level_stats(canvas, s->ui->hud_y, ndl_game_world(s->shown));
    if (s->active.crosshair && !s->automap.is_open &&
        s->watching.spectator.kind == NDL_SPECTATOR_EYES)
        ndl_draw_crosshair(canvas, ndl_view_area(canvas, s->settings->screen_size));
    if (s->secret_tics)
        ndl_canvas_centred(canvas, SECRET_Y, ndl_words(s->defs, "SECRET_FOUND"));
}

static void draw_for_viewer(const ndl_session *s, const ndl_canvas *canvas)
{
    enum { INPUT_DROP = 10 };
    uint32_t tic = ndl_game_tic(s->shown);
    ndl_command commands[NDL_MAX_PLAYERS];
    ndl_demo_commands(&s->demo, tic - 1, commands);
    if (s->watching.shows_input)
        ndl_draw_command(canvas, s->ui->hud_y + INPUT_DROP, commands[s->viewed]);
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
                           .look_slope = ndl_session_view_slope(s, fraction, mouse_leads(s)),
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
    draw_message(s, canvas);
    return NDL_OK;
}

static void draw_page(const ndl_canvas *canvas, const ndl_title_step *page)
{
    ndl_canvas_page(canvas, page->lump);
    if (page->overlay.picture)
        ndl_canvas_picture(canvas, page->overlay.x, page->overlay.y, page->overlay.picture);
}

static void draw_other_screen(ndl_session *s, const ndl_canvas *canvas)
{
    if (s->screen == NDL_SCREEN_PAGE)
        draw_page(canvas, s->page);
    else if (s->screen == NDL_SCREEN_INTERMISSION)
        s->ui->draw_intermission(canvas, s->content, s->shown, s->player);
    else if (ndl_game_phase(s->shown) == NDL_PHASE_CAST)
        ndl_draw_cast(canvas, &s->cast, s->defs, ndl_content_assets(s->content));
    else if (s->has_left_ending)
        draw_page(canvas, ndl_content_edition_ui(s->content)->title_loop);
    else
        ndl_draw_story(canvas, s->content, s->shown);
    if (s->screen == NDL_SCREEN_PAGE || s->source == NDL_SOURCE_DRIVER)
        draw_message(s, canvas);
}

static void draw_pause(const ndl_session *s, const ndl_canvas *canvas)
{
    int32_t top = s->automap.is_open ? 0 : ndl_view_area(canvas, s->settings->screen_size).y;
    bool is_shared = s->ui->pause.shared_y && s->shown && is_multiplayer(s->shown);
    ndl_canvas_picture(canvas, s->ui->pause.x,
                       is_shared ? s->ui->pause.shared_y : top + s->ui->pause.y,
                       s->ui->pause.picture);
}

ndl_status ndl_session_draw(ndl_session *s, ndl_frame_size size, double fraction, ndl_frame *out,
                            ndl_error *err)
{
    fraction = fmax(0, fmin(fraction, 1));
    ndl_status status = fit_frame(s, size, err);
    ndl_canvas canvas = {ndl_content_stack(s->content),
                         s->frame.image,
                         size.screen_width,
                         s->defs,
                         ndl_content_assets(s->content),
                         ndl_profile_game(ndl_content_profile(s->content))};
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
