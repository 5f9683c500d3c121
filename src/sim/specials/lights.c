// Lights that blink, strobe, glow and flicker, and lines that change them.
#include "defs/boom/specials.h"
#include "defs/doom/effects.h"
#include "sim/core/random.h"
#include "sim/specials/specials.h"

enum {
    STROBE_FLASH_TICS = 5,
    SHORT_SPELL = 7, // These two are masks for a random number, so a long spell is 65 tics or 1.
    LONG_SPELL = 64,
    GLOW_SPEED = 8,
    FLICKER_TICS = 4,
    FLICKER_STEP = 16,
};

// With a `sign` of -1 the dimmest, and with 1 the brightest, of `best` and the neighbours.
// Vanilla: P_FindMinSurroundingLight
static int32_t extreme_light(const ndl_world *world, uint32_t sector, int32_t sign, int32_t best)
{
    for (uint32_t i = 0; i < world->level->sectors[sector].line_count; i++) {
        uint32_t neighbour = ndl_neighbour(world, sector, i);
        if (neighbour != NDL_NONE && sign * world->sectors.items[neighbour].light > sign * best)
            best = world->sectors.items[neighbour].light;
    }
    return best;
}

static int32_t random_spell(ndl_world *world, int32_t mask)
{
    return (ndl_random(world, NDL_PR_LIGHTS) & mask) + 1;
}

// Vanilla: P_SpawnLightFlash and its like
void ndl_start_lighting(ndl_world *world, uint32_t sector, const ndl_sector_special *special)
{
    int32_t light = world->sectors.items[sector].light;
    ndl_sector_thinker thinker = {
        .sector = sector, .low = extreme_light(world, sector, -1, light), .high = light};
    switch (special->lighting) {
    case NDL_LIGHTING_STEADY:
        return;
    case NDL_LIGHTING_BLINK:
        thinker.kind = NDL_THINKER_BLINK;
        thinker.countdown = random_spell(world, LONG_SPELL);
        break;
    case NDL_LIGHTING_STROBE:
        thinker.kind = NDL_THINKER_STROBE;
        thinker.low = thinker.low == thinker.high ? 0 : thinker.low;
        thinker.wait = special->dark_tics;
        thinker.countdown = special->in_step ? 1 : random_spell(world, SHORT_SPELL);
        break;
    case NDL_LIGHTING_GLOW:
        thinker.kind = NDL_THINKER_GLOW;
        thinker.direction = -1;
        thinker.countdown = 1;
        break;
    case NDL_LIGHTING_FIRE:
        thinker.kind = NDL_THINKER_FIRE;
        thinker.low += FLICKER_STEP;
        thinker.countdown = FLICKER_TICS;
        break;
    }
    ndl_add_sector_thinker(world, thinker);
}

// Each of these changes the light, and returns the tics until it next does.

// Vanilla: T_LightFlash
static int32_t blink(ndl_world *world, const ndl_sector_thinker *thinker, int32_t *light)
{
    bool was_lit = *light == thinker->high;
    *light = was_lit ? thinker->low : thinker->high;
    return random_spell(world, was_lit ? SHORT_SPELL : LONG_SPELL);
}

// Vanilla: T_StrobeFlash
static int32_t strobe(const ndl_sector_thinker *thinker, int32_t *light)
{
    bool was_dark = *light == thinker->low;
    *light = was_dark ? thinker->high : thinker->low;
    return was_dark ? STROBE_FLASH_TICS : thinker->wait;
}

// Vanilla: T_Glow
static int32_t glow(ndl_sector_thinker *thinker, int32_t *light)
{
    int32_t next = *light + thinker->direction * GLOW_SPEED;
    if (thinker->direction > 0 ? next < thinker->high : next > thinker->low)
        *light = next;
    else
        thinker->direction = -thinker->direction;
    return 1;
}

// Vanilla: T_FireFlicker
static int32_t flicker(ndl_world *world, const ndl_sector_thinker *thinker, int32_t *light)
{
    int32_t dip = (ndl_random(world, NDL_PR_LIGHTS) & 3) * FLICKER_STEP;
    *light = *light - dip < thinker->low ? thinker->low : thinker->high - dip;
    return FLICKER_TICS;
}

void ndl_run_lighting(ndl_world *world, ndl_sector_thinker *thinker)
{
    if (--thinker->countdown)
        return;
    int32_t *light = &world->sectors.items[thinker->sector].light;
    thinker->countdown = thinker->kind == NDL_THINKER_BLINK    ? blink(world, thinker, light)
                         : thinker->kind == NDL_THINKER_STROBE ? strobe(thinker, light)
                         : thinker->kind == NDL_THINKER_GLOW   ? glow(thinker, light)
                                                               : flicker(world, thinker, light);
}

// In the original, the brightest neighbour of the first sector that has a lit one serves for all
// the rest, and a sector that is moving gets no strobe.
// Vanilla: EV_LightTurnOn, EV_TurnTagLightsOff
void ndl_change_lights(ndl_world *world, const ndl_effect *effect, int32_t tag)
{
    static const ndl_sector_special slow_strobe = {.lighting = NDL_LIGHTING_STROBE,
                                                   .dark_tics = SLOW_STROBE_TICS};
    int32_t level = effect->offset;
    FOR_EACH_TAGGED(number, world->level, tag)
    {
        ndl_sector_state *sector = &world->sectors.items[number];
        if (effect->kind == NDL_EFFECT_DIMMEST_LIGHT)
            level = extreme_light(world, number, -1, sector->light);
        if (effect->kind == NDL_EFFECT_BRIGHTEST_LIGHT &&
            (!level || !ndl_is_on(world, NDL_COMP_MODEL)))
            level = extreme_light(world, number, 1, 0);
        if (effect->kind != NDL_EFFECT_STROBE) {
            sector->light = level;
        } else if (sector->mover == NDL_NONE || world->quirks.two_mover_slots) {
            ndl_start_lighting(world, number, &slow_strobe);
            sector->special &= world->quirks.boom_specials ? ~NDL_SECTOR_ORIGINAL : 0;
        }
    }
}

// MBF: EV_LightTurnOnPartway
void ndl_light_partway(ndl_world *world, int32_t tag, ndl_fixed fraction)
{
    fraction = NDL_MAX(0, NDL_MIN(fraction, NDL_UNIT));
    FOR_EACH_TAGGED(number, world->level, tag)
    {
        int32_t *light = &world->sectors.items[number].light;
        *light = ndl_to_units(fraction * extreme_light(world, number, 1, 0) +
                              (NDL_UNIT - fraction) * extreme_light(world, number, -1, *light));
    }
}
