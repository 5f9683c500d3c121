#include "ui/view.h"

#include "base/memory.h"
#include "game/camera.h"
#include "nodeline/settings.h"
#include "ui/game_ui.h"

enum { WIDTH_STEP = 8, SMALLEST_SIZE = 3, HEADROOM = 4 * NDL_UNIT };

ndl_view ndl_eye_of(const ndl_world *world, uint32_t number)
{
    uint32_t count;
    const ndl_player *player = ndl_world_player(world, number);
    const ndl_object *body = &ndl_world_objects(world, &count)[player->body];
    return (ndl_view){body->x, body->y, player->eye, body->angle, true, 0};
}

void ndl_viewport_free(ndl_viewport *viewport)
{
    ndl_renderer_free(viewport->renderer);
    ndl_camera_free(viewport->camera);
    *viewport = (ndl_viewport){0};
}

static int32_t tenths_of(int32_t screen_size)
{
    return NDL_MAX(SMALLEST_SIZE, NDL_MIN(screen_size, NDL_SIZE_STATUS_BAR));
}

ndl_screen_area ndl_view_area(const ndl_canvas *canvas, int32_t screen_size)
{
    const ndl_game_ui *ui = ndl_ui_of(canvas->game);
    int32_t width = SCREEN_WIDTH + 2 * ndl_canvas_margin(canvas), height = ui->status_bar_top;
    if (screen_size > NDL_SIZE_STATUS_BAR)
        return (ndl_screen_area){(SCREEN_WIDTH - width) / 2, 0, width, SCREEN_HEIGHT};
    if (screen_size < NDL_SIZE_STATUS_BAR) {
        width = width * tenths_of(screen_size) / NDL_SIZE_STATUS_BAR / WIDTH_STEP * WIDTH_STEP;
        height = height * tenths_of(screen_size) / NDL_SIZE_STATUS_BAR;
        height -= height % ui->border.height_step;
    }
    return (ndl_screen_area){(SCREEN_WIDTH - width) / 2, (ui->status_bar_top - height) / 2, width,
                             height};
}

static void draw_edge(const ndl_canvas *canvas, int32_t x, int32_t y, const char *which)
{
    ndl_canvas_picture(canvas, x, y,
                       ndl_lump_name("%s%s", ndl_ui_of(canvas->game)->border.prefix, which).text);
}

void ndl_draw_status_sides(const ndl_canvas *canvas, const ndl_content *content)
{
    const ndl_game_ui *ui = ndl_ui_of(canvas->game);
    const char *flat = ndl_content_edition_ui(content)->border_flat;
    int32_t margin = ndl_canvas_margin(canvas), top = ui->status_bar_top;
    ndl_canvas_tile(canvas, -margin, top, margin, SCREEN_HEIGHT - top, flat);
    ndl_canvas_tile(canvas, SCREEN_WIDTH, top, margin, SCREEN_HEIGHT - top, flat);
    for (int32_t x = 0; x < margin; x += ui->border.piece) {
        draw_edge(canvas, -ui->border.piece - x, top, "B");
        draw_edge(canvas, SCREEN_WIDTH + x, top, "B");
    }
}

static void draw_border(const ndl_canvas *canvas, ndl_screen_area view, const ndl_content *content)
{
    const ndl_game_ui *ui = ndl_ui_of(canvas->game);
    int32_t margin = ndl_canvas_margin(canvas), piece = ui->border.piece;
    int32_t left = view.x - ui->border.thickness, right = view.x + view.width;
    int32_t top = view.y - ui->border.thickness, bottom = view.y + view.height;
    ndl_canvas_tile(canvas, -margin, 0, SCREEN_WIDTH + 2 * margin, ui->status_bar_top,
                    ndl_content_edition_ui(content)->border_flat);
    for (int32_t x = view.x; x < right; x += piece) {
        draw_edge(canvas, NDL_MIN(x, right - piece), top, "T");
        draw_edge(canvas, NDL_MIN(x, right - piece), bottom, "B");
    }
    for (int32_t y = view.y; y < bottom; y += piece) {
        draw_edge(canvas, left, y, "L");
        draw_edge(canvas, right, y, "R");
    }
    draw_edge(canvas, left, top, "TL");
    draw_edge(canvas, right, top, "TR");
    draw_edge(canvas, left, bottom, "BL");
    draw_edge(canvas, right, bottom, "BR");
}

