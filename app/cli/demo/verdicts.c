// Printing what happened in each demo.
#include <stdio.h>

#include "cli/demo/demo_command.h"

const char *const demo_edition_names[] = {"shareware", "doom", "ultimate", "doom2", "final"};

static const char *const mode_names[] = {"coop", "deathmatch", "altdeath"};

typedef struct short_text {
    char text[32];
} short_text;

// Minutes, seconds and hundredths, as demo archives give them.
static short_text clock_of(uint32_t tics)
{
    uint32_t seconds = tics / NDL_TICS_PER_SECOND;
    uint32_t hundredths =
        (tics % NDL_TICS_PER_SECOND * 100 + NDL_TICS_PER_SECOND / 2) / NDL_TICS_PER_SECOND;
    short_text clock;
    snprintf(clock.text, sizeof clock.text, "%u:%02u.%02u", seconds / 60, seconds % 60, hundredths);
    return clock;
}

static short_text share_of(int32_t found, int32_t total)
{
    short_text share;
    snprintf(share.text, sizeof share.text, "%d/%d", found, total);
    return share;
}

typedef struct totals {
    int32_t kills, items, secrets, frags;
    uint32_t deaths;
} totals;

// Of the players in a mask. Frags of oneself count against.
static totals totals_of(const ndl_level_result *level, uint32_t players)
{
    totals sum = {0};
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        if (!(players >> i & 1))
            continue;
        sum.kills += level->scores[i].kills;
        sum.items += level->scores[i].items;
        sum.secrets += level->scores[i].secrets;
        sum.deaths += level->deaths[i];
        for (uint32_t victim = 0; victim < NDL_MAX_PLAYERS; victim++)
            sum.frags +=
                victim == i ? -level->scores[i].frags[victim] : level->scores[i].frags[victim];
    }
    return sum;
}

static uint32_t player_count(const ndl_rules *rules)
{
    return (uint32_t)__builtin_popcount(rules->players);
}

static void print_level(const ndl_level_result *level, const ndl_rules *rules)
{
    totals all = totals_of(level, rules->players);
    printf("  %-6s %9s %9s %9s %8s %7u  %s\n", cli_safe(level->map.text).text,
           clock_of(level->status.time).text, share_of(all.kills, level->status.kills).text,
           share_of(all.items, level->status.items).text,
           share_of(all.secrets, level->status.secrets).text, all.deaths,
           level->by_secret_exit ? "finished by the secret exit"
           : level->finished     ? "finished"
                                 : "not finished");
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS && player_count(rules) > 1; i++) {
        totals own = totals_of(level, 1U << i);
        if (rules->players >> i & 1)
            printf("    player %u%6s %9d %9d %8d %7u  %d frag%s\n", i + 1, "", own.kills, own.items,
                   own.secrets, own.deaths, own.frags, cli_plural((uint64_t)own.frags));
    }
    for (int i = 0; i < NDL_OVERRUN_COUNT; i++) {
        if (level->overrun_tics[i])
            printf("    overrun: %s, first on tic %u%s\n", ndl_overrun_name((ndl_overrun)i),
                   level->overrun_tics[i],
                   i >= NDL_OVERRUN_FIRST_FATAL ? "; Doom 1.9 would stop there" : "");
    }
}

void demo_print_text(const demo_batch *batch)
{
    const char *iwad = ndl_stack_iwad(batch->stack)->path;
    bool is_first = true;
    for (size_t i = 0; i < batch->count; i++) {
        const ndl_rules *rules = &batch->demos[i].rules;
        const ndl_demo_verdict *verdict = &batch->verdicts[i];
        if (!verdict->level_count)
            continue;
        printf("%s%s: skill %d", is_first ? "" : "\n", cli_safe(batch->demos[i].name).text,
               rules->skill);
        if (player_count(rules) > 1 || rules->mode != NDL_MODE_COOPERATIVE)
            printf(", %s for %u", mode_names[rules->mode], player_count(rules));
        printf("%s%s", rules->solo_net ? ", solo-net" : "",
               rules->coop_spawns ? ", coop_spawns" : "");
        if (rules->complevel >= NDL_COMPLEVEL_BOOM)
            printf(", %s rules (complevel %d)", ndl_complevel_name(rules->complevel),
                   (int)rules->complevel);
        printf("%s%s%s, %u tics (%s), with %s\n", rules->fast ? ", fast" : "",
               rules->respawn ? ", respawn" : "", rules->no_monsters ? ", nomonsters" : "",
               verdict->tics, clock_of(verdict->tics).text, cli_safe(iwad).text);
        printf("  %-6s %9s %9s %9s %8s %7s  %s\n", "map", "time", "kills", "items", "secrets",
               "deaths", "result");
        for (uint32_t level = 0; level < verdict->level_count; level++)
            print_level(&verdict->levels[level], rules);
        is_first = false;
    }
}

