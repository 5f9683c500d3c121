// The demos and pictures of a playtest, as files.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/playtest/playtest_command.h"
#include "nodeline/file.h"
#include "nodeline/plan.h"

enum { MOST_OLD_DEMOS = 128, MOST_MARKS = 256 };

// The skill and the monsters are in each name, so that one folder serves several runs.
static cli_demo_path path_of(const cli_demo_folder *folder, const char *subject, const char *ending)
{
    cli_demo_path path;
    size_t length = strlen(folder->path);
    path.name = length + (folder->path[length - 1] != '/');
    snprintf(path.text, sizeof path.text, "%s%s%s-skill%d%s%s", folder->path,
             path.name > length ? "/" : "", subject, folder->options->skill,
             folder->options->monsters ? "-monsters" : "", ending);
    return path;
}

cli_demo_path cli_demo_path_of(const cli_demo_folder *folder, ndl_name map, cli_demo_kind kind,
                               uint32_t nth)
{
    static const char *const names[CLI_DEMO_KIND_COUNT] = {
        "exit",    "secret-exit", "furthest", "towards-secret-exit",
        "secrets", "kills",       "trap",     "overflow"};
    char ending[48];
    if (kind < CLI_DEMO_SECRETS)
        snprintf(ending, sizeof ending, "-%s.lmp", names[kind]);
    else
        snprintf(ending, sizeof ending, "-%s-%u.lmp", names[kind], nth + 1);
    return path_of(folder, map.text, ending);
}

cli_demo_path cli_picture_path(const cli_demo_folder *folder, ndl_name map)
{
    return path_of(folder, map.text, ".svg");
}

cli_demo_path cli_page_path(const cli_demo_folder *folder)
{
    return path_of(folder, "playtest", ".html");
}

void cli_read_old_demos(const cli_demo_folder *folder, ndl_playtest_map *map)
{
    enum { MOST_OVERFLOWS = 64 }; // Those without a demo leave gaps in the numbers.
    ndl_bytes *demos = calloc(MOST_OLD_DEMOS, sizeof *demos);
    map->old_demos = demos;
    for (cli_demo_kind kind = 0; demos && kind < CLI_DEMO_KIND_COUNT; kind++) {
        bool is_wanted = kind != CLI_DEMO_FURTHEST && kind != CLI_DEMO_TOWARDS_SECRET_EXIT;
        for (uint32_t nth = 0; is_wanted && map->old_demo_count < MOST_OLD_DEMOS; nth++) {
            ndl_buffer file;
            bool is_read =
                !ndl_file_read(cli_demo_path_of(folder, ndl_name_of(map->name), kind, nth).text,
                               NDL_MAX_DEMO_SIZE, &file, NULL);
            if (is_read)
                demos[map->old_demo_count++] = ndl_buffer_bytes(file);
            is_wanted = kind == CLI_DEMO_OVERFLOW ? nth < MOST_OVERFLOWS
                                                  : is_read && kind >= CLI_DEMO_SECRETS;
        }
    }
}

void cli_free_old_demos(ndl_playtest_map *map)
{
    for (size_t i = 0; i < map->old_demo_count; i++)
        ndl_buffer_free(&(ndl_buffer){(uint8_t *)map->old_demos[i].data, map->old_demos[i].size});
    free((void *)map->old_demos);
}

// A file that has not changed keeps its date.
static bool write_file(const cli_demo_folder *folder, const char *path, ndl_bytes bytes)
{
    ndl_buffer old = {0};
    ndl_error err;
    bool is_same = !ndl_file_read(path, bytes.size, &old, NULL) && old.size == bytes.size &&
                   !memcmp(old.data, bytes.data, bytes.size);
    ndl_buffer_free(&old);
    return is_same || (!cli_would_replace_input(folder->stack, path) &&
                       (!ndl_file_write(path, bytes, &err) || !cli_report(&err)));
}

static bool write_demo(const cli_demo_folder *folder, ndl_name map, cli_demo_kind kind,
                       uint32_t nth, const ndl_proof *proof)
{
    return !proof->demo.size ||
           write_file(folder, cli_demo_path_of(folder, map, kind, nth).text, proof->demo);
}

static bool write_picture(const cli_demo_folder *folder, const ndl_playtest_result *r)
{
    ndl_plan_mark marks[MOST_MARKS];
    uint32_t count = 0;
    const ndl_exit_result *const exits[] = {&r->exit, &r->secret_exit};
    for (size_t i = 0; i < CLI_COUNT(exits); i++) {
        if (exits[i]->obstacle.kind > NDL_OBSTACLE_NO_EXIT)
            marks[count++] = (ndl_plan_mark){NDL_MARK_OBSTACLE, exits[i]->obstacle.at};
    }
    for (uint32_t i = 0; i < r->trap_count && count < MOST_MARKS; i++)
        marks[count++] = (ndl_plan_mark){NDL_MARK_TRAP, r->traps[i].proof.end};
    for (uint32_t i = 0; i < r->overflow_count && count < MOST_MARKS; i++) {
        if (r->overflows[i].proof.demo.size)
            marks[count++] = (ndl_plan_mark){NDL_MARK_OVERFLOW, r->overflows[i].proof.end};
    }
    const ndl_proof *proof = &r->exit.proof;
    ndl_plan_options options = {
        .route = proof->route, .route_count = proof->tics + 1, .marks = marks, .mark_count = count};
    ndl_buffer picture;
    ndl_error err;
    if (ndl_plan_draw(r->map, &options, &picture, &err))
        return !cli_report(&err);
    bool is_written =
        write_file(folder, cli_picture_path(folder, r->name).text, ndl_buffer_bytes(picture));
    ndl_buffer_free(&picture);
    return is_written;
}

bool cli_write_proofs(const cli_demo_folder *folder, const ndl_playtest_result *r)
{
    bool ok = write_demo(folder, r->name, cli_kind_of_exit(&r->exit, false), 0, &r->exit.proof) &&
              write_demo(folder, r->name, cli_kind_of_exit(&r->secret_exit, true), 0,
                         &r->secret_exit.proof);
    for (uint32_t i = 0; ok && i < r->secret_proof_count; i++)
        ok = write_demo(folder, r->name, CLI_DEMO_SECRETS, i, &r->secret_proofs[i]);
    for (uint32_t i = 0; ok && i < r->kill_proof_count; i++)
        ok = write_demo(folder, r->name, CLI_DEMO_KILLS, i, &r->kill_proofs[i]);
    for (uint32_t i = 0; ok && i < r->trap_count; i++)
        ok = write_demo(folder, r->name, CLI_DEMO_TRAP, i, &r->traps[i].proof);
    for (uint32_t i = 0; ok && i < r->overflow_count; i++)
        ok = write_demo(folder, r->name, CLI_DEMO_OVERFLOW, i, &r->overflows[i].proof);
    return ok && (!r->exit.proof.demo.size || write_picture(folder, r));
}
