// How abut query reads: bad requests, files as people save them, and pipes.
#include "requests.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_bad_shape(const char *shape, const char *place, const char *cause) {
    char text[8000];
    snprintf(text, sizeof text, "{`op`:`overlap`,`b`:{`point`:[0,0]},`a`:%s}", shape);
    assert_error(text, place, cause);
}

TEST(a_bad_request_names_its_field_and_cause) {
    assert_error("{`op`:`pairs`,}", "bad JSON", "column 15");
    assert_error("[1]", "expected an object", "a list");
    assert_error("{}", "op: missing", "overlap");
    assert_error("{`op`:`colide`}", "op: unknown operation 'colide'", "mean 'collide'");
    assert_error("{`op`:`cast`,`detla`:[1,1]}", "unknown key 'detla'", "mean 'delta'");
    assert_error("{`op`:`cast`,`op`:`cast`}", "bad JSON", "duplicate");
    assert_error("{`op`:`touch`,`a`:{`point`:[0,0]}}", "b: missing", "object");
    assert_error("{`op`:`pairs`,`shapes`:[{`point`:[0,0]},{}]}", "shapes[1]: no kind", "circle");
}

TEST(a_bad_shape_names_its_field_and_cause) {
    assert_bad_shape("{`circle`:[0,NaN,1]}", "bad JSON at column 56: ", "'NaN'");
    assert_bad_shape("{`hull`:[[0,0],[-Infinity,1]]}", "bad JSON at column 57: ", "'-'");
    assert_bad_shape("{`point`:[0,0],`angle`:1e999}", "bad JSON at column 68: ", "overflow");
    assert_bad_shape("{`point`:[100000000000000000000,0]}", "a.point[0]: ", "out of range");
    assert_bad_shape("{`point`:[0,`1`]}", "a.point[1]: ", "got a string");
    assert_bad_shape("{`circle`:[0,0]}", "a.circle: ", "expected 3 numbers");
    assert_bad_shape("{`circle`:[0,0,-1],`radius`:2}", "a.circle[2]: ", "radius is negative");
    assert_bad_shape("{`circle`:[0,0,2],`radius`:-1}", "a.radius: ", "negative");
    assert_bad_shape("{`box`:[0,0,1,-1]}", "a.box[3]: ", "height is negative");
    assert_bad_shape("{`Box`:[0,0,1,1]}", "a: unknown key", "mean 'box'");
    assert_bad_shape("{`box`:[0,0,1,1],`point`:[0,0]}", "a: ", "both");
    assert_bad_shape("{`point`:[0,0],`mirror`:1}", "a.mirror: ", "true or false");
    assert_bad_shape("{`polygon`:[[0,0],[2,2],[2,0],[0,2]]}", "a.polygon: ", "cross");
    assert_bad_shape("{`polygon`:[[0,0],[2,2],[2,0]],`holes`:[[1,1]]}",
                     "a.holes[0][0]: ", "[x, y]");
    assert_bad_shape("{`box`:[0,0,1,1],`holes`:[]}", "a.holes: ", "only a polygon");
    assert_bad_shape("{`polygon`:[]}", "a.polygon: ", "no vertices");
    assert_bad_shape("{`mesh`:{`vertices`:[[0,0]],`indices`:[0,0,1]}}",
                     "a.mesh.indices[2]: ", "index");
    // The message cuts this key in the middle of a character.
    assert_bad_shape("{`xéééééééééééééééééééééééé`:1}", "a: unknown key 'x", "expected one of");
}

TEST(input_past_a_limit_is_refused) {
    char text[4096] = "";
    memset(text, '[', sizeof text - 1);
    assert_bad_shape(text, "bad JSON at column ", "depth");

    size_t used = 0;
    for (int i = 0; i < 80; i++) {
        used += (size_t)snprintf(text + used, sizeof text - used, "%s",
                                 i < 40 ? "{`compound`:[" : "]}");
    }
    assert_bad_shape(text, "a.compound[0].compound", "limit of 32 levels");

    FILE *file = fopen("long", "w");
    assert_non_null(file);
    fprintf(file, "%*s\n{\"op\":\"pairs\",\"shapes\":[]}", (64 << 20) + 1, "{}");
    fclose(file);
    outcome result = run_abut_on("long", WORDS("query"));
    assert_string_equal(
        result.out,
        "{\"error\":\"line 1: the line is longer than the limit of 64 MiB\"}\n{\"pairs\":[]}\n");
    assert_int_equal(result.status, 1);
}

TEST(marks_line_endings_and_blank_lines_change_nothing) {
    assert_answer("\xEF\xBB\xBF{`op`:`pairs`,`shapes`:[]}\r\n\r\n \t\n{`op`:`pairs`,`shapes`:[]}\r"
                  "{`op`:`pairs`,`shapes`:[]}",
                  "{`pairs`:[]}\n{`pairs`:[]}\n{`pairs`:[]}");
    assert_contains(query("\r\n\r\n{}\r\n").out, "line 3: ");

    FILE *file = fopen("wide", "w");
    assert_non_null(file);
    fputs("\xFF\xFE", file);
    for (const char *c = "{\"op\":\"pairs\",\"shapes\":[]}\r\n"; *c; c++) {
        fputc(*c, file);
        fputc(0, file);
    }
    fclose(file);
    outcome result = run_abut_on("wide", WORDS("query"));
    assert_string_equal(result.out, "{\"pairs\":[]}\n");
}

TEST(a_map_is_loaded_first) {
    write_map("room.tmj", WORDS("#."));
    assert_int_equal(ABUT("query", "room.tmj", "--solid", "Ground").status, 0);
    assert_refused(ABUT("query", "absent.tmj"), 1, "absent.tmj", "abut: ");
    assert_refused(ABUT("query", "--solid", "Ground"), 2, "--solid", "MAP");
}

TEST(an_answer_comes_while_the_pipe_is_still_open) {
    int to[2] = {0}, from[2] = {0};
    assert_true(pipe(to) == 0 && pipe(from) == 0);
    pid_t child = fork();
    if (child == 0) {
        dup2(to[0], STDIN_FILENO);
        dup2(from[1], STDOUT_FILENO);
        close(to[1]);
        alarm(30); // If the command holds its answer back, the alarm ends it.
        execl(ABUT_PROGRAM, "abut", "query", (char *)NULL);
        _exit(127);
    }
    close(from[1]);
    char line[64] = "";
    dprintf(to[1], "{\"op\":\"pairs\",\"shapes\":[]}\n");
    assert_true(read(from[0], line, sizeof line - 1) > 0);
    assert_string_equal(line, "{\"pairs\":[]}\n");
    close(to[1]);
    assert_int_equal(waitpid(child, NULL, 0), child);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_request_names_its_field_and_cause),
        cmocka_unit_test(a_bad_shape_names_its_field_and_cause),
        cmocka_unit_test(input_past_a_limit_is_refused),
        cmocka_unit_test(marks_line_endings_and_blank_lines_change_nothing),
        cmocka_unit_test(a_map_is_loaded_first),
        cmocka_unit_test(an_answer_comes_while_the_pipe_is_still_open),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
