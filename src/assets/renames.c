// The names of lumps, after a patch's Text sections have replaced them.
#include <stdio.h>

#include "base/memory.h"
#include "base/text.h"
#include "nodeline/patches.h"

// The original numbers these pictures with printf, so a patch replaces the pattern.
static const char *const patterns[] = {
    "STTNUM%d", "STYSNUM%d",  "STGNUM%d",  "STKEYS%d", "STFB%d",    "STPB%d",        "STFST%d%d",
    "STFTR%d0", "STFTL%d0",   "STFOUCH%d", "STFEVL%d", "STFKILL%d", "STCFN%.3d",     "AMMNUM%d",
    "WINUM%d",  "CWILV%2.2d", "WILV%d%d",  "WIMAP%d",  "WIBP%d",    "WIA%d%.2d%.2d", "END%i"};

// Only the letters before the numbers can be changed: a patch's text is never used as a format.
static bool rename_by_pattern(const ndl_defs *defs, const char *pattern, ndl_name *name)
{
    size_t length = strcspn(pattern, "%");
    if (strncmp(name->text, pattern, length) != 0 || !ndl_is_digit(name->text[length]))
        return false;
    const char *other = ndl_defs_text(defs, NDL_TEXT_LITERAL, pattern);
    size_t other_length = other ? strcspn(other, "%") : 0;
    if (!other || strcmp(other + other_length, pattern + length) != 0)
        return false;
    char text[2 * NDL_NAME_LENGTH + 1];
    snprintf(text, sizeof text, "%.*s%s", (int)NDL_MIN(other_length, (size_t)NDL_NAME_LENGTH),
             other, name->text + length);
    *name = ndl_name_of(text);
    return true;
}

ndl_name ndl_patched_lump_name(const ndl_defs *defs, const char *name)
{
    ndl_name own = ndl_name_of(name), lower = own;
    if (!defs)
        return own;
    for (char *c = lower.text; *c; c++) // The original has a few in lower case, such as "demo1".
        *c = ndl_lower(*c);
    const char *other = ndl_defs_text(defs, NDL_TEXT_LITERAL, own.text);
    if (other || (!strncmp(own.text, "DEMO", 4) &&
                  (other = ndl_defs_text(defs, NDL_TEXT_LITERAL, lower.text))))
        return ndl_name_of(other);
    for (size_t i = 0; i < NDL_COUNT(patterns) && !rename_by_pattern(defs, patterns[i], &own);)
        i++;
    return own;
}
