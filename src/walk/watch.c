// Noticing that a file has been saved, and putting the new level in the old one's place.
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "platform/folders.h"
#include "walk/state.h"

// Files must be the same at two looks in a row before they are loaded.
#define SECONDS_BETWEEN_LOOKS 0.04

// By name, since editors save by renaming. A path that goes on inside a zip stands for the zip.
static uint64_t stamp_file(uint64_t stamp, const char *path)
{
    char file[NDL_MAX_PATH];
    snprintf(file, sizeof file, "%.*s", (int)ndl_file_part(path), path);
    ndl_file_info info;
    if (ndl_file_info_of(file, &info) || info.type != NDL_FILE_REGULAR)
        return stamp; // A pipe cannot be read again.
    const uint64_t facts[] = {info.number, info.size, (uint64_t)info.modified, info.changed};
    for (size_t i = 0; i < NDL_COUNT(facts); i++)
        stamp = ndl_mix(stamp + facts[i] + 1);
    return stamp;
}

uint64_t ndl_walk_stamp(const ndl_walk_options *options)
{
    uint64_t stamp = options->iwad ? stamp_file(0, options->iwad) : 0;
    for (size_t i = 0; i < options->file_count; i++)
        stamp = stamp_file(stamp, options->files[i]);
    for (size_t i = 0; i < options->patch_count; i++)
        stamp = stamp_file(stamp, options->patches[i]);
    return stamp;
}

// The walk's level is not replaced while this runs.
static ndl_status reload(void *context, ndl_progress progress, ndl_error *err)
{
    ndl_walk *walk = context;
    return ndl_walk_load(&walk->options, &walk->level->origin, progress, &walk->watch.loaded, err);
}

static void replace_level(ndl_walk *walk, ndl_walk_level *level)
{
    static const char *const nodes[] = {[NDL_NODES_FROM_FILE] = "with the file's nodes",
                                        [NDL_NODES_MISSING] = "and built its nodes",
                                        [NDL_NODES_STALE] = "and rebuilt its stale nodes"};
    ndl_walk_level *old = walk->level;
    bool was_standing = ndl_walk_is_standing(walk);
    ndl_walk_carry_moves(old->scene, level->scene);
    ndl_background_job_cancel(&old->search);
    old->next = walk->watch.retired;
    walk->watch.retired = old;
    walk->level = level;
    walk->is_settling |= was_standing && !ndl_walk_is_standing(walk);
    walk->state.refusal = (ndl_error){0};
    walk->state.reloads++;
    ndl_walk_announce(walk, "Reloaded %s %s", level->map->name.text, nodes[level->nodes]);
}

static void finish_reload(ndl_walk *walk)
{
    ndl_walk_watch *watch = &walk->watch;
    ndl_walk_level *level = watch->loaded;
    watch->loaded = NULL;
    if (atomic_load(&watch->load.is_cancelled) || ndl_walk_stamp(&walk->options) != watch->tried) {
        ndl_walk_unload(level);       // What was read may be parts of two versions.
        watch->tried = ~watch->tried; // Unlike any stamp, so they are loaded again.
    } else if (level) {
        replace_level(walk, level);
    } else {
        walk->state.refusal = watch->load.result;
        ndl_walk_announce(walk, "Keeping the old map: %s", watch->load.result.message);
    }
}

static void free_retired(ndl_walk_watch *watch, bool waits)
{
    for (ndl_walk_level **link = &watch->retired; *link;) {
        ndl_walk_level *level = *link;
        if (waits || !level->search.is_running || ndl_background_job_is_done(&level->search)) {
            *link = level->next;
            ndl_walk_unload(level);
        } else {
            link = &level->next;
        }
    }
}

void ndl_walk_watch_files(ndl_walk *walk, double seconds)
{
    ndl_walk_watch *watch = &walk->watch;
    free_retired(watch, false);
    if (ndl_background_job_is_done(&watch->load))
        finish_reload(walk);
    watch->since_look += seconds;
    if (watch->since_look < SECONDS_BETWEEN_LOOKS)
        return;
    uint64_t stamp = ndl_walk_stamp(&walk->options);
    if (stamp != watch->tried && watch->load.is_running) {
        ndl_background_job_cancel(&watch->load);
    } else if (stamp != watch->tried && stamp == watch->seen) {
        watch->tried = stamp;
        ndl_background_job_start(&watch->load, reload, walk);
    }
    watch->seen = stamp;
    watch->since_look = 0;
}

void ndl_walk_stop_watching(ndl_walk_watch *watch)
{
    ndl_background_job_stop(&watch->load);
    ndl_walk_unload(watch->loaded);
    free_retired(watch, true);
}
