// UMAPINFO, revision 2.2.
#include <stddef.h>

#include "assets/map_info/reader.h"
#include "base/text.h"

enum { MOST_VALUES = 256, MOST_BOSS_ACTIONS = 256, MOST_MAPS = 4096 };

// KEY = VALUE, VALUE...
typedef struct statement {
    ndl_info_reader *r;
    ndl_campaign_map *map;
    ndl_token key, values[MOST_VALUES];
    uint32_t count;
    ndl_boss_action actions[MOST_BOSS_ACTIONS]; // The entry's, so far.
} statement;

// Each returns NULL, or what the key takes.
typedef const char *setter(statement *s, void *field);

static bool says(const statement *s, const char *word)
{
    return s->count == 1 && ndl_token_is(s->values[0], word);
}

static bool are_strings(const statement *s, uint32_t least, uint32_t most)
{
    bool all = s->count >= least && s->count <= most;
    for (uint32_t i = 0; i < s->count; i++)
        all &= s->values[i].kind == NDL_TOKEN_STRING;
    return all;
}

static const char *set_text(statement *s, void *field)
{
    if (!are_strings(s, 1, 1))
        return "one text in quotes";
    *(const char **)field = s->values[0].text;
    return NULL;
}

static const char *set_label(statement *s, void *field)
{
    if (!says(s, "clear"))
        return set_text(s, field) ? "a text in quotes, or clear" : NULL;
    *(const char **)field = "";
    return NULL;
}

static const char *set_story(statement *s, void *field)
{
    if (!are_strings(s, 1, MOST_VALUES))
        return set_label(s, field) ? "lines in quotes with commas between, or clear" : NULL;
    size_t size = 0;
    for (uint32_t i = 0; i < s->count; i++)
        size += strlen(s->values[i].text) + 1;
    char *story = NDL_NEW(&s->r->owned->arena, char, size), *end = story;
    for (uint32_t i = 0; story && i < s->count; i++) {
        size_t length = strlen(s->values[i].text);
        memcpy(end, s->values[i].text, length);
        end += length;
        *end++ = i + 1 < s->count ? '\n' : 0;
    }
    *(const char **)field = story;
    return NULL;
}

static const char *set_lump(statement *s, void *field)
{
    if (!are_strings(s, 1, 1) || strlen(s->values[0].text) > NDL_NAME_LENGTH)
        return "a name of up to 8 letters, in quotes";
    *(ndl_name *)field = ndl_name_of(s->values[0].text);
    return NULL;
}

static bool is_map_name(const ndl_info_reader *r, const char *text)
{
    int32_t episode, map;
    return strlen(text) <= NDL_NAME_LENGTH &&
           ndl_map_number_of(r->edition, ndl_name_of(text).text, &episode, &map);
}

static const char *set_map(statement *s, void *field)
{
    if (!are_strings(s, 1, 1) || !is_map_name(s->r, s->values[0].text))
        return s->r->edition < NDL_EDITION_DOOM2 ? "a map in quotes, such as \"E1M2\""
                                                 : "a map in quotes, such as \"MAP02\"";
    return set_lump(s, field);
}

static const char *set_seconds(statement *s, void *field)
{
    int32_t seconds;
    if (s->count != 1 || !ndl_token_number(s->values[0], &seconds) || seconds < 0 ||
        seconds > INT32_MAX / NDL_TICS_PER_SECOND)
        return "a number of seconds";
    *(int32_t *)field = seconds;
    return NULL;
}

static const char *set_flag(statement *s, void *field)
{
    if (!says(s, "true") && !says(s, "false"))
        return "true or false";
    *(bool *)field = says(s, "true");
    return NULL;
}

static const char *set_ending(statement *s, void *field)
{
    bool ends;
    const char *wanted = set_flag(s, &ends);
    if (!wanted)
        *(ndl_ending *)field = !ends                              ? NDL_ENDING_NONE
                               : ndl_token_is(s->key, "endbunny") ? NDL_ENDING_BUNNY
                               : ndl_token_is(s->key, "endcast")  ? NDL_ENDING_CAST
                                                                  : NDL_ENDING_USUAL;
    return wanted;
}

static const char *set_end_picture(statement *s, void *field)
{
    const char *wanted = set_lump(s, field);
    if (!wanted)
        s->map->ending = s->map->end_picture.text[0] ? NDL_ENDING_PICTURE : NDL_ENDING_UNSET;
    return wanted;
}

