#include "catalog/scan/examine.h"

#include "base/error.h"
#include "catalog/fingerprints/walks.h"
#include "catalog/scan/kinds.h"
#include "catalog/text/idgames.h"
#include "map/target.h"
#include "nodeline/estimate.h"
#include "nodeline/limits.h"
#include "platform/paths.h"
#include "wad/iwad.h"

enum { QUICK_EFFORT = 20 };

// Lumps may overlap, but one that a million entries name would take for ever to hash.
enum { MOST_OVERLAP = 16, OVERLAP_ALLOWANCE = 64 << 20 };

const char *ndl_without_place(const char *message)
{
    static const char prefix[] = NDL_ANY_PLACE ": ";
    return strncmp(message, prefix, strlen(prefix)) ? message : message + strlen(prefix);
}

const char *ndl_status_word(ndl_status status)
{
    return status == NDL_OK                  ? "ok"
           : status == NDL_ERROR_IO          ? "unreadable"
           : status == NDL_ERROR_UNSUPPORTED ? "unsupported"
           : status == NDL_ERROR_LIMIT       ? "over-limit"
                                             : "damaged";
}

bool ndl_is_more_thorough(ndl_thoroughness now, ndl_thoroughness before)
{
    if (now.searched != before.searched)
        return now.searched;
    if (strcmp(now.iwad ? now.iwad : "", before.iwad ? before.iwad : "") != 0)
        return now.iwad;
    return strcmp(now.company ? now.company : "", before.company ? before.company : "") > 0;
}

static void note_fault(void *context, const ndl_error *fault)
{
    ndl_file_record *record = context;
    if (!record->fault.status)
        record->fault = *fault;
}

// ---- The glance ----

static ndl_status load_map(ndl_file_record *record, ndl_map_record *out, ndl_error *err)
{
    ndl_error fault;
    out->name = ndl_decode_name(&record->arena, out->entry->marker->name.text);
    ndl_map_options options = {.on_fault = {note_fault, record}};
    if (ndl_map_load(out->entry, &options, &out->map, &fault)) {
        note_fault(record, &fault);
        return fault.status == NDL_ERROR_MEMORY ? ndl_out_of_memory(err) : NDL_OK;
    }
    if (record->game != NDL_FOR_COUNT)
        return NDL_OK;
    ndl_arena scratch = {0};
    ndl_survey survey = ndl_survey_map(&scratch, out->map);
    bool failed = scratch.failed;
    if (!failed)
        record->game = ndl_game_of_map(out->map->name, ndl_guess_target(&survey).target);
    ndl_arena_free(&scratch);
    return failed ? ndl_out_of_memory(err) : NDL_OK;
}

static void refuse_overlap(ndl_file_record *record)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < record->wad->lump_count; i++)
        total += record->wad->lumps[i].bytes.size;
    if (total <= (uint64_t)record->bytes.size * MOST_OVERLAP + OVERLAP_ALLOWANCE)
        return;
    ndl_describe(&record->fault, NDL_ERROR_LIMIT,
                 "its lumps overlap, and add up to over %d times its size", MOST_OVERLAP);
    ndl_wad_close(record->wad);
    record->wad = NULL;
}

ndl_status ndl_glance_at_wad(const ndl_examiner *examiner, ndl_file_record *record, ndl_error *err)
{
    record->kind = "wad";
    record->game = NDL_FOR_COUNT;
    ndl_wad_options options = {.on_fault = {note_fault, record}};
    ndl_error fault;
    if (ndl_wad_parse(NDL_ANY_PLACE, record->bytes, &options, &record->wad, &fault)) {
        record->fault = fault;
        return fault.status == NDL_ERROR_MEMORY ? ndl_out_of_memory(err) : NDL_OK;
    }
    refuse_overlap(record);
    if (!record->wad || !record->wad->map_count)
        return NDL_OK;
    if (!(record->maps = NDL_NEW(&record->arena, ndl_map_record, record->wad->map_count)))
        return ndl_out_of_memory(err);
    ndl_status status = NDL_OK;
    for (; record->map_count < record->wad->map_count && !status; record->map_count++) {
        record->maps[record->map_count].entry = &record->wad->maps[record->map_count];
        status = load_map(record, &record->maps[record->map_count], err);
    }
    record->thoroughness.searched = examiner->searches;
    if (ndl_is_whole_game(record->wad)) {
        record->thoroughness.iwad = "itself";
    } else {
        record->thoroughness.iwad = ndl_games_iwad_name(examiner->games, record->game);
        record->thoroughness.company = examiner->company_sha1;
    }
    return status;
}

// ---- The rest ----

static void add_line(ndl_arena *arena, const char **text, const char *line)
{
    *text = *text ? ndl_join(arena, *text, '\n', line) : ndl_keep_text(arena, line);
}

