// abut bake, and the other commands on what it wrote.
#include "program.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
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
    assert_refused(ABUT("bake", "room.tmx", "-o", "./room.tmx"), 1, "room.tmx",
                   "one of the files that were read");
    assert_refused(ABUT("bake", "room.tmx", "-o", "link.abut"), 1, "link.abut",
                   "one of the files that were read");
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

TEST(no_command_writes_over_a_file_that_it_read) {
    static const char tileset[] = "<tileset tilewidth='8' tileheight='8'><image "
                                  "source='art.png'/><tile id='0' type='Solid'/></tileset>";
    write_file("set.svg", tileset);
    write_file("rules.json", "{}");
    write_file("art.png", "");
    write_file("a.tiled-project", "{}");
    write_file("map.tmx", "<map width='9' height='1' tilewidth='8' tileheight='8'><tileset "
                          "firstgid='1' source='set.svg'/>"
                          "<layer><data encoding='csv'>1,0,0,0,0,0,0,0,0</data></layer></map>");
    const char *cause = "one of the files that were read";
    assert_refused(ABUT("bake", "map.tmx", "-o", "set.svg"), 1, "set.svg", cause);
    assert_refused(ABUT("render", "map.tmx", "-o", "set.svg"), 1, "set.svg", cause);
    assert_refused(ABUT("check", "map.tmx", "--body", "4", "-o", "set.svg"), 1, "set.svg", cause);
    assert_refused(ABUT("run", "map.tmx", "--render", "set.svg"), 1, "set.svg", cause);
    assert_refused(ABUT("bake", "map.tmx", "-o", "a.tiled-project"), 1, "a.tiled-project", cause);
    assert_refused(ABUT("info", "map.tmx", "--rules", "rules.json", "--write-rules", "rules.json"),
                   1, "rules.json", "it exists");
    assert_refused(ABUT("render", "map.tmx", "-o", "art.png"), 1, "art.png", cause);
    char text[256];
    read_file("set.svg", text, sizeof text);
    assert_string_equal(text, tileset);
}

// The limit on a file's size sends a fatal signal in the middle of the write.
TEST(an_interrupted_write_leaves_no_draft) {
    bake_room();
    assert_int_equal(mkdir("out", 0777), 0);
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){64, 64});
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        signal(SIGXFSZ, SIG_DFL);
        execl(ABUT_PROGRAM, "abut", "bake", "room.abut", "-o", "out/room.abut", (char *)NULL);
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(rmdir("out"), 0); // Only an empty folder can be removed.
}

TEST(the_folder_option_confines_a_map) {
    assert_int_equal(mkdir("mod", 0777), 0);
    write_file("outside.tsx", "<tileset/>");
    write_file(
        "mod/map.tmx",
        "<map tilewidth='8' tileheight='8'><tileset firstgid='1' source='../outside.tsx'/></map>");
    assert_refused(ABUT("info", "mod/map.tmx", "--folder", "mod"), 1, "outside.tsx", "confined");
    assert_int_equal(ABUT("info", "mod/map.tmx", "--folder", ".").status, 0);
    assert_true(unlink("mod/map.tmx") == 0 && rmdir("mod") == 0);
}

TEST(rules_and_a_scale_are_baked_in) {
    bake_room();
    write_file("ramps.json", "{\"rules\": [{\"layer\": \"Ground\", \"slope\": [0, 16]}]}");
    assert_int_equal(
        ABUT("bake", "room.tmx", "--rules", "ramps.json", "--map-scale", "0.125", "-o", "room.abut")
            .status,
        0);
    write_file("ask", "{\"op\":\"cast\",\"a\":{\"point\":[3,-1]},\"delta\":[0,4]}\n");
    assert_contains(run_abut_on("ask", WORDS("query", "room.abut")).out, "\"point\":[3,1]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_baked_map_plays_like_its_source),
        cmocka_unit_test(a_baked_map_takes_no_choice_of_solids),
        cmocka_unit_test(a_cut_file_is_named),
        cmocka_unit_test(the_input_is_never_overwritten),
        cmocka_unit_test(a_failure_leaves_the_old_file),
        cmocka_unit_test(it_needs_a_map_and_a_file),
        cmocka_unit_test(no_command_writes_over_a_file_that_it_read),
        cmocka_unit_test(an_interrupted_write_leaves_no_draft),
        cmocka_unit_test(the_folder_option_confines_a_map),
        cmocka_unit_test(rules_and_a_scale_are_baked_in),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
