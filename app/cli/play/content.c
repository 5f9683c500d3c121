// The WADs, patches and demo that the flags name.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/demo/demo_command.h"
#include "cli/paths.h"
#include "cli/play/launch.h"
#include "nodeline/file.h"
#include "nodeline/patches.h"

typedef struct paths {
    ndl_path_list wads, patches;
    play_path iwad; // From a demo's footer, or empty.
} paths;

static ndl_status add_path(paths *p, const char *name, bool is_patch, ndl_error *err)
{
    static const char *const of_wads[] = {".wad", ".zip", ".pk3", NULL};
    static const char *const of_patches[] = {".bex", ".deh", NULL};
    play_path found;
    const char *path =
        ndl_find_file(name, is_patch ? of_patches : of_wads, found.text, sizeof found.text);
    is_patch |= cli_has_extension(path, ".deh") || cli_has_extension(path, ".bex") ||
                cli_has_extension(path, ".hhe");
    return ndl_path_list_add(is_patch ? &p->patches : &p->wads, path, err);
}

static ndl_status add_named(paths *p, const cli_flags *flags, ndl_error *err)
{
    ndl_status status = NDL_OK;
    for (const cli_flag_use *use = flags->uses; use < flags->uses + flags->count; use++) {
        bool is_patch = !strcmp(use->name, "deh");
        for (size_t i = 0; i < use->count && !status && (is_patch || !strcmp(use->name, "file"));
             i++)
            status = add_path(p, use->values[i], is_patch, err);
    }
    return status;
}

// A file is read only once, since it may be a pipe.
static ndl_status read_demo_file(cli_launch *launch, const char *name, ndl_error *err)
{
    static const char *const extensions[] = {".lmp", NULL};
    play_path found;
    const char *path = ndl_find_file(name, extensions, found.text, sizeof found.text);
    return launch->demo_file.data ? NDL_OK
                                  : ndl_file_read(path, NDL_MAX_DEMO_SIZE, &launch->demo_file, err);
}

// What the flags do not name is taken from the demo's footer. A bad demo is reported later.
static ndl_status add_from_footer(paths *p, cli_launch *launch, ndl_error *err)
{
    const char *name = cli_played_demo(&launch->flags);
    ndl_demo demo;
    if (!name || read_demo_file(launch, name, NULL) ||
        ndl_demo_parse(name, ndl_buffer_bytes(launch->demo_file), &demo, NULL))
        return NDL_OK;
    demo_found_files found;
    if (demo_find_footer_files(&demo, "-iwad", &found))
        snprintf(p->iwad.text, sizeof p->iwad.text, "%s", found.list[0]);
    ndl_status status = NDL_OK;
    for (int is_patch = 0; is_patch < 2; is_patch++) {
        size_t count = cli_flag(&launch->flags, is_patch ? "deh" : "file")
                           ? 0
                           : demo_find_footer_files(&demo, is_patch ? "-deh" : "-file", &found);
        for (size_t i = 0; i < count && !status; i++)
            status = add_path(p, found.list[i], is_patch, err);
    }
    return status;
}

static ndl_status add_autoloads(paths *p, const char *folder, ndl_error *err)
{
    ndl_path_list files = {0};
    ndl_status status = ndl_list_loadable_files(play_autoload_folder(folder).text, &files, err);
    for (uint32_t i = 0; i < files.count && !status; i++)
        status = add_path(p, files.paths[i], false, err);
    ndl_path_list_free(&files);
    return status;
}

// In Woof's order, with its names: the IWAD's before the named files, and theirs after them.
static ndl_status add_all(paths *p, const cli_launch *launch, const paths *named, ndl_error *err)
{
    const char *iwad = ndl_stack_iwad(launch->stack)->path;
    static const char *const of_games[NDL_TARGET_COUNT] = {
        [NDL_TARGET_VANILLA] = "doom-all", [NDL_TARGET_HERETIC] = "heretic-all"};
    ndl_game_identity identity = ndl_identify_stack(launch->stack);
    const char *const folders[] = {"all-all", of_games[identity.game],
                                   identity.game != NDL_TARGET_VANILLA    ? NULL
                                   : identity.edition < NDL_EDITION_DOOM2 ? "doom1-all"
                                                                          : "doom2-all",
                                   cli_last_name(iwad)};
    ndl_status status = NDL_OK;
    for (size_t i = 0; i < CLI_COUNT(folders) && !status; i++)
        status = folders[i] ? add_autoloads(p, folders[i], err) : NDL_OK;
    for (uint32_t i = 0; i < named->wads.count && !status; i++)
        if (strcmp(named->wads.paths[i], iwad) != 0)
            status = ndl_path_list_add(&p->wads, named->wads.paths[i], err);
    for (uint32_t i = 0; i < named->patches.count && !status; i++)
        status = ndl_path_list_add(&p->patches, named->patches.paths[i], err);
    for (uint32_t i = 0; i < named->wads.count && !status; i++)
        if (strcmp(named->wads.paths[i], iwad) != 0)
            status = add_autoloads(p, cli_last_name(named->wads.paths[i]), err);
    return status;
}