static const char *add_episode(statement *s, void *field)
{
    (void)field;
    ndl_owned_campaign *owned = s->r->owned;
    uint32_t *count = &owned->campaign.episode_count;
    if (says(s, "clear")) {
        owned->campaign.clears_episodes = true;
        *count = 0;
    } else if (!are_strings(s, 1, 3) || strlen(s->values[0].text) > NDL_NAME_LENGTH) {
        return "a picture, a name and a key, each in quotes; or clear";
    } else if (*count == NDL_MAX_EPISODES) {
        ndl_info_warn(s->r, s->key.line, "the menu holds %d episodes, so this one is left out",
                      NDL_MAX_EPISODES);
    } else {
        owned->episodes[(*count)++] =
            (ndl_campaign_episode){.first_map = s->map->map,
                                   .picture = ndl_name_of(s->values[0].text),
                                   .name = s->count > 1 ? s->values[1].text : "",
                                   .key = ndl_lower(*(s->count > 2 ? s->values[2].text : ""))};
    }
    return NULL;
}

static bool is_exit(int32_t special)
{
    return special == 11 || special == 51 || special == 52 || special == 124;
}

static const char *add_boss_action(statement *s, void *field)
{
    (void)field;
    uint32_t *count = &s->map->boss_action_count;
    ndl_boss_action action = {.type = ndl_actor_named(s->values[0].text)};
    if (says(s, "clear"))
        *count = 0;
    else if (s->count != 3 || !ndl_token_number(s->values[1], &action.special) ||
             !ndl_token_number(s->values[2], &action.tag))
        return "a thing's name, a linedef special and a tag; or clear";
    else if (!action.type)
        return "one of ZDoom's names for Doom's things, such as Fatso, or one like Deh_Actor_150";
    else if (*count == MOST_BOSS_ACTIONS)
        return "at most 256 actions for one map";
    else if (!action.tag && !is_exit(action.special))
        return "a tag other than 0, unless its special is an exit";
    else
        s->actions[(*count)++] = action;
    s->map->has_boss_actions = true;
    return NULL;
}

#define FIELD(name) offsetof(ndl_campaign_map, name)

// clang-format off
static const struct key {
    const char *name;
    setter *set;
    size_t field;
} keys[] = {
    {"levelname", set_text, FIELD(title)}, {"label", set_label, FIELD(label)},
    {"author", set_text, FIELD(author)}, {"levelpic", set_lump, FIELD(title_picture)},
    {"next", set_map, FIELD(next)}, {"nextsecret", set_map, FIELD(next_secret)},
    {"skytexture", set_lump, FIELD(sky)}, {"music", set_lump, FIELD(music)},
    {"exitpic", set_lump, FIELD(exit_picture)}, {"enterpic", set_lump, FIELD(enter_picture)},
    {"partime", set_seconds, FIELD(par_seconds)}, {"endgame", set_ending, FIELD(ending)},
    {"endbunny", set_ending, FIELD(ending)}, {"endcast", set_ending, FIELD(ending)},
    {"endpic", set_end_picture, FIELD(end_picture)},
    {"nointermission", set_flag, FIELD(skips_intermission)}, {"intertext", set_story, FIELD(story)},
    {"intertextsecret", set_story, FIELD(secret_story)},
    {"interbackdrop", set_lump, FIELD(story_backdrop)}, {"intermusic", set_lump, FIELD(story_music)},
    {"episode", add_episode, 0}, {"bossaction", add_boss_action, 0},
};
// clang-format on

// The keys of other ports and of ID24, which are no mistakes.
static bool is_foreign_key(ndl_token key)
{
    static const char *const names[] = {"exitanim", "enteranim", "endfinale", "endpalette",
                                        "jumping",  "freeaim",   "crouching"};
    bool is_foreign = !strncmp(key.text, "kex_", 4) || !strncmp(key.text, "compat_", 7);
    for (size_t i = 0; i < NDL_COUNT(names); i++)
        is_foreign |= ndl_token_is(key, names[i]);
    return is_foreign;
}

static bool is_value(ndl_token token)
{
    return token.kind == NDL_TOKEN_WORD || token.kind == NDL_TOKEN_STRING;
}