static void json_totals(ndl_json *json, totals sum)
{
    ndl_json_int(json, "kills", sum.kills);
    ndl_json_int(json, "items", sum.items);
    ndl_json_int(json, "secrets", sum.secrets);
    ndl_json_int(json, "deaths", sum.deaths);
}

static void json_level(ndl_json *json, const ndl_level_result *level, const ndl_rules *rules)
{
    ndl_json_object(json, NULL);
    ndl_json_string(json, "map", level->map.text);
    ndl_json_int(json, "tics", level->status.time);
    ndl_json_string(json, "time", clock_of(level->status.time).text);
    ndl_json_bool(json, "finished", level->finished);
    ndl_json_bool(json, "secret_exit", level->by_secret_exit);
    json_totals(json, totals_of(level, rules->players));
    ndl_json_int(json, "total_kills", level->status.kills);
    ndl_json_int(json, "total_items", level->status.items);
    ndl_json_int(json, "total_secrets", level->status.secrets);
    ndl_json_array(json, "players");
    for (uint32_t i = 0; i < NDL_MAX_PLAYERS; i++) {
        if (!(rules->players >> i & 1))
            continue;
        ndl_json_object(json, NULL);
        ndl_json_int(json, "player", i + 1);
        json_totals(json, totals_of(level, 1U << i));
        ndl_json_int(json, "frags", totals_of(level, 1U << i).frags);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
    ndl_json_array(json, "overruns");
    for (int i = 0; i < NDL_OVERRUN_COUNT; i++) {
        if (!level->overrun_tics[i])
            continue;
        ndl_json_object(json, NULL);
        ndl_json_string(json, "kind", ndl_overrun_name((ndl_overrun)i));
        ndl_json_int(json, "tic", level->overrun_tics[i]);
        ndl_json_bool(json, "fatal", i >= NDL_OVERRUN_FIRST_FATAL);
        ndl_json_end_object(json);
    }
    ndl_json_end_array(json);
    ndl_json_end_object(json);
}

static void json_hash(ndl_json *json, const char *key, uint32_t hash)
{
    char digits[9];
    snprintf(digits, sizeof digits, "%08x", hash);
    ndl_json_string(json, key, digits);
}

static void json_demo(ndl_json *json, const ndl_demo *demo, const ndl_demo_verdict *verdict,
                      uint32_t frames)
{
    ndl_json_object(json, NULL);
    ndl_json_string(json, "demo", demo->name);
    ndl_json_int(json, "skill", demo->rules.skill);
    ndl_json_string(json, "mode", mode_names[demo->rules.mode]);
    ndl_json_int(json, "players", player_count(&demo->rules));
    ndl_json_int(json, "complevel", demo->rules.complevel);
    ndl_json_bool(json, "solo_net", demo->rules.solo_net);
    ndl_json_bool(json, "coop_spawns", demo->rules.coop_spawns);
    ndl_json_bool(json, "fast", demo->rules.fast);
    ndl_json_bool(json, "respawn", demo->rules.respawn);
    ndl_json_bool(json, "nomonsters", demo->rules.no_monsters);
    ndl_json_int(json, "tics", verdict->tics);
    ndl_json_int(json, "frames", frames);
    json_hash(json, "objects", verdict->objects);
    json_hash(json, "sectors", verdict->sectors);
    ndl_json_bool(json, "finished", ndl_demo_verdict_is_complete(verdict));
    ndl_json_string(json, "error", verdict->error.status ? verdict->error.message : NULL);
    ndl_json_array(json, "warnings");
    for (uint32_t i = 0; i < verdict->warning_count; i++)
        ndl_json_string(json, NULL, verdict->warnings[i].message);
    ndl_json_end_array(json);
    ndl_json_array(json, "levels");
    for (uint32_t i = 0; i < verdict->level_count; i++)
        json_level(json, &verdict->levels[i], &demo->rules);
    ndl_json_end_array(json);
    ndl_json_end_object(json);
}

void demo_print_json(const demo_batch *batch)
{
    ndl_json json = cli_json_begin();
    ndl_json_string(&json, "iwad", ndl_stack_iwad(batch->stack)->path);
    ndl_json_string(&json, "rules", demo_edition_names[ndl_content_edition(batch->content)]);
    ndl_json_array(&json, "demos");
    for (size_t i = 0; i < batch->count; i++)
        json_demo(&json, &batch->demos[i], &batch->verdicts[i], batch->frames);
    ndl_json_end_array(&json);
    cli_json_end(&json);
}
