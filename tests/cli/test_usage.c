// Help, and what a user is told about a mistake.
#include "program.h"

#include <glob.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(help_has_an_example_and_version_has_the_version) {
    outcome general = ABUT("--help");
    assert_int_equal(general.status, 0);
    assert_contains(general.out, "abut run --bodies");
    outcome run = ABUT("run", "--help");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "--solid LAYER");
    assert_contains(run.out, "abut run --bodies");
    assert_contains(ABUT("--version").out, abut_version());
}

TEST(wrong_usage_is_status_2) {
    assert_refused(run_abut((const char *[]){NULL}), 2, "no command", "--help");
    assert_refused(ABUT("walk"), 2, "'walk'", "unknown command");
    assert_refused(ABUT("run", "--fast"), 2, "--fast", "unknown option");
    assert_refused(ABUT("run", "-xy"), 2, "-xy", "unknown option");
    assert_refused(ABUT("run", "--bodies"), 2, "--bodies", "needs a value");
    assert_refused(ABUT("run", "a.tmx", "--solid", "--json"), 2, "--solid", "needs a value");
    assert_refused(ABUT("run", "--json=yes"), 2, "--json", "takes no value");
    assert_refused(ABUT("run", "--simd", "mmx"), 2, "--simd", "scalar, sse2");
    assert_refused(ABUT("run", "--threads", "0"), 2, "--threads", "from 1 to");
    assert_refused(ABUT("run", "--seed", "18446744073709551616"), 2, "--seed", "whole number");
    assert_refused(ABUT("run", "--render", "a.jpg"), 2, "a.jpg", ".png or .svg");
    assert_refused(ABUT("run", "--solid", "Ground"), 2, "--solid", "needs a MAP");
    assert_refused(ABUT("run", "a.tmx", "b.tmx"), 2, "b.tmx", "unexpected");
    const char *counts[] = {"", "0", "-5", "1.5", "ten", "1e4", " 7", "1\n2", "10000001"};
    for (size_t i = 0; i < COUNT(counts); i++) {
        assert_refused(ABUT("run", "--bodies", counts[i]), 2, "--bodies", "whole number");
    }
}

TEST(instructions_that_the_machine_lacks_are_refused) {
    const char *name = abut_simd_available(ABUT_SIMD_NEON) ? "avx2" : "neon";
    assert_refused(ABUT("run", "--simd", name), 1, name, "cannot run");
}

TEST(a_bad_map_is_status_1) {
    write_file("blank.tmx", "");
    write_file("cut.tmx", "<map orientation=\"orthogonal\" width=");
    write_map("room.tmj", WORDS("#..#"));
    assert_refused(ABUT("run", "missing.tmx"), 1, "missing.tmx", "such file");
    assert_refused(ABUT("run", "--", "--odd.tmx"), 1, "--odd.tmx", "such file");
    assert_refused(ABUT("run", "blank.tmx"), 1, "blank.tmx", "empty");
    assert_refused(ABUT("run", "cut.tmx"), 1, "cut.tmx", "1");
    assert_refused(ABUT("run", "room.tmj", "--solid", "Walls"), 1, "Walls", "Ground");
}

TEST(too_many_bodies_are_told_how_many_fit) {
    write_map("room.tmj", WORDS("#####", "#...#", "#..##", "#####"));
    assert_refused(ABUT("run", "room.tmj", "--solid", "Ground", "--bodies", "6"), 1, "do not fit",
                   "; 5 do");
    assert_int_equal(ABUT("run", "room.tmj", "--solid", "Ground", "--bodies", "5").status, 0);
    write_map("rock.tmj", WORDS("##", "##"));
    assert_refused(ABUT("run", "rock.tmj", "--solid", "Ground"), 1, "not fit", "; 0 do");
}

// These runs would take days, were the path not checked first.
TEST(a_bad_picture_path_is_refused_before_the_run) {
    assert_int_equal(mkdir("folder.png", 0700), 0);
    assert_refused(ABUT("run", "--steps", "1000000000", "--render", "nowhere/a.png"), 1,
                   "nowhere/a.png", "folder does not exist");
    assert_refused(ABUT("run", "--steps", "1000000000", "--render", "folder.png"), 1, "folder.png",
                   "is a folder");
}

TEST(a_failed_write_keeps_the_old_picture_and_leaves_no_draft) {
    write_file("old.png", "precious");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){2000, usual.rlim_max}), 0);
    outcome result = ABUT("run", "--bodies", "9", "--steps", "1", "--render", "old.png");
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_refused(result, 1, "old.png", "cannot write");

    char text[16];
    read_file("old.png", text, sizeof text);
    assert_string_equal(text, "precious");
    glob_t drafts;
    assert_int_equal(glob(".abut-*", 0, NULL, &drafts), GLOB_NOMATCH);
    globfree(&drafts);
}

TEST(a_picture_is_written_through_a_link) {
    write_file("real.svg", "");
    assert_int_equal(symlink("real.svg", "link.svg"), 0);
    assert_int_equal(ABUT("run", "--bodies", "9", "--steps", "0", "--render", "link.svg").status,
                     0);
    char start[256];
    read_file("real.svg", start, sizeof start);
    assert_contains(start, "<svg");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_has_an_example_and_version_has_the_version),
        cmocka_unit_test(wrong_usage_is_status_2),
        cmocka_unit_test(instructions_that_the_machine_lacks_are_refused),
        cmocka_unit_test(a_bad_map_is_status_1),
        cmocka_unit_test(too_many_bodies_are_told_how_many_fit),
        cmocka_unit_test(a_bad_picture_path_is_refused_before_the_run),
        cmocka_unit_test(a_failed_write_keeps_the_old_picture_and_leaves_no_draft),
        cmocka_unit_test(a_picture_is_written_through_a_link),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
