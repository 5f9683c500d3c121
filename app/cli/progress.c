// The progress bar, and interrupts during long work.
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "cli/cli.h"

enum { BAR_WIDTH = 40 };
static const double FIRST_DRAWN_AFTER = 0.3, REDRAWN_EVERY = 0.1;

static struct {
    const char *label;
    bool on_terminal;
    atomic_bool visible;
    double next_drawn;
} bar;

static atomic_int caught_signal;

double cli_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void note_signal(int number)
{
    caught_signal = number;
}

static void handle_interrupts(void (*handler)(int))
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART}, old;
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < CLI_COUNT(numbers); i++)
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) // As under nohup.
            sigaction(numbers[i], &action, NULL);
}

static bool draw(void *context, uint64_t done, uint64_t total)
{
    (void)context;
#ifdef __EMSCRIPTEN__
    cli_tell_page_progress(total ? (double)done / (double)total : 0);
#endif
    if (bar.on_terminal && total && cli_now() >= bar.next_drawn) {
        double share = (double)done / (double)total;
        char cells[BAR_WIDTH + 1] = "";
        for (int i = 0; i < BAR_WIDTH; i++)
            cells[i] = i < (int)(share * BAR_WIDTH) ? '#' : '-';
        fprintf(stderr, "\r%s [%s] %3d%%", bar.label, cells, (int)(share * 100));
        bar.visible = true;
        bar.next_drawn = cli_now() + REDRAWN_EVERY;
    }
    return !caught_signal;
}

ndl_progress cli_progress_begin(const char *label)
{
    bar.label = label;
    bar.on_terminal = isatty(STDERR_FILENO);
    bar.next_drawn = cli_now() + FIRST_DRAWN_AFTER;
    handle_interrupts(note_signal);
    return (ndl_progress){.report = draw};
}

void cli_progress_erase(void)
{
    if (atomic_exchange(&bar.visible, false))
        fputs("\r\033[K", stderr);
}

void cli_progress_end(void)
{
    cli_progress_erase();
    handle_interrupts(SIG_DFL);
}

void cli_pass_on_interrupt(void)
{
    if (caught_signal) {
        handle_interrupts(SIG_DFL);
        raise(caught_signal);
    }
}
