// What ways ask of the sectors' heights.
#include "playtest/course.h"

static const ndl_band boundless = {-NDL_FAR, NDL_FAR, 2 * NDL_FAR};

static bool passes(const ndl_way_gate *gate, ndl_band from, ndl_band to, ndl_band via)
{
    switch (gate->kind) {
    case NDL_GATE_OPEN:
        return true;
    case NDL_GATE_STEP:
        return ndl_can_pass(from, to, gate->flies);
    case NDL_GATE_JUMP:
        return to.low - from.high <= gate->high && ndl_has_room(to) &&
               via.ceiling - NDL_MAX(via.low, to.low - NDL_BOT_STEP) >= NDL_BOT_HEIGHT &&
               via.low - from.high <= NDL_BOT_STEP;
    case NDL_GATE_REACH:
        return via.ceiling > via.low && via.low <= gate->high && via.ceiling >= gate->low;
    case NDL_GATE_TOUCH: // Vanilla: P_TouchSpecialThing
        return to.low <= (gate->flies ? from.ceiling : from.high + NDL_BOT_HEIGHT) &&
               to.high - from.low >= gate->low;
    case NDL_GATE_LEVEL:
        return via.ceiling > via.low &&
               NDL_MAX(from.low, NDL_MAX(gate->low, via.low - NDL_GUN_HEIGHT)) <=
                   NDL_MIN(from.high, NDL_MIN(gate->high, via.ceiling - NDL_GUN_HEIGHT));
    }
    return false;
}

bool ndl_gate_is_open(const ndl_nav *nav, const ndl_way_gate *gate, const ndl_band *bands)
{
    if (gate->kind == NDL_GATE_OPEN)
        return true;
    ndl_band of[NDL_COUNT(gate->footings)];
    for (size_t i = 0; i < NDL_COUNT(of); i++)
        of[i] = gate->footings[i] == NDL_NONE
                    ? boundless
                    : ndl_band_of(&nav->footings[gate->footings[i]], bands);
    return passes(gate, of[0], of[1], of[2]);
}

uint32_t ndl_gate_opens_at(const ndl_nav *nav, const ndl_way_gate *gate,
                           const ndl_forecast *forecast, uint32_t tic)
{
    if (!ndl_gate_is_open(nav, gate, forecast->span))
        return NDL_NONE;
    const ndl_nav_footing *footings[NDL_COUNT(gate->footings)];
    bool moves = false;
    for (size_t i = 0; i < NDL_COUNT(footings); i++) {
        footings[i] = gate->footings[i] == NDL_NONE ? NULL : &nav->footings[gate->footings[i]];
        moves |= footings[i] && ndl_footing_moves(forecast, footings[i]);
    }
    if (!moves || gate->kind == NDL_GATE_OPEN)
        return tic;
    uint32_t first = NDL_MIN(ndl_frame_at(tic), forecast->frame_count - 1);
    for (uint32_t frame = first; frame < forecast->frame_count; frame++) {
        ndl_band of[NDL_COUNT(footings)];
        for (size_t i = 0; i < NDL_COUNT(of); i++)
            of[i] = footings[i] ? ndl_band_in_frame(forecast, footings[i], frame) : boundless;
        // A fast lift passes the height for a shot between two frames.
        if (gate->kind == NDL_GATE_LEVEL)
            of[0] = ndl_band_joined(of[0], ndl_band_in_frame(forecast, footings[0], frame + 1));
        // Nobody can wait where a lift or a ceiling leaves no room.
        if (frame > first && !ndl_has_room(of[0]))
            break;
        if (passes(gate, of[0], of[1], of[2]))
            return NDL_MAX(tic, ndl_frame_start(frame));
    }
    return NDL_NONE;
}
