// Looking for someone to fight.
#include "sim/actors/combat.h"
#include "sim/actors/monsters.h"
#include "sim/core/objects.h"
#include "sim/physics/grid.h"
#include "sim/physics/senses.h"

enum {
    PLAYERS_PER_LOOK = 2,
    PLAYER_THRESHOLD = 60,
    SEARCH_RINGS = 4,      // Of blocks.
    FEWEST_LOOKED_AT = 15, // Of the other side's list.
    KEEP_OUT_ABOVE = 100,  // This and the next are for a random number.
    GIVE_UP_BELOW = 180,
};

static bool is_at_back(const ndl_object *self, const ndl_object *other)
{
    ndl_angle off = ndl_bearing(self, other) - self->angle;
    return off > NDL_ANGLE_90 && off < NDL_ANGLE_270 &&
           ndl_rough_distance(self, other) > NDL_MELEE_RANGE;
}

// MBF: P_IsVisible
static bool notices(ndl_world *world, const ndl_object *self, const ndl_object *other,
                    bool all_round)
{
    return !ndl_is_rejected(world, self, other) && (all_round || !is_at_back(self, other)) &&
           ndl_check_sight(world, self, other);
}

static bool return_to_last_enemy(ndl_world *world, ndl_object *self)
{
    if (!ndl_is_on(world, NDL_OPTION_MONSTERS_REMEMBER))
        return false;
    uint32_t *slot = &ndl_extra_of(world, self)->last_enemy;
    const ndl_object *enemy = ndl_object_in(world, *slot);
    if (enemy->health <= 0 || ndl_are_friends(self, enemy))
        return false;
    self->target = *slot;
    *slot = NDL_NO_OBJECT;
    return true;
}

// A friend with nothing to fight goes to a player, even one that it cannot see.
static bool follow_player(ndl_world *world, ndl_object *self, bool all_round)
{
    const uint32_t state = NDL_PLAYER_PRESENT | NDL_PLAYER_DEAD | NDL_PLAYER_RESTARTING;
    for (uint32_t step = 0; step < 2 * NDL_MAX_PLAYERS; step++) {
        const ndl_player *player = ndl_player_at(world, step % NDL_MAX_PLAYERS);
        if ((player->flags & state) != NDL_PLAYER_PRESENT ||
            (step < NDL_MAX_PLAYERS &&
             !notices(world, self, ndl_body_of(world, player), all_round)))
            continue;
        self->target = player->body;
        if (ndl_def_of(world, self)->missile_frame) { // Or it might go on firing.
            ndl_enter_frame(world, self, ndl_def_of(world, self)->see_frame);
            ndl_clear_flags(self, NDL_FLAG_JUST_HIT);
        }
        return true;
    }
    return false;
}

// Heretic: P_LookForMonsters
static bool pick_a_brawl(ndl_world *world, ndl_object *self)
{
    enum { BRAWL_RANGE = UNITS(1280), SKIP_BELOW = 16, MOST_CANDIDATES = 65 };
    if (!ndl_check_sight(world, ndl_body_of(world, ndl_player_at(world, 0)), self))
        return false;
    for (uint32_t i = 0, candidates = 0; i < world->thinkers.count; i++) {
        const ndl_object *other = ndl_object_in(world, world->thinkers.items[i]);
        if (other->slot_use != NDL_SLOT_LIVE || !(other->flags & NDL_FLAG_COUNTS_AS_KILL) ||
            other == self || other->health <= 0 || ndl_rough_distance(self, other) > BRAWL_RANGE ||
            ndl_random(world, NDL_PR_FRIENDS) < SKIP_BELOW)
            continue;
        if (candidates++ == MOST_CANDIDATES)
            return false;
        if (ndl_check_sight(world, self, other)) {
            self->target = world->thinkers.items[i];
            return true;
        }
    }
    return false;
}

static bool sneaks_by(ndl_world *world, const ndl_object *self, const ndl_object *body)
{
    enum { SNEAKING_SPEED = UNITS(5), UNNOTICED_BELOW = 225 };
    return world->quirks.ghosts_sneak && body->flags & NDL_FLAG_SHADOW &&
           ((ndl_rough_distance(self, body) > 2 * NDL_MELEE_RANGE &&
             ndl_rough_length(body->mom_x, body->mom_y) < SNEAKING_SPEED) ||
            ndl_random(world, NDL_PR_FRIENDS) < UNNOTICED_BELOW);
}

// Goes round the players from where it left off. It gives up after two, and also on coming to the
// one before its first, unlooked at. A lone player is looked at twice, and once is enough.
// Vanilla: P_LookForPlayers
bool ndl_look_for_players(ndl_world *world, ndl_object *self, bool all_round)
{
    if (self->flags & NDL_FLAG_FRIEND)
        return follow_player(world, self, all_round);
    if (world->quirks.monsters_brawl && !ndl_is_multiplayer(world) &&
        ndl_player_at(world, 0)->health <= 0)
        return pick_a_brawl(world, self);
    bool is_thorough = world->quirks.looks_at_all && ndl_is_on(world, NDL_OPTION_MONSTERS_REMEMBER);
    uint32_t last = (self->last_look + NDL_MAX_PLAYERS - 1) % NDL_MAX_PLAYERS, missed = NDL_NONE;
    for (int looks = is_thorough ? NDL_MAX_PLAYERS : PLAYERS_PER_LOOK;;
         self->last_look = (self->last_look + 1) % NDL_MAX_PLAYERS) {
        const ndl_player *player = ndl_player_at(world, self->last_look);
        if (!(player->flags & NDL_PLAYER_PRESENT))
            continue;
        if (!looks-- || self->last_look == last)
            return is_thorough && return_to_last_enemy(world, self);
        if (self->last_look != missed && player->health > 0 &&
            notices(world, self, ndl_body_of(world, player), all_round)) {
            if (sneaks_by(world, self, ndl_body_of(world, player)))
                return false;
            self->target = player->body;
            self->threshold =
                ndl_is_on(world, NDL_COMP_PURSUIT) ? self->threshold : PLAYER_THRESHOLD;
            return true;
        }
        missed = self->last_look;
    }
}

