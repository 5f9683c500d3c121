// nodeline-play.exe: runs `nodeline play` with no console, and shows its complaint in a box.
#include <stdio.h>
#include <windows.h>

#include <shlwapi.h>

enum { LONGEST = 32767, SHOWN_BYTES = 2000 };

// Keeps the end, since the cause of a failure follows any warnings.
static void read_all(HANDLE pipe, char *text)
{
    DWORD used = 0, size;
    while (ReadFile(pipe, text + used, 2 * SHOWN_BYTES - used, &size, NULL) && size) {
        used += size;
        if (used > SHOWN_BYTES) {
            memmove(text, text + used - SHOWN_BYTES, SHOWN_BYTES);
            used = SHOWN_BYTES;
        }
    }
    text[used] = '\0';
}

static DWORD run_game(const WCHAR *arguments, char *complaint)
{
    static WCHAR program[LONGEST], line[2 * LONGEST + 16];
    GetModuleFileNameW(NULL, program, LONGEST - 16);
    wcscpy(PathFindFileNameW(program), L"nodeline.exe");
    swprintf(line, sizeof line / sizeof *line, L"\"%ls\" play %ls", program, arguments);
    HANDLE from, to;
    if (!CreatePipe(&from, &to, NULL, 0))
        return 2;
    SetHandleInformation(to, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW start = {
        .cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = to, .hStdError = to};
    PROCESS_INFORMATION game;
    if (!CreateProcessW(program, line, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL, &start,
                        &game))
        return 2;
    AllowSetForegroundWindow(game.dwProcessId);
    CloseHandle(to);
    read_all(from, complaint);
    DWORD status = 2;
    WaitForSingleObject(game.hProcess, INFINITE);
    GetExitCodeProcess(game.hProcess, &status);
    return status;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the header's are Hungarian.
int WINAPI wWinMain(HINSTANCE instance, HINSTANCE previous, WCHAR *arguments, int show)
{
    (void)instance, (void)previous, (void)show;
    char complaint[2 * SHOWN_BYTES + 1] =
        "nodeline.exe must be in the same folder. Unpack the whole zip.";
    DWORD status = run_game(arguments, complaint);
    WCHAR wide[sizeof complaint];
    MultiByteToWideChar(CP_UTF8, 0, *complaint ? complaint : "The game stopped unexpectedly.", -1,
                        wide, sizeof complaint);
    if (status)
        MessageBoxW(NULL, wide, L"Nodeline cannot go on", MB_ICONERROR);
    return (int)status;
}
