// The answers of abut query, worked by hand.
#include "requests.h"

#include "cli/query/answer_writer.h"
#include "common/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TEST(the_manuals_example_holds_near_and_far) {
    assert_answer("{`op`:`collide`,`a`:{`circle`:[0,0,5]},`b`:{`box`:[3,-10,20,20]}}",
                  "{`hit`:true,`normal`:[-1,0],`depth`:2,`push`:[-2,0],`points`:[[4,0]]}");
    // If the boxes' vertices were moved to 1e15, this distance would round to zero.
    assert_contains(query("{`op`:`distance`,`a`:{`point`:[0,0],`at`:[1e15,0]},"
                          "`b`:{`box`:[0.015625,-1,2,2],`at`:[1e15,0]}}")
                        .out,
                    "{`distance`:0.015625,");
}

TEST(touching_is_not_overlapping) {
    assert_answer("{`op`:`overlap`,`a`:{`box`:[0,0,2,2]},`b`:{`box`:[2,0,2,2]}}\n"
                  "{`op`:`collide`,`a`:{`box`:[0,0,2,2]},`b`:{`box`:[2,0,2,2]}}\n"
                  "{`op`:`touch`,`a`:{`box`:[0,0,2,2]},`b`:{`box`:[2,0,2,2]}}",
                  "{`hit`:false}\n{`hit`:false}\n{`hit`:true}");
}

static void assert_holds(const char *shape, const char *inside, const char *outside) {
    char text[1024];
    snprintf(text, sizeof text,
             "{`op`:`contains`,`a`:{%s},`point`:%s}\n{`op`:`contains`,`a`:{%s},`point`:%s}", shape,
             inside, shape, outside);
    assert_answer(text, "{`hit`:true}\n{`hit`:false}");
}

TEST(every_kind_of_shape_is_read) {
    assert_holds("`point`:[1,2]", "[1,2]", "[2,1]");
    assert_holds("`circle`:[10,0,3],`radius`:2", "[13,4]", "[13,4.1]");
    assert_holds("`segment`:[1,0,1,8]", "[1,4]", "[1,9]");
    assert_holds("`capsule`:[1,0,1,8,2]", "[1,10]", "[3,10]");
    assert_holds("`box`:[1,2,3,4],`radius`:5", "[7,10]", "[9,11]");
    assert_holds("`polygon`:[[0,0],[4,0],[0,4]],`radius`:1", "[-1,1]", "[3,3]");
    assert_holds("`polygon`:[[0,0],[8,0],[8,8],[4,2],[0,8]]", "[7,5]", "[4,5]");
    assert_holds("`polygon`:[[0,0],[9,0],[9,9],[0,9]],`holes`:[[[1,1],[3,1],[1,3]],[[5,5],[8,5],[8,"
                 "8],[5,8]]]",
                 "[4,4]", "[6,6]");
    assert_holds("`hull`:[[0,0],[4,4],[1,2],[4,0],[0,4]]", "[3,2]", "[5,2]");
    assert_holds("`chain`:[[0,0],[4,0],[4,4]]", "[4,2]", "[3,1]");
    assert_holds("`mesh`:{`vertices`:[[0,0],[4,0],[4,4],[0,4]],`indices`:[0,2,3]}", "[1,3]",
                 "[3,1]");
    assert_holds("`compound`:[{`point`:[0,0]},{`point`:[1,0],`at`:[8,0]}],`radius`:1", "[10,0]",
                 "[2,0]");
}

TEST(a_shape_is_mirrored_then_turned_then_moved) {
    assert_holds("`point`:[3,1],`mirror`:true,`angle`:1.5707963267948966,`at`:[10,20]", "[9,17]",
                 "[11,23]");
}

