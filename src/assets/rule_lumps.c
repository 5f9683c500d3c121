#include "assets/rule_lumps.h"

#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/typed_text.h"

enum { MOST_COMPLVL_BYTES = 256 };

ndl_complvl ndl_read_complvl(const ndl_lump *lump, ndl_listener on_warning)
{
    if (!lump)
        return (ndl_complvl){0};
    char word[16] = "";
    ndl_buffer text;
    ndl_bytes start = {lump->bytes.data, NDL_MIN(lump->bytes.size, MOST_COMPLVL_BYTES)};
    if (ndl_tidy_text(start, &text, NULL) == NDL_OK &&
        sscanf((const char *)text.data, "%15s", word) < 1)
        word[0] = '\0';
    ndl_buffer_free(&text);
    bool is_id24 = ndl_equal_ignoring_case(word, "id24");
    ndl_complevel level = is_id24 ? NDL_COMPLEVEL_MBF21 : ndl_complevel_named(word);
    if (!level) {
        ndl_error fault;
        ndl_describe(&fault, NDL_ERROR_DAMAGED,
                     "%s: COMPLVL says '%s', not vanilla, boom, mbf or mbf21; it is ignored",
                     lump->wad->path, word);
        ndl_notify(on_warning, &fault);
    }
    return (ndl_complvl){level, is_id24};
}

ndl_options ndl_read_options_lump(const ndl_lump *lump, const ndl_profile *profile,
                                  ndl_listener on_warning)
{
    ndl_options options = ndl_profile_options(profile);
    if (!lump)
        return options;
    char name[sizeof((ndl_error *)NULL)->message];
    snprintf(name, sizeof name, "%s: OPTIONS", lump->wad->path);
    // Without the memory for a tidy copy, all but UTF-16 can still be read as it is.
    ndl_buffer text;
    bool is_tidy = ndl_tidy_text(lump->bytes, &text, NULL) == NDL_OK;
    ndl_options_read(profile, name, is_tidy ? ndl_buffer_bytes(text) : lump->bytes, on_warning,
                     &options);
    ndl_buffer_free(&text);
    return options;
}
