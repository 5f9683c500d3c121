// Recognising cheats among the keys pressed.
#include <stdio.h>

#include "base/memory.h"
#include "base/text.h"
#include "session/state.h"

// Whether the last keys were the first `length` characters of a code and its arguments.
static bool was_typed(const ndl_session *s, const char *code, const char *arguments, size_t length)
{
    size_t letters = strlen(code);
    if (letters == 0 || length > sizeof s->typed)
        return false;
    const char *start = s->typed + sizeof s->typed - length;
    for (size_t i = 0; i < length; i++) {
        char typed = ndl_upper(start[i]);
        if (i < letters                     ? typed != ndl_upper(code[i])
            : arguments[i - letters] == '9' ? !ndl_is_digit(typed)
                                            : typed < 'A' || typed > 'Z')
            return false;
    }
    return true;
}

// The map that the last two digits name.
static ndl_rules typed_map(const ndl_session *s)
{
    ndl_rules rules = *ndl_game_rules(s->shown);
    rules.episode = s->typed[sizeof s->typed - 2] - '0';
    rules.map = s->typed[sizeof s->typed - 1] - '0';
    if (s->edition >= NDL_EDITION_DOOM2)
        rules.map += 10 * rules.episode;
    return rules;
}

static void warp(ndl_session *s)
{
    ndl_rules rules = typed_map(s);
    ndl_name name = ndl_map_name_of(s->edition, rules.episode, rules.map);
    ndl_error fault;
    if (!ndl_stack_find_map(ndl_content_stack(s->content), name.text))
        ndl_session_note(s, "NO_SUCH_MAP");
    else if (ndl_session_start(s, &rules, &fault))
        ndl_session_complain(s, &fault);
}

static void change_music(ndl_session *s)
{
    ndl_rules rules = typed_map(s);
    ndl_song last = s->song;
    bool found = rules.map > 0 &&
                 ndl_session_music(s, ndl_level_music(s, rules.episode, rules.map).text, true);
    if (!found)
        s->song = last;
    ndl_session_note(s, found ? "STSTR_MUS" : "STSTR_NOMUS");
}

// In the form that `render` and `walk` take.
static void show_position(ndl_session *s)
{
    ndl_view eye = ndl_eye_of(ndl_game_world(s->shown), s->viewed);
    char text[sizeof s->message];
    snprintf(text, sizeof text, "at %d,%d angle %u", eye.x >> 16, eye.y >> 16,
             (uint32_t)((uint64_t)eye.angle * 360 >> 32));
    ndl_session_say(s, text);
}

// A letter names the artifact and a digit says how many. Z0 is as many as can be held of each.
// Returns the key of the message, or NULL.
static const char *give_artifacts(ndl_session *s)
{
    enum { MOST_HELD = 16 };
    int artifact = ndl_upper(s->typed[sizeof s->typed - 2]) - 'A' + 1;
    int count = s->typed[sizeof s->typed - 1] - '0';
    bool is_all = artifact == 'Z' - 'A' + 1 && !count;
    const char *message = NULL;
    for (int i = 0; i < (is_all ? MOST_HELD : count); i++)
        message = ndl_game_cheat(s->game, s->player,
                                 is_all ? NDL_CHEAT_ARTIFACTS
                                        : (ndl_cheat)(NDL_CHEAT_ARTIFACT + artifact));
    return message;
}

// A demo could not replay what changes the game.
static bool is_allowed(const ndl_session *s, ndl_cheat_effect what)
{
    const ndl_rules *rules = ndl_game_rules(s->shown);
    if (what == NDL_CODE_REVEALS_MAP)
        return s->automap.is_open && rules->mode == NDL_MODE_COOPERATIVE;
    if (what == NDL_CODE_CHANGES_MUSIC || what == NDL_CODE_SHOWS_POSITION)
        return true;
    bool is_strict = s->ui->cheats_need_life;
    if (is_strict && (s->screen != NDL_SCREEN_LEVEL || rules->solo_net ||
                      ndl_world_player(ndl_game_world(s->shown), s->player)->health <= 0))
        return false;
    return s->source == NDL_SOURCE_PLAYER && !s->recorder &&
           ((what == NDL_CODE_WARPS && !is_strict) || rules->skill != NDL_SKILL_NIGHTMARE);
}

static void apply(ndl_session *s, const ndl_cheat_code *cheat)
{
    const char *message = NULL;
    if (cheat->effect == NDL_CODE_CHANGES_GAME)
        message = ndl_game_cheat(s->game, s->player, (ndl_cheat)cheat->change);
    else if (cheat->effect == NDL_CODE_GIVES_ARTIFACTS)
        message = give_artifacts(s);
    else if (cheat->effect == NDL_CODE_REVEALS_MAP)
        s->automap.revealed = (s->automap.revealed + 1) % NDL_REVEAL_COUNT;
    else if (cheat->effect == NDL_CODE_SHOWS_POSITION)
        show_position(s);
    else if (cheat->effect == NDL_CODE_CHANGES_MUSIC)
        change_music(s);
    else if (cheat->effect == NDL_CODE_WARPS)
        warp(s);
    if (message || cheat->prompt)
        ndl_session_note(s, message ? message : cheat->prompt);
}

ndl_typing ndl_session_type(ndl_session *s, char character)
{
    enum { TELLING_LENGTH = 3 };
    if (!character || !s->shown)
        return NDL_TYPED_NOTHING;
    memmove(s->typed, s->typed + 1, sizeof s->typed - 1);
    s->typed[sizeof s->typed - 1] = character;
    s->keys_since_rotation += s->keys_since_rotation > 0;
    ndl_typing typing = NDL_TYPED_NOTHING;
    for (const ndl_cheat_code *cheat = s->ui->cheats; cheat->code; cheat++) {
        const char *patched = ndl_defs_text(s->defs, NDL_TEXT_CHEAT, cheat->label);
        const char *code = patched ? patched : cheat->code;
        const char *arguments = cheat->arguments ? cheat->arguments : "";
        size_t length = strlen(code) + strlen(arguments);
        if (!is_allowed(s, cheat->effect))
            continue;
        if (was_typed(s, code, arguments, length)) {
            if (s->keys_since_rotation == length) { // Its first letter was not meant for the map.
                s->settings->map_rotates = !s->settings->map_rotates;
                s->message[0] = '\0';
            }
            apply(s, cheat);
            return NDL_TYPED_CHEAT;
        }
        for (length = NDL_MIN(length, sizeof s->typed); length-- > TELLING_LENGTH;)
            typing = was_typed(s, code, arguments, length) ? NDL_TYPED_PART : typing;
    }
    return typing;
}
