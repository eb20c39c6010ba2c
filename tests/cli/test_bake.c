// abut bake, and the other commands on what it wrote.
#include "program.h"

#include <unistd.h>

static void bake_room(void) {
    write_map("room.tmx", WORDS("########", "#......#", "#......#", "#...#..#", "########"));
    outcome baked = ABUT("bake", "room.tmx", "--solid", "Ground", "-o", "room.abut");
    assert_string_equal(baked.err, "");
    assert_string_equal(baked.out, "");
    assert_int_equal(baked.status, 0);
}

TEST(a_baked_map_plays_like_its_source) {
    bake_room();
    json_t *loaded = answer_of(
        ABUT("run", "room.tmx", "--solid", "Ground", "--bodies", "3", "--steps", "50", "--json"));
    assert_int_equal(unlink("room.tmx"), 0);
    json_t *opened =
        answer_of(ABUT("run", "room.abut", "--bodies", "3", "--steps", "50", "--json"));
    assert_string_equal(text_in(opened, "hash"), text_in(loaded, "hash"));
    json_decref(loaded);
    json_decref(opened);
}

TEST(a_baked_map_takes_no_choice_of_solids) {
    bake_room();
    assert_refused(ABUT("info", "room.abut", "--solid", "Ground"), 1, "room.abut",
                   "cannot take solid layers");
}

TEST(a_cut_file_is_named) {
    bake_room();
    assert_int_equal(truncate("room.abut", 100), 0);
    assert_refused(ABUT("info", "room.abut"), 1, "room.abut", "cut off");
}

TEST(the_input_is_never_overwritten) {
    bake_room();
    assert_int_equal(symlink("room.tmx", "link.abut"), 0);
    assert_refused(ABUT("bake", "room.tmx", "-o", "./room.tmx"), 1, "room.tmx", "being baked");
    assert_refused(ABUT("bake", "room.tmx", "-o", "link.abut"), 1, "link.abut", "being baked");
    char text[4096];
    read_file("room.tmx", text, sizeof text);
    assert_contains(text, "tilelayer");
}

TEST(a_failure_leaves_the_old_file) {
    write_file("bad.tmx", "<map");
    write_file("old.abut", "old");
    assert_int_equal(ABUT("bake", "bad.tmx", "-o", "old.abut").status, 1);
    char text[16];
    read_file("old.abut", text, sizeof text);
    assert_string_equal(text, "old");
    assert_int_equal(ABUT("bake", "bad.tmx", "-o", "new.abut").status, 1);
    assert_int_not_equal(access("new.abut", F_OK), 0);
    assert_refused(ABUT("bake", "bad.tmx", "-o", "no/new.abut"), 1, "no/new.abut", "folder");
}

TEST(it_needs_a_map_and_a_file) {
    assert_refused(ABUT("bake", "room.tmx"), 2, "bake", "-o FILE");
    assert_refused(ABUT("bake", "-o", "room.abut"), 2, "bake", "a MAP");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_baked_map_plays_like_its_source),
        cmocka_unit_test(a_baked_map_takes_no_choice_of_solids),
        cmocka_unit_test(a_cut_file_is_named),
        cmocka_unit_test(the_input_is_never_overwritten),
        cmocka_unit_test(a_failure_leaves_the_old_file),
        cmocka_unit_test(it_needs_a_map_and_a_file),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
