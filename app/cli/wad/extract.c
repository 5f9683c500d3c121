// `nodeline wad extract`: into one PWAD, one raw lump, or a folder laid out like a pk3.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/paths.h"
#include "cli/wad/wad_command.h"
#include "nodeline/file.h"

enum { PATH_SIZE = 4096 };

// A lump outside maps, or a whole map by its marker, or one lump of a map.
typedef struct item {
    const ndl_lump *lump;
    uint32_t order; // In the stack.
    bool whole_map;
} item;

typedef struct extraction {
    const wad_request *request;
    item *items;
    uint32_t count;
    ndl_lump *lumps; // Room for all that one WAD could get.
    ndl_json json;   // Its `write` is NULL without --json.
} extraction;

// With a selection, only what the stack uses is taken. Without, nothing is left behind.
static void choose_items(extraction *work, const ndl_wad *wad)
{
    const wad_request *request = work->request;
    bool everything = !request->map_count && !request->pattern_count;
    for (const ndl_lump *lump = wad->lumps; lump < wad->lumps + wad->lump_count; lump++) {
        bool in_map = lump->space == NDL_NAMESPACE_MAP;
        if (lump->is_marker || !wad_is_selected(request, lump) ||
            (in_map && wad_is_selected(request, lump->map->marker)) ||
            (!everything && wad_is_overridden(request->stack, lump)))
            continue;
        work->items[work->count] = (item){lump, work->count, lump->map && !in_map};
        work->count++;
    }
}

static void note_written(extraction *work, const item *it, const char *path)
{
    if (!work->json.write)
        return;
    ndl_json_object(&work->json, NULL);
    ndl_json_string(&work->json, "name", it->lump->name.text);
    ndl_json_string(&work->json, "file", it->lump->wad->path);
    ndl_json_int(&work->json, "index", it->lump->index);
    ndl_json_string(&work->json, "output", path);
    ndl_json_end_object(&work->json);
}

static ndl_namespace space_of(const item *it)
{
    return it->lump->map ? NDL_NAMESPACE_MAP : it->lump->space;
}

static int to_wad(extraction *work, const char *path)
{
    if (cli_would_replace_input(work->request->stack, path))
        return CLI_UNUSABLE;
    uint32_t count = 0;
    for (const item *it = work->items, *end = it + work->count; it < end; it++) {
        ndl_namespace space = space_of(it);
        bool marked = space != NDL_NAMESPACE_GLOBAL && space != NDL_NAMESPACE_MAP;
        if (marked && (it == work->items || space_of(it - 1) != space))
            work->lumps[count++] = ndl_namespace_marker(space, false);
        if (it->whole_map)
            count += ndl_copy_map_lumps(it->lump->map, work->lumps + count);
        else
            work->lumps[count++] = *it->lump;
        if (marked && (it + 1 == end || space_of(it + 1) != space))
            work->lumps[count++] = ndl_namespace_marker(space, true);
    }
    ndl_error err;
    if (ndl_wad_save(path, false, work->lumps, count, &err))
        return cli_report(&err);
    for (uint32_t i = 0; i < work->count; i++)
        note_written(work, &work->items[i], path);
    return CLI_OK;
}

static int to_file(extraction *work, const item *it, const char *path)
{
    if (cli_would_replace_input(work->request->stack, path))
        return CLI_UNUSABLE;
    ndl_error err;
    if (it->whole_map ? ndl_wad_save(path, false, work->lumps,
                                     ndl_copy_map_lumps(it->lump->map, work->lumps), &err)
                      : ndl_file_write(path, it->lump->bytes, &err))
        return cli_report(&err);
    note_written(work, it, path);
    return CLI_OK;
}

// ---- Folders ----

typedef struct file_stem {
    char text[sizeof "%00" * NDL_NAME_LENGTH];
} file_stem;

// On Windows these open a device, whatever follows the dot.
static bool is_device_name(const char *name)
{
    static const char *const devices[] = {"CON", "PRN", "AUX", "NUL", "COM?", "LPT?"};
    for (size_t i = 0; i < CLI_COUNT(devices); i++)
        if (wad_matches(devices[i], name))
            return true;
    return false;
}

// Different names give different stems, and none has a dot, a slash or a tilde.
static file_stem stem_of(const ndl_lump *lump)
{
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+[]";
    const char *name = lump->name.text;
    file_stem stem = {"%00"};
    for (size_t i = 0, used = 0; name[i]; i++) {
        bool is_backslash = name[i] == '\\' && lump->space == NDL_NAMESPACE_SPRITES;
        bool is_plain = strchr(plain, name[i]) && (i || !is_device_name(name));
        used += (size_t)snprintf(stem.text + used, sizeof stem.text - used,
                                 is_plain || is_backslash ? "%c" : "%%%02X",
                                 is_backslash ? '^' : (uint8_t)name[i]);
    }
    return stem;
}

// Zero for items that would get the same file.
static int compare_files(const item *a, const item *b)
{
    if (space_of(a) != space_of(b))
        return (int)space_of(a) - (int)space_of(b);
    int by_map =
        a->lump->map ? strcmp(a->lump->map->marker->name.text, b->lump->map->marker->name.text) : 0;
    if (by_map || a->whole_map != b->whole_map)
        return by_map ? by_map : a->whole_map - b->whole_map;
    return strcmp(a->lump->name.text, b->lump->name.text);
}