typedef struct search {
    ndl_object *self;
    bool all_round;
} search;

// It usually leaves alone one that is in a duel with a healthy opponent.
static bool keeps_out_of_duel(ndl_world *world, const ndl_object *other)
{
    const ndl_object *opponent = ndl_object_or_null(world, other->target);
    return opponent && opponent->target == ndl_slot_of(world, other) &&
           ndl_random(world, NDL_PR_SKIP_TARGET) > KEEP_OUT_ABOVE &&
           ndl_are_opposed(opponent, other) &&
           opponent->health * 2 >= ndl_def_of(world, opponent)->health;
}

// Returns false once it has taken `other` for its target.
// MBF: PIT_FindTarget
static bool pass_over(ndl_world *world, ndl_object *other, void *context)
{
    const search *s = context;
    if (!ndl_are_opposed(s->self, other) || !ndl_can_be_filed(other) ||
        keeps_out_of_duel(world, other) || !notices(world, s->self, other, s->all_round))
        return true;
    ndl_extra_of(world, s->self)->last_enemy = s->self->target;
    s->self->target = ndl_slot_of(world, other);
    ndl_put_in_faction(world, other, false); // So that the next to look picks another.
    return false;
}

static bool finds_in_block(ndl_world *world, search *s, int32_t east, int32_t north)
{
    return !ndl_visit_block_objects(world, ndl_column_of(world, s->self->x) + east,
                                    ndl_row_of(world, s->self->y) + north, pass_over, s);
}

static bool finds_near_by(ndl_world *world, search *s)
{
    bool is_found = finds_in_block(world, s, 0, 0);
    for (int32_t ring = 1; ring <= SEARCH_RINGS && !is_found; ring++) {
        for (int32_t i = 1 - ring; i < ring && !is_found; i++)
            is_found = finds_in_block(world, s, i, -ring) || finds_in_block(world, s, i, ring);
        for (int32_t i = ring; i >= -ring && !is_found; i--)
            is_found = finds_in_block(world, s, -ring, i) || finds_in_block(world, s, ring, i);
    }
    return is_found;
}

// A wounded player gets into the friends' list, but is never picked from it.
// MBF: P_LookForMonsters
static bool look_for_monsters(ndl_world *world, ndl_object *self, bool all_round)
{
    if (return_to_last_enemy(world, self))
        return true;
    ndl_faction others = self->flags & NDL_FLAG_FRIEND ? NDL_ENEMIES : NDL_FRIENDS;
    uint32_t slot = world->boom.first_in_faction[others];
    if (!slot)
        return false;
    search s = {self, all_round};
    bool is_lone_player = slot == world->boom.last_in_faction[others] &&
                          ndl_object_in(world, slot)->player != NDL_NONE;
    if (!is_lone_player && finds_near_by(world, &s))
        return true;
    int32_t looks = FEWEST_LOOKED_AT + (ndl_random(world, NDL_PR_FRIENDS) & 31);
    for (; slot && !is_lone_player; slot = world->object_extras.items[slot].next_in_faction) {
        if (!looks--) {
            ndl_rotate_faction(world, others, slot);
            return false;
        }
        if (!pass_over(world, ndl_object_in(world, slot), &s))
            return true;
    }
    return false;
}

// MBF: P_LookForTargets
bool ndl_look_for_targets(ndl_world *world, ndl_object *self, bool all_round)
{
    if (self->flags & NDL_FLAG_FRIEND)
        return look_for_monsters(world, self, all_round) ||
               ndl_look_for_players(world, self, all_round);
    return ndl_look_for_players(world, self, all_round) ||
           (world->has_extras && look_for_monsters(world, self, all_round));
}

// MBF: P_HelpFriend
bool ndl_help_friend(ndl_world *world, ndl_object *self)
{
    if (self->health * 3 < ndl_def_of(world, self)->health)
        return false;
    search s = {self, true};
    for (uint32_t slot = world->boom.first_in_faction[ndl_faction_of(self)]; slot;
         slot = world->object_extras.items[slot].next_in_faction) {
        const ndl_object *ally = ndl_object_in(world, slot);
        if (ally->health * 2 >= ndl_def_of(world, ally)->health) {
            if (ndl_random(world, NDL_PR_HELP_FRIEND) < GIVE_UP_BELOW)
                return false;
        } else if (ally->flags & NDL_FLAG_JUST_HIT && ally->target &&
                   ally->target != self->target &&
                   !pass_over(world, ndl_object_in(world, ally->target), &s)) {
            self->threshold = NDL_BASE_THRESHOLD;
            return true;
        }
    }
    return false;
}
