#include "ui/words.h"

#include <stdio.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/paths.h"

#define YES_OR_NO "\n\nY: yes    N: no"

// The original's sentences are not ours to ship. Keys that BEX lacks come last.
// clang-format off
static const struct {
    const char *key, *text;
} own_words[] = {
    {"GOTARMOR", "Green armor."}, {"GOTMEGA", "Blue armor."}, {"GOTHTHBONUS", "Health +1."},
    {"GOTARMBONUS", "Armor +1."}, {"GOTSTIM", "Health +10."}, {"GOTMEDIKIT", "Health +25."},
    {"GOTMEDINEED", "Health +25, just in time."}, {"GOTSUPER", "Health +100."},
    {"GOTMSPHERE", "Full health and armor."},
    {"GOTBLUECARD", "Blue card."}, {"GOTYELWCARD", "Yellow card."}, {"GOTREDCARD", "Red card."},
    {"GOTBLUESKUL", "Blue skull."}, {"GOTYELWSKUL", "Yellow skull."}, {"GOTREDSKULL", "Red skull."},
    {"GOTINVUL", "Nothing can hurt you."}, {"GOTBERSERK", "Your fists are stronger."},
    {"GOTINVIS", "You are hard to see."}, {"GOTSUIT", "Safe from floors, for now."},
    {"GOTMAP", "The whole map is yours."}, {"GOTVISOR", "You can see in the dark."},
    {"GOTCLIP", "Bullets."}, {"GOTCLIPBOX", "Many bullets."}, {"GOTROCKET", "One rocket."},
    {"GOTROCKBOX", "Several rockets."}, {"GOTCELL", "Cells."}, {"GOTCELLBOX", "Many cells."},
    {"GOTSHELLS", "Shells."}, {"GOTSHELLBOX", "Many shells."}, {"GOTBACKPACK", "Room for more ammo."},
    {"GOTBFG9000", "Weapon: BFG."}, {"GOTCHAINGUN", "Weapon: chaingun."},
    {"GOTCHAINSAW", "Weapon: chainsaw."}, {"GOTLAUNCHER", "Weapon: rocket launcher."},
    {"GOTPLASMA", "Weapon: plasma gun."}, {"GOTSHOTGUN", "Weapon: shotgun."},
    {"GOTSHOTGUN2", "Weapon: super shotgun."},
    {"PD_BLUEO", "Locked: find the blue key."}, {"PD_BLUEK", "Locked: find the blue key."},
    {"PD_REDO", "Locked: find the red key."}, {"PD_REDK", "Locked: find the red key."},
    {"PD_YELLOWO", "Locked: find the yellow key."}, {"PD_YELLOWK", "Locked: find the yellow key."},
    {"PD_BLUEC", "Locked: find the blue card."}, {"PD_BLUES", "Locked: find the blue skull."},
    {"PD_REDC", "Locked: find the red card."}, {"PD_REDS", "Locked: find the red skull."},
    {"PD_YELLOWC", "Locked: find the yellow card."}, {"PD_YELLOWS", "Locked: find the yellow skull."},
    {"PD_ANY", "Locked: find any key."}, {"PD_ALL3", "Locked: find a key of each colour."},
    {"PD_ALL6", "Locked: find all six keys."},

    {"AMSTR_FOLLOWON", "The map follows you."}, {"AMSTR_FOLLOWOFF", "The arrows move the map."},
    {"AMSTR_GRIDON", "Grid shown."}, {"AMSTR_GRIDOFF", "Grid hidden."},
    {"AMSTR_MARKEDSPOT", "Mark added."}, {"AMSTR_MARKSCLEARED", "Marks removed."},

    {"STSTR_MUS", "New music."}, {"STSTR_NOMUS", "There is no such music."},
    {"STSTR_DQDON", "Immortal."}, {"STSTR_DQDOFF", "Mortal."},
    {"STSTR_KFAADDED", "All weapons and keys."}, {"STSTR_FAADDED", "All weapons."},
    {"STSTR_NCON", "Walls let you through."}, {"STSTR_NCOFF", "Walls are solid."},
    {"STSTR_BEHOLD", "Which power? V, S, I, R, A or L"}, {"STSTR_BEHOLDX", "Power switched."},
    {"STSTR_CHOPPERS", "Have a chainsaw."},

    {"QUITMSG", "Leave the game?"}, {"DOSY", "Y: yes    N: no"}, {"PRESSKEY", "Any key goes back."},
    {"ENDGAME", "Go back to the title screen?" YES_OR_NO},
    {"NIGHTMARE", "The monsters are fast, and they come back.\nPlay anyway?" YES_OR_NO},
    {"SAVEDEAD", "Only a level in play can be saved."}, {"EMPTYSTRING", "(unused)"},
    {"GGSAVED", "Saved."}, {"MSGON", "Messages shown."}, {"MSGOFF", "Messages hidden."},
    {"GAMMALVL0", "Gamma 0."}, {"GAMMALVL1", "Gamma 1."}, {"GAMMALVL2", "Gamma 2."},
    {"GAMMALVL3", "Gamma 3."}, {"GAMMALVL4", "Gamma 4."}, {"BGCASTCALL", "BOSSBACK"},

    {"NOT_WHILE_SHARED", "Not in a network game."}, {"NO_QUICK_SAVE", "There is no quick save yet."},
    {"NO_SUCH_MAP", "There is no such map."}, {"RUN_ON", "Running."}, {"RUN_OFF", "Walking."},
    {"NOT_IN_CLASSIC", "Not while classic is on."}, {"NOT_WHILE_RECORDING", "Not while recording."},
    {"NOT_WATCHING", "That is for a demo that you have opened."},
    {"NO_NEXT_LEVEL", "No level follows this one."}, {"SECRET_FOUND", "A secret is revealed!"},
    {"OVERLAY_ON", "The map lies over the view."}, {"OVERLAY_OFF", "The map hides the view."},
    {"ROTATE_ON", "The map turns with you."}, {"ROTATE_OFF", "North is up."},
    {"CHAPTER_ENDS", "This part of the way is behind you.\n\nFire or use to go on."},
    {"TNT_CHAPTER_ENDS", "TNT: Evilution\n\nMore of the base on Io, and of what\ncame to it, is behind you.\n\nFire or use to go on."},
    {"PLUTONIA_CHAPTER_ENDS", "The Plutonia Experiment\n\nAnother gate is shut behind you.\n\nFire or use to go on."},
    {"EPISODE_ENDS", "You have won this episode."},
};
// clang-format on

