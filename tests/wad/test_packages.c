// Zips and pk3s as lists of WADs.
#include "nodeline/stack.h"
#include "support/allocations.h"
#include "wad/wad_files.h"

static ndl_bytes map_wad(void)
{
    return pwad_of("MAP01 " SOURCE_LUMPS);
}

// `heard` may be NULL if no member is damaged.
static ndl_package *open_zip(const char *name, ndl_bytes file, fault_log *heard)
{
    need_zips();
    ndl_package_options options = {0};
    if (heard)
        options.on_damaged_member = listen_with(heard);
    ndl_package *package;
    ndl_error err;
    assert_ok(ndl_package_parse(name, file, &options, &package, &err));
    return package;
}

// Closes the package.
static const char *wad_paths(ndl_package *package)
{
    ndl_writer paths = {0};
    for (uint32_t i = 0; i < package->wad_count; i++)
        ndl_write_format(&paths, "%s%s", i ? " " : "", package->wads[i]->path);
    ndl_package_close(package);
    return (const char *)kept_bytes(&paths).data;
}

TEST(a_member_has_its_name_sizes_and_date_in_any_time_zone)
{
    need_zips();
    setenv("TZ", "NZST-12NZDT,M9.5.0,M4.1.0/3", 1);
    ndl_zip *zip;
    ndl_error err;
    assert_ok(ndl_zip_parse("a.zip", ZIP_OF(MEMBER("DOCS\\CAF\x90.TXT", text_bytes("hello"))), &zip,
                            &err));
    uint32_t count;
    const ndl_zip_member *member = ndl_zip_members(zip, &count);
    assert_int_equal(count, 1);
    assert_string_equal(member->name, "DOCS/CAF\xC3\x89.TXT");
    assert_int_equal(member->size, 5);
    assert_int_equal(member->date, 19941210134530);
    ndl_zip_close(zip);
}

TEST(a_zip_gives_its_wads_by_name_from_any_folder_and_nothing_else)
{
    ndl_bytes junk = text_bytes("junk");
    ndl_bytes file = ZIP_OF(
        MEMBER("b.WAD", map_wad()), MEMBER("README.TXT", junk), MEMBER("extra/", text_bytes("")),
        MEMBER("extra/c.wad", map_wad()), MEMBER("__MACOSX/b.WAD", junk), MEMBER("._b.wad", junk),
        MEMBER("shots.zip", ZIP_OF(MEMBER("1.png", junk))), {.name = "A.wad", .bytes = map_wad()});
    assert_string_equal(wad_paths(open_zip("z.zip", file, NULL)),
                        "z.zip/A.wad z.zip/b.WAD z.zip/extra/c.wad");
}

TEST(the_folders_of_a_pk3_are_namespaces_and_a_map_takes_the_name_of_its_file)
{
    ndl_bytes x = text_bytes("x");
    ndl_bytes file = ZIP_OF(MEMBER("maps/e2m4.wad", map_wad()), MEMBER("Flats/b.lmp", x),
                            MEMBER("flats/wet/slime.png", x), MEMBER("flats/a", x),
                            MEMBER("sprites/vile^1.lmp", x), MEMBER("patches/longpatchname.lmp", x),
                            MEMBER("textures/t.png", x), MEMBER("music/d_e2m4.mid", x),
                            MEMBER("texture1.lmp", x), MEMBER("source/notes.txt", x),
                            MEMBER("source/old.wad", x), MEMBER("more.wad", pwad_of("SONG")));
    ndl_package *package = open_zip("m.pk3", file, NULL);
    const ndl_wad *loose = package->wads[0];
    assert_string_equal(names_in(loose, NDL_NAMESPACE_GLOBAL), "D_E2M4 TEXTURE1");
    assert_string_equal(names_in(loose, NDL_NAMESPACE_FLATS), "A B SLIME");
    assert_string_equal(names_in(loose, NDL_NAMESPACE_SPRITES), "VILE\\1");
    assert_string_equal(names_in(loose, NDL_NAMESPACE_PATCHES), "LONGPATC");
    assert_string_equal(names_in(loose, NDL_NAMESPACE_TEXTURES), "T");
    assert_string_equal(map_names(package->wads[2]), "E2M4");
    assert_string_equal(wad_paths(package), "m.pk3 m.pk3/more.wad m.pk3/maps/e2m4.wad");
}

