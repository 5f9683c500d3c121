// What a rule can look at, and how it reports.
#ifndef NDL_CHECK_INSPECTION_H
#define NDL_CHECK_INSPECTION_H

#include <string.h>

#include "base/fixed.h"
#include "check/found.h"
#include "check/stack_facts.h"
#include "map/target.h"
#include "nodeline/limits.h"
#include "reach/reach.h"

// The first linedef, or NDL_NONE, that acts on a sector in each of these ways.
typedef enum ndl_use {
    NDL_USE_ANY,
    NDL_USE_NEXT_FLOOR,    // Raises it to the next higher floor.
    NDL_USE_HIGHEST_FLOOR, // Sends it to the highest floor around.
    NDL_USE_DONUT,
    NDL_USE_PERPETUAL_LIFT,
    NDL_USE_CRUSHER,
    NDL_USE_FAKE_HEIGHTS,
    NDL_USE_CHANGE, // Of its flat, and perhaps its special.
    NDL_USE_COUNT,
} ndl_use;

typedef struct ndl_sector_uses {
    uint32_t lines[NDL_USE_COUNT];
    uint32_t pusher; // A point pusher or puller in it, or NDL_NONE.
} ndl_sector_uses;

typedef struct ndl_sights ndl_sights;

// The checking of one map, or of the files. For one thread at a time.
struct ndl_inspection {
    const ndl_check_options *options;
    const ndl_stack_facts *facts;
    const char *file;
    ndl_target target;
    const ndl_defs *defs;      // The target's, with the patches.
    atomic_bool *used_waivers; // One for each, shared by all inspections.

    // For the files: the maps, which have been checked.
    uint32_t map_count;
    const ndl_map_check *maps;

    // For a map.
    const ndl_map_entry *entry;
    ndl_progress progress; // Of its search for the worst views.
    uint32_t threads;      // That it may use.
    ndl_dialect dialect;
    const ndl_map *map;
    const ndl_tree *tree;     // May be NULL.
    const ndl_assets *assets; // NULL if the map's textures are not to be looked up.
    const struct ndl_limits *limits;
    const struct ndl_limits *newer_limits; // For a baseline: those of the same map now, or NULL.
    const struct ndl_playtest_options *playtest; // As it was played.
    ndl_survey survey;
    const ndl_reach *reach; // On any skill, in any kind of game.
    ndl_reach *lone_reach;  // See ndl_grade_by_reach. NULL until it is needed.
    const char
        *foreign_actors; // The name of a lump that defines this map's things, and is not read.
    const ndl_line_meaning *lines;
    const ndl_thing_meaning *things;
    const ndl_sector_uses *uses;
    ndl_sights *sights; // What ndl_is_in_sight has found so far.
    bool has_untagged_destination;
    const uint32_t *side_lines; // For each sidedef, the first linedef that uses it, or NDL_NONE.
    bool *tangled_areas;        // Those where linedefs cross or overlap, once that rule has run.
    bool
        *damaged_lines; // Those that the loader repaired, which no rule is called for. May be NULL.
    // The loader repaired it, or the survey is rough, so that findings on its shape would mislead.
    bool is_damaged;
    bool ships_tree;  // The tree is the WAD's, rather than a new one.
    bool lacks_nodes; // The WAD has none, rather than damaged ones.

    // Freed after the rules have run. A rule that runs out of memory sets `failed` and gives up.
    ndl_arena scratch;

    // The rule that is running, and the object that it was called for.
    const ndl_rule *rule;
    ndl_object_kind kind;
    uint32_t index;

    // What has been found.
    ndl_arena *arena; // Lasts as long as the result.
    ndl_found found;
    const char *unchecked[8];
    uint32_t unchecked_count;
};

// What a finding is about. Start from ndl_on.
typedef struct ndl_blame {
    const char *rule;  // NULL for the one that is running.
    ndl_severity most; // The rule's own severity is lowered to this.
    ndl_object_kind kind;
    uint32_t index;
    uint32_t line;     // For a sidedef. NDL_NONE: the first that uses it.
    const char *file;  // NULL for the inspection's.
    bool has_position; // Otherwise the object's is used.
    ndl_vertex at;
    const ndl_box *area; // With a position. NULL: only that.
    uint64_t cause;      // See ndl_found_item.
} ndl_blame;

static inline ndl_blame ndl_on(ndl_object_kind kind, uint32_t index)
{
    return (ndl_blame){.most = NDL_SEVERITY_ERROR, .kind = kind, .index = index, .line = NDL_NONE};
}

static inline ndl_blame ndl_on_face(const ndl_map *map, uint32_t face)
{
    ndl_blame blame = ndl_on(NDL_OBJECT_SIDEDEF, map->lines[face / 2].side[face % 2]);
    blame.line = face / 2;
    return blame;
}

