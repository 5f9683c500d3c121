// nodeline demo: plays demos without a window, and says what happened.
#include <stdlib.h>
#include <string.h>

#include "cli/demo/pictures.h"
#include "nodeline/file.h"

// What is made of each tic. Any of it needs there to be only one demo.
typedef struct products {
    ndl_output *trace;
    demo_pictures *pictures;
} products;

static ndl_status on_tic(void *context, size_t demo, const ndl_game *game, ndl_error *err)
{
    (void)demo;
    products *made = context;
    if (made->trace && ndl_game_phase(game) == NDL_PHASE_LEVEL) {
        ndl_trace_row row = ndl_trace_row_of(game);
        ndl_output_write(made->trace, row.text, strlen(row.text));
    }
    return made->pictures ? demo_pictures_tic(made->pictures, game, err) : NDL_OK;
}

// Returns false after a message.
static bool play(demo_batch *batch, demo_pictures *pictures, uint32_t threads)
{
    const char *trace_path = cli_text(batch->args, "trace");
    products made = {.pictures = pictures};
    if (pictures && !demo_pictures_begin(pictures, batch, threads))
        return false;
    ndl_error err;
    if (trace_path && demo_would_replace_input(batch, trace_path))
        return false;
    if (trace_path && ndl_output_open(trace_path, &made.trace, &err))
        return !cli_report(&err);
    if (made.trace)
        ndl_output_write(made.trace, NDL_TRACE_HEADER, strlen(NDL_TRACE_HEADER));

    ndl_playback_options playback = {.on_tic = made.trace || pictures ? on_tic : NULL,
                                     .context = &made,
                                     .threads = threads,
                                     .progress = cli_progress_begin("playing")};
    ndl_demos_play(batch->content, batch->demos, batch->count, &playback, batch->verdicts);
    cli_progress_end();
    bool ok = !pictures || demo_pictures_end(pictures);

    if (batch->verdicts[0].error.status)
        ndl_output_discard(made.trace);
    else if (made.trace && ndl_output_commit(made.trace, &err))
        return !cli_report(&err);
    cli_pass_on_interrupt();
    return ok;
}

static bool was_said_before(const demo_batch *batch, size_t demo, const char *message)
{
    for (const ndl_demo_verdict *earlier = batch->verdicts; earlier < batch->verdicts + demo;
         earlier++) {
        for (uint32_t i = 0; i < earlier->warning_count; i++) {
            if (strcmp(earlier->warnings[i].message, message) == 0)
                return true;
        }
    }
    return false;
}

// Prints the messages, and returns the exit status.
static int judge(const demo_batch *batch)
{
    int status = batch->has_refusals ? CLI_UNUSABLE : CLI_OK;
    for (size_t demo = 0; demo < batch->count; demo++) {
        const ndl_demo_verdict *verdict = &batch->verdicts[demo];
        for (uint32_t i = 0; i < verdict->warning_count; i++) {
            if (!was_said_before(batch, demo, verdict->warnings[i].message))
                cli_warn("%s", verdict->warnings[i].message);
        }
        if (verdict->error.status) {
            status = cli_report(&verdict->error);
        } else if (cli_has(batch->args, "expect-exit") && !ndl_demo_verdict_is_complete(verdict)) {
            cli_fail("%s: %s is not finished", batch->demos[demo].name,
                     verdict->levels[verdict->level_count - 1].map.text);
            status = status ? status : CLI_NO;
        }
    }
    return status;
}

static int play_and_judge(const cli_args *args, demo_pictures *pictures)
{
    uint32_t threads = 0;
    if (!args->word_count)
        return cli_misuse(args, "name a demo: a file, or a lump such as DEMO1");
    if (args->word_count > 1 && cli_has(args, "trace"))
        return cli_misuse(args, "--trace is for one demo at a time");
    bool is_tracing_to_screen =
        cli_has(args, "trace") && cli_is_standard_output(cli_text(args, "trace"));
    if (is_tracing_to_screen && cli_has(args, "json"))
        return cli_misuse(args, "--trace and --json cannot both go to standard output");
    int64_t minutes = 0;
    if (!cli_threads(args, &threads) ||
        !cli_integer(args, "timer", 1, NDL_MAX_TIMER_MINUTES, &minutes))
        return CLI_UNUSABLE;
    demo_batch batch;
    int status = CLI_UNUSABLE;
    bool is_loaded = demo_load(args, &batch);
    for (size_t i = 0; is_loaded && i < batch.count; i++) {
        ndl_rules *rules = &batch.demos[i].rules;
        rules->time_limit = (int32_t)minutes * NDL_TICS_PER_MINUTE;
        if (batch.demos[i].lacks_mode && cli_has(args, "deathmatch"))
            rules->mode = NDL_MODE_DEATHMATCH;
    }
    if (is_loaded && play(&batch, pictures, threads)) {
        status = judge(&batch);
        if (cli_has(args, "json")) {
            demo_print_json(&batch);
        } else if (!is_tracing_to_screen) {
            demo_print_text(&batch);
            demo_pictures_print(pictures);
        }
    }
    demo_pictures_close(pictures);
    demo_free(&batch);
    return status;
}

static int run(const cli_args *given)
{
    cli_args args = *given;
    demo_pictures *pictures;
    int status =
        demo_pictures_parse(&args, &pictures) ? play_and_judge(&args, pictures) : CLI_UNUSABLE;
    free(pictures);
    return status;
}

static const cli_option options[] = {
    CLI_OPTION_IWAD,
    {"file", 0, "PWAD", "a WAD or zip to load after the IWAD; may be repeated"},
    {"deh", 0, "PATCH", "a DeHackEd or BEX patch; may be repeated"},
    {"no-deh-lumps", 0, NULL, "ignore the DEHACKED lumps of the --file WADs"},
    {"rules", 0, "GAME", "shareware, doom, ultimate, doom2 or final (default: by the IWAD)"},
    {"complevel", 0, "N",
     "2, 3 or 4: which 1.9 a demo of that version is for (default: by the IWAD)"},
    {"solo-net", 0, NULL, "it was recorded with -solo-net, and its footer does not say so"},
    {"deathmatch", 0, NULL, "a demo of Heretic, which cannot say so, is of a deathmatch"},
    {"timer", 0, "MINUTES", "the -timer that a deathmatch was played with"},
    {"expect-exit", 0, NULL, "exit with 1 if a demo leaves a level unfinished"},
    {"trace", 0, "OUT.tsv", "write the state after every tic"},
    DEMO_PICTURE_OPTIONS,
    CLI_OPTION_THREADS,
    CLI_OPTION_JSON,
    {0},
};

const cli_command cli_command_demo = {
    .name = "demo",
    .summary = "play demos without a window, and say what happened",
    .usage = "DEMO... [options]",
    .description =
        "Plays demos of Doom 1.4 to 1.9, Boom, MBF, MBF21 and Heretic: files, or lumps\n"
        "such as DEMO1. For each level it gives the time, kills, items, secrets and deaths,\n"
        "whether it was finished, and any overrun of the original's tables. WADs that a\n"
        "demo's footer names are looked for. Several demos are played in parallel.\n",
    .examples = "nodeline demo DEMO1 DEMO2 --iwad freedoom1.wad\n"
                "nodeline demo runs/*.lmp --file mymap.wad --expect-exit\n"
                "nodeline demo run.lmp --file mod.wad --deh mod.deh --trace run.tsv\n"
                "nodeline demo DEMO1 --shot 350 fight.png --video demo1.mp4 --size 1920x1080\n",
    .options = options,
    .run = run,
};