TEST(a_shape_is_scaled_before_it_is_grown_and_placed) {
    assert_holds("`box`:[1,1,1,1],`scale`:[-4,2],`radius`:1,`at`:[10,0]", "[1,4]", "[0.9,4]");
    assert_holds("`circle`:[0,0,1],`scale`:[3,1]", "[2,1]", "[3,0.5]");
    assert_answer(
        "{`op`:`distance`,`a`:{`chain`:[[0,0],[2,0],[2,4]],`scale`:[2,1]},`b`:{`point`:[8,2]}}",
        "{`distance`:4,`point_a`:[4,2],`point_b`:[8,2],`part_a`:1}");
    assert_error("{`op`:`contains`,`a`:{`point`:[0,0],`scale`:2}}", "a.scale: ", "[x, y]");
    assert_error("{`op`:`contains`,`a`:{`point`:[1e9,0],`scale`:[1e9,1]}}",
                 "a.scale: ", "out of range");
}

// A rod of 32 that swings down meets a floor 16 below it after 30 degrees.
#define ROD_AND_FLOOR "`op`:`cast`,`a`:{`segment`:[0,0,32,0]},`b`:{`box`:[-64,16,128,16]}"

TEST(a_cast_may_turn) {
    assert_near(time_of_hit("{" ROD_AND_FLOOR ",`turn`:1}"), M_PI / 6, 1e-6);
    assert_near(time_of_hit("{" ROD_AND_FLOOR ",`turn`:1,`turn_b`:-1}"), M_PI / 12, 1e-6);
    assert_near(time_of_hit("{" ROD_AND_FLOOR ",`delta`:[0,0],`turn_b`:-1}"), M_PI / 6, 1e-6);
    assert_answer("{" ROD_AND_FLOOR ",`turn`:-1}", "{`hit`:false}");
    // Spinning does not change a ball's shape, so only the displacements bring it to the floor.
    assert_near(time_of_hit("{`op`:`cast`,`a`:{`circle`:[0,0,4]},`b`:{`box`:[-64,16,128,16]},"
                            "`turn`:3,`delta`:[0,16],`delta_b`:[0,-8]}"),
                0.5, 1e-6);
    // The cast's turn adds to the shape's starting angle.
    assert_near(time_of_hit("{`op`:`cast`,`a`:{`segment`:[0,0,32,0],`angle`:-1},"
                            "`b`:{`box`:[-64,16,128,16]},`turn`:2}"),
                (1 + M_PI / 6) / 2, 1e-6);
    assert_error("{" ROD_AND_FLOOR ",`turn`:90}", "turn: ", "radians");
    assert_error("{" ROD_AND_FLOOR ",`turn`:1,`turn_b`:-3.141592653589793}",
                 "turn_b: ", "half a turn");
    assert_error("{" ROD_AND_FLOOR ",`turn_b`:1}", "delta: missing", "[x, y]");
}

TEST(casts_and_distances_name_the_parts) {
    assert_answer("{`op`:`cast`,`a`:{`point`:[0,1]},`delta`:[8,0],`delta_b`:[-8,0],"
                  "`b`:{`compound`:[{`box`:[4,5,2,2]},{`box`:[4,0,2,2]}]}}",
                  "{`hit`:true,`t`:0.25,`normal`:[-1,0],`point`:[2,1],`inside`:false,`part_b`:1}");
    assert_answer("{`op`:`cast`,`a`:{`point`:[0,1]},`delta`:[3,0],`b`:{`box`:[4,0,2,2]}}",
                  "{`hit`:false}");
    assert_answer("{`op`:`distance`,`a`:{`chain`:[[0,0],[4,0],[4,4]]},`b`:{`circle`:[8,2,1]}}",
                  "{`distance`:3,`point_a`:[4,2],`point_b`:[7,2],`part_a`:1}");
}

