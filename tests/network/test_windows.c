#include <signal.h>

#include "network/hosting.h"

#define QUIET_AND_SMALL "-nosound", "--classic", "-width", "320", "-height", "240"

TEST(two_windows_meet_chat_and_hear_of_the_hosts_leaving)
{
    start_display();
    const char *iwad = freedoom_path("freedm"), *demo = scratch_path("match.lmp");
    running_game host = start_nodeline("play", "--host", "--bind", "127.0.0.1", "--port", "0",
                                       "-iwad", iwad, "-deathmatch", "-warp", "2", QUIET_AND_SMALL);
    address_text address = loopback_address(await_port(&host));
    running_game guest = start_nodeline("play", "--join", address.text, "--name", "Ada", "-iwad",
                                        iwad, "-record", demo, QUIET_AND_SMALL);
    await_title(&host, "Nodeline - MAP02");
    await_title(&guest, "Nodeline - MAP02");
    xdotool(&guest, "key", "t", "t", "h", "x", "BackSpace", "e", "Return");
    await_message(&host, "Ada: the\n");
    xdotool(&guest, "key", "Pause");
    await_title(&host, "Nodeline - MAP02 (paused)");

    assert_int_equal(end_game(&host, SIGTERM), 0);
    await_message(&guest, "The game is over: the host left the game");
    assert_int_equal(end_game(&guest, SIGTERM), 0);
    assert_int_equal(run_nodeline("demo", demo, "--iwad", iwad).status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_windows_meet_chat_and_hear_of_the_hosts_leaving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