static ndl_image pixels_of(const ndl_canvas *canvas, ndl_screen_area area)
{
    ndl_image image = canvas->image;
    int32_t left = NDL_MAX(ndl_canvas_x(canvas, area.x), 0), top = ndl_canvas_y(canvas, area.y);
    int32_t right = NDL_MIN(ndl_canvas_x(canvas, area.x + area.width), (int32_t)image.width);
    image.pixels += (size_t)top * image.pitch + (size_t)left;
    image.width = (uint32_t)(right - left);
    image.height = (uint32_t)(ndl_canvas_y(canvas, area.y + area.height) - top);
    return image;
}

static ndl_render_options options_for(const ndl_canvas *canvas, const ndl_image *window,
                                      const ndl_viewing *viewing)
{
    uint32_t tenths = (uint32_t)tenths_of(viewing->screen_size);
    bool is_classic = canvas->image.width == SCREEN_WIDTH &&
                      canvas->image.height == SCREEN_HEIGHT && canvas->screen_width == SCREEN_WIDTH;
    return (ndl_render_options){.width = window->width,
                                .height = window->height,
                                .precision = is_classic ? NDL_PRECISION_EXACT : NDL_PRECISION_FINE,
                                .base_width = canvas->screen_width * tenths / NDL_SIZE_STATUS_BAR,
                                .base_height = canvas->image.height * tenths / NDL_SIZE_STATUS_BAR,
                                .threads = viewing->threads};
}

static bool same_size(const ndl_render_options *a, const ndl_render_options *b)
{
    return a->width == b->width && a->height == b->height && a->base_width == b->base_width &&
           a->base_height == b->base_height;
}

static ndl_status aim(ndl_viewport *viewport, const ndl_viewing *viewing,
                      const ndl_render_options *options, ndl_shot *shot, ndl_error *err)
{
    ndl_status status = NDL_OK;
    if (!viewport->camera)
        status = ndl_camera_create(viewing->content, NULL, &viewport->camera, err);
    if (!status)
        status = ndl_camera_aim(viewport->camera, viewing->game, viewing->player, viewing->before,
                                viewing->fraction, shot, err);
    if (!status && viewport->renderer && !shot->is_new_scene &&
        same_size(options, &viewport->options))
        return NDL_OK;
    ndl_renderer_free(viewport->renderer);
    viewport->renderer = NULL;
    viewport->options = *options;
    return status ? status
                  : ndl_renderer_create(shot->scene, ndl_content_assets(viewing->content), options,
                                        &viewport->renderer, err);
}

static ndl_fixed ceiling_over(const ndl_scene *scene, ndl_view view)
{
    return scene
        ->sectors[scene->tree->subsectors[ndl_tree_locate(scene->tree, view.x, view.y)].sector]
        .ceiling;
}

ndl_status ndl_draw_view(ndl_viewport *viewport, const ndl_canvas *canvas,
                         const ndl_viewing *viewing, ndl_view *eye, ndl_error *err)
{
    ndl_screen_area area = ndl_view_area(canvas, viewing->screen_size);
    ndl_image window = pixels_of(canvas, area);
    ndl_render_options options = options_for(canvas, &window, viewing);
    if (viewing->screen_size < NDL_SIZE_STATUS_BAR)
        draw_border(canvas, area, viewing->content);
    ndl_shot shot;
    ndl_status status = aim(viewport, viewing, &options, &shot, err);
    if (status)
        return status;
    shot.view.angle += viewing->extra_turn;
    shot.options.seen_lines = viewing->seen_lines;
    ndl_camera_fit(viewport->camera, viewing->screen_size, options.precision == NDL_PRECISION_EXACT,
                   &shot);
    shot.options.look_slope += (ndl_fixed)(viewing->look_slope * NDL_UNIT);
    *eye = shot.view;
    if (viewing->spectator->kind != NDL_SPECTATOR_EYES) {
        shot.view = ndl_spectator_view(viewing->spectator, ndl_game_world(viewing->game), shot.view,
                                       viewing->fraction);
        shot.options.weapon_count = 0;
        shot.options.look_rows = 0; // The player's look is not the camera's.
        shot.options.look_slope = (ndl_fixed)(viewing->look_slope * NDL_UNIT);
        if (viewing->spectator->kind == NDL_SPECTATOR_CHASE)
            shot.view.z = NDL_MIN(shot.view.z, ceiling_over(shot.scene, shot.view) - HEADROOM);
        // Outside the map nothing is drawn.
        ndl_canvas_fill(canvas, area.x, area.y, area.width, area.height, COLOUR_BLACK);
    }
    if (!window.width || !window.height)
        return NDL_OK;
    return ndl_render_draw(viewport->renderer, &shot.view, &shot.options, &window, NULL, err);
}