TEST(a_zip_of_a_mods_folder_is_a_pk3_too)
{
    ndl_bytes file =
        ZIP_OF(MEMBER("mod/flats/a.lmp", text_bytes("x")), MEMBER("mod/maps/map02.wad", map_wad()));
    ndl_package *package = open_zip("mod.zip", file, NULL);
    assert_string_equal(names_in(package->wads[0], NDL_NAMESPACE_FLATS), "A");
    assert_string_equal(map_names(package->wads[1]), "MAP02");
    ndl_package_close(package);
}

TEST(each_kind_of_damaged_member_is_reported_and_the_rest_go_on)
{
    ndl_bytes wad = map_wad(), noise = text_bytes("\377\376 noise");
    const struct {
        zip_item item;
        const char *cause;
    } cases[] = {
        {{"bad.wad", wad, .wrong_crc = true}, "CRC"},
        {{"bad.wad", wad, ZIP_DEFLATED, .packed = noise}, "damaged"},
        {{"bad.wad", wad, ZIP_IMPLODED, .packed = noise}, "damaged"},
        {{"bad.wad", wad, ZIP_SHRUNK, .packed = noise}, "damaged"},
        {{"bad.wad", wad, ZIP_DEFLATED, .claimed_size = 20}, "damaged"},
        {{"bad.wad", wad, ZIP_DEFLATED, .claimed_size = 2000}, "damaged"},
        {{"bad.wad", wad, ZIP_DEFLATED, .claimed_size = 2000000000}, "limit"},
        {{"bad.wad", wad, .method = 4}, "method 4"},
        {{"bad.wad", wad, .flags = 1}, "encrypted"},
        {MEMBER("bad.wad", text_bytes("placeholder")), "not a WAD"},
        {MEMBER("bad.zip", text_bytes("PK\3\4 cut")), "cut short"},
        {{"flats/bad.lmp", noise, .wrong_crc = true}, "CRC"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ndl_bytes file = ZIP_OF(MEMBER("a.wad", wad), cases[i].item, MEMBER("c.wad", wad));
        fault_log heard;
        assert_string_equal(wad_paths(open_zip("z.zip", file, &heard)), "z.zip/a.wad z.zip/c.wad");
        assert_int_equal(heard.count, 1);
        assert_string_equal(heard.last.rule, "damaged-member");
        assert_int_equal(heard.last.index, 1);
        assert_contains(heard.last.message, cases[i].item.name);
        assert_contains(heard.last.message, cases[i].cause);

        ndl_package *package;
        assert_int_equal(ndl_package_parse("z.zip", file, NULL, &package, NULL), heard.last.status);
    }
}

TEST(a_zip_with_no_usable_wad_is_refused)
{
    need_zips();
    ndl_package *package;
    ndl_error err;
    ndl_bytes file = ZIP_OF(MEMBER("readme.txt", text_bytes("hello")));
    assert_int_equal(ndl_package_parse("z.zip", file, NULL, &package, &err), NDL_ERROR_NOT_FOUND);
    assert_contains(err.message, "z.zip: there is no usable WAD");
}

TEST(a_zip_cut_at_any_byte_is_refused_and_a_changed_byte_never_gives_wrong_lumps)
{
    need_zips();
    ndl_bytes wad = pwad_of("NOTE=abcdefgh"), file = ZIP_OF(MEMBER("a.wad", wad));
    uint8_t *bytes = (uint8_t *)file.data;
    for (size_t i = 0; i < file.size; i++) {
        ndl_package *package;
        assert_int_equal(ndl_package_parse("z.zip", (ndl_bytes){bytes, i}, NULL, &package, NULL),
                         NDL_ERROR_DAMAGED);
        bytes[i] ^= 0x55;
        if (ndl_package_parse("z.zip", file, NULL, &package, NULL) == NDL_OK)
            assert_memory_equal(package->wads[0]->file.data, wad.data, wad.size);
        ndl_package_close(package);
        bytes[i] ^= 0x55;
    }
}

TEST(nesting_has_a_ceiling_and_so_has_the_expansion_of_all_members_together)
{
    ndl_bytes three =
        ZIP_OF(MEMBER("2.zip", ZIP_OF(MEMBER("3.pk3", ZIP_OF(MEMBER("a.wad", map_wad()))))));
    assert_string_equal(wad_paths(open_zip("1.zip", three, NULL)), "1.zip/2.zip/3.pk3/a.wad");
    fault_log heard;
    ndl_bytes four = ZIP_OF(MEMBER("1.zip", three), MEMBER("b.wad", map_wad()));
    assert_string_equal(wad_paths(open_zip("0.zip", four, &heard)), "0.zip/b.wad");
    assert_int_equal(heard.last.status, NDL_ERROR_LIMIT);

    ndl_bytes big = pwad_of("A#8000");
    ndl_bytes file = ZIP_OF(MEMBER("a.lmp", big), MEMBER("b.lmp", big), MEMBER("c.lmp", big));
    ndl_package_options options = {.on_fault = listen_with(&heard), .max_expansion = 20000};
    ndl_package *package;
    ndl_error err;
    assert_ok(ndl_package_parse("z.pk3", file, &options, &package, &err));
    assert_string_equal(names_in(package->wads[0], NDL_NAMESPACE_GLOBAL), "A B");
    assert_int_equal(heard.last.status, NDL_ERROR_LIMIT);
    ndl_package_close(package);
}

TEST(a_path_may_go_on_inside_archives)
{
    need_zips();
    ndl_bytes pk3 =
        ZIP_OF(MEMBER("maps/MAP09.wad", map_wad()), MEMBER("maps/MAP10.wad", map_wad()));
    save_bytes("outer.zip", ZIP_OF(MEMBER("Mod.pk3", pk3)));
    ndl_package *package;
    ndl_error err;
    assert_ok(
        ndl_package_open(scratch_path("outer.zip/mod.pk3/maps/map09.wad"), NULL, &package, &err));
    assert_string_equal(map_names(package->wads[0]), "MAP09");
    assert_string_equal(wad_paths(package), scratch_path("outer.zip/mod.pk3/maps/map09.wad"));
    assert_int_equal(
        ndl_package_open(scratch_path("outer.zip/Mod.pk3/no.wad"), NULL, &package, &err),
        NDL_ERROR_IO);
    assert_contains(err.message, "outer.zip/Mod.pk3: there is no WAD no.wad");
}

TEST(merging_keeps_every_lump_and_its_meaning)
{
    ndl_bytes file =
        ZIP_OF(MEMBER("a.wad", pwad_of("S_START IMP")), MEMBER("b.wad", pwad_of("SONG")),
               MEMBER("maps/e1m5.wad", map_wad()), MEMBER("flats/f.lmp", text_bytes("x")));
    ndl_package *package = open_zip("m.pk3", file, NULL);
    ndl_wad *wad;
    ndl_error err;
    assert_ok(ndl_package_merge(package, &wad, &err));
    ndl_package_close(package);
    assert_string_equal(names_in(wad, NDL_NAMESPACE_FLATS), "F");
    assert_string_equal(names_in(wad, NDL_NAMESPACE_SPRITES), "IMP");
    assert_string_equal(names_in(wad, NDL_NAMESPACE_GLOBAL), "SONG E1M5");
    ndl_wad_close(wad);
}

static bool holds(ndl_buffer file, ndl_bytes part)
{
    for (size_t i = 0; i + part.size <= file.size; i++)
        if (!memcmp(file.data + i, part.data, part.size))
            return true;
    return false;
}

TEST(replacing_wads_leaves_other_members_as_they_were_packed_even_unreadable_ones)
{
    ndl_bytes strange = text_bytes("packed in some forgotten way"),
              built = pwad_of("MAP01 NODES=new");
    ndl_bytes file = ZIP_OF(
        {"odd.wad", map_wad(), .method = 4, .packed = strange},
        {"old.txt", map_wad(), ZIP_IMPLODED, 6, .packed = text_bytes("imploded")},
        MEMBER("a.wad", map_wad()), MEMBER("b.pk3", ZIP_OF(MEMBER("maps/map01.wad", map_wad()))));
    fault_log heard;
    ndl_package *before = open_zip("z.zip", file, &heard);
    ndl_buffer out, again;
    ndl_error err;
    assert_ok(ndl_package_encode(before, (ndl_bytes[]){{0}, built}, &out, &err));
    assert_true(holds(out, strange) && holds(out, text_bytes("imploded")));

    ndl_package *after = open_zip("z.zip", ndl_buffer_bytes(out), &heard);
    assert_string_equal(names_in(after->wads[0], NDL_NAMESPACE_MAP), SOURCE_LUMPS);
    assert_string_equal(lump_text(ndl_wad_find(after->wads[1], "NODES")), "new");
    assert_ok(ndl_package_encode(after, (ndl_bytes[]){map_wad(), built}, &again, &err));
    assert_true(again.size == out.size && holds(again, ndl_buffer_bytes(out)));

    ndl_zip *zip;
    assert_ok(ndl_zip_parse("z.zip", ndl_buffer_bytes(out), &zip, &err));
    uint32_t count;
    const ndl_zip_member *members = ndl_zip_members(zip, &count);
    assert_int_equal(count, 4);
    assert_int_equal(members[1].method, ZIP_IMPLODED);
    assert_int_equal(members[3].date, 19941210134530);
    ndl_zip_close(zip);
    ndl_package_close(before);
    ndl_package_close(after);
    ndl_buffer_free(&out);
    ndl_buffer_free(&again);
}

static ndl_status stack_and_rewrite(void *context, ndl_error *err)
{
    const char *const *paths = context;
    fault_log heard;
    ndl_stack *stack;
    ndl_stack_options options = {.iwad = paths[0], .on_warning = listen_with(&heard)};
    ndl_status status = ndl_stack_open(paths, 2, &options, &stack, err);
    ndl_stack_close(stack);
    assert_int_equal(heard.count, 0);

    ndl_package *package = NULL;
    ndl_buffer out = {0};
    ndl_bytes contents[2] = {{0}, text_bytes("new")};
    if (!status)
        status = ndl_package_open(paths[0], NULL, &package, err);
    if (!status)
        status = ndl_package_encode(package, contents, &out, err);
    ndl_buffer_free(&out);
    ndl_package_close(package);
    return status;
}

TEST(a_failed_allocation_is_never_taken_for_damage)
{
    need_zips();
    ndl_bytes pk3 = ZIP_OF(MEMBER("flats/a", text_bytes("x")), MEMBER("maps/e1m1.wad", map_wad()));
    const char *paths[] = {save_bytes("mod.zip", ZIP_OF(MEMBER("m.pk3", pk3))),
                           scratch_path("mod.zip/m.pk3/maps/e1m1.wad")};
    assert_survives_failed_allocations(stack_and_rewrite, paths);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_member_has_its_name_sizes_and_date_in_any_time_zone),
        cmocka_unit_test(a_zip_gives_its_wads_by_name_from_any_folder_and_nothing_else),
        cmocka_unit_test(the_folders_of_a_pk3_are_namespaces_and_a_map_takes_the_name_of_its_file),
        cmocka_unit_test(a_zip_of_a_mods_folder_is_a_pk3_too),
        cmocka_unit_test(each_kind_of_damaged_member_is_reported_and_the_rest_go_on),
        cmocka_unit_test(a_zip_with_no_usable_wad_is_refused),
        cmocka_unit_test(
            a_zip_cut_at_any_byte_is_refused_and_a_changed_byte_never_gives_wrong_lumps),
        cmocka_unit_test(nesting_has_a_ceiling_and_so_has_the_expansion_of_all_members_together),
        cmocka_unit_test(a_path_may_go_on_inside_archives),
        cmocka_unit_test(merging_keeps_every_lump_and_its_meaning),
        cmocka_unit_test(
            replacing_wads_leaves_other_members_as_they_were_packed_even_unreadable_ones),
        cmocka_unit_test(a_failed_allocation_is_never_taken_for_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
