#include "cli/demo/child.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static int spawn(char *const *argv, const int ends[2], demo_child *child)
{
    posix_spawn_file_actions_t actions;
    int code = posix_spawn_file_actions_init(&actions);
    if (code)
        return code;
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[1]);
    pid_t process = 0;
    code = posix_spawnp(&process, argv[0], &actions, NULL, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    child->process = process;
    return code;
}

int demo_child_start(char *const *argv, demo_child *child)
{
    int ends[2];
    if (pipe(ends) != 0)
        return errno;
    int code = spawn(argv, ends, child);
    close(ends[0]);
    child->input = code ? NULL : fdopen(ends[1], "wb");
    if (!child->input) {
        close(ends[1]);
        return code ? code : ENOMEM;
    }
    signal(SIGPIPE, SIG_IGN);
    return 0;
}

void demo_child_kill(demo_child *child)
{
    kill((pid_t)child->process, SIGKILL);
}

bool demo_child_finish(demo_child *child)
{
    int status = -1;
    fclose(child->input);
    waitpid((pid_t)child->process, &status, 0);
    return status == 0;
}
