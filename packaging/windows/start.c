// What the program alone needs on Windows: its start, Ctrl-C and loading libraries.
#include <dlfcn.h>
#include <windows.h>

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
    return LoadLibraryA(file);
}

void *dlsym(void *library, const char *name)
{
    return (void *)GetProcAddress(library, name);
}

// The linker's --wrap option dictates these names.
int __real_main(int argc, char **argv), __wrap_main(int argc, char **argv);

// Windows takes either slash in a path, and the program looks only for forward ones. Output is
// binary, so that it is the same bytes as elsewhere.
int __wrap_main(int argc, char **argv)
{
    for (int i = 0; i < argc; i++)
        ndl_turn_backslashes(argv[i]);
    _setmode(STDOUT_FILENO, O_BINARY);
    UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    int status = __real_main(argc, argv);
    SetConsoleOutputCP(code_page);
    return status;
}
