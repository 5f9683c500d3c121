// Reading and writing the settings file.
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/writer.h"
#include "nodeline/file.h"
#include "platform/folders.h"
#include "platform/typed_text.h"
#include "ui/settings/names.h"

#define BINDING_PREFIX "bind-"

// Names may be in any case, with underscores for hyphens.
static void normalise(char *name)
{
    for (; *name; name++)
        *name = (char)(*name == '_' ? '-' : ndl_lower(*name));
}

static bool read_number(const char *value, bool is_on_or_off, long *number)
{
    static const char *const words[] = {"off", "on", "no", "yes", "false", "true"};
    for (size_t i = 0; i < NDL_COUNT(words) && is_on_or_off; i++) {
        *number = (long)(i % 2);
        if (ndl_equal_ignoring_case(value, words[i]))
            return true;
    }
    char *end;
    *number = strtol(value, &end, 10);
    return end != value && !*end;
}

static ndl_status set_word(ndl_settings *settings, const ndl_setting_row *setting,
                           const char *value, ndl_error *err)
{
    char choices[128] = "";
    for (int32_t i = 0, used = 0; i <= setting->most; i++) {
        if (ndl_equal_ignoring_case(value, setting->words[i])) {
            *ndl_setting_in(settings, setting) = i;
            return NDL_OK;
        }
        used += snprintf(choices + used, sizeof choices - (size_t)used, "%s%s",
                         !i                  ? ""
                         : i < setting->most ? ", "
                                             : " or ",
                         setting->words[i]);
    }
    return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s must be %s, not '%.40s'", setting->name, choices,
                    value);
}

static ndl_status set_number(ndl_settings *settings, const ndl_setting_row *setting,
                             const char *value, ndl_error *err)
{
    long number;
    if (read_number(value, setting->most == 1, &number) && number >= setting->least &&
        number <= setting->most) {
        *ndl_setting_in(settings, setting) = (int32_t)number;
        return NDL_OK;
    }
    if (setting->most == 1)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s must be on or off, not '%.40s'", setting->name,
                        value);
    return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s must be a whole number from %d to %d, not '%.40s'",
                    setting->name, setting->least, setting->most, value);
}

static ndl_status set_bindings(ndl_settings *settings, ndl_control control, char *value,
                               ndl_error *err)
{
    uint32_t keys[NDL_MAX_BINDINGS];
    size_t count = 0;
    normalise(value);
    for (char *rest, *name = strtok_r(value, NDL_BLANKS ",", &rest); name;
         name = strtok_r(NULL, NDL_BLANKS ",", &rest)) {
        if (count == NDL_MAX_BINDINGS)
            return NDL_FAIL(err, NDL_ERROR_DAMAGED, "a control can have at most %d keys",
                            NDL_MAX_BINDINGS);
        keys[count] = ndl_keycode_named(name);
        if (!keys[count++])
            return NDL_FAIL(err, NDL_ERROR_DAMAGED, "there is no key called '%.40s'", name);
    }
    memset(settings->bindings[control], 0, sizeof settings->bindings[control]);
    for (size_t i = 0; i < count; i++)
        ndl_settings_bind(settings, control, keys[i]);
    return NDL_OK;
}

static ndl_status check_format(const char *value, ndl_error *err)
{
    long format;
    if (read_number(value, false, &format) && format == NDL_SETTINGS_FORMAT)
        return NDL_OK;
    return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED, "the format is '%.40s', and this version reads %d",
                    value, NDL_SETTINGS_FORMAT);
}

static ndl_status set_path(ndl_settings *settings, const char *value, ndl_error *err)
{
    size_t size = strlen(value) + 1;
    if (size > sizeof settings->soundfont)
        return NDL_FAIL(err, NDL_ERROR_LIMIT, "the soundfont's path is over %zu bytes long",
                        sizeof settings->soundfont - 1);
    memset(settings->soundfont, 0, sizeof settings->soundfont);
    memcpy(settings->soundfont, value, size);
    return NDL_OK;
}

// Takes off quotes, or else a comment that follows a blank.
static char *value_in(char *text)
{
    text += strspn(text, NDL_BLANKS);
    char *close = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
    if (close) {
        char follows = close[1 + strspn(close + 1, NDL_BLANKS)];
        if (follows && follows != '#')
            return text;
        *close = '\0';
        return text + 1;
    }
    for (char *at = text; *at; at++) {
        if (*at == '#' && (at == text || strchr(NDL_BLANKS, at[-1]))) {
            *at = '\0';
            break;
        }
    }
    return ndl_trim(text);
}