static int by_file_then_latest(const void *first, const void *second)
{
    const item *a = first, *b = second;
    int by_file = compare_files(a, b);
    return by_file ? by_file : (a->order < b->order) - (a->order > b->order);
}

static bool make_folder(const char *path)
{
    if (mkdir(path, 0777) == 0 || errno == EEXIST)
        return true;
    cli_fail("%s: cannot make the folder: %s", path, strerror(errno));
    return false;
}

// `copy` is 1 for the lump that is used, and counts on through those that it overrides.
static int into_folder(extraction *work, const item *it, uint32_t copy, const char *root)
{
    ndl_namespace space = space_of(it);
    char path[PATH_SIZE], suffix[16] = "";
    size_t used = (size_t)snprintf(path, sizeof path, "%s/", root);
    if (space != NDL_NAMESPACE_GLOBAL)
        used += (size_t)snprintf(path + used, sizeof path - used, "%s/",
                                 space == NDL_NAMESPACE_MAP ? "maps" : ndl_namespace_name(space));
    if (!make_folder(path))
        return CLI_UNUSABLE;
    if (it->lump->space == NDL_NAMESPACE_MAP)
        used += (size_t)snprintf(path + used, sizeof path - used, "%s.",
                                 stem_of(it->lump->map->marker).text);
    if (copy > 1)
        snprintf(suffix, sizeof suffix, "~%u", copy);
    snprintf(path + used, sizeof path - used, "%s%s.%s", stem_of(it->lump).text, suffix,
             it->whole_map ? "wad" : "lmp");
    return to_file(work, it, path);
}

static int to_folder(extraction *work, const char *root)
{
    enum { ROOM_FOR_NAMES = 128 };
    if (strlen(root) > PATH_SIZE - ROOM_FOR_NAMES)
        return cli_fail("the folder's name is too long");
    int status = make_folder(root) ? CLI_OK : CLI_UNUSABLE;
    qsort(work->items, work->count, sizeof *work->items, by_file_then_latest);
    for (uint32_t i = 0, copy = 0; i < work->count && !status; i++) {
        copy = i && !compare_files(&work->items[i - 1], &work->items[i]) ? copy + 1 : 1;
        status = into_folder(work, &work->items[i], copy, root);
    }
    return status;
}

// An engine loads only the last of them, and a folder gets the others under numbered names.
static void warn_of_shared_names(const extraction *work)
{
    const ndl_stack *stack = work->request->stack;
    uint32_t wad_count;
    const ndl_wad *const *wads = ndl_stack_wads(stack, &wad_count);
    for (uint32_t w = 0; w < wad_count; w++) {
        for (uint32_t i = 0; i < wads[w]->map_count; i++) {
            const ndl_lump *own = wads[w]->maps[i].marker;
            const ndl_lump *last = ndl_stack_find_map(stack, own->name.text)->marker;
            bool is_replaced_on_purpose =
                own->wad == ndl_stack_iwad(stack) && last->wad != own->wad;
            if (last != own && !is_replaced_on_purpose && wad_is_selected(work->request, last))
                cli_warn("two maps are called %s: lump %u of %s, and lump %u of %s, which is the "
                         "one that engines load",
                         own->name.text, own->index, own->wad->path, last->index, last->wad->path);
        }
    }
}

static int write_items(extraction *work, const char *out)
{
    warn_of_shared_names(work);
    if (cli_has_extension(out, ".wad"))
        return to_wad(work, out);
    if (!cli_has_extension(out, ".lmp"))
        return to_folder(work, out);
    if (work->count != 1 || work->items[0].whole_map)
        return cli_fail("%s can hold one lump, but more were chosen; name a folder or a .wad", out);
    return to_file(work, work->items, out);
}

static int write_and_report(extraction *work)
{
    const cli_args *args = work->request->args;
    const char *out = cli_text(args, "output");
    if (cli_has(args, "json")) {
        work->json = cli_json_begin();
        ndl_json_array(&work->json, "extracted");
    }
    int status = write_items(work, out);
    uint32_t maps = 0;
    for (uint32_t i = 0; i < work->count; i++)
        maps += work->items[i].whole_map;
    if (work->json.write) {
        ndl_json_end_array(&work->json);
        cli_json_end(&work->json);
    } else if (!status) {
        printf("Wrote %u map%s and %u other lump%s to %s\n", maps, cli_plural(maps),
               work->count - maps, cli_plural(work->count - maps), cli_safe(out).text);
    }
    return status;
}

int wad_extract(const wad_request *request)
{
    if (!wad_patterns_match(request))
        return CLI_UNUSABLE;
    uint32_t wad_count;
    const ndl_wad *const *wads = ndl_stack_wads(request->stack, &wad_count);
    size_t most = 1;
    for (uint32_t w = 0; w < wad_count; w++)
        most += wads[w]->lump_count;
    extraction work = {.request = request,
                       .items = calloc(most, sizeof(item)),
                       .lumps = calloc(3 * most, sizeof(ndl_lump))}; // Each may need two markers.
    bool has_room = work.items && work.lumps;
    for (uint32_t w = 0; w < wad_count && has_room; w++)
        choose_items(&work, wads[w]);
    int status = has_room ? write_and_report(&work) : cli_fail("out of memory");
    free(work.items);
    free(work.lumps);
    return status;
}
