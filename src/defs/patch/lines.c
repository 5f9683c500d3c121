// A patch's lines and numbers, and warnings about them.
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "defs/boom/tables.h"
#include "defs/patch/patch.h"

enum { MOST_WARNINGS = 20 };

void ndl_patch_warn(ndl_patch *patch, const char *format, ...)
{
    if (patch->warning_count++ > MOST_WARNINGS)
        return;
    ndl_error warning;
    va_list args;
    va_start(args, format);
    if (patch->warning_count > MOST_WARNINGS)
        ndl_describe(&warning, NDL_ERROR_DAMAGED, "there are more faults from here on");
    else
        ndl_vdescribe(&warning, NDL_ERROR_DAMAGED, format, args);
    va_end(args);
    ndl_error_prefix(&warning, "%s: line %u", patch->name, patch->line);
    ndl_error_blame(&warning, "bad-dehacked", "line", patch->line);
    ndl_notify(patch->options.on_warning, &warning);
}

char *ndl_patch_next_line(ndl_patch *patch)
{
    char *line = patch->rest;
    if (!*line)
        return NULL;
    patch->line++;
    patch->rest += strcspn(line, "\n");
    if (*patch->rest)
        *patch->rest++ = '\0';
    return ndl_trim(line);
}

bool ndl_scan_integer(const char **text, int32_t *value)
{
    const char *start = *text + strspn(*text, NDL_BLANKS);
    char *end;
    long long number =
        strtoll(start, &end, start[0] == '0' && ndl_upper(start[1]) == 'X' ? 16 : 10);
    if (end == start || number < INT32_MIN || number > UINT32_MAX)
        return false;
    *value = (int32_t)(uint32_t)number;
    *text = end + strspn(end, NDL_BLANKS);
    return true;
}

// Other engines stop reading at the first stray character, so the same number is taken here.
bool ndl_patch_integer(ndl_patch *patch, const char *text, int32_t *value)
{
    const char *rest = text;
    if (!ndl_scan_integer(&rest, value)) {
        ndl_patch_warn(patch, "'%.40s' is not a 32-bit whole number; the line is skipped", text);
        return false;
    }
    if (*rest && *rest != '#')
        ndl_patch_warn(patch, "'%.40s' is read as %d; write just a whole number", text, *value);
    return true;
}

const char *ndl_patch_engine(const ndl_patch *patch)
{
    return ndl_defs_are_extended(patch->defs) ? "MBF21" : "Doom 1.9";
}

bool ndl_patch_index(ndl_patch *patch, const char *what, int32_t number, uint32_t count)
{
    if ((uint32_t)number >= count)
        ndl_patch_warn(patch, "%s has no %s %d (its last is %u); that is skipped",
                       count == NDL_MAX_DEFINITIONS ? "Nodeline" : ndl_patch_engine(patch), what,
                       number, count - 1);
    return (uint32_t)number < count;
}

bool ndl_patch_reach(ndl_patch *patch, ndl_def_table table, int32_t number)
{
    static const struct {
        const char *what;
        int32_t original_count, dehextra_count;
    } tables[NDL_DEF_TABLES] = {
        [NDL_THINGS] = {"thing", NDL_THING_TYPE_COUNT, DEHEXTRA_THING_COUNT},
        [NDL_FRAMES] = {"frame", FRAME_COUNT, DEHEXTRA_FRAME_COUNT},
        [NDL_SPRITES] = {"sprite", SPRITE_COUNT, DEHEXTRA_SPRITE_COUNT},
        [NDL_SOUNDS] = {"sound", NDL_SOUND_COUNT, DEHEXTRA_SOUND_COUNT},
    };
    ndl_defs *defs = patch->defs;
    if (!ndl_patch_index(patch, tables[table].what, number,
                         ndl_defs_are_extended(defs) ? NDL_MAX_DEFINITIONS
                                                     : ndl_defs_count(defs, table)))
        return false;
    if (number >= tables[table].original_count)
        ndl_defs_require(defs, number < tables[table].dehextra_count ? NDL_COMPLEVEL_MBF
                                                                     : NDL_COMPLEVEL_MBF21);
    patch->is_out_of_memory |= !ndl_defs_reach(defs, table, (uint32_t)number);
    return !patch->is_out_of_memory;
}
