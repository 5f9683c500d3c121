// Everything that a plan can show, with its look.
#ifndef NDL_PLAN_INKS_H
#define NDL_PLAN_INKS_H

#include "nodeline/plan.h"

enum { NDL_HEIGHT_SHADES = 16, NDL_SUBSECTOR_TINTS = 12, NDL_HEAT_LEVELS = 17 };

// Colours are 0xRRGGBB.
enum {
    NDL_PAPER_COLOUR = 0x0D1117,
    NDL_GRID_COLOUR = 0x1B222C,
    NDL_PANEL_COLOUR = 0x151B24,
    NDL_TITLE_COLOUR = 0xF0F3F6,
    NDL_LABEL_COLOUR = 0xAEB8C4,
};

// In the order of painting. Each run of four or three is by ndl_key.
enum { NDL_KEY_INKS = 4 }; // Blue, yellow, red and green.

typedef enum ndl_ink {
    NDL_INK_FLOOR,
    NDL_INK_HEIGHT,
    NDL_INK_SUBSECTOR = NDL_INK_HEIGHT + NDL_HEIGHT_SHADES,
    NDL_INK_SECRET = NDL_INK_SUBSECTOR + NDL_SUBSECTOR_TINTS, // Heat comes just before this.
    NDL_INK_LIFT,
    NDL_INK_DOOR,
    NDL_INK_SAME_FLOOR = NDL_INK_DOOR + 1 + NDL_KEY_INKS,
    NDL_INK_STEP,
    NDL_INK_LEDGE,
    NDL_INK_PARTITION,
    NDL_INK_WALL,
    NDL_INK_FIRST_PARTITION,
    NDL_INK_SECRET_EDGE,
    NDL_INK_TRIGGER,
    NDL_INK_LIFT_LINE,
    NDL_INK_TELEPORTER,
    NDL_INK_SWITCH,
    NDL_INK_DOOR_LINE,
    NDL_INK_EXIT = NDL_INK_DOOR_LINE + 1 + NDL_KEY_INKS,
    NDL_INK_OTHER_THING,
    NDL_INK_AMMO,
    NDL_INK_HEALTH,
    NDL_INK_WEAPON,
    NDL_INK_MONSTER,
    NDL_INK_DESTINATION,
    NDL_INK_OTHER_START,
    NDL_INK_START,
    NDL_INK_KEY,
    NDL_INK_ROUTE_EDGE = NDL_INK_KEY + NDL_KEY_INKS,
    NDL_INK_ROUTE,
    NDL_INK_ROUTE_END,
    NDL_INK_MARK, // By ndl_plan_mark_kind.
    NDL_INK_COUNT = NDL_INK_MARK + 3,
} ndl_ink;

typedef enum ndl_ink_form {
    NDL_FORM_AREA,
    NDL_FORM_LINE,
    NDL_FORM_DOT, // This and the rest mark single points.
    NDL_FORM_SQUARE,
    NDL_FORM_DIAMOND,
    NDL_FORM_ARROW,
    NDL_FORM_COUNT,
} ndl_ink_form;

typedef struct ndl_ink_style {
    ndl_plan_layer layer;
    ndl_ink_form form;
    uint32_t colour;
    double size;       // In pixels: a line's width, or a mark's least radius.
    double opacity;    // From 0 to 1.
    const char *label; // For the legend, which shows the first ink with each label. May be NULL.
} ndl_ink_style;

ndl_ink_style ndl_style_of(ndl_ink ink);

// The corners of a mark of radius 1 that faces east. A dot has none.
typedef struct ndl_mark_shape {
    uint32_t count;
    double corners[4][2];
} ndl_mark_shape;

const ndl_mark_shape *ndl_shape_of(ndl_ink_form form);

// `level` is from 1 to NDL_HEAT_LEVELS.
uint32_t ndl_heat_colour(uint32_t level);

#endif