const char *ndl_words(const ndl_defs *defs, const char *key)
{
    const char *text = ndl_defs_text(defs, NDL_TEXT_NAMED, key);
    for (size_t i = 0; i < NDL_COUNT(own_words) && !text; i++)
        if (!strcmp(own_words[i].key, key))
            text = own_words[i].text;
    return text ? text : "";
}

// NULL if the game has none of its own.
static const char *wording_of(const ndl_game_ui *ui, const ndl_defs *defs, const char *key)
{
    for (const ndl_wording *row = ui->words; row && row->key; row++) {
        if (strcmp(row->key, key) != 0)
            continue;
        const char *given = ndl_defs_text(defs, NDL_TEXT_NAMED, row->name ? row->name : key);
        return given ? given : row->text;
    }
    return NULL;
}

const char *ndl_game_words(const ndl_game_ui *ui, const ndl_defs *defs, const char *key)
{
    const char *text = wording_of(ui, defs, key);
    return text ? text : ndl_words(defs, key);
}

const char *ndl_final_doom_prefix(const ndl_content *content)
{
    const ndl_wad *iwad = ndl_stack_iwad(ndl_content_stack(content));
    if (ndl_content_edition(content) != NDL_EDITION_FINAL || !iwad)
        return "";
    return ndl_upper(*ndl_last_name(iwad->path)) == 'P' ? "P" : "T";
}

const char *ndl_story_text(const ndl_content *content, const char *story)
{
    const ndl_defs *defs = ndl_content_defs(content);
    const char *prefix = ndl_final_doom_prefix(content);
    char key[16];
    snprintf(key, sizeof key, "%s%s", prefix, story + strlen(prefix));
    const char *text = ndl_defs_text(defs, NDL_TEXT_NAMED, key);
    text = text ? text : wording_of(ndl_content_ui(content), defs, story);
    return text ? text
                : ndl_words(defs, *story != 'C'    ? "EPISODE_ENDS"
                                  : *prefix == 'T' ? "TNT_CHAPTER_ENDS"
                                  : *prefix        ? "PLUTONIA_CHAPTER_ENDS"
                                                   : "CHAPTER_ENDS");
}

ndl_campaign_map ndl_level_facts(const ndl_content *content, int32_t episode, int32_t map)
{
    ndl_edition edition = ndl_content_edition(content);
    ndl_campaign_map own = ndl_profile_campaign_map(ndl_content_profile(content), episode, map);
    const ndl_campaign_map *entry = ndl_campaign_find(ndl_content_campaign(content),
                                                      ndl_map_name_of(edition, episode, map).text);
    ndl_campaign_map facts = entry ? *entry : own;
    facts.ending = facts.ending || facts.next.text[0] ? facts.ending : own.ending;
    facts.next = facts.ending > NDL_ENDING_NONE ? (ndl_name){0}
                 : facts.next.text[0]           ? facts.next
                                                : own.next;
    facts.music = facts.music.text[0] ? facts.music : own.music;
    facts.story = facts.secret_story = NULL;
    return facts;
}

bool ndl_is_iwad_map(const ndl_content *content, int32_t episode, int32_t map)
{
    const ndl_stack *stack = ndl_content_stack(content);
    const ndl_map_entry *entry =
        ndl_stack_find_map(stack, ndl_map_name_of(ndl_content_edition(content), episode, map).text);
    return entry && entry->marker->wad == ndl_stack_iwad(stack);
}

ndl_title ndl_level_title(const ndl_content *content, const ndl_world *world)
{
    const char *name = ndl_world_map(world)->name.text;
    char key[24];
    if (ndl_content_edition(content) >= NDL_EDITION_DOOM2)
        snprintf(key, sizeof key, "%sHUSTR_%d", ndl_final_doom_prefix(content),
                 ndl_world_status(world)->map);
    else
        snprintf(key, sizeof key, "HUSTR_%s", name);
    const ndl_campaign_map *entry = ndl_campaign_find(ndl_content_campaign(content), name);
    const char *label = ndl_words(ndl_content_defs(content), key), *words = NULL;
    if (entry && entry->title) {
        label = entry->label ? entry->label : name;
        words = entry->title;
    } else if (!*label) {
        label = name;
        words = ndl_content_ui(content)->level_name(content, ndl_world_status(world)->episode,
                                                    ndl_world_status(world)->map);
    }
    ndl_title title;
    snprintf(title.text, sizeof title.text, "%s%s%s", label, *label && words ? ": " : "",
             words ? words : "");
    return title;
}
