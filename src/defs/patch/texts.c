// A patch's texts, names, cheats and par times.
#include <stdio.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/writer.h"
#include "defs/boom/tables.h"
#include "defs/patch/patch.h"

enum { SPRITE_NAME_LENGTH = 4, SOUND_PREFIX_LENGTH = 2, LONGEST_SOUND_NAME = 6 };

static void set_text(ndl_patch *patch, ndl_text_kind kind, const char *key, const char *value)
{
    patch->is_out_of_memory |= !ndl_defs_set_text(patch->defs, kind, key, value);
}

static bool has_value(ndl_patch *patch, const char *key, const char *value)
{
    if (!value)
        ndl_patch_warn(patch, "'%.40s' has no '= value'; the line is skipped", key);
    return value;
}

// The number that DSDHacked gives in place of an old name, or NDL_NONE.
static uint32_t numbered_entry(ndl_patch *patch, ndl_def_table table, const char *key)
{
    int32_t number;
    bool is_there = ndl_defs_are_extended(patch->defs) && ndl_scan_integer(&key, &number) &&
                    !*key && ndl_patch_reach(patch, table, number);
    return is_there ? (uint32_t)number : NDL_NONE;
}

// These two go by the unpatched names, so that a patch can swap two, unless `number` is given.
static bool rename_sprite(ndl_defs *defs, uint32_t number, const char *old, const char *name)
{
    if (strlen(name) != SPRITE_NAME_LENGTH)
        return false;
    for (uint32_t i = 0;
         *old && number == NDL_NONE && i < NDL_MIN(defs->sprite_count, DEHEXTRA_SPRITE_COUNT); i++)
        number = ndl_name_is(ndl_extended_sprite(i), old) ? i : NDL_NONE;
    if (number != NDL_NONE)
        defs->sprites[number] = ndl_name_of(name);
    return number != NDL_NONE;
}

static bool rename_sound(ndl_defs *defs, uint32_t number, const char *old, const char *name)
{
    if (strlen(name) > LONGEST_SOUND_NAME)
        return false;
    for (uint32_t i = 1;
         *old && number == NDL_NONE && i < NDL_MIN(defs->sound_count, DEHEXTRA_SOUND_COUNT); i++) {
        ndl_name lump = ndl_extended_sound(i).lump;
        number = ndl_equal_ignoring_case(lump.text + SOUND_PREFIX_LENGTH, old) ? i : NDL_NONE;
    }
    char lump[NDL_NAME_LENGTH + 1];
    snprintf(lump, sizeof lump, "DS%.6s", name);
    if (number != NDL_NONE)
        defs->sounds[number].lump = ndl_name_of(lump);
    return number != NDL_NONE;
}

// The original has its sprites' names in upper case and its sounds' in lower.
static void replace_literal(ndl_patch *patch, const char *old, const char *text)
{
    if (ndl_upper(old[0]) == old[0])
        rename_sprite(patch->defs, NDL_NONE, old, text);
    else
        rename_sound(patch->defs, NDL_NONE, old, text);
    set_text(patch, NDL_TEXT_LITERAL, old, text);
    patch->is_out_of_memory |= !ndl_name_original_text(patch->defs, old, text);
}

void ndl_patch_text(ndl_patch *patch, int32_t old_length, int32_t new_length)
{
    size_t total = (size_t)old_length + (size_t)new_length;
    if (old_length < 0 || new_length < 0 || strnlen(patch->rest, total) < total) {
        ndl_patch_warn(patch,
                       "the patch ends before the %d and %d characters of this text; it is skipped",
                       old_length, new_length);
        return;
    }
    ndl_arena arena = {0};
    const char *old = ndl_arena_text(&arena, patch->rest, (size_t)old_length);
    const char *text = ndl_arena_text(&arena, patch->rest + old_length, (size_t)new_length);
    if (arena.failed)
        patch->is_out_of_memory = true;
    else if (!patch->skips_texts)
        replace_literal(patch, old, text);
    ndl_arena_free(&arena);
    for (size_t i = 0; i < total; i++)
        patch->line += *patch->rest++ == '\n';
}

// Returns whether the line ends in a backslash, and so goes on.
static bool unescape(ndl_writer *out, const char *line)
{
    for (const char *c = line; *c; c++) {
        bool is_escaped = *c == '\\';
        if (is_escaped && !*++c)
            return true;
        ndl_write_8(out, is_escaped && ndl_upper(*c) == 'N' ? '\n' : *c);
    }
    return false;
}

void ndl_patch_string(ndl_patch *patch, char *key, char *value)
{
    if (!has_value(patch, key, value))
        return;
    ndl_writer text = {0};
    for (const char *line = value; line && unescape(&text, line);)
        line = ndl_patch_next_line(patch);
    ndl_write_8(&text, '\0');
    if (text.failed)
        patch->is_out_of_memory = true;
    else
        set_text(patch, NDL_TEXT_NAMED, key, (const char *)text.data);
    ndl_writer_free(&text);
}

// DeHackEd ends a cheat's letters with the byte 255.
void ndl_patch_cheat(ndl_patch *patch, char *key, char *value)
{
    if (!has_value(patch, key, value))
        return;
    value[strcspn(value, "\xFF")] = '\0';
    set_text(patch, NDL_TEXT_CHEAT, key, value);
}

// "par MAP SECONDS" or "par EPISODE MAP SECONDS".
void ndl_patch_par(ndl_patch *patch, char *key, char *value)
{
    int32_t numbers[3];
    size_t count = 0;
    const char *rest = key + strcspn(key, " \t");
    while (count < NDL_COUNT(numbers) && ndl_scan_integer(&rest, &numbers[count]) &&
           numbers[count] >= 0)
        count++;
    if (count < 2 || (*rest ? *rest != '#' : value != NULL)) {
        ndl_patch_warn(patch, "expected 'par [episode] map seconds'; the line is skipped");
        return;
    }
    char map[32], seconds[16];
    if (count == 2)
        snprintf(map, sizeof map, "MAP%02d", numbers[0]);
    else
        snprintf(map, sizeof map, "E%dM%d", numbers[0], numbers[1]);
    snprintf(seconds, sizeof seconds, "%d", numbers[count - 1]);
    set_text(patch, NDL_TEXT_PAR, map, seconds);
}

void ndl_patch_sprite_name(ndl_patch *patch, char *key, char *value)
{
    if (has_value(patch, key, value) &&
        !rename_sprite(patch->defs, numbered_entry(patch, NDL_SPRITES, key), key, value))
        ndl_patch_warn(patch,
                       "expected one of Doom's sprites and four letters; the line is skipped");
}

void ndl_patch_sound_name(ndl_patch *patch, char *key, char *value)
{
    if (has_value(patch, key, value) &&
        !rename_sound(patch->defs, numbered_entry(patch, NDL_SOUNDS, key), key, value))
        ndl_patch_warn(patch,
                       "expected one of Doom's sounds and up to six letters; the line is skipped");
}

// The original has the names of its music in lower case.
void ndl_patch_music_name(ndl_patch *patch, char *key, char *value)
{
    for (char *c = key; *c; c++)
        *c = ndl_lower(*c);
    if (has_value(patch, key, value))
        set_text(patch, NDL_TEXT_LITERAL, key, value);
}
