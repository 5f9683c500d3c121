// The example project, through the example workflow's own commands and into Chocolate Doom.
#include <stdio.h>
#include <unistd.h>

#include "assets/artwork.h"
#include "build/building.h"
#include "nodeline/file.h"
#include "platform/folders.h"
#include "play/desk.h"

static void put(const char *path, ndl_bytes bytes)
{
    ndl_error err;
    ndl_make_folders_for(path);
    assert_ok(ndl_file_write(path, bytes, &err));
}

// With a wall and a floor from the pack, and any texture on another wall.
static void put_map(const char *path, const char *texture)
{
    sketch s = exit_room("MAP01");
    s.map.sides[0].middle = "NEWWALL";
    s.map.sides[1].middle = texture;
    s.map.sectors[0].floor_flat = "NEWFLAT";
    ndl_buffer file = sketch_encode(&s);
    put(path, ndl_buffer_bytes(file));
    ndl_buffer_free(&file);
    sketch_free(&s);
}

static run_result shell(const char *script)
{
    return run_program((const char *[]){"sh", "-ec", script, NULL});
}

static run_result run_workflow(void)
{
    ndl_buffer file = read_file(source_path("examples/github-workflow.yml"));
    char *script = strstr((char *)file.data, "mkdir -p out");
    require(script && strstr(script, "\n\n"));
    *strstr(script, "\n\n") = '\0';
    require(shell("rm -rf \"$RUNNER_TEMP/release\"; git worktree prune").status == 0);
    run_result result = shell(script);
    ndl_buffer_free(&file);
    return result;
}

static void start_project(void)
{
    char text[8192];
    installed_program("git");
    snprintf(text, sizeof text, "%.*s:%s", (int)(strlen(PROGRAM_PATH) - strlen("/nodeline")),
             PROGRAM_PATH, getenv("PATH"));
    setenv("PATH", text, 1);
    setenv("DOOMWADPATH", freedoom_path("freedoom2"), 1);
    setenv("RUNNER_TEMP", scratch_path(""), 1);
    setenv("HOME", scratch_path(""), 1);
    ndl_buffer manifest = read_file(source_path("examples/project.txt"));
    put(scratch_path("project/project.txt"), ndl_buffer_bytes(manifest));
    ndl_buffer_free(&manifest);
    require(chdir(scratch_path("project")) == 0);
    static const texture_recipe textures[] = {{"NEWWALL", 64, 128, 1, {{0, 0, 0}}}};
    put("textures.wad", WAD_OF(false, {"PNAMES", patch_names_of("NEWPATCH")},
                               {"TEXTURE1", texture_list_of(textures, 1, false)},
                               {"NEWPATCH", patch_of(64, 128, plain_pixels, 9)}, {"FF_START", {0}},
                               {"NEWFLAT", flat_of(plain_pixels, 5)}, {"FF_END", {0}}));
    put("music/refinery.mid",
        (ndl_bytes){(const uint8_t *)"MThd\0\0\0\6\0\0\0\1\0\x64MTrk\0\0\0\4\x64\xFF\x2F", 26});
    put_map("maps/hangar.wad", "STARTAN2");
    put_map("maps/refinery.wad", "OLDFAULT");
    require(shell("git init -q; git add .; git -c user.name=test -c "
                  "user.email=test@example.invalid commit -qm first")
                .status == 0);
}

TEST(a_project_fails_only_on_what_is_new_and_plays_in_chocolate_doom)
{
    start_project();
    assert_int_equal(run_workflow().status, 1);
    require(shell("git tag first").status == 0);
    assert_int_equal(run_workflow().status, 0);
    put_map("maps/hangar.wad", "NEWFAULT");
    run_result result = run_workflow();
    assert_int_equal(result.status, 1);
    assert_contains(strstr(result.out, "::error"), "NEWFAULT");
    put_map("maps/hangar.wad", "STARTAN2");
    put_map("maps/refinery.wad", "STARTAN3");
    assert_int_equal(run_workflow().status, 0);
    assert_true(file_exists("out/changes.html") && file_exists("out/report.html"));

    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("XDG_DATA_HOME", scratch_path(""), 1);
    run_program((const char *[]){
        "timeout", "60", installed_program("chocolate-doom"), "-iwad", freedoom_path("freedoom2"),
        "-file", "out/project.wad", "-nosound", "-nogui", "-noblit", "-statdump", "stats.txt",
        "-timedemo", demo_of_stretches("run.lmp", (stretch[]){{60, {.forward = RUN_SPEED}}, {0}}),
        NULL});
    assert_int_equal(shell("grep -q Time: stats.txt").status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_project_fails_only_on_what_is_new_and_plays_in_chocolate_doom),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
