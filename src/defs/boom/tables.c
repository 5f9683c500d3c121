#include "defs/boom/tables.h"

#include "base/memory.h"

#define UNITS(count) ((count)*NDL_UNIT)
#define INERT .health = 1000, .reaction_time = 8

// The first two and the last really are a few 65,536ths of a unit in size.
// clang-format off
#define POINT_SOURCE \
    INERT, .radius = 8, .height = 8, .mass = 10, .flags = NDL_FLAG_NO_BLOCKMAP, \
    .spawn_frame = FRAME_INVISIBLE
#define OLD_PLASMA \
    INERT, .map_number = -1, .height = UNITS(8), .mass = 100, .speed = UNITS(25), .damage = 4, \
    .see_sound = NDL_SOUND_PLASMA, .death_sound = NDL_SOUND_FIRXPL, \
    .flags = NDL_FLAG_MISSILE | NDL_FLAG_NO_BLOCKMAP | NDL_FLAG_NO_GRAVITY | NDL_FLAG_DROPS_OFF | \
             NDL_FLAG_BOUNCES
#define TROPHY INERT, .mass = 100, .flags = NDL_FLAG_SPECIAL | NDL_FLAG_COUNTS_AS_ITEM

static const ndl_thing_def added_things[NDL_EXTENDED_THING_COUNT - NDL_THING_TYPE_COUNT] = {
    {.name = "point pusher", .map_number = 5001, POINT_SOURCE},
    {.name = "point puller", .map_number = 5002, POINT_SOURCE},
    {.name = "dog", .map_number = 888, .health = 500, .radius = UNITS(12), .height = UNITS(28),
     .mass = 100, .speed = 10, .reaction_time = 8, .pain_chance = 180,
     .flags = NDL_FLAG_SOLID | NDL_FLAG_SHOOTABLE | NDL_FLAG_COUNTS_AS_KILL,
     .spawn_frame = FRAME_DOG_STAND_1, .see_frame = FRAME_DOG_RUN_1,
     .melee_frame = FRAME_DOG_ATTACK_1, .pain_frame = FRAME_DOG_PAIN_1,
     .death_frame = FRAME_DOG_DIE_1, .raise_frame = FRAME_DOG_RAISE_1,
     .see_sound = NDL_SOUND_DGSIT, .attack_sound = NDL_SOUND_DGATK, .pain_sound = NDL_SOUND_DGPAIN,
     .death_sound = NDL_SOUND_DGDTH, .active_sound = NDL_SOUND_DGACT},
    {.name = "green plasma", OLD_PLASMA, .radius = UNITS(13), .spawn_frame = FRAME_GREEN_PLASMA_1,
     .death_frame = FRAME_GREEN_PLASMA_DIE_1},
    {.name = "red plasma", OLD_PLASMA, .radius = UNITS(6), .spawn_frame = FRAME_RED_PLASMA_1,
     .death_frame = FRAME_RED_PLASMA_DIE_1},
    {.name = "evil sceptre", .map_number = 2016, TROPHY, .radius = UNITS(10), .height = UNITS(16),
     .spawn_frame = FRAME_SCEPTRE},
    {.name = "unholy bible", .map_number = 2017, TROPHY, .radius = UNITS(20), .height = UNITS(10),
     .spawn_frame = FRAME_BIBLE},
    {.name = "music changer", .map_number = 14164, INERT, .radius = 16, .height = 16, .mass = 100,
     .flags = NDL_FLAG_NO_BLOCKMAP, .spawn_frame = FRAME_INVISIBLE},
};
// clang-format on

