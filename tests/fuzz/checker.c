// What only the checker reads: ports' text lumps, and baselines. The input is tried as each.
#include <stdlib.h>

#include "check/found.h"
#include "check/stack_facts.h"
#include "fuzz/targets.h"

static bool try_as_lumps(ndl_bytes input)
{
    const ndl_lump lumps[] = {ndl_lump_of("TEXTURES", input), ndl_lump_of("ANIMDEFS", input),
                              ndl_lump_of("MAPINFO", input),  ndl_lump_of("DECORATE", input),
                              ndl_lump_of("COMPLVL", input),  ndl_lump_of("TEXTURE1", input)};
    ndl_buffer file;
    ndl_wad *wad;
    ndl_stack *stack;
    ndl_stack_facts facts;
    if (ndl_wad_encode(false, lumps, NDL_COUNT(lumps), &file, NULL) ||
        ndl_wad_parse("lumps", ndl_buffer_bytes(file), NULL, &wad, NULL) ||
        ndl_stack_of(NULL, &(const ndl_wad *){wad}, 1, &stack, NULL) ||
        ndl_stack_facts_read(stack, &facts, NULL))
        abort();
    bool accepted = ndl_map_list_has_boss_action(&facts, ndl_name_of("MAP07")) ||
                    ndl_zdoom_knows_texture(&facts, "WALL");
    ndl_stack_facts_free(&facts);
    ndl_stack_close(stack);
    ndl_wad_close(wad);
    ndl_buffer_free(&file);
    return accepted;
}

// A baseline must match itself.
static bool try_as_baseline(ndl_bytes input)
{
    ndl_baseline baseline = {0};
    bool accepted = !ndl_baseline_parse(&baseline, "input", input, NULL);
    ndl_found *found = NDL_NEW(&baseline.arena, ndl_found, 1);
    ndl_found_item *items = NDL_NEW(&baseline.arena, ndl_found_item, baseline.count);
    if (!found || !items)
        abort();
    *found = (ndl_found){.items = items, .count = baseline.count};
    for (size_t i = 0; i < baseline.count; i++)
        items[i].finding = baseline.findings[i];
    ndl_baseline_match(&baseline, &found, 1);
    size_t matched = 0;
    for (size_t i = 0; i < baseline.count; i++)
        matched += baseline.is_matched[i];
    if (baseline.count && !matched)
        abort();
    ndl_baseline_free(&baseline);
    return accepted;
}

bool fuzz_checker(ndl_bytes input)
{
    bool is_lump = try_as_lumps(input);
    return try_as_baseline(input) || is_lump;
}
