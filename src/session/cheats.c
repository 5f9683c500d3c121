// Recognising cheats among the keys pressed.
#include <stdio.h>

#include "base/memory.h"
#include "base/text.h"
#include "session/state.h"

typedef enum effect {
    CHANGE_GAME,
    LIST_POWERS,
    REVEAL_MAP,
    SHOW_POSITION,
    CHANGE_MUSIC,
    WARP
} effect;

static const struct cheat {
    const char *label, *code; // A patch gives another code under the label.
    effect effect;
    uint32_t change;
} cheats[] = {
    {"God mode", "iddqd", CHANGE_GAME, NDL_CHEAT_GOD},
    {"Ammo & Keys", "idkfa", CHANGE_GAME, NDL_CHEAT_ARSENAL_AND_KEYS},
    {"Ammo", "idfa", CHANGE_GAME, NDL_CHEAT_ARSENAL},
    {"No Clipping 1", "idspispopd", CHANGE_GAME, NDL_CHEAT_NO_CLIP},
    {"No Clipping 2", "idclip", CHANGE_GAME, NDL_CHEAT_NO_CLIP},
    {"Chainsaw", "idchoppers", CHANGE_GAME, NDL_CHEAT_CHAINSAW},
    {"Invincibility", "idbeholdv", CHANGE_GAME, NDL_CHEAT_POWER + NDL_POWER_INVULNERABILITY},
    {"Berserk", "idbeholds", CHANGE_GAME, NDL_CHEAT_POWER + NDL_POWER_BERSERK},
    {"Invisibility", "idbeholdi", CHANGE_GAME, NDL_CHEAT_POWER + NDL_POWER_INVISIBILITY},
    {"Radiation Suit", "idbeholdr", CHANGE_GAME, NDL_CHEAT_POWER + NDL_POWER_SUIT},
    {"Auto-map", "idbeholda", CHANGE_GAME, NDL_CHEAT_POWER + NDL_POWER_MAP},
    {"Lite-Amp Goggles", "idbeholdl", CHANGE_GAME, NDL_CHEAT_POWER + NDL_POWER_VISOR},
    {"BEHOLD menu", "idbehold", LIST_POWERS, 0},
    {"Map cheat", "iddt", REVEAL_MAP, 0},
    {"Player Position", "idmypos", SHOW_POSITION, 0},
    {"Change music", "idmus", CHANGE_MUSIC, 0},
    {"Level Warp", "idclev", WARP, 0},
};

static const struct cheat heretic_cheats[] = {
    {"", "quicken", CHANGE_GAME, NDL_CHEAT_GOD},
    {"", "kitty", CHANGE_GAME, NDL_CHEAT_NO_CLIP},
    {"", "rambo", CHANGE_GAME, NDL_CHEAT_ARSENAL},
    {"", "skel", CHANGE_GAME, NDL_CHEAT_KEYS},
    {"", "ponce", CHANGE_GAME, NDL_CHEAT_HEALTH},
    {"", "shazam", CHANGE_GAME, NDL_CHEAT_TOME},
    {"", "cockadoodledoo", CHANGE_GAME, NDL_CHEAT_CHICKEN},
    {"", "massacre", CHANGE_GAME, NDL_CHEAT_MASSACRE},
    {"", "gimme", CHANGE_GAME, NDL_CHEAT_ARTIFACTS},
    {"", "ravmap", REVEAL_MAP, 0},
    {"", "engage", WARP, 0},
};

static bool was_typed(const ndl_session *s, const char *code, size_t digits)
{
    size_t length = strlen(code);
    if (length == 0 || length + digits > sizeof s->typed)
        return false;
    const char *end = s->typed + sizeof s->typed, *start = end - digits - length;
    for (size_t i = 0; i < length + digits; i++)
        if (i < length ? ndl_upper(start[i]) != ndl_upper(code[i]) : !ndl_is_digit(start[i]))
            return false;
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

// A demo could not replay what changes the game.
static bool is_allowed(const ndl_session *s, effect what)
{
    const ndl_rules *rules = ndl_game_rules(s->shown);
    if (what == REVEAL_MAP)
        return s->automap.is_open && rules->mode == NDL_MODE_COOPERATIVE;
    if (what == CHANGE_MUSIC || what == SHOW_POSITION)
        return true;
    return s->source == NDL_SOURCE_PLAYER && !s->recorder &&
           (what == WARP || rules->skill != NDL_SKILL_NIGHTMARE);
}

static void apply(ndl_session *s, const struct cheat *cheat)
{
    const char *message = cheat->effect == LIST_POWERS ? "STSTR_BEHOLD" : NULL;
    if (cheat->effect == CHANGE_GAME)
        message = ndl_game_cheat(s->game, s->player, (ndl_cheat)cheat->change);
    else if (cheat->effect == REVEAL_MAP)
        s->automap.revealed = (s->automap.revealed + 1) % NDL_REVEAL_COUNT;
    else if (cheat->effect == SHOW_POSITION)
        show_position(s);
    else if (cheat->effect == CHANGE_MUSIC)
        change_music(s);
    else if (cheat->effect == WARP)
        warp(s);
    if (message)
        ndl_session_note(s, message);
}

bool ndl_session_type(ndl_session *s, char character)
{
    if (!character || !s->shown)
        return false;
    memmove(s->typed, s->typed + 1, sizeof s->typed - 1);
    s->typed[sizeof s->typed - 1] = character;
    bool is_heretic = ndl_session_game(s) == NDL_GAME_HERETIC;
    const struct cheat *cheat = is_heretic ? heretic_cheats : cheats;
    for (size_t left = is_heretic ? NDL_COUNT(heretic_cheats) : NDL_COUNT(cheats); left--;
         cheat++) {
        size_t digits = cheat->effect == CHANGE_MUSIC || cheat->effect == WARP ? 2 : 0;
        const char *patched = ndl_defs_text(s->defs, NDL_TEXT_CHEAT, cheat->label);
        if (was_typed(s, patched ? patched : cheat->code, digits) && is_allowed(s, cheat->effect)) {
            apply(s, cheat);
            return true;
        }
    }
    return false;
}
