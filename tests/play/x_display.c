#include "play/x_display.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "build/building.h"

enum { TURN_NANOSECONDS = 20000000, MOST_TURNS = 6000, MOST_WORDS = 32 };

void isolate_games(void)
{
    static bool has_window;
    setenv("XDG_CONFIG_HOME", scratch_path("config"), 1);
    setenv("XDG_DATA_HOME", scratch_path("data"), 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    // The libraries behind SDL keep memory to the end.
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    setenv("SDL_VIDEODRIVER", "none", 1);
    if (!has_window &&
        strstr(run_nodeline("play", "-iwad", freedoom_path("freedoom2")).err, "without SDL2")) {
        printf("skipped: built without SDL2\n");
        skip();
    }
    has_window = true;
    setenv("SDL_VIDEODRIVER", "dummy", 1);
}

static pid_t spawn(const char *const *argv, const char *messages)
{
    pid_t child = fork();
    require(child >= 0);
    if (child > 0)
        return child;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(open(messages, O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    execv(argv[0], (char *const *)argv);
    _exit(127);
}

void start_display(void)
{
    static char display[16] = ":";
    installed_program("xdotool");
    const char *server = installed_program("Xvfb");
    isolate_games();
    if (!display[1]) {
        // It writes its number once it is ready.
        int ends[2];
        char descriptor[16];
        require(pipe(ends) == 0);
        snprintf(descriptor, sizeof descriptor, "%d", ends[1]);
        spawn((const char *[]){server, "-displayfd", descriptor, "-nolisten", "tcp", "-noreset",
                               "-screen", "0", "1024x768x24", NULL},
              scratch_path("xvfb.log"));
        close(ends[1]);
        FILE *answer = fdopen(ends[0], "r");
        require(answer && fscanf(answer, "%8[0-9]", display + 1) == 1);
        fclose(answer);
    }
    setenv("DISPLAY", display, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
}

running_game launch_game(const char *const *argv)
{
    static int count;
    char name[32];
    snprintf(name, sizeof name, "game%d.log", count++);
    const char *messages = scratch_file(name, "", 0);
    return (running_game){.process = spawn(argv, messages), .messages = messages};
}

int end_game(running_game *game, int signal_number)
{
    int status;
    require(kill(game->process, signal_number) == 0 && waitpid(game->process, &status, 0) > 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void keep_waiting(running_game *game, const char *what, int *turns)
{
    bool has_ended = waitpid(game->process, NULL, WNOHANG) != 0;
    if (has_ended || ++*turns > MOST_TURNS) {
        if (!has_ended)
            end_game(game, SIGKILL);
        fail_test(__FILE__, __LINE__, "%s while waiting for %s: %s",
                  has_ended ? "the game ended" : "time ran out", what,
                  read_file(game->messages).data);
    }
    nanosleep(&(struct timespec){.tv_nsec = TURN_NANOSECONDS}, NULL);
}

static void find_window(running_game *game)
{
    char process[16];
    snprintf(process, sizeof process, "%ld", (long)game->process);
    for (int turns = 0; !game->window[0]; keep_waiting(game, "a window", &turns)) {
        run_result found = run_program(
            (const char *[]){"xdotool", "search", "--onlyvisible", "--pid", process, NULL});
        snprintf(game->window, sizeof game->window, "%.*s", (int)strcspn(found.out, "\n"),
                 found.out);
    }
}

void await_title(running_game *game, const char *title)
{
    for (int turns = 0;; keep_waiting(game, title, &turns)) {
        find_window(game);
        run_result name =
            run_program((const char *[]){"xdotool", "getwindowname", game->window, NULL});
        if (name.status != 0) // SDL may replace its window as it starts.
            game->window[0] = '\0';
        else if (strlen(name.out) == strlen(title) + 1 && !strncmp(name.out, title, strlen(title)))
            return;
    }
}

void run_xdotool(running_game *game, const char *const *words)
{
    find_window(game);
    const char *argv[MOST_WORDS] = {"xdotool", "windowfocus", "--sync", game->window};
    for (size_t i = 4; *words && i + 1 < MOST_WORDS; i++)
        argv[i] = *words++;
    run_result result = run_program(argv);
    if (result.status != 0)
        fail_test(__FILE__, __LINE__, "xdotool: %s", result.err);
}
