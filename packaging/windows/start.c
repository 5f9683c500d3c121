// What the program alone needs on Windows: its start, Ctrl-C and loading libraries.
#include <dlfcn.h>
#include <stdbool.h>
#include <windows.h>

#include <shlwapi.h>

// The runtime then expands *.wad, which no shell does here.
int _dowildcard = -1;

int ndl_posix_sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    void (*previous)(int) = signal(number, action ? action->sa_handler : SIG_IGN);
    if (!action)
        signal(number, previous);
    if (old)
        old->sa_handler = previous;
    return previous == SIG_ERR ? -1 : 0;
}

void *dlopen(const char *file, int flags)
{
    (void)flags;
    return LoadLibraryExA(file, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

void *dlsym(void *library, const char *name)
{
    return (void *)GetProcAddress(library, name);
}

// The linker's --wrap option dictates these names.
int __real_main(int argc, char **argv), __wrap_main(int argc, char **argv);

static bool is_console(DWORD which)
{
    DWORD mode;
    return GetConsoleMode(GetStdHandle(which), &mode);
}

// Explorer gives the program a console of its own, and no arguments but the files dropped on it.
static bool hand_over_to_launcher(int argc, char **argv)
{
    DWORD processes[2];
    if (GetConsoleProcessList(processes, 2) != 1 || !is_console(STD_INPUT_HANDLE) ||
        !is_console(STD_OUTPUT_HANDLE) || (argc > 1 && PathIsRelativeA(argv[1])))
        return false;
    WCHAR launcher[4096];
    GetModuleFileNameW(NULL, launcher, 4000);
    wcscpy(PathFindFileNameW(launcher), L"nodeline-play.exe");
    STARTUPINFOW start = {.cb = sizeof start};
    PROCESS_INFORMATION started;
    return CreateProcessW(launcher, GetCommandLineW(), NULL, NULL, FALSE, 0, NULL, NULL, &start,
                          &started);
}

static void obey_escapes(DWORD which)
{
    DWORD mode;
    if (GetConsoleMode(GetStdHandle(which), &mode))
        SetConsoleMode(GetStdHandle(which), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// Windows takes either slash in a path, and the program looks only for forward ones. Output is
// binary, so that it is the same bytes as elsewhere.
int __wrap_main(int argc, char **argv)
{
    if (hand_over_to_launcher(argc, argv))
        return 0;
    for (int i = 0; i < argc; i++)
        ndl_turn_backslashes(argv[i]);
    _fmode = O_BINARY;
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        _setmode(file, O_BINARY);
    obey_escapes(STD_OUTPUT_HANDLE);
    obey_escapes(STD_ERROR_HANDLE);
    UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    int status = __real_main(argc, argv);
    SetConsoleOutputCP(code_page);
    return status;
}