static void skip_line(ndl_info_reader *r, uint32_t line)
{
    while (r->token.kind && r->token.line == line && (is_value(r->token) || *r->token.text != '}'))
        ndl_info_take(r);
}

// `s->key` has been taken.
static void read_statement(statement *s)
{
    ndl_info_reader *r = s->r;
    bool is_whole = s->key.kind == NDL_TOKEN_WORD && ndl_info_accept(r, '=');
    s->count = 0;
    // A word on a later line is the next key, so a missing value does not swallow it.
    for (bool wants_more = is_whole; wants_more; wants_more = is_whole && ndl_info_accept(r, ',')) {
        is_whole = s->count < MOST_VALUES && is_value(r->token) &&
                   (r->token.kind == NDL_TOKEN_STRING || r->at[strspn(r->at, NDL_BLANKS)] != '=');
        if (is_whole)
            s->values[s->count++] = ndl_info_take(r);
    }
    if (!is_whole) {
        ndl_info_warn(r, s->key.line,
                      "at '%.40s': expected KEY = VALUE, with commas between values", s->key.text);
        skip_line(r, s->key.line);
        return;
    }
    const struct key *key = keys, *end = keys + NDL_COUNT(keys);
    while (key < end && !ndl_token_is(s->key, key->name))
        key++;
    const char *wanted = key < end ? key->set(s, (char *)s->map + key->field) : NULL;
    if (wanted)
        ndl_info_warn(r, s->key.line, "%s takes %s", key->name, wanted);
    else if (key == end && !is_foreign_key(s->key))
        ndl_info_warn(r, s->key.line, "there is no key '%.40s'", s->key.text);
}

static void keep_entry(statement *s)
{
    ndl_owned_campaign *owned = s->r->owned;
    ndl_boss_action *actions = NDL_NEW(&owned->arena, ndl_boss_action, s->map->boss_action_count);
    if (actions)
        memcpy(actions, s->actions, s->map->boss_action_count * sizeof *actions);
    s->map->boss_actions = actions;
    const ndl_campaign_map *old = ndl_campaign_find(&owned->campaign, s->map->map.text);
    size_t place = old ? (size_t)(old - owned->maps) : owned->campaign.map_count;
    if (place == MOST_MAPS) {
        ndl_info_warn(s->r, s->map->line, "there are more than %d entries; this is left out",
                      MOST_MAPS);
    } else if (NDL_RESERVE(owned->maps, owned->map_capacity, place + 1)) {
        owned->maps[place] = *s->map;
        owned->campaign.maps = owned->maps;
        owned->campaign.map_count += !old;
    } else {
        owned->arena.failed = true;
    }
}

// "MAP" has been taken. Returns true if it has taken the next entry's too.
static bool read_entry(ndl_info_reader *r)
{
    ndl_token name = ndl_info_take(r);
    ndl_campaign_map map = {.map = ndl_name_of(name.text), .source = r->lump, .line = name.line};
    statement s = {.r = r, .map = &map};
    bool is_named = is_map_name(r, name.text), is_closed = false, meets_next = false;
    uint32_t episodes = r->owned->campaign.episode_count;
    if (!is_named)
        ndl_info_warn(r, name.line,
                      "'%.40s' is not the name of a map in this game; its entry is left out",
                      name.text);
    if (!ndl_info_accept(r, '{'))
        ndl_info_warn(r, name.line, "expected { after the map's name");
    while (r->token.kind && !meets_next && !(is_closed = ndl_info_accept(r, '}'))) {
        s.key = ndl_info_take(r);
        meets_next = ndl_token_is(s.key, "map") && is_value(r->token);
        if (!meets_next)
            read_statement(&s);
    }
    if (!is_closed)
        ndl_info_warn(r, name.line, "the entry of %.40s has no closing }", name.text);
    if (is_named)
        keep_entry(&s);
    else
        r->owned->campaign.episode_count = NDL_MIN(episodes, r->owned->campaign.episode_count);
    return meets_next;
}

void ndl_read_umapinfo(ndl_info_reader *r)
{
    for (bool is_lost = false; r->token.kind;) {
        ndl_token token = ndl_info_take(r);
        bool is_entry = ndl_token_is(token, "map");
        if (!is_entry && !is_lost)
            ndl_info_warn(r, token.line, "at '%.40s': expected MAP and a map's name", token.text);
        is_lost = !is_entry;
        while (is_entry)
            is_entry = read_entry(r);
    }
}
