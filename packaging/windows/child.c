// In place of app/cli/demo/child.c.
#include "cli/demo/child.h"

#include <errno.h>
#include <windows.h>

enum { LONGEST_COMMAND = 32767, PIPE_SIZE = 1 << 20 };

// No word has a quote or a backslash, since Windows allows neither in a file's name.
static bool join_words(char *const *argv, char *line)
{
    for (int used = 0; *argv; argv++) {
        used += snprintf(line + used, (size_t)(LONGEST_COMMAND - used), "\"%s\" ", *argv);
        if (used >= LONGEST_COMMAND || strpbrk(*argv, "\"\\"))
            return false;
    }
    return true;
}

int demo_child_start(char *const *argv, demo_child *child)
{
    static char line[LONGEST_COMMAND];
    char program[4096];
    // Given no path, Windows would look in the current folder, among downloads.
    const char *path = getenv("PATH");
    if (!path || !SearchPathA(path, argv[0], ".exe", sizeof program, program, NULL))
        return ENOENT;
    HANDLE from, to;
    if (!join_words(argv, line) || !CreatePipe(&from, &to, NULL, PIPE_SIZE))
        return EINVAL;
    SetHandleInformation(from, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = from,
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION started;
    bool has_started =
        CreateProcessA(program, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &started);
    CloseHandle(from);
    child->input = has_started ? _fdopen(_open_osfhandle((intptr_t)to, O_BINARY), "wb") : NULL;
    if (!child->input) {
        CloseHandle(to);
        return ENOEXEC;
    }
    CloseHandle(started.hThread);
    child->process = (intptr_t)started.hProcess;
    return 0;
}

void demo_child_kill(demo_child *child)
{
    TerminateProcess((HANDLE)child->process, 1); // NOLINT(performance-no-int-to-ptr)
}

bool demo_child_finish(demo_child *child)
{
    HANDLE process = (HANDLE)child->process; // NOLINT(performance-no-int-to-ptr)
    DWORD status = 1;
    fclose(child->input);
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    return status == 0;
}
