// Splitting a patch into its sections.
#include "defs/patch/patch.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/reader.h"
#include "base/text.h"
#include "defs/doom/tables.h"

enum { DOS_END_OF_FILE = 0x1A, DOOM_1_2 = 12 };

typedef struct section {
    const char *heading;
    ndl_patch_setter *set;
    const char *what; // What its number stands for, if it has one that matters,
    uint32_t count;   // and how many there are, or 0 if `table` says.
    ndl_def_table table;
} section;

static const section sections[] = {
    {"Thing", ndl_patch_thing, "thing", .table = NDL_THINGS},
    {"Frame", ndl_patch_frame, "frame", .table = NDL_FRAMES},
    {"Pointer", ndl_patch_pointer, "frame", .table = NDL_FRAMES},
    {"Weapon", ndl_patch_weapon, "weapon", .count = NDL_WEAPON_COUNT},
    {"Ammo", ndl_patch_ammo, "ammo type", .count = NDL_AMMO_COUNT},
    {"Sound", ndl_patch_sound, "sound", .table = NDL_SOUNDS},
    {"Misc", .set = ndl_patch_misc},
    {"Cheat", .set = ndl_patch_cheat},
    {"Text", .set = NULL},
    {"Sprite", .set = NULL}, // Offsets in the executable, which mean nothing here.
    {"[STRINGS]", .set = ndl_patch_string},
    {"[CODEPTR]", .set = ndl_patch_named_pointer},
    {"[PARS]", .set = ndl_patch_par},
    {"[SPRITES]", .set = ndl_patch_sprite_name},
    {"[SOUNDS]", .set = ndl_patch_sound_name},
    {"[MUSIC]", .set = ndl_patch_music_name},
    {"[HELPER]", .set = ndl_patch_helper},
};

// What follows the word, or NULL if the line does not start with it.
static const char *after_word(const char *line, const char *word)
{
    for (; *word; word++, line++) {
        if (ndl_upper(*line) != ndl_upper(*word))
            return NULL;
    }
    return ndl_is_letter(*line) ? NULL : line;
}

// A thing's name, in brackets after its number, may have an equals sign in it.
static const section *section_of(const char *line)
{
    if (line[strcspn(line, "=(\n")] == '=')
        return NULL;
    for (size_t i = 0; i < NDL_COUNT(sections); i++) {
        if (after_word(line, sections[i].heading))
            return &sections[i];
    }
    return NULL;
}

// "Pointer 12 (Frame 34)" is about frame 34. Nothing but the number is relied on.
static bool read_heading_number(ndl_patch *patch, const section *s, const char *rest)
{
    if (s->set == ndl_patch_pointer) {
        rest += strcspn(rest, "(");
        rest += strcspn(rest, "0123456789");
    }
    int32_t number;
    if (!ndl_scan_integer(&rest, &number) || (s->set == ndl_patch_thing && !number)) {
        ndl_patch_warn(patch, "'%s' needs the number of a %s; the section is skipped", s->heading,
                       s->what);
        return false;
    }
    if (s->set == ndl_patch_frame && number == FRAME_COUNT - 1 &&
        !ndl_defs_are_extended(patch->defs))
        ndl_patch_warn(patch,
                       "frame %d is patched as written, but DeHackEd and Chocolate Doom change the "
                       "fist instead",
                       number);
    patch->number = (uint32_t)number;
    return s->count ? ndl_patch_index(patch, s->what, number, s->count)
                    : ndl_patch_reach(patch, s->table, number);
}

static void begin_section(ndl_patch *patch, const section *s, const char *line)
{
    const char *rest = after_word(line, s->heading);
    patch->set = !s->what || read_heading_number(patch, s, rest) ? s->set : NULL;
    if (strcmp(s->heading, "Text") != 0)
        return;
    int32_t old_length, new_length;
    if (ndl_scan_integer(&rest, &old_length) && ndl_scan_integer(&rest, &new_length))
        ndl_patch_text(patch, old_length, new_length);
    else
        ndl_patch_warn(patch, "'Text' needs two lengths; the section is skipped");
}

// Before the first heading, anything but the version is a remark.
static void read_preamble(ndl_patch *patch, char *key, char *value)
{
    int32_t version;
    if (value && ndl_equal_ignoring_case(key, "Doom version") &&
        ndl_patch_integer(patch, value, &version) && version == DOOM_1_2)
        ndl_patch_warn(patch,
                       "the patch is for Doom 1.2, whose things and frames have other numbers");
}

static ndl_status apply(ndl_patch *patch, ndl_bytes bytes, ndl_error *err);

// "INCLUDE file" or "INCLUDE NOTEXT file". Every fetch is remembered, failed or not, so that a
// replay can hand them out in order.
static void include(ndl_patch *patch, const char *rest)
{
    if (patch->is_included || !patch->options.include) {
        ndl_patch_warn(patch,
                       patch->is_included
                           ? "an included patch cannot include another; the line is skipped"
                           : "INCLUDE is not followed; load that file as a patch of its own");
        return;
    }
    const char *name = rest + strspn(rest, NDL_BLANKS), *after = after_word(name, "NOTEXT");
    bool skips_texts = after && (*after == ' ' || *after == '\t');
    name = skips_texts ? after + strspn(after, NDL_BLANKS) : name;

    ndl_buffer file = {0};
    ndl_error err;
    ndl_patch inner = {.defs = patch->defs,
                       .name = name,
                       .options = patch->options,
                       .is_included = true,
                       .skips_texts = skips_texts};
    ndl_status status =
        patch->options.include(patch->options.context, patch->name, name, &file, &err);
    if (!status)
        status = apply(&inner, ndl_buffer_bytes(file), &err);
    ndl_buffer_free(&file);
    if (status == NDL_ERROR_MEMORY ||
        (status && !ndl_defs_remember(patch->defs, (ndl_applied_patch){name, .is_included = true})))
        patch->is_out_of_memory = true;
    else if (status)
        ndl_patch_warn(patch, "INCLUDE is skipped: %s", err.message);
}

