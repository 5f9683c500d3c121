#include "cli/demo/pictures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/demo/video.h"
#include "cli/paths.h"
#include "cli/scenes.h"
#include "play/folders.h"
#include "play/music.h"

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 720 };

typedef struct shot {
    uint32_t tic;
    const char *path;
} shot;

struct demo_pictures {
    const char *words[1]; // The demo.
    ndl_frame_size size;
    bool draws_all;
    demo_batch *batch;
    ndl_settings settings;
    ndl_session *session;
    demo_video *video;
    play_music *music;
    play_effects effects;
    double seconds;
    size_t shot_count;
    shot shots[];
};

static bool sort_words(cli_args *args, demo_pictures *p)
{
    size_t demo_count = 0;
    for (size_t i = 0; i < args->word_count; i++) {
        const char *tic = cli_nth(args, "shot", p->shot_count);
        if (!tic || !cli_has_extension(args->words[i], ".png")) {
            p->words[0] = args->words[i];
            demo_count++;
            continue;
        }
        char *end;
        long long number = strtoll(tic, &end, 10);
        if (*end || number < 1 || number > UINT32_MAX)
            return !cli_misuse(args, "--shot takes a tic from 1 up, not '%s'", tic);
        p->shots[p->shot_count++] = (shot){(uint32_t)number, args->words[i]};
    }
    if (cli_nth(args, "shot", p->shot_count))
        return !cli_misuse(args, "--shot takes a tic and then a file name that ends in .png");
    if (demo_count > 1)
        return !cli_misuse(args, "--shot, --video and --timedemo are for one demo at a time");
    args->words = p->words;
    args->word_count = demo_count;
    return true;
}

bool demo_pictures_parse(cli_args *args, demo_pictures **out)
{
    *out = NULL;
    bool draws_all = cli_has(args, "timedemo") || cli_has(args, "video");
    if (!draws_all && !cli_has(args, "shot"))
        return !(cli_has(args, "size") || cli_has(args, "no-hud")) ||
               !cli_misuse(args, "--size and --no-hud go with --shot, --video or --timedemo");
    uint32_t width = USUAL_WIDTH, height = USUAL_HEIGHT;
    if (!cli_size(args, &width, &height))
        return false;
    demo_pictures *p = *out = calloc(1, sizeof *p + args->word_count * sizeof *p->shots);
    if (!p)
        return !cli_fail("out of memory");
    p->size = ndl_frame_size_of(width, height);
    p->draws_all = draws_all;
    return sort_words(args, p);
}

// Of the player's settings only those of music count, so that pictures are the same for everyone.
static bool begin_video(demo_pictures *p, const char *path)
{
    ndl_error err;
    if (demo_would_replace_input(p->batch, path))
        return false;
    p->video = demo_video_open(path, p->size, &err);
    if (!p->video)
        return !cli_report(&err);
    ndl_settings own;
    if (ndl_settings_load(play_settings_path().text, &own, &err))
        cli_warn("%s", err.message);
    memcpy(p->settings.soundfont, own.soundfont, sizeof own.soundfont);
    p->settings.synthesiser = own.synthesiser;
    p->effects.on_warning = cli_warnings();
    ndl_session_decode_with(p->session, play_effects_decoder(&p->effects));
    p->music = play_music_open(p->batch->stack, p->settings.soundfont, cli_warnings());
    return p->music || !cli_fail("out of memory");
}

bool demo_pictures_begin(demo_pictures *p, demo_batch *batch, uint32_t threads)
{
    const ndl_demo *demo = &batch->demos[0];
    for (const shot *s = p->shots; s < p->shots + p->shot_count; s++) {
        if (s->tic > demo->tic_count)
            return !cli_fail("%s: there is no tic %u; it has %u", demo->name, s->tic,
                             demo->tic_count);
        if (demo_would_replace_input(batch, s->path))
            return false;
    }
    p->batch = batch;
    p->settings = ndl_settings_default();
    p->settings.wipe = p->settings.secret_message = false;
    if (cli_has(batch->args, "no-hud")) {
        p->settings.screen_size = NDL_SIZE_BARE;
        p->settings.messages = false;
    }
    ndl_error err;
    ndl_session_options options = {.settings = &p->settings, .threads = threads};
    if (ndl_session_create(batch->content, &options, &p->session, &err))
        return !cli_report(&err);
    ndl_session_drive(p->session, &(ndl_driver){.player = demo->viewpoint});
    p->seconds = -cli_now();
    return !cli_has(batch->args, "video") || begin_video(p, cli_text(batch->args, "video"));
}

static ndl_status film(demo_pictures *p, const ndl_frame *frame, ndl_error *err)
{
    int16_t sound[2 * DEMO_SOUND_PER_TIC];
    ndl_song song = ndl_session_state_of(p->session).song;
    play_music_follow(p->music, &song);
    play_music_render(p->music, sound, DEMO_SOUND_PER_TIC);
    ndl_mixer_mix(ndl_session_mixer(p->session), sound, DEMO_SOUND_PER_TIC);
    return demo_video_add(p->video, frame, sound, err) ? NDL_OK : err->status;
}

ndl_status demo_pictures_tic(demo_pictures *p, const ndl_game *game, ndl_error *err)
{
    ndl_status status = ndl_session_tic(p->session, err);
    ndl_session_hear(p->session, game);
    if (!status)
        status = ndl_session_show(p->session, game, err);
    bool is_wanted = p->draws_all;
    for (const shot *s = p->shots; s < p->shots + p->shot_count; s++)
        is_wanted |= s->tic == ndl_game_tic(game);
    if (status || !is_wanted)
        return status;

    ndl_frame frame;
    status = ndl_session_draw(p->session, p->size, 1, &frame, err);
    p->batch->frames += !status;
    for (const shot *s = p->shots; s < p->shots + p->shot_count && !status; s++)
        if (s->tic == ndl_game_tic(game))
            status = ndl_png_save(s->path, &frame.image, &frame.palette, err);
    return status || !p->video ? status : film(p, &frame, err);
}

bool demo_pictures_end(demo_pictures *p)
{
    ndl_error err;
    bool ok = demo_video_close(p->video, !p->batch->verdicts[0].error.status, &err);
    p->video = NULL;
    p->seconds += cli_now();
    return ok || !cli_report(&err);
}

void demo_pictures_print(const demo_pictures *p)
{
    if (p && cli_has(p->batch->args, "timedemo"))
        printf("%u frames of %ux%u in %.2f s: %.1f a second\n", p->batch->frames, p->size.width,
               p->size.height, p->seconds, p->batch->frames / p->seconds);
}

void demo_pictures_close(demo_pictures *p)
{
    if (!p)
        return;
    demo_video_close(p->video, false, NULL);
    play_music_close(p->music);
    ndl_session_free(p->session);
    play_effects_free(&p->effects);
}
