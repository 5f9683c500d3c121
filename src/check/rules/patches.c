// Rules on DeHackEd patches.
#include "nodeline/patches.h"
#include "check/inspection.h"

#define FAMILY "Patches"

static const char *file_of(const ndl_patch_source *patch)
{
    return patch->lump ? patch->lump->wad->path : patch->path;
}

static void hear_of_patch(void *context, const ndl_error *fault)
{
    ndl_error blamed = *fault;
    blamed.rule = "bad-dehacked";
    blamed.index = NDL_NONE;
    ndl_flag_fault(context, &blamed, NDL_SEVERITY_ERROR);
}

// Applies them again by the target's rules, to hear what those cannot use.
static void bad_patches(ndl_inspection *in, uint32_t index)
{
    uint32_t count;
    const ndl_patch_source *patches = ndl_stack_patches(in->facts->stack, &count);
    if (index || !count)
        return;
    ndl_target target = in->target == NDL_TARGET_UDMF ? NDL_TARGET_MBF21 : in->target;
    const ndl_profile *profile = ndl_profile_for_target(target, in->facts->edition);
    ndl_defs *defs = NULL;
    in->scratch.failed |= ndl_defs_create_for(profile, &defs, NULL) != NDL_OK;
    for (uint32_t i = 0; i < count && !in->scratch.failed; i++) {
        in->file = file_of(&patches[i]);
        bool is_checked = !patches[i].lump || ndl_is_under_check(in->facts, patches[i].lump->wad);
        ndl_listener listener = {is_checked ? hear_of_patch : NULL, in};
        in->scratch.failed |= ndl_apply_patch(in->facts->stack, &patches[i], defs, listener,
                                              NULL) == NDL_ERROR_MEMORY;
    }
    // From Boom on the tables are the same, and the game ignores what its level lacks.
    ndl_complevel level = in->facts->complevel && !in->options->target
                              ? in->facts->complevel
                              : ndl_profile_complevel(profile);
    if (!in->scratch.failed && level >= NDL_COMPLEVEL_BOOM && ndl_defs_complevel(defs) > level)
        ndl_flag(in, "the patches use what only %s has, and the level is %s",
                 ndl_complevel_name(ndl_defs_complevel(defs)), ndl_complevel_name(level));
    ndl_defs_free(defs);
}

static void mark_frames(const ndl_defs *defs, bool *is_used, uint32_t frame)
{
    for (; frame && !is_used[frame];
         frame = defs->frames[frame].tics < 0 ? 0 : defs->frames[frame].next)
        is_used[frame] = true;
}

static void mark_used_frames(const ndl_defs *defs, bool *is_used)
{
    for (const ndl_thing_def *t = defs->things; t < defs->things + defs->thing_count; t++) {
        const uint32_t firsts[] = {t->spawn_frame,   t->see_frame,   t->pain_frame, t->melee_frame,
                                   t->missile_frame, t->death_frame, t->gib_frame,  t->raise_frame};
        for (size_t i = 0; i < NDL_COUNT(firsts); i++)
            mark_frames(defs, is_used, firsts[i]);
    }
    for (const ndl_weapon_def *w = defs->weapons; w < defs->weapons + NDL_WEAPON_COUNT; w++) {
        const uint32_t firsts[] = {w->raise_frame, w->lower_frame, w->ready_frame, w->fire_frame,
                                   w->flash_frame};
        for (size_t i = 0; i < NDL_COUNT(firsts); i++)
            mark_frames(defs, is_used, firsts[i]);
    }
}

// A code pointer may send the thing to another frame, so with one the loop is not certain.
static void frame_loops(ndl_inspection *in, uint32_t index)
{
    const ndl_defs *defs = in->defs;
    uint32_t count;
    const ndl_patch_source *patches = ndl_stack_patches(in->facts->stack, &count);
    if (index || !count)
        return;
    const ndl_patch_source *last = &patches[count - 1];
    uint32_t *visits = NDL_NEW(&in->scratch, uint32_t, defs->frame_count);
    bool *is_used = NDL_NEW(&in->scratch, bool, defs->frame_count);
    if (in->scratch.failed)
        return;
    mark_used_frames(defs, is_used);
    for (uint32_t first = 1; first < defs->frame_count; first++) {
        uint32_t frame = first, length = 0;
        for (; frame && !visits[frame] && !defs->frames[frame].tics;
             frame = defs->frames[frame].next)
            visits[frame] = first;
        if (visits[frame] != first)
            continue;
        bool may_leave = false;
        for (uint32_t at = frame; !length || at != frame; at = defs->frames[at].next, length++)
            may_leave |= defs->frames[at].action != NDL_ACTION_NONE;
        ndl_blame blame = ndl_on(NDL_OBJECT_FILE, NDL_NONE);
        blame.file = file_of(last);
        blame.most = is_used[frame] ? ndl_warning_if(may_leave) : NDL_SEVERITY_NOTE;
        ndl_flag_on(in, blame, "frame %u is in a loop of %u that takes no tics%s", frame, length,
                    !is_used[frame] ? ", though nothing starts there"
                    : may_leave     ? ", unless a code pointer leaves it"
                                    : "");
    }
}

const ndl_rule_row ndl_patch_rules[] = {
    {RULE("bad-dehacked", WARNING, PLAYABLE | FOR(UDMF),
          "A patch, or a line of one, cannot be applied.",
          "It is skipped, or the game refuses the patch.",
          "Correct that line, or change the target."),
     EACH(FILE, bad_patches)},
    {RULE("frame-loop", ERROR, DOOMS | FOR(UDMF), "A patch's frames loop in no tics.",
          "The original hangs, and ports leave the thing stuck.", "Give one of them a duration."),
     EACH(FILE, frame_loops)},
    END_OF_RULES,
};
