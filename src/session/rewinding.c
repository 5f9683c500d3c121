// Going back in a game that is being played, and starting its level or the next afresh.
#include "session/state.h"
#include "ui/words.h"

// A rewind shows one copy in each tic, so it runs at three times the speed of play.
enum { TICS_BETWEEN_COPIES = 3, MOST_COPIES = NDL_TICS_PER_MINUTE / TICS_BETWEEN_COPIES };

void ndl_session_remember(ndl_session *s)
{
    if (!s->active.rewind || s->recorder || ndl_game_tic(s->game) % TICS_BETWEEN_COPIES)
        return;
    while (s->past.count >= MOST_COPIES || s->past.bytes > NDL_HISTORY_BYTES)
        ndl_history_remove(&s->past, 0);
    ndl_history_add(&s->past, s->game);
}

bool ndl_session_is_rewinding(const ndl_session *s)
{
    return s->source == NDL_SOURCE_PLAYER && s->active.rewind && !s->recorder &&
           ndl_controls_active(&s->controls, &s->active, NDL_CONTROL_REWIND);
}

ndl_status ndl_session_rewind(ndl_session *s, ndl_error *err)
{
    memset(s->controls.tapped, 0, sizeof s->controls.tapped);
    s->controls.mouse_x = s->controls.mouse_y = 0;
    if (!s->past.count)
        return NDL_OK;
    ndl_status status = ndl_game_assign(s->game, s->past.games[s->past.count - 1], err);
    ndl_history_remove(&s->past, s->past.count - 1);
    return status ? status : ndl_session_show_jump(s, err);
}

ndl_status ndl_session_change_level(ndl_session *s, bool to_next, ndl_error *err)
{
    const char *refusal = s->recorder                      ? "NOT_WHILE_RECORDING"
                          : s->source == NDL_SOURCE_DRIVER ? "NOT_WHILE_SHARED"
                                                           : NULL;
    if (refusal)
        ndl_session_say(s, ndl_words(s->defs, refusal));
    if (refusal || s->source != NDL_SOURCE_PLAYER)
        return NDL_OK;
    const ndl_level_status *status = ndl_world_status(ndl_game_world(s->game));
    ndl_rules rules = *ndl_game_rules(s->game);
    rules.episode = status->episode;
    rules.map = status->map;
    ndl_name next = ndl_level_facts(s->content, rules.episode, rules.map).next;
    if (!to_next || (ndl_stack_find_map(ndl_content_stack(s->content), next.text) &&
                     ndl_map_number_of(s->edition, next.text, &rules.episode, &rules.map)))
        return ndl_session_start(s, &rules, err);
    ndl_session_say(s, ndl_words(s->defs, "NO_NEXT_LEVEL"));
    return NDL_OK;
}
