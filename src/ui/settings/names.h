// What settings, controls and keys are called, in the file and in the menu.
#ifndef NDL_UI_SETTINGS_NAMES_H
#define NDL_UI_SETTINGS_NAMES_H

#include "nodeline/settings.h"

enum { KEY_LEFT_BRACKET = 47, KEY_RIGHT_BRACKET, KEY_COMMA = 54, KEY_PERIOD };

// One of the numbers in ndl_settings. If `most` is 1, it is on or off.
typedef struct ndl_setting_row {
    const char *name;
    size_t offset;
    int32_t least, most, usual;
    const char *const *words; // For each value, from 0. NULL if they are numbers, or on and off.
} ndl_setting_row;

// Ends with a NULL name.
extern const ndl_setting_row ndl_setting_table[];

// NULL if there is none.
const ndl_setting_row *ndl_setting_named(const char *name);

static inline int32_t *ndl_setting_in(ndl_settings *settings, const ndl_setting_row *setting)
{
    return (int32_t *)(void *)((char *)settings + setting->offset);
}

typedef struct ndl_setting_text {
    char text[16];
} ndl_setting_text;

// As the file and the menu have it.
ndl_setting_text ndl_setting_value_text(const ndl_setting_row *setting, int32_t value);

// Names are in lower case, with hyphens.
const char *ndl_control_name(ndl_control control);

typedef struct ndl_key_name {
    char text[24];
} ndl_key_name;

ndl_key_name ndl_keycode_name(uint32_t which);

// NDL_KEYCODE_NONE if there is none.
uint32_t ndl_keycode_named(const char *name);

#endif
