// The LANGUAGE lump.
#include <stdlib.h>

#include "assets/language.h"
#include "fuzz/targets.h"

bool fuzz_language(ndl_bytes input)
{
    const ndl_lump lump = ndl_lump_of("LANGUAGE", input);
    ndl_buffer file;
    ndl_wad *wad;
    ndl_stack *stack;
    ndl_defs *defs;
    if (ndl_wad_encode(true, &lump, 1, &file, NULL) ||
        ndl_wad_parse("input", ndl_buffer_bytes(file), NULL, &wad, NULL) ||
        ndl_stack_of(wad, NULL, 0, &stack, NULL) || ndl_defs_create(&defs, NULL) ||
        ndl_read_language(stack, defs, NULL))
        abort();
    bool accepted = ndl_defs_text(defs, NDL_TEXT_NAMED, "A");
    ndl_defs_free(defs);
    ndl_stack_close(stack);
    ndl_wad_close(wad);
    ndl_buffer_free(&file);
    return accepted;
}