static inline ndl_blame ndl_on_lump(const ndl_lump *lump)
{
    ndl_blame blame = ndl_on(NDL_OBJECT_LUMP, lump->index);
    blame.file = lump->wad->path;
    return blame;
}

static inline ndl_blame ndl_under(const char *rule, ndl_blame blame)
{
    blame.rule = rule;
    return blame;
}

static inline ndl_blame ndl_at_most(ndl_severity most, ndl_blame blame)
{
    blame.most = most;
    return blame;
}

static inline ndl_blame ndl_placed(ndl_vertex at, ndl_blame blame)
{
    blame.has_position = true;
    blame.at = at;
    return blame;
}

// Findings that have a number, or a name, in common are repeats of one fault.
static inline ndl_blame ndl_caused_by(uint64_t number, ndl_blame blame)
{
    blame.cause = number + 1;
    return blame;
}

uint64_t ndl_hash_of_name(const char *name);

static inline ndl_severity ndl_note_if(bool is_mild)
{
    return is_mild ? NDL_SEVERITY_NOTE : NDL_SEVERITY_ERROR;
}

static inline ndl_severity ndl_warning_if(bool is_mild)
{
    return is_mild ? NDL_SEVERITY_WARNING : NDL_SEVERITY_ERROR;
}

// ---- findings.c. A finding under a rule that is not for the target is dropped. ----

enum { NDL_MESSAGE_SIZE = 4096 }; // A view's command may name many sectors.

// These report the object that the rule was called for. The message goes on from its name, as in
// "has no length". Names from files may be passed as they are.
void ndl_flag(ndl_inspection *in, const char *format, ...) NDL_PRINTF(2, 3);
void ndl_flag_as(ndl_inspection *in, ndl_severity most, const char *format, ...) NDL_PRINTF(3, 4);

// Any object. The message goes on from the name of a vertex, linedef, sidedef, sector or thing,
// and is whole for other kinds.
void ndl_flag_on(ndl_inspection *in, ndl_blame blame, const char *format, ...) NDL_PRINTF(3, 4);

// Any object, with a whole message.
void ndl_flag_text(ndl_inspection *in, ndl_blame blame, const char *message);

// A fault from a loader or builder. Running out of memory is not a finding, but is remembered.
void ndl_flag_fault(ndl_inspection *in, const ndl_error *fault, ndl_severity most);

// NDL_OBJECT_MAP for NULL or an unknown name.
ndl_object_kind ndl_kind_named(const char *name);

// Sends faults to ndl_flag_fault.
ndl_listener ndl_fault_listener(ndl_inspection *in);

// Records a sentence on what could not be checked.
void ndl_skip(ndl_inspection *in, const char *format, ...) NDL_PRINTF(2, 3);

// Gives each finding its position, and frees the scratch arena.
void ndl_end_inspection(ndl_inspection *in);
const char *const *ndl_gather_unchecked(ndl_inspection *in, uint32_t *count);

// ---- choose_target.c ----

ndl_target_guess ndl_choose_target(const ndl_inspection *in);

// The least that has all the code pointers and fields that the patches use.
ndl_target ndl_target_of_patches(const ndl_stack_facts *facts);

// See `foreign_actors`.
const char *ndl_foreign_actors(const ndl_inspection *in);

// The path of a pk3 that is under check, or NULL.
const char *ndl_first_pk3(const ndl_stack_facts *facts);

// ---- rules/view_limits.c ----

const ndl_rule *ndl_rule_of_counter(ndl_counter counter);

// The worst that an overflow with these NDL_NEEDS_ bits can be.
ndl_severity ndl_grade_by_needs(const ndl_check_options *options, uint32_t needs);

// ---- rules/playtest.c ----

// The inspection has only its map and what has been found: the survey is gone by then.
void ndl_flag_playtest(ndl_inspection *in, const struct ndl_playtest_result *result);

// ---- rules/scripts.c ----

bool ndl_has_zdoom_scripts(ndl_bytes behavior);

// ---- inspection.c ----

enum { NDL_EDITOR_CAMERA = 32000 };

// For this map and target, in any kind of game. It borrows from `in->reach`, once there is one.
ndl_reach_options ndl_reach_options_of(const ndl_inspection *in);

// The worst that a fault in a sector, or in a linedef's special, can be: an error if a lone player
// can meet it, a warning if only others can, and otherwise a note.
ndl_severity ndl_grade_by_reach(ndl_inspection *in, ndl_object_kind kind, uint32_t index);

// Runs the rules for files or, if there is a map, those for maps.
void ndl_run_rules(ndl_inspection *in);

// Loads and checks `in->entry`. Test the lasting arena for failure; what `result` is given belongs
// to the caller even then.
void ndl_inspect_map(ndl_inspection *in, ndl_map_check *result);

// Whether the target has the limits and faults of a DOS game.
static inline bool ndl_is_original(const ndl_inspection *in)
{
    return 1U << in->target & ORIGINALS;
}

