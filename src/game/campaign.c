// What follows a map: the game's own course, as UMAPINFO changes it.
#include "base/memory.h"
#include "game/game.h"

// Of the original's texts, which the library does not have. Demos can depend on them.
static const struct {
    const char *name;
    uint32_t length;
} story_lengths[] = {{"E1TEXT", 440}, {"E2TEXT", 466}, {"E3TEXT", 492}, {"E4TEXT", 503},
                     {"C1TEXT", 405}, {"C2TEXT", 617}, {"C3TEXT", 312}, {"C4TEXT", 494},
                     {"C5TEXT", 164}, {"C6TEXT", 92}};

static void follow_entry(ndl_way_on *course, const ndl_campaign_map *entry, bool is_secret)
{
    ndl_name next = is_secret && entry->next_secret.text[0] ? entry->next_secret : entry->next;
    const char *text = is_secret ? entry->secret_story : entry->story;
    bool ends = entry->ending > NDL_ENDING_NONE && (text || !is_secret);
    if (next.text[0]) {
        course->next = next;
        course->par_seconds = entry->par_seconds;
    }
    if (ends)
        course->ending = entry->ending;
    else if (next.text[0] || entry->ending == NDL_ENDING_NONE)
        course->ending = NDL_ENDING_NONE;
    if (text || (ends && !course->story)) {
        course->story = NULL;
        course->text = text && *text ? text : course->ending != NDL_ENDING_NONE ? "" : NULL;
    }
    course->has_tally = !(ends && entry->skips_intermission);
    course->shows_travel = entry->ending == NDL_ENDING_UNSET;
    course->is_timed = true;
}

ndl_way_on ndl_course_of(const ndl_game *game)
{
    const ndl_world *world = &game->world;
    const ndl_level_status *status = &world->state.status;
    ndl_campaign_map usual = ndl_profile_campaign_map(world->profile, status->episode, status->map);
    bool is_secret = game->flow.left_by_secret_exit,
         ends_episode = usual.ending == NDL_ENDING_USUAL;
    ndl_way_on course = {.next = is_secret ? usual.next_secret : usual.next,
                         .par_seconds = usual.par_seconds,
                         .story = is_secret ? usual.secret_story : usual.story,
                         .ending = usual.ending ? usual.ending : NDL_ENDING_NONE,
                         .has_tally = !ends_episode || world->quirks.boom_screens,
                         .shows_travel = !ends_episode};
    if (world->level->source.campaign)
        follow_entry(&course, world->level->source.campaign, is_secret);
    if (course.ending == NDL_ENDING_USUAL && !ndl_has_episodes(world->profile))
        course.ending = NDL_ENDING_CAST;
    return course;
}

uint32_t ndl_story_length(const ndl_game *game, const ndl_way_on *course)
{
    const char *text = course->story
                           ? ndl_defs_text(game->content->defs, NDL_TEXT_NAMED, course->story)
                           : course->text;
    for (size_t i = 0; !text && course->story && i < NDL_COUNT(story_lengths); i++) {
        if (strcmp(story_lengths[i].name, course->story) == 0)
            return story_lengths[i].length;
    }
    return text ? (uint32_t)strlen(text) : 0;
}