static void read_line(ndl_patch *patch, char *line)
{
    const section *s = section_of(line);
    char *equals = strchr(line, '=');
    if (s) {
        begin_section(patch, s, line);
    } else if (line[0] == '[') {
        ndl_patch_warn(patch, "the section %.40s is not supported, and is skipped", line);
        patch->set = NULL;
    } else if (!equals && after_word(line, "INCLUDE")) {
        include(patch, after_word(line, "INCLUDE"));
    } else if (patch->set) {
        if (equals)
            *equals = '\0';
        patch->set(patch, ndl_trim(line), equals ? ndl_trim(equals + 1) : NULL);
    }
}

// Takes off a byte-order mark and any padding, and makes every line end in one line feed.
static char *plain_copy(ndl_bytes bytes)
{
    size_t start = ndl_utf8_mark_size(bytes), length = 0;
    while (bytes.size > start &&
           (!bytes.data[bytes.size - 1] || bytes.data[bytes.size - 1] == DOS_END_OF_FILE))
        bytes.size--;
    char *copy = malloc(bytes.size + 1);
    if (!copy)
        return NULL;
    bool has_line_feeds = bytes.size && memchr(bytes.data, '\n', bytes.size);
    for (size_t i = start; i < bytes.size; i++) {
        char c = (char)(bytes.data[i] ? bytes.data[i] : ' ');
        if (c != '\r' || !has_line_feeds)
            copy[length++] = (char)(c == '\r' ? '\n' : c);
    }
    copy[length] = '\0';
    return copy;
}

// One with no heading at all passes only if it has nothing but remarks and settings.
static bool looks_like_patch(const char *text)
{
    bool has_other_lines = false;
    for (const char *line = text; *(line += strspn(line, " \t\n")); line += strcspn(line, "\n")) {
        if (section_of(line) || after_word(line, "Patch format") || after_word(line, "INCLUDE"))
            return true;
        has_other_lines |=
            line[0] != '#' && !after_word(line, "Patch File") && !after_word(line, "Doom version");
    }
    return !has_other_lines;
}

static ndl_status check_kind(const ndl_patch *patch, const char *text, ndl_error *err)
{
    const ndl_game_def *game = ndl_game_of_defs(patch->defs);
    if (after_word(text + strspn(text, " \t\n"), "Patch File for HHE"))
        return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                        "%s: this is an HHE patch, for Heretic, and Nodeline cannot apply those",
                        patch->name);
    if (!game->takes_patches)
        return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                        "%s: the game is %s, and Nodeline applies patches only to Doom",
                        patch->name, game->name);
    if (!looks_like_patch(text))
        return NDL_FAIL(err, NDL_ERROR_DAMAGED,
                        "%s: this is not a DeHackEd patch in text form: it has no section",
                        patch->name);
    return NDL_OK;
}

static ndl_status apply(ndl_patch *patch, ndl_bytes bytes, ndl_error *err)
{
    const char *name = patch->name;
    if (bytes.size > NDL_MAX_PATCH_SIZE)
        return NDL_FAIL(err, NDL_ERROR_LIMIT, "%s: the patch is over the limit of %zu bytes", name,
                        NDL_MAX_PATCH_SIZE);
    if (ndl_starts_with(bytes, "\xFF\xFE", 2) || ndl_starts_with(bytes, "\xFE\xFF", 2))
        return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                        "%s: the patch is in UTF-16; save it as plain text or UTF-8", name);
    if (ndl_starts_with(bytes, "PWAD", 4) || ndl_starts_with(bytes, "IWAD", 4))
        return NDL_FAIL(err, NDL_ERROR_DAMAGED, "%s: this is a WAD, not a DeHackEd patch", name);
    char *text = plain_copy(bytes);
    if (!text)
        return ndl_out_of_memory(err);
    ndl_status status = check_kind(patch, text, err);
    if (status) {
        free(text);
        return status;
    }
    patch->rest = text;
    patch->set = read_preamble;
    patch->is_out_of_memory =
        !ndl_defs_remember(patch->defs, (ndl_applied_patch){name, bytes, patch->is_included});
    for (char *line; !patch->is_out_of_memory && (line = ndl_patch_next_line(patch));) {
        if (line[0] && line[0] != '#')
            read_line(patch, line);
    }
    free(text);
    if (ndl_defs_complevel(patch->defs) > NDL_COMPLEVEL_VANILLA)
        ndl_patch_settle_arguments(patch);
    return patch->is_out_of_memory ? ndl_out_of_memory(err) : NDL_OK;
}

ndl_status ndl_defs_patch_with(ndl_defs *defs, const char *name, ndl_bytes bytes,
                               const ndl_patch_options *options, ndl_error *err)
{
    ndl_patch patch = {.defs = defs, .name = name};
    if (options)
        patch.options = *options;
    return apply(&patch, bytes, err);
}

ndl_status ndl_defs_patch(ndl_defs *defs, const char *name, ndl_bytes bytes,
                          ndl_listener on_warning, ndl_error *err)
{
    return ndl_defs_patch_with(defs, name, bytes, &(ndl_patch_options){.on_warning = on_warning},
                               err);
}
