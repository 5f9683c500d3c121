// `nodeline wad list` and `nodeline wad which`.
#include <stdio.h>

#include "cli/wad/wad_command.h"

static bool is_map_marker(const ndl_lump *lump)
{
    return lump->map && lump->map->marker == lump;
}

static void write_lump(ndl_json *json, const ndl_stack *stack, const ndl_lump *lump)
{
    ndl_json_string(json, "name", lump->name.text);
    ndl_json_int(json, "index", lump->index);
    ndl_json_int(json, "size", (int64_t)lump->bytes.size);
    ndl_json_string(json, "namespace", ndl_namespace_name(lump->space));
    ndl_json_string(json, "map", lump->map ? lump->map->marker->name.text : NULL);
    ndl_json_bool(json, "overridden", wad_is_overridden(stack, lump));
}

// Such as "flats", "doom map" or "in MAP01".
static cli_safe_text kind_of(const ndl_lump *lump)
{
    cli_safe_text kind = {""};
    if (is_map_marker(lump))
        snprintf(kind.text, sizeof kind.text, "%s map", ndl_map_format_name(lump->map->format));
    else if (lump->map)
        snprintf(kind.text, sizeof kind.text, "in %s", lump->map->marker->name.text);
    else if (lump->is_marker || lump->space != NDL_NAMESPACE_GLOBAL)
        return cli_safe(lump->is_marker ? "marker" : ndl_namespace_name(lump->space));
    return cli_safe(kind.text);
}

static void write_file(ndl_json *json, const wad_request *request, const ndl_wad *wad)
{
    ndl_json_object(json, NULL);
    ndl_json_string(json, "file", wad->path);
    ndl_json_string(json, "type", wad->is_iwad ? "IWAD" : "PWAD");
    ndl_json_array(json, "maps");
    for (const ndl_map_entry *map = wad->maps; map < wad->maps + wad->map_count; map++) {
        ndl_json_object(json, NULL);
        ndl_json_string(json, "map", map->marker->name.text);
        ndl_json_string(json, "map_format", ndl_map_format_name(map->format));
        ndl_json_int(json, "index", map->marker->index);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
    ndl_json_array(json, "lumps");
    for (const ndl_lump *lump = wad->lumps; lump < wad->lumps + wad->lump_count; lump++) {
        if (!wad_is_selected(request, lump))
            continue;
        ndl_json_object(json, NULL);
        write_lump(json, request->stack, lump);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
    ndl_json_end_object(json);
}

static void print_file(const wad_request *request, const ndl_wad *wad)
{
    printf("%s: %s, %u lump%s, %u map%s\n", cli_safe(wad->path).text,
           wad->is_iwad ? "IWAD" : "PWAD", wad->lump_count, cli_plural(wad->lump_count),
           wad->map_count, cli_plural(wad->map_count));
    for (const ndl_lump *lump = wad->lumps; lump < wad->lumps + wad->lump_count; lump++) {
        if (!wad_is_selected(request, lump))
            continue;
        cli_safe_text kind = kind_of(lump);
        printf("%7u  %-8s %10zu%s%s%s\n", lump->index, cli_safe(lump->name.text).text,
               lump->bytes.size, kind.text[0] ? "  " : "", kind.text,
               wad_is_overridden(request->stack, lump) ? "  (overridden)" : "");
    }
}

int wad_list(const wad_request *request)
{
    uint32_t count;
    const ndl_wad *const *wads = ndl_stack_wads(request->stack, &count);
    if (cli_has(request->args, "json")) {
        ndl_json json = cli_json_begin();
        ndl_json_array(&json, "files");
        for (uint32_t w = 0; w < count; w++)
            write_file(&json, request, wads[w]);
        ndl_json_end_array(&json);
        cli_json_end(&json);
    } else {
        for (uint32_t w = 0; w < count; w++)
            print_file(request, wads[w]);
    }
    return wad_patterns_match(request) ? CLI_OK : CLI_NO;
}

// A map that is asked for by name takes one line, not one for each of its lumps.
static bool answers(const wad_request *request, const ndl_lump *lump)
{
    if (lump->space != NDL_NAMESPACE_MAP)
        return wad_is_selected(request, lump);
    for (size_t i = 0; i < request->pattern_count; i++)
        if (wad_matches(request->patterns[i], lump->name.text))
            return true;
    return false;
}

static void print_supplier(const ndl_stack *stack, const ndl_lump *lump)
{
    cli_safe_text kind = kind_of(lump);
    printf("%-8s  %s  (lump %u, %zu bytes%s%s)%s\n", cli_safe(lump->name.text).text,
           cli_safe(lump->wad->path).text, lump->index, lump->bytes.size, kind.text[0] ? ", " : "",
           kind.text, wad_is_overridden(stack, lump) ? "  overridden" : "");
}

// Goes backwards, so that the lump which is used comes before those that it overrides.
int wad_which(const wad_request *request)
{
    bool as_json = cli_has(request->args, "json");
    ndl_json json = as_json ? cli_json_begin() : (ndl_json){0};
    if (as_json)
        ndl_json_array(&json, "lumps");
    uint32_t count;
    const ndl_wad *const *wads = ndl_stack_wads(request->stack, &count);
    for (uint32_t w = count; w-- > 0;) {
        for (uint32_t i = wads[w]->lump_count; i-- > 0;) {
            const ndl_lump *lump = &wads[w]->lumps[i];
            if (!answers(request, lump))
                continue;
            if (!as_json) {
                print_supplier(request->stack, lump);
                continue;
            }
            ndl_json_object(&json, NULL);
            ndl_json_string(&json, "file", wads[w]->path);
            write_lump(&json, request->stack, lump);
            ndl_json_end_object(&json);
        }
    }
    if (as_json) {
        ndl_json_end_array(&json);
        cli_json_end(&json);
    }
    return wad_patterns_match(request) ? CLI_OK : CLI_NO;
}
