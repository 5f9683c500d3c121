// What the files of Heretic's screens do for each other.
#ifndef NDL_UI_HERETIC_HERETIC_H
#define NDL_UI_HERETIC_HERETIC_H

#include "ui/automap.h"
#include "ui/game_ui.h"
#include "ui/menu.h"

enum { HERETIC_BAR_TOP = 158 };

extern const ndl_status_style ndl_heretic_status;
extern const ndl_automap_style ndl_heretic_automap, ndl_heretic_light_automap;
extern const ndl_menu_style ndl_heretic_menus;

// ---- lettering.c ----

extern const ndl_font ndl_heretic_small_font, ndl_heretic_story_font;

void ndl_heretic_picture(const ndl_canvas *canvas, int32_t x, int32_t y, const char *name,
                         ndl_ink_kind ink);
void ndl_heretic_large_text(const ndl_canvas *canvas, int32_t x, int32_t y, const char *text,
                            ndl_ink_kind ink);
void ndl_heretic_heading(const ndl_canvas *canvas, int32_t y, const char *text, ndl_ink_kind ink);

// Shadowed, and right-aligned in some cells of 12 from x on.
void ndl_heretic_large_number(const ndl_canvas *canvas, int32_t x, int32_t y, int32_t number,
                              int32_t cells);

// ---- intermission.c ----

void ndl_draw_heretic_intermission(const ndl_canvas *canvas, const ndl_content *content,
                                   const ndl_game *game, uint32_t player);
uint32_t ndl_heretic_intermission_sound(const ndl_game *before, const ndl_game *game);

// ---- tallies.c ----

// `next` is the next level's name if it is to be shown in place of the time, or NULL.
void ndl_draw_heretic_tally(const ndl_canvas *canvas, const ndl_game *game, uint32_t player,
                            uint32_t tics, const char *next);
uint32_t ndl_heretic_tally_sound(const ndl_game *game, uint32_t tics_before);

// ---- endings.c ----

const ndl_ending_screen *ndl_heretic_ending(ndl_edition edition, int32_t episode);

// ---- words.c ----

extern const ndl_wording ndl_heretic_words[];

// ---- level_names.c ----

const char *ndl_heretic_level_name(const ndl_content *content, int32_t episode, int32_t map);
const char *ndl_heretic_episode_name(const ndl_content *content, int32_t episode);

#endif
