// A playtest as JSON. docs/playtest.md lists the members.
#include "cli/playtest/playtest_command.h"

typedef struct printer {
    ndl_json *json;
    const cli_demo_folder *folder;
    const ndl_playtest_result *result;
} printer;

static void print_index(ndl_json *json, const char *key, uint32_t index)
{
    if (index == NDL_NONE)
        ndl_json_null(json, key);
    else
        ndl_json_int(json, key, index);
}

static void print_place(ndl_json *json, ndl_vertex at)
{
    ndl_json_int(json, "x", at.x / NDL_UNIT);
    ndl_json_int(json, "y", at.y / NDL_UNIT);
}

static void print_demo(const printer *p, cli_demo_kind kind, uint32_t nth)
{
    if (nth == NDL_NONE)
        ndl_json_null(p->json, "demo");
    else
        ndl_json_string(p->json, "demo",
                        cli_demo_path_of(p->folder, p->result->name, kind, nth).text);
}

static void print_proof(const printer *p, const ndl_proof *proof, cli_demo_kind kind, uint32_t nth)
{
    ndl_json *json = p->json;
    print_demo(p, kind, nth);
    ndl_json_int(json, "tics", proof->tics);
    ndl_json_bool(json, "monsters", proof->has_monsters);
    ndl_json_bool(json, "reused", proof->is_reused);
    print_place(json, proof->end);
    ndl_json_int(json, "sector", proof->sector);
    ndl_json_int(json, "health", proof->health);
    ndl_json_array(json, "keys");
    for (uint32_t key = 1; key <= proof->keys; key *= 2) {
        if (proof->keys & key)
            ndl_json_string(json, NULL, ndl_held_key_name(p->result->profile, key));
    }
    ndl_json_end_array(json);
    ndl_json_array(json, "artifacts");
    for (ndl_artifact i = 0; i < NDL_ARTIFACT_COUNT; i++) {
        if (proof->artifacts >> i & 1)
            ndl_json_string(json, NULL, ndl_artifact_name(i));
    }
    ndl_json_end_array(json);
    ndl_json_array(json, "techniques");
    for (ndl_technique i = 0; i < NDL_TECHNIQUE_COUNT; i++) {
        if (proof->techniques >> i & 1)
            ndl_json_string(json, NULL, ndl_technique_name(i));
    }
    ndl_json_end_array(json);
    ndl_json_array(json, "overruns");
    for (ndl_overrun i = 0; i < NDL_OVERRUN_COUNT; i++) {
        if (proof->overruns >> i & 1)
            ndl_json_string(json, NULL, ndl_overrun_name(i));
    }
    ndl_json_end_array(json);
}

static void print_exit(const printer *p, const ndl_exit_result *exit, bool is_secret)
{
    ndl_json *json = p->json;
    ndl_json_string(json, "verdict", exit->is_finished ? "finished" : "unfinished");
    ndl_json_bool(json, "certain", exit->is_finished || exit->is_certain);
    if (exit->is_finished) {
        print_proof(p, &exit->proof, cli_kind_of_exit(exit, is_secret), 0);
        ndl_json_bool(json, "by_secret_exit", exit->is_secret);
        print_index(json, "fatal_view_tic", exit->fatal_view_tic ? exit->fatal_view_tic : NDL_NONE);
        return;
    }
    ndl_json_null(json, "demo");
    if (exit->proof.demo.size) {
        ndl_json_object(json, "furthest");
        print_proof(p, &exit->proof, cli_kind_of_exit(exit, is_secret), 0);
        ndl_json_end_object(json);
    }
    if (exit->obstacle.kind) {
        ndl_json_object(json, "obstacle");
        ndl_json_string(json, "kind", ndl_obstacle_name(exit->obstacle.kind));
        ndl_json_string(json, "text", exit->obstacle.text);
        print_place(json, exit->obstacle.at);
        print_index(json, "linedef", exit->obstacle.line);
        print_index(json, "sector", exit->obstacle.sector);
        print_index(json, "thing", exit->obstacle.thing);
        ndl_json_end_object(json);
    }
}

