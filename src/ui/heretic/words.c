// Heretic's messages and stories. Raven's sentences are not ours to ship, so these are our own.
#include "ui/heretic/heretic.h"

// clang-format off
const ndl_wording ndl_heretic_words[] = {
    // A pickup's key is its thing's name.
    {"crystal vial", "TXT_ITEMHEALTH", "A little health"},
    {"silver shield", "TXT_ITEMSHIELD1", "A light shield"},
    {"enchanted shield", "TXT_ITEMSHIELD2", "A strong shield"},
    {"bag", "TXT_ITEMBAGOFHOLDING", "Room for more ammo"},
    {"map scroll", "TXT_ITEMSUPERMAP", "The whole map is yours"},
    {"blue key", "TXT_GOTBLUEKEY", "You have the blue key"},
    {"yellow key", "TXT_GOTYELLOWKEY", "You have the yellow key"},
    {"green key", "TXT_GOTGREENKEY", "You have the green key"},
    {"ring", "TXT_ARTIINVULNERABILITY", "A ring, to ward off all harm"},
    {"shadowsphere", "TXT_ARTIINVISIBILITY", "A sphere, to pass as a ghost"},
    {"flask", "TXT_ARTIHEALTH", "A flask, for 25 health"},
    {"urn", "TXT_ARTISUPERHEALTH", "An urn, for full health"},
    {"tome", "TXT_ARTITOMEOFPOWER", "A tome, for stronger weapons"},
    {"torch", "TXT_ARTITORCH", "A torch, for the dark"},
    {"time bomb", "TXT_ARTIFIREBOMB", "A bomb with a short fuse"},
    {"egg", "TXT_ARTIEGG", "An egg, to make chickens of foes"},
    {"wings", "TXT_ARTIFLY", "Wings, for flight"},
    {"chaos device", "TXT_ARTITELEPORT", "A device, for a quick escape"},
    {"gauntlets", "TXT_WPNGAUNTLETS", "Weapon: gauntlets"},
    {"crossbow", "TXT_WPNCROSSBOW", "Weapon: crossbow"},
    {"claw", "TXT_WPNBLASTER", "Weapon: claw"},
    {"hellstaff", "TXT_WPNSKULLROD", "Weapon: hellstaff"},
    {"phoenix rod", "TXT_WPNPHOENIXROD", "Weapon: phoenix rod"},
    {"mace", "TXT_WPNMACE", "Weapon: mace"},
    {"wand ammo", "TXT_AMMOGOLDWAND1", "Ammo for the wand"},
    {"big wand ammo", "TXT_AMMOGOLDWAND2", "Much ammo for the wand"},
    {"crossbow ammo", "TXT_AMMOCROSSBOW1", "Ammo for the crossbow"},
    {"big crossbow ammo", "TXT_AMMOCROSSBOW2", "Much ammo for the crossbow"},
    {"claw ammo", "TXT_AMMOBLASTER1", "Ammo for the claw"},
    {"big claw ammo", "TXT_AMMOBLASTER2", "Much ammo for the claw"},
    {"hellstaff ammo", "TXT_AMMOSKULLROD1", "Ammo for the hellstaff"},
    {"big hellstaff ammo", "TXT_AMMOSKULLROD2", "Much ammo for the hellstaff"},
    {"phoenix ammo", "TXT_AMMOPHOENIXROD1", "Ammo for the phoenix rod"},
    {"big phoenix ammo", "TXT_AMMOPHOENIXROD2", "Much ammo for the phoenix rod"},
    {"mace ammo", "TXT_AMMOMACE1", "Ammo for the mace"},
    {"big mace ammo", "TXT_AMMOMACE2", "Much ammo for the mace"},

    // The green key is the simulation's red one.
    {"PD_BLUEK", "TXT_NEEDBLUEKEY", "Locked: find the blue key"},
    {"PD_YELLOWK", "TXT_NEEDYELLOWKEY", "Locked: find the yellow key"},
    {"PD_REDK", "TXT_NEEDGREENKEY", "Locked: find the green key"},

    {"STSTR_DQDON", "TXT_CHEATGODON", "Immortal"},
    {"STSTR_DQDOFF", "TXT_CHEATGODOFF", "Mortal"},
    {"STSTR_NCON", "TXT_CHEATNOCLIPON", "Walls let you through"},
    {"STSTR_NCOFF", "TXT_CHEATNOCLIPOFF", "Walls are solid"},
    {"TXT_CHEATWEAPONS", NULL, "Armed and armored"},
    {"TXT_CHEATKEYS", NULL, "No door is locked to you"},
    {"TXT_CHEATHEALTH", NULL, "Healed"},
    {"TXT_CHEATPOWERON", NULL, "The tome opens"},
    {"TXT_CHEATPOWEROFF", NULL, "The tome closes"},
    {"TXT_CHEATCHICKENON", NULL, "You grow feathers"},
    {"TXT_CHEATCHICKENOFF", NULL, "You lose your feathers"},
    {"TXT_CHEATMASSACRE", NULL, "The monsters fall"},
    {"TXT_CHEATARTIFACTS1", NULL, "Which artifact? A to J, or Z0 for all"},
    {"TXT_CHEATARTIFACTS2", NULL, "Now a number from 1 to 9"},
    {"TXT_CHEATARTIFACTS3", NULL, "Granted"},
    {"TXT_CHEATARTIFACTSFAIL", NULL, "There is no such gift"},
    {"TXT_CHEATIDDQD", NULL, "That spell is for another world"},
    {"TXT_CHEATIDKFA", NULL, "That spell works backwards here"},

    {"SKILL_1", "MNU_WETNURSE", "Very easy"},
    {"SKILL_2", "MNU_YELLOWBELLIES", "Easy"},
    {"SKILL_3", "MNU_BRINGEST", "Medium"},
    {"SKILL_4", "MNU_SMITE", "Hard"},
    {"SKILL_5", "MNU_BLACKPLAGUE", "Very hard"},

    // A line has room for about 36 letters.
    {"H1TEXT", "HE1TEXT",
     "The last guardian breaks, and for\n"
     "the first time in a year you can\n"
     "hear the wind in the streets.\n\n"
     "Nobody comes out to thank you.\n"
     "There is nobody left.\n\n"
     "Behind the place where it stood,\n"
     "a gate still burns. Everything\n"
     "that you have fought came through\n"
     "it, and more will, unless someone\n"
     "shuts it from the other side.\n\n"
     "You count your bolts, and step in."},
    {"H2TEXT", "HE2TEXT",
     "The ground stops shaking. You sit\n"
     "on a warm stone and bind your arm.\n\n"
     "These brutes did not plan the war.\n"
     "They only kept a door for the one\n"
     "who did, and now it stands open.\n\n"
     "The air beyond is cold and tastes\n"
     "of salt. Green light wavers on the\n"
     "floor. You look up for the sky,\n"
     "and a shoal of fish goes by."},
    {"H3TEXT", "HE3TEXT",
     "The sorcerer calls for help once\n"
     "more, and nothing answers. His\n"
     "robe settles, empty, on the floor.\n\n"
     "All through the halls, the things\n"
     "that he woke lie down again.\n\n"
     "Water is finding its way in, so\n"
     "you take the only gate there is,\n"
     "and think hard of home.\n\n"
     "Somewhere far off, something that\n"
     "was watching him turns its eyes\n"
     "to you."},
    {"H4TEXT", "HE4TEXT",
     "The gate did not lead home. It led\n"
     "to a country of tombs, conquered\n"
     "so long ago that even its ghosts\n"
     "have forgotten its name.\n\n"
     "You have crossed it now, and its\n"
     "keepers lie in pieces behind you.\n"
     "This is what your own land would\n"
     "have come to.\n\n"
     "One road is left. It runs towards\n"
     "the house of your enemy."},
    {"H5TEXT", "HE5TEXT",
     "It is quiet. You wait for the next\n"
     "roar, and it does not come.\n\n"
     "The last of his captains are dead,\n"
     "and no army will march from these\n"
     "walls again.\n\n"
     "You will not hear the songs, if\n"
     "anyone at home is making them. But\n"
     "there are many gates in this\n"
     "place, and one must be yours.\n\n"
     "You begin with the nearest."},
    {0},
};
// clang-format on
