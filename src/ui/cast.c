#include "ui/cast.h"

#include "assets/assets.h"
#include "ui/words.h"

enum {
    WALKING_FRAMES = 12,
    FRAMES_WITH_ATTACK = 24,
    LAST_FRAME_TICS = 15,
    FEET_Y = 170,
    NAME_Y = 180,
};

static const struct {
    const char *name; // The key of its text.
    ndl_thing_type type;
    ndl_sound shot; // For those whose attack's sound would come from what they fire.
} members[] = {
    {"CC_ZOMBIE", NDL_THING_ZOMBIEMAN, NDL_SOUND_PISTOL},
    {"CC_SHOTGUN", NDL_THING_SHOTGUN_GUY, NDL_SOUND_SHOTGN},
    {"CC_HEAVY", NDL_THING_CHAINGUNNER, NDL_SOUND_SHOTGN},
    {"CC_IMP", NDL_THING_IMP, NDL_SOUND_CLAW},
    {"CC_DEMON", NDL_THING_DEMON, NDL_SOUND_SGTATK},
    {"CC_LOST", NDL_THING_LOST_SOUL, NDL_SOUND_SKLATK},
    {"CC_CACO", NDL_THING_CACODEMON, NDL_SOUND_FIRSHT},
    {"CC_HELL", NDL_THING_HELL_KNIGHT, NDL_SOUND_FIRSHT},
    {"CC_BARON", NDL_THING_BARON, NDL_SOUND_FIRSHT},
    {"CC_ARACH", NDL_THING_ARACHNOTRON, NDL_SOUND_PLASMA},
    {"CC_PAIN", NDL_THING_PAIN_ELEMENTAL, NDL_SOUND_SKLATK},
    {"CC_REVEN", NDL_THING_REVENANT, NDL_SOUND_SKEATK},
    {"CC_MANCU", NDL_THING_MANCUBUS, NDL_SOUND_FIRSHT},
    {"CC_ARCH", NDL_THING_ARCH_VILE, NDL_SOUND_VILATK},
    {"CC_SPIDER", NDL_THING_MASTERMIND, NDL_SOUND_SHOTGN},
    {"CC_CYBER", NDL_THING_CYBERDEMON, NDL_SOUND_RLAUNC},
    {"CC_HERO", NDL_THING_PLAYER, NDL_SOUND_DSHTGN},
};

static const ndl_thing_def *thing_of(const ndl_cast *cast, const ndl_defs *defs)
{
    return &defs->things[members[cast->member].type];
}

static void enter(ndl_cast *cast, const ndl_defs *defs, uint32_t frame, ndl_cast_act act)
{
    int32_t tics = defs->frames[frame].tics;
    cast->frames_shown = act == NDL_CAST_WALKS && cast->act != act ? 0 : cast->frames_shown + 1;
    cast->frame = frame;
    cast->act = act;
    cast->tics_left = tics < 0 ? LAST_FRAME_TICS : tics;
}

static uint32_t introduce(ndl_cast *cast, const ndl_defs *defs, uint32_t member)
{
    cast->member = member % NDL_COUNT(members);
    enter(cast, defs, thing_of(cast, defs)->see_frame, NDL_CAST_WALKS);
    cast->frames_shown = 0;
    return thing_of(cast, defs)->see_sound;
}

void ndl_cast_start(ndl_cast *cast, const ndl_defs *defs)
{
    *cast = (ndl_cast){0};
    introduce(cast, defs, 0);
}

// A frame's action says when the blow lands.
static uint32_t sound_of_attack(const ndl_cast *cast, const ndl_defs *defs)
{
    switch (defs->frames[cast->frame].action) {
    case NDL_ACTION_NONE:
        return members[cast->member].type == NDL_THING_PLAYER ? members[cast->member].shot : 0;
    case NDL_ACTION_REVENANT_SWING:
        return NDL_SOUND_SKESWG;
    case NDL_ACTION_REVENANT_PUNCH:
        return NDL_SOUND_SKEPCH;
    case NDL_ACTION_FACE_TARGET:
    case NDL_ACTION_MANCUBUS_CRY:
    case NDL_ACTION_CHAINGUN_REFIRE:
    case NDL_ACTION_SPIDER_REFIRE:
    case NDL_ACTION_VILE_IGNITE:
    case NDL_ACTION_VILE_BLAST:
        return NDL_SOUND_NONE;
    default:
        return members[cast->member].shot;
    }
}

static uint32_t next_attack(ndl_cast *cast, const ndl_thing_def *thing)
{
    bool melee = thing->melee_frame && (cast->prefers_melee || !thing->missile_frame);
    cast->prefers_melee = !cast->prefers_melee;
    return melee ? thing->melee_frame : thing->missile_frame;
}

uint32_t ndl_cast_tic(ndl_cast *cast, const ndl_defs *defs)
{
    if (--cast->tics_left > 0)
        return NDL_SOUND_NONE;
    const ndl_thing_def *thing = thing_of(cast, defs);
    const ndl_frame_def *frame = &defs->frames[cast->frame];
    if (frame->tics < 0 || frame->next == 0) {
        bool stood_still = cast->act == NDL_CAST_ATTACKS;
        return introduce(cast, defs, cast->member + !stood_still);
    }
    if (cast->act == NDL_CAST_WALKS && cast->frames_shown + 1 == WALKING_FRAMES)
        enter(cast, defs, next_attack(cast, thing), NDL_CAST_ATTACKS);
    else if (cast->act == NDL_CAST_ATTACKS &&
             (frame->next == thing->see_frame || frame->next == thing->spawn_frame ||
              cast->frames_shown + 1 == FRAMES_WITH_ATTACK))
        enter(cast, defs, thing->see_frame, NDL_CAST_WALKS);
    else
        enter(cast, defs, frame->next, cast->act);
    return cast->act == NDL_CAST_ATTACKS ? sound_of_attack(cast, defs) : NDL_SOUND_NONE;
}

uint32_t ndl_cast_kill(ndl_cast *cast, const ndl_defs *defs)
{
    if (cast->act == NDL_CAST_DIES)
        return NDL_SOUND_NONE;
    enter(cast, defs, thing_of(cast, defs)->death_frame, NDL_CAST_DIES);
    return thing_of(cast, defs)->death_sound;
}

void ndl_draw_cast(const ndl_canvas *canvas, const ndl_cast *cast, const ndl_defs *defs,
                   const ndl_assets *assets)
{
    ndl_canvas_page(canvas, ndl_words(defs, "BGCASTCALL"));
    const char *name = ndl_words(defs, members[cast->member].name);
    ndl_canvas_centred(canvas, NAME_Y, *name ? name : thing_of(cast, defs)->name);

    const ndl_frame_def *frame = &defs->frames[cast->frame];
    uint32_t sprite = ndl_assets_find_sprite(assets, defs->sprites[frame->sprite].text);
    const ndl_sprite_frame *views = ndl_assets_sprite_frame(assets, sprite, frame->letter);
    ndl_picture picture;
    if (views && ndl_assets_picture(assets, views->lumps[0], &picture))
        ndl_canvas_draw(canvas, SCREEN_WIDTH / 2, FEET_Y, &picture, views->mirrored[0]);
}