// Whether the numbers of its things and specials are known. UDMF's "doom" namespace promises that.
static inline bool ndl_has_tables(const ndl_inspection *in)
{
    return in->target != NDL_TARGET_UDMF || !strcmp(in->map->udmf_namespace, "doom");
}

static inline bool ndl_is_id24_special(const ndl_inspection *in, int32_t special)
{
    enum { FIRST = 2048, LAST = 2098 };
    return in->facts->is_id24 && in->target == NDL_TARGET_MBF21 && special >= FIRST &&
           special <= LAST;
}

// NULL if there is none, or the target that was asked for reads no UMAPINFO.
static inline const ndl_campaign *ndl_campaign_of(const ndl_inspection *in)
{
    return in->options->target == NDL_TARGET_VANILLA || !(1U << in->target & (DOOMS | FOR(UDMF)))
               ? NULL
               : in->facts->campaign;
}

// Whether the map may be meant for a port whose MAPINFO gives its bosses something to do.
static inline bool ndl_has_unread_boss_action(const ndl_inspection *in)
{
    return (!in->options->target || in->target == NDL_TARGET_UDMF) &&
           ndl_map_list_has_boss_action(in->facts, in->map->name);
}

// Whether a player may be able to look at a face.
static inline bool ndl_is_exposed(const ndl_inspection *in, uint32_t face)
{
    uint32_t area = in->survey.face_areas[face];
    return area != NDL_NONE && in->reach->exposed[area];
}

static inline bool ndl_is_entered(const ndl_inspection *in, uint32_t face)
{
    uint32_t area = in->survey.face_areas[face];
    return area != NDL_NONE && in->reach->entered[area];
}

ndl_sights *ndl_sights_create(ndl_arena *arena, const ndl_map *map);

// Stricter and slower than ndl_is_exposed, and from a sample of lines of sight.
bool ndl_is_in_sight(const ndl_inspection *in, uint32_t face);

// Whether a player could tell one from the other.
bool ndl_sectors_differ(const ndl_map *map, uint32_t first, uint32_t second);

// Keeps the first item of each key, and puts in its key how many had that. Returns the new count.
uint32_t ndl_count_alike(ndl_keyed *items, uint32_t count);

// Such as ", as do 3 more sectors", or nothing if `count` is 1.
typedef struct ndl_phrase {
    char text[48];
} ndl_phrase;
ndl_phrase ndl_as_do_others(uint64_t count, const char *kind);

static inline bool ndl_is_still(const ndl_sector_reach *sector)
{
    return sector->floor.low == sector->floor.high && sector->ceiling.low == sector->ceiling.high;
}

static inline ndl_keyed_run ndl_tagged(const ndl_inspection *in, int32_t tag)
{
    return ndl_keyed_find(in->survey.sector_tags, ndl_tag_key(tag));
}

// The sector that the game puts a thing in, or NDL_NONE.
uint32_t ndl_thing_sector(const ndl_inspection *in, uint32_t thing);

static inline bool ndl_has_thing_table(const ndl_inspection *in)
{
    return ndl_has_tables(in) && in->dialect != NDL_DIALECT_STRIFE &&
           in->dialect != NDL_DIALECT_ZDOOM;
}

static inline bool ndl_knows_things(const ndl_inspection *in)
{
    return ndl_has_thing_table(in) && !in->foreign_actors;
}

// The skills on which a thing is in some kind of game.
static inline uint32_t ndl_thing_skills(const ndl_inspection *in, uint32_t thing)
{
    return ndl_is_start(&in->things[thing]) || in->things[thing].is_spot
               ? NDL_ANY_SKILL
               : ndl_skills_in_any_mode(in->dialect, &in->map->things[thing]);
}

static inline bool ndl_is_wall(const ndl_line *line)
{
    return line->side[NDL_FRONT] == NDL_NONE || line->side[NDL_BACK] == NDL_NONE;
}

// Whether a special can do anything: a player or monster may get to it, or it is always on.
static inline bool ndl_is_live(const ndl_inspection *in, uint32_t line)
{
    const ndl_line_meaning *meaning = &in->lines[line];
    return !(meaning->trigger == NDL_TRIGGER_WALK && ndl_is_wall(&in->map->lines[line])) &&
           (in->reach->lines[line] || meaning->users != NDL_PLAYERS_ONLY);
}

// The skills on which a thing is in a single-player game.
static inline uint32_t ndl_single_skills(const ndl_inspection *in, uint32_t thing)
{
    return ndl_skills_of_thing(in->dialect, &in->map->things[thing], NDL_SPAWN_FOR_SINGLE);
}

// Those of Doom 1.9, which the other DOS games inherit.
static inline const ndl_table_sizes *ndl_original_tables(void)
{
    return ndl_profile_table_sizes(ndl_profile_of_dialect(NDL_DIALECT_DOOM));
}

// Such as "on easy and medium skills", for NDL_SPAWN_EASY and so on.
const char *ndl_skills_text(uint32_t skills);

#endif