TEST(minkowski_results_are_in_world_coordinates) {
    assert_answer("{`op`:`minkowski`,`a`:{`circle`:[1,2,3],`at`:[10,0]},`b`:{`circle`:[4,4,1]},`"
                  "difference`:true}",
                  "{`vertices`:[[7,-2]],`radius`:4,`center`:[7,-2]}");
    outcome box = query("{`op`:`minkowski`,`a`:{`box`:[0,0,4,2]},`b`:{`circle`:[10,10,1]}}");
    assert_contains(box.out, "[14,12]");
    assert_contains(box.out, "]],`radius`:1,`center`:[12,11]}");
    assert_answer("{`op`:`minkowski`,`a`:{`compound`:[{`point`:[0,0]},{`point`:[8,0]}]},`b`:{`"
                  "circle`:[0,1,1]}}",
                  "{`parts`:[{`vertices`:[[0,1]],`radius`:1},{`vertices`:[[8,1]],`radius`:1}],`"
                  "center`:[4,1]}");
}

// Rows of 100 circles. Each overlaps the next in its row, and only touches those above and below.
TEST(pairs_are_found_among_100000_shapes) {
    enum { SHAPES = 100000, ROW = 100 };
    FILE *file = fopen("many", "w");
    assert_non_null(file);
    fputs("{\"op\":\"pairs\",\"shapes\":[", file);
    for (int i = 0; i < SHAPES; i++) {
        fprintf(file, "%s{\"circle\":[%d,%d,2]}", i > 0 ? "," : "", i % ROW * 3, i / ROW * 4);
    }
    fputs("]}", file);
    fclose(file);
    assert_int_equal(run_abut_on("many", WORDS("query")).status, 0);

    json_t *answer = json_load_file("stdout", 0, NULL);
    json_t *pairs = json_object_get(answer, "pairs");
    assert_int_equal(json_array_size(pairs), SHAPES - SHAPES / ROW);
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        size_t first = i + i / (ROW - 1);
        assert_int_equal(json_integer_value(json_array_get(json_array_get(pairs, i), 0)), first);
        assert_int_equal(json_integer_value(json_array_get(json_array_get(pairs, i), 1)),
                         first + 1);
    }
    json_decref(answer);
}

static const char *number_as_written(double number) {
    static char text[64];
    answer_writer out = {.stream = fmemopen(text, sizeof text, "w")};
    assert_non_null(out.stream);
    write_number(&out, NULL, number);
    fclose(out.stream);
    return text;
}

TEST(numbers_read_back_to_the_same_double) {
    assert_string_equal(number_as_written(-0.0), "0");
    assert_string_equal(number_as_written(-1200), "-1200");
    assert_string_equal(number_as_written(1e15), "1000000000000000");
    assert_string_equal(number_as_written(-12.5), "-12.5");
    assert_string_equal(number_as_written(0.1), "0.10000000000000001");
    assert_string_equal(number_as_written(INFINITY), "null");
    rng random = {1};
    for (size_t i = 0; i < case_count(50000); i++) {
        int exponent = i % 2 ? random_int(&random, -1074, 1023) : random_int(&random, -30, 80);
        double number = ldexp(random_between(&random, -1, 1), exponent);
        json_t *read = json_loads(number_as_written(number), JSON_DECODE_ANY, NULL);
        assert_true(json_is_number(read));
        assert_exact(json_number_value(read), number);
        json_decref(read);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manuals_example_holds_near_and_far),
        cmocka_unit_test(touching_is_not_overlapping),
        cmocka_unit_test(every_kind_of_shape_is_read),
        cmocka_unit_test(a_shape_is_mirrored_then_turned_then_moved),
        cmocka_unit_test(a_shape_is_scaled_before_it_is_grown_and_placed),
        cmocka_unit_test(a_cast_may_turn),
        cmocka_unit_test(casts_and_distances_name_the_parts),
        cmocka_unit_test(minkowski_results_are_in_world_coordinates),
        cmocka_unit_test(pairs_are_found_among_100000_shapes),
        cmocka_unit_test(numbers_read_back_to_the_same_double),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
