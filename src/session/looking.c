// Looking up and down, and flying. In Doom a look only tilts the view. In Heretic it is part of the
// command, and aims.
#include <math.h>

#include "base/fixed.h"
#include "base/memory.h"
#include "session/state.h"

#define SLOPE_PER_COUNT 0.000128 // For each step of the sensitivity: as fast as turning.
#define STEEPEST_SLOPE ndl_to_real(NDL_MAX_LOOK_SLOPE)
#define ROWS_PER_SLOPE 160.0

enum { MOST_STEPS = 7, SLOW_LOOK_TICS = 6, FLYING_SPEED = 5 };

// NULL unless the player's commands aim up and down.
static const ndl_raven_player *aiming_player(const ndl_session *s)
{
    return s->shown && s->watching.spectator.kind != NDL_SPECTATOR_FREE
               ? ndl_world_raven_player(ndl_game_world(s->shown), s->player)
               : NULL;
}

void ndl_session_look(ndl_session *s, double down, bool is_stick)
{
    const ndl_raven_player *aimer = aiming_player(s);
    bool steers = s->source == NDL_SOURCE_PLAYER || s->source == NDL_SOURCE_DRIVER;
    bool is_allowed = s->active.mouse_look || (aimer && is_stick);
    if (s->watching.spectator.kind != NDL_SPECTATOR_FREE && !(steers && is_allowed)) {
        s->look_slope = aimer && steers ? s->look_slope : 0;
        return;
    }
    if (s->is_paused && steers)
        return;
    double rise = (s->active.invert_look ? down : -down) * (s->active.mouse_sensitivity + 1) *
                  SLOPE_PER_COUNT;
    double least = aimer ? (NDL_LOWEST_LOOK - aimer->look) / ROWS_PER_SLOPE : -STEEPEST_SLOPE;
    double most = aimer ? (NDL_HIGHEST_LOOK - aimer->look) / ROWS_PER_SLOPE : STEEPEST_SLOPE;
    s->look_slope = fmax(least, fmin(s->look_slope + rise, most));
}

static int32_t balance(const ndl_session *s, ndl_control up, ndl_control down)
{
    return ndl_controls_active(&s->controls, &s->active, up) -
           ndl_controls_active(&s->controls, &s->active, down);
}

// The mouse gives whole steps to the command, and what is left over goes on tilting the view.
// Heretic: G_BuildTiccmd
ndl_command ndl_session_look_and_fly(ndl_session *s)
{
    const ndl_raven_player *aimer = aiming_player(s);
    s->looked = 0;
    if (!aimer)
        return (ndl_command){0};
    bool lands = ndl_controls_active(&s->controls, &s->active, NDL_CONTROL_LAND);
    bool centres = lands || ndl_controls_active(&s->controls, &s->active, NDL_CONTROL_LOOK_AHEAD);
    int32_t keys = balance(s, NDL_CONTROL_LOOK_UP, NDL_CONTROL_LOOK_DOWN);
    s->look_key_tics = keys ? NDL_MIN(s->look_key_tics + 1, SLOW_LOOK_TICS) : 0;
    if (centres || keys || aimer->is_centring || s->screen != NDL_SCREEN_LEVEL ||
        ndl_world_player(ndl_game_world(s->shown), s->player)->health <= 0)
        s->look_slope = 0;

    // The game ignores a step that would go past either end.
    int32_t most = NDL_MIN(MOST_STEPS, (NDL_HIGHEST_LOOK - aimer->look) / NDL_LOOK_STEP);
    int32_t least = NDL_MAX(-MOST_STEPS, (NDL_LOWEST_LOOK - aimer->look) / NDL_LOOK_STEP);
    int32_t steps = keys ? keys * (s->look_key_tics < SLOW_LOOK_TICS ? 1 : 2)
                         : (int32_t)lround(s->look_slope * ROWS_PER_SLOPE / NDL_LOOK_STEP);
    steps = NDL_MAX(least, NDL_MIN(steps, most));
    s->looked = keys ? 0 : steps * NDL_LOOK_STEP;
    s->look_slope -= s->looked / ROWS_PER_SLOPE;
    int32_t lift = FLYING_SPEED * balance(s, NDL_CONTROL_FLY_UP, NDL_CONTROL_FLY_DOWN);
    return (ndl_command){.look = (int8_t)(centres ? NDL_RECENTRE : steps),
                         .fly = (int8_t)(lands ? NDL_RECENTRE : lift)};
}

double ndl_session_view_slope(const ndl_session *s, double fraction, bool leads)
{
    if (!aiming_player(s))
        return s->look_slope;
    if (s->viewed != s->player)
        return 0;
    return s->look_slope + (leads ? (1 - fraction) * s->looked / ROWS_PER_SLOPE : 0);
}