static void print_overflows(const printer *p, const char *key, bool are_shown)
{
    ndl_json *json = p->json;
    ndl_json_array(json, key);
    for (uint32_t i = 0; i < p->result->overflow_count; i++) {
        const ndl_overflow *o = &p->result->overflows[i];
        if ((o->proof.demo.size > 0) != are_shown)
            continue;
        ndl_json_object(json, NULL);
        ndl_json_string(json, "counter", o->name);
        ndl_json_int(json, "count", o->count);
        ndl_json_int(json, "limit", o->limit);
        ndl_json_int(json, "foreseen", o->foreseen);
        if (are_shown)
            print_proof(p, &o->proof, CLI_DEMO_OVERFLOW, i);
        else
            print_place(json, o->at);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
}

static void print_lists(const printer *p)
{
    ndl_json *json = p->json;
    const ndl_playtest_result *r = p->result;
    ndl_json_array(json, "traps");
    for (uint32_t i = 0; i < r->trap_count; i++) {
        ndl_json_object(json, NULL);
        print_proof(p, &r->traps[i].proof, CLI_DEMO_TRAP, i);
        print_index(json, "linedef", r->traps[i].line);
        ndl_json_bool(json, "certain", r->traps[i].is_certain);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
    print_overflows(p, "overflows", true);
    print_overflows(p, "unshown_overflows", false);
    ndl_json_array(json, "secrets");
    for (uint32_t i = 0; i < r->secret_count; i++) {
        ndl_json_object(json, NULL);
        ndl_json_int(json, "sector", r->secrets[i].sector);
        print_demo(p, CLI_DEMO_SECRETS, r->secrets[i].demo);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
    ndl_json_array(json, "kills");
    for (uint32_t i = 0; i < r->monster_count; i++) {
        ndl_json_object(json, NULL);
        ndl_json_int(json, "thing", r->monsters[i].thing);
        ndl_json_string(json, "name", r->monsters[i].name);
        ndl_json_string(json, "fate", ndl_fate_name(r->monsters[i].fate));
        print_demo(p, CLI_DEMO_KILLS, r->monsters[i].demo);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
}

static void print_map(const printer *p)
{
    ndl_json *json = p->json;
    const ndl_playtest_result *r = p->result;
    ndl_json_object(json, NULL);
    ndl_json_string(json, "map", r->name.text);
    ndl_json_string(json, "file", r->map ? r->map->path : NULL);
    ndl_json_string(json, "error", r->error.status ? r->error.message : NULL);
    print_index(json, "complevel", r->map ? (uint32_t)r->rules.complevel : NDL_NONE);
    print_exit(p, &r->exit, false);
    if (p->folder->options->goals >> NDL_GOAL_SECRET_EXIT & 1) {
        ndl_json_object(json, "secret_exit");
        print_exit(p, &r->secret_exit, true);
        ndl_json_end_object(json);
    }
    print_lists(p);
    ndl_json_string(json, "picture",
                    r->exit.proof.demo.size ? cli_picture_path(p->folder, r->name).text : NULL);
    ndl_json_array(json, "cut_short");
    for (ndl_goal goal = 0; goal < NDL_GOAL_COUNT; goal++) {
        if (r->cut_short >> goal & 1)
            ndl_json_string(json, NULL, ndl_goal_name(goal));
    }
    ndl_json_end_array(json);
    ndl_json_real(json, "work", r->work, 2);
    ndl_json_end_object(json);
}

void cli_print_playtest_json(const cli_demo_folder *folder, const ndl_playtest *playtest)
{
    ndl_json json = cli_json_begin();
    ndl_json_int(&json, "skill", folder->options->skill);
    ndl_json_string(&json, "page", cli_page_path(folder).text);
    ndl_json_array(&json, "maps");
    for (size_t i = 0; i < playtest->count; i++)
        print_map(&(printer){&json, folder, &playtest->results[i]});
    ndl_json_end_array(&json);
    cli_json_end(&json);
}