static void list_lumps(ndl_file_record *record)
{
    record->lumps = NDL_NEW(&record->arena, ndl_lump_record, record->wad->lump_count);
    for (; record->lumps && record->lump_count < record->wad->lump_count; record->lump_count++) {
        const ndl_lump *lump = &record->wad->lumps[record->lump_count];
        record->lumps[record->lump_count] = (ndl_lump_record){
            ndl_decode_name(&record->arena, lump->name.text),
            ndl_kind_of_lump(lump->map ? NDL_NAMESPACE_MAP : lump->space, lump->bytes),
            lump->bytes.size, ndl_quick_hash(lump->bytes.data, lump->bytes.size)};
    }
}

static void take_fingerprints(ndl_arena *arena, ndl_map_record *out)
{
    ndl_arena scratch = {0};
    ndl_map_shape shape = ndl_shape_of_map(&scratch, out->map, out->entry);
    ndl_walks walks = ndl_walks_of(&scratch, &shape);
    out->shape = ndl_shape_pack(arena, &shape);
    out->prints = ndl_prints_of(arena, &walks, &out->print_count);
    arena->failed |= scratch.failed;
    ndl_arena_free(&scratch);
}

static void rate_by_estimate(ndl_arena *arena, ndl_map_record *out)
{
    ndl_estimate *estimate;
    ndl_status status = ndl_estimate_map(out->map, &estimate, NULL);
    arena->failed |= status == NDL_ERROR_MEMORY;
    if (status)
        return;
    uint32_t line = estimate->peaks[NDL_RISK_VISPLANES].line;
    if (line != NDL_NONE) {
        ndl_counts limits = ndl_target_limits(out->target);
        ndl_fixed x = estimate->places[line].x, y = estimate->places[line].y;
        out->estimated = true;
        out->ratings[NDL_VISPLANES] =
            (ndl_rating_record){estimate->likely_visplanes, limits.of[NDL_VISPLANES], x, y};
        out->ratings[NDL_DRAWSEGS] =
            (ndl_rating_record){estimate->likely_drawsegs, limits.of[NDL_DRAWSEGS], x, y};
    }
    ndl_estimate_free(estimate);
}

static void take_results(ndl_arena *arena, ndl_map_record *out)
{
    const ndl_map_check *check = out->check;
    out->target = check ? check->target : NDL_TARGET_VANILLA;
    if (!check)
        add_line(arena, &out->unchecked, "It was not checked, because a later map has its name.");
    for (uint32_t i = 0; check && i < check->unchecked_count; i++)
        add_line(arena, &out->unchecked, check->unchecked[i]);
    if (!out->map)
        return;
    out->census = ndl_take_census(arena, out->map, out->target);
    if (!check || !check->limits) {
        rate_by_estimate(arena, out);
        return;
    }
    for (int counter = 0; counter < NDL_COUNTER_COUNT; counter++) {
        const ndl_peak *peak = &check->limits->peaks[counter];
        out->ratings[counter] =
            (ndl_rating_record){peak->count, peak->limit, peak->view.x, peak->view.y};
    }
}

static ndl_status run_checker(const ndl_examiner *examiner, ndl_file_record *record, ndl_error *err)
{
    ndl_limits_options search = {.effort = QUICK_EFFORT};
    ndl_check_options options = {.no_limits = !examiner->searches,
                                 .limits = &search,
                                 .threads = examiner->threads,
                                 .progress = examiner->progress};
    ndl_status status = ndl_games_stack(examiner->games, record->game, examiner->company,
                                        record->wad, &record->stack, err);
    if (!status)
        status = ndl_check_stack(record->stack, &options, &record->check, err);
    if (status)
        return status;
    for (uint32_t i = 0; i < record->check->map_count; i++) {
        const ndl_map_check *check = &record->check->maps[i];
        record->maps[check->entry - record->wad->maps].check = check;
    }
    for (uint32_t i = 0; i < record->check->unchecked_count; i++)
        add_line(&record->arena, &record->unchecked, record->check->unchecked[i]);
    for (uint32_t i = 0; i < record->map_count; i++)
        take_results(&record->arena, &record->maps[i]);
    return NDL_OK;
}

ndl_status ndl_examine_wad(const ndl_examiner *examiner, ndl_file_record *record, ndl_error *err)
{
    record->md5 = ndl_md5(record->bytes);
    if (!record->wad)
        return NDL_OK;
    record->kind = ndl_is_whole_game(record->wad) ? "iwad" : "wad";
    list_lumps(record);
    for (uint32_t i = 0; i < record->map_count; i++)
        if (record->maps[i].map)
            take_fingerprints(&record->arena, &record->maps[i]);
    ndl_status status = examiner->shapes_only ? NDL_OK : run_checker(examiner, record, err);
    return !status && record->arena.failed ? ndl_out_of_memory(err) : status;
}

void ndl_file_record_free(ndl_file_record *record)
{
    ndl_check_free(record->check);
    ndl_stack_close(record->stack);
    for (uint32_t i = 0; i < record->map_count; i++)
        ndl_map_free(record->maps[i].map);
    ndl_wad_close(record->wad);
    ndl_arena_free(&record->arena);
}
