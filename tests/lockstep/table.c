#include "lockstep/table.h"

#include "base/hash.h"
#include "support/testing.h"

table *table_new(uint64_t seed, wire_weather weather)
{
    table *t = calloc(1, sizeof *t);
    require(t);
    t->wire = wire_new(seed, weather);
    return t;
}

void table_free(table *t)
{
    for (size_t i = 0; i < WIRE_NODES; i++)
        ndl_lockstep_free(t->players[i].machine);
    free(t->wire);
    free(t);
}

table_player *table_add(table *t, uint32_t node, ndl_lockstep_options options)
{
    ndl_lockstep_options wired = wire_options(t->wire, node);
    options.transport = wired.transport;
    options.on_event = wired.on_event;
    options.context = wired.context;
    table_player *player = &t->players[node];
    ndl_error err;
    assert_ok(ndl_lockstep_create(&options, &player->machine, &err));
    t->wire->nodes[node].machine = player->machine;
    player->status = ndl_lockstep_status_of(player->machine);
    player->tic_us = TABLE_TIC_US;
    return player;
}

table *table_started(uint64_t seed, wire_weather weather, uint32_t players)
{
    table *t = table_new(seed, weather);
    table_add(t, 0, (ndl_lockstep_options){.players = players});
    for (uint32_t node = 1; node < players; node++) {
        const ndl_lockstep_status *status = table_add(t, node, (ndl_lockstep_options){0})->status;
        while (status->stage == NDL_LOCKSTEP_JOINING)
            table_run(t, WIRE_STEP_MS);
        require(status->player == node);
    }
    return t;
}

static ndl_lockstep_command command_for(uint32_t player, uint32_t tic)
{
    ndl_lockstep_command command;
    uint64_t bits = ndl_mix((uint64_t)player << 32 | tic);
    memcpy(&command, &bits, sizeof command);
    return command;
}

static void take_tics(table_player *p)
{
    for (const ndl_lockstep_tic *tic; (tic = ndl_lockstep_peek(p->machine));) {
        uint32_t number = p->status->taken + 1;
        require(number <= TABLE_MOST_TICS);
        for (uint32_t i = 0; i < NDL_LOCKSTEP_MAX_PLAYERS; i++) {
            ndl_lockstep_command given = command_for(i, number);
            if (tic->present >> i & 1)
                require(memcmp(&tic->commands[i], &given, sizeof given) == 0);
        }
        p->present[number] = (uint8_t)tic->present;
        p->state = ndl_mix(p->state + tic->present + (number == p->corrupt_tic));
        ndl_lockstep_take(p->machine, (uint32_t)p->state);
    }
}

static void play(table_player *p, uint64_t now_us)
{
    take_tics(p);
    if (!p->tic_us || !p->status->has_started) {
        p->next_tic_us = now_us;
    } else if (now_us >= p->next_tic_us) {
        ndl_lockstep_submit(p->machine, command_for(p->status->player, p->status->submitted + 1));
        p->next_tic_us += p->tic_us + p->status->is_early * p->tic_us / NDL_LOCKSTEP_EARLY_SHARE;
    }
}

void table_run(table *t, uint32_t milliseconds)
{
    for (uint64_t end = t->wire->now + milliseconds; t->wire->now < end;) {
        wire_step(t->wire);
        for (table_player *p = t->players; p < t->players + WIRE_NODES; p++) {
            if (p->machine)
                play(p, t->wire->now * 1000);
        }
    }
}