static void free_paths(paths *p)
{
    ndl_path_list_free(&p->wads);
    ndl_path_list_free(&p->patches);
}

static ndl_status open_stack(const cli_launch *launch, const char *iwad, const paths *p,
                             ndl_stack **out, ndl_error *err)
{
    ndl_stack_options options = {.iwad = iwad,
                                 .map_hint = launch->rules.episode ? "E1M1" : NULL,
                                 .on_warning = cli_warnings(),
                                 .patches = (const char *const *)p->patches.paths,
                                 .patch_count = p->patches.count,
                                 .skip_patch_lumps = cli_flag(&launch->flags, "nodeh"),
                                 .skip_iwad_patch_lumps = cli_flag(&launch->flags, "nodeh"),
                                 .maps_iwads = true};
    return ndl_stack_open((const char *const *)p->wads.paths, p->wads.count, &options, out, err);
}

// Which folders count depends on the IWAD, so the files are opened again if those have any.
static ndl_status autoload(cli_launch *launch, const paths *named, ndl_error *err)
{
    const cli_flags *flags = &launch->flags;
    if (!ndl_settings_in_force(&launch->settings).autoload || cli_flag(flags, "noautoload") ||
        cli_flag(flags, "host") || cli_flag(flags, "join"))
        return NDL_OK;
    paths all = {0};
    ndl_status status = add_all(&all, launch, named, err);
    const char *iwad = ndl_stack_iwad(launch->stack)->path;
    uint32_t plain = named->patches.count;
    for (uint32_t i = 0; i < named->wads.count; i++)
        plain += strcmp(named->wads.paths[i], iwad) != 0;
    if (!status && all.wads.count + all.patches.count > plain) {
        ndl_stack *first = launch->stack;
        status = open_stack(launch, iwad, &all, &launch->stack, err);
        ndl_stack_close(first);
    }
    free_paths(&all);
    return status;
}

static ndl_status load(cli_launch *launch, ndl_error *err)
{
    paths named = {0};
    ndl_status status = add_named(&named, &launch->flags, err);
    if (!status)
        status = add_from_footer(&named, launch, err);
    const char *iwad = cli_flag_text(&launch->flags, "iwad");
    if (!status)
        status = open_stack(launch, iwad || !named.iwad.text[0] ? iwad : named.iwad.text, &named,
                            &launch->stack, err);
    const cli_flag_use *warp = cli_flag(&launch->flags, "warp");
    if (!status && warp && !warp->count)
        cli_warp_to_first_map(launch->stack, &launch->rules);
    if (!status)
        status = autoload(launch, &named, err);
    free_paths(&named);
    ndl_content_options options = {.on_warning = cli_warnings(), .complevel = launch->complevel};
    return status ? status : ndl_content_load(launch->stack, &options, &launch->content, err);
}

bool cli_launch_content(cli_launch *launch)
{
    ndl_error err;
    if (!cli_launch_rules(launch) || !cli_launch_settings(launch))
        return false;
    if (load(launch, &err))
        return !cli_report(&err);
    return cli_settle_rules(launch);
}

bool cli_launch_demo(cli_launch *launch, const char *name, ndl_demo *demo)
{
    const ndl_lump *lump = launch->demo_file.data || strlen(name) > NDL_NAME_LENGTH
                               ? NULL
                               : ndl_stack_find(launch->stack, NDL_NAMESPACE_GLOBAL, name);
    ndl_error err;
    if ((!lump && read_demo_file(launch, name, &err)) ||
        ndl_demo_parse(name, lump ? lump->bytes : ndl_buffer_bytes(launch->demo_file), demo, &err))
        return !cli_report(&err);
    demo_batch loaded = {.stack = launch->stack, .content = launch->content};
    demo_settle_complevel(&loaded, demo, launch->complevel);
    demo_warn_of_missing_files(&loaded, demo);
    demo->rules.time_limit = launch->rules.time_limit;
    if (demo->lacks_mode)
        demo->rules.mode = launch->rules.mode;
    demo->rules.solo_net |= launch->rules.solo_net;
    demo->rules.coop_spawns |= launch->rules.coop_spawns;
    return true;
}