static const bool is_translucent[NDL_THING_TYPE_COUNT] = {
    [NDL_THING_VILE_FIRE] = true,
    [NDL_THING_SMOKE] = true,
    [NDL_THING_MANCUBUS_FIREBALL] = true,
    [NDL_THING_BARON_FIREBALL] = true,
    [NDL_THING_SPAWN_FIRE] = true,
    [NDL_THING_IMP_FIREBALL] = true,
    [NDL_THING_CACODEMON_FIREBALL] = true,
    [NDL_THING_PLASMA_BALL] = true,
    [NDL_THING_BFG_BALL] = true,
    [NDL_THING_ARACHNOTRON_PLASMA] = true,
    [NDL_THING_PUFF] = true,
    [NDL_THING_TELEPORT_FOG] = true,
    [NDL_THING_ITEM_FOG] = true,
    [NDL_THING_SOULSPHERE] = true,
    [NDL_THING_INVULNERABILITY] = true,
    [NDL_THING_INVISIBILITY] = true,
    [NDL_THING_MEGASPHERE] = true,
};

ndl_thing_def ndl_extended_thing(uint32_t type)
{
    if (type < NDL_THING_TYPE_COUNT) {
        ndl_thing_def thing = ndl_original_thing(type);
        thing.flags |= is_translucent[type] ? NDL_FLAG_TRANSLUCENT : 0;
        return thing;
    }
    ndl_thing_def thing = type < NDL_EXTENDED_THING_COUNT
                              ? added_things[type - NDL_THING_TYPE_COUNT]
                              : (ndl_thing_def){.name = "thing from a patch"};
    thing.fast_speed = -1;
    thing.melee_range = UNITS(64);
    return thing;
}

static const ndl_frame_def added_frames[MBF_FRAME_COUNT - FRAME_COUNT] = {
#define FRAME(name, ...) {FRAME_FIELDS(false, __VA_ARGS__)},
#define BRIGHT(name, ...) {FRAME_FIELDS(true, __VA_ARGS__)},
#include "defs/boom/frames.def"
};

ndl_frame_def ndl_extended_frame(uint32_t frame)
{
    if (frame < FRAME_COUNT)
        return ndl_original_frame(frame);
    return frame < MBF_FRAME_COUNT
               ? added_frames[frame - FRAME_COUNT]
               : (ndl_frame_def){.sprite = SPRITE_TNT1, .tics = -1, .next = frame};
}

// Writes the last digits of a number over the end of a name.
static ndl_name numbered(ndl_name name, size_t length, size_t digits, uint32_t number)
{
    for (; digits--; number /= 10)
        name.text[--length] = (char)('0' + number % 10);
    return name;
}

ndl_name ndl_extended_sprite(uint32_t sprite)
{
    static const ndl_name added[] = {{"TNT1"}, {"DOGS"}, {"PLS1"}, {"PLS2"},
                                     {"BON3"}, {"BON4"}, {"BLD2"}};
    if (sprite < FIRST_SPARE_SPRITE)
        return sprite < SPRITE_COUNT ? ndl_original_sprites[sprite] : added[sprite - SPRITE_COUNT];
    return sprite < DEHEXTRA_SPRITE_COUNT
               ? numbered((ndl_name){"SP00"}, 4, 2, sprite - FIRST_SPARE_SPRITE)
               : (ndl_name){""};
}

ndl_sound_def ndl_extended_sound(uint32_t sound)
{
    static const ndl_sound_def added[] = {{{"DSDGSIT"}, 98, 0},
                                          {{"DSDGATK"}, 70, 0},
                                          {{"DSDGACT"}, 120, 0},
                                          {{"DSDGDTH"}, 70, 0},
                                          {{"DSDGPAIN"}, 96, 0}};
    if (sound < NDL_EXTENDED_SOUND_COUNT)
        return sound < NDL_SOUND_COUNT ? ndl_original_sounds[sound]
                                       : added[sound - NDL_SOUND_COUNT];
    ndl_sound_def blank = {.priority = 127};
    if (sound >= FIRST_SPARE_SOUND && sound < DEHEXTRA_SOUND_COUNT)
        blank.lump = numbered((ndl_name){"DSFRE000"}, 8, 3, sound - FIRST_SPARE_SOUND);
    return blank;
}