// Text pasted from a web page has no-break spaces. Those after a quote may be part of a path.
static void plain_spaces(char *line)
{
    for (; *line && *line != '"' && *line != '\''; line++)
        if (!strncmp(line, "\xC2\xA0", 2))
            line[0] = line[1] = ' ';
}

static ndl_status read_line(ndl_settings *settings, char *line, ndl_error *err)
{
    plain_spaces(line);
    line = ndl_trim(line);
    if (!*line || *line == '#' || *line == ';')
        return NDL_OK;
    char *equals = strchr(line, '=');
    if (!equals)
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "expected NAME = VALUE, not '%.40s'", line);
    *equals = '\0';
    char *name = ndl_trim(line), *value = value_in(equals + 1);
    normalise(name);
    if (!strcmp(name, "format"))
        return check_format(value, err);
    if (!strcmp(name, "soundfont"))
        return set_path(settings, value, err);
    const ndl_setting_row *setting = ndl_setting_named(name);
    if (setting)
        return (setting->words ? set_word : set_number)(settings, setting, value, err);
    size_t prefix = strlen(BINDING_PREFIX);
    for (ndl_control control = 0; control < NDL_CONTROL_COUNT; control++)
        if (!strncmp(name, BINDING_PREFIX, prefix) &&
            !strcmp(name + prefix, ndl_control_name(control)))
            return set_bindings(settings, control, value, err);
    return NDL_FAIL(err, NDL_ERROR_DAMAGED, "there is no setting called '%.40s'", name);
}

ndl_status ndl_settings_parse(const char *path, ndl_bytes text, ndl_settings *settings,
                              ndl_error *err)
{
    ndl_buffer tidy;
    ndl_status status = ndl_tidy_text(text, &tidy, err);
    if (status)
        return status;
    char *line = (char *)tidy.data;
    if (strlen(line) != tidy.size)
        status = NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: it has NUL bytes, so it is not text", path);
    for (uint32_t number = 1; *line; number++) {
        char *end = line + strcspn(line, "\n"), *next = end + (*end != '\0');
        *end = '\0';
        ndl_status fault = read_line(settings, line, status ? NULL : err);
        if (fault && !status) {
            status = fault;
            ndl_error_prefix(err, "%s: line %u", path, number);
        }
        line = next;
    }
    ndl_buffer_free(&tidy);
    return status;
}

ndl_status ndl_settings_encode(const ndl_settings *settings, ndl_buffer *out, ndl_error *err)
{
    ndl_writer w = {0};
    ndl_settings copy = *settings;
    ndl_write_format(&w,
                     "# Nodeline's settings. The game's menus rewrite this file.\nformat = %d\n\n",
                     NDL_SETTINGS_FORMAT);
    for (const ndl_setting_row *setting = ndl_setting_table; setting->name; setting++)
        ndl_write_format(&w, "%s = %s\n", setting->name,
                         ndl_setting_value_text(setting, *ndl_setting_in(&copy, setting)).text);
    char quote = strchr(settings->soundfont, '"') ? '\'' : '"';
    ndl_write_format(&w, "soundfont = %c%s%c\n\n", quote, settings->soundfont, quote);
    for (ndl_control control = 0; control < NDL_CONTROL_COUNT; control++) {
        ndl_write_format(&w, BINDING_PREFIX "%s =", ndl_control_name(control));
        for (size_t i = 0; i < NDL_MAX_BINDINGS && settings->bindings[control][i]; i++)
            ndl_write_format(&w, " %s", ndl_keycode_name(settings->bindings[control][i]).text);
        ndl_write_8(&w, '\n');
    }
    return ndl_writer_finish(&w, out, err);
}

ndl_status ndl_settings_load(const char *path, ndl_settings *settings, ndl_error *err)
{
    *settings = ndl_settings_default();
    if (!ndl_path_may_exist(path))
        return NDL_OK;
    ndl_buffer text;
    ndl_status status = ndl_file_read(path, NDL_MAX_SETTINGS_SIZE, &text, err);
    if (!status)
        status = ndl_settings_parse(path, ndl_buffer_bytes(text), settings, err);
    ndl_buffer_free(&text);
    return status;
}

ndl_status ndl_settings_save(const char *path, const ndl_settings *settings, ndl_error *err)
{
    ndl_settings stored;
    ndl_status status = ndl_settings_load(path, &stored, err);
    if (status || (ndl_path_may_exist(path) && !memcmp(&stored, settings, sizeof stored)))
        return status;
    ndl_buffer text;
    status = ndl_settings_encode(settings, &text, err);
    if (status)
        return status;
    ndl_make_folders_for(path);
    status = ndl_file_write(path, ndl_buffer_bytes(text), err);
    ndl_buffer_free(&text);
    return status;
}
