// The options of abut query's move for bounces, ledges and ceilings.
#include "requests.h"

#include <math.h>
#include <stdio.h>

// A box of 8 by 8, placed by its top left corner. It stands on the floor at y = 8.
#define CRATE(x, y) "`op`:`move`,`a`:{`box`:[0,0,8,8],`at`:[" #x "," #y "]},"
#define FLOOR "`b`:{`box`:[0,16,48,16]},"
#define UP "`up`:[0,-1]"

// The crate falls 8 of its 16, so it meets the floor half way, at (4, 8).
#define BOUNCE CRATE(0, 0) FLOOR "`delta`:[8,16],`response`:`bounce`"

// Sends a request with these keys, and asserts that it succeeds.
static outcome move(const char *keys) {
    char request[512];
    snprintf(request, sizeof request, "{%s}", keys);
    outcome result = query(request);
    assert_int_equal(result.status, 0);
    return result;
}

static void assert_ends_near(const char *keys, double x, double y) {
    move(keys);
    json_t *answer = json_load_file("stdout", 0, NULL);
    double end_x = NAN, end_y = NAN;
    assert_int_equal(json_unpack(answer, "{s:[FF]}", "at", &end_x, &end_y), 0);
    json_decref(answer);
    assert_true(hypot(end_x - x, end_y - y) < 1e-6);
}

TEST(bounces) {
    assert_contains(move(BOUNCE).out, "`at`:[8,0],`deflected`:[8,-16]");
    assert_contains(move(BOUNCE ",`bounce_loss`:0.75").out, "`at`:[8,6],`deflected`:[8,-4]");
    // Friction takes an eighth of the impulse, which is 2 * 16.
    assert_contains(move(BOUNCE ",`bounce_friction`:0.125").out, "`at`:[6,0],`deflected`:[4,-16]");
    assert_contains(move(BOUNCE ",`bounce_threshold`:17").out, "`at`:[8,8],`deflected`:[8,0]");
}

TEST(a_walker_stops_with_its_front_at_a_ledge) {
    assert_answer("{" CRATE(0, 8) FLOOR UP ",`delta`:[60,0],`stop_at_ledge`:true}",
                  "{`moved`:[40,0],`ground`:true,`wall`:false,`ceiling`:false,`stuck`:false,"
                  "`hits`:[],`at`:[40,8],`deflected`:[0,0],`touches`:{`ground`:{`normal`:[0,-1]}},"
                  "`at_ledge`:true}");
    assert_contains(move(CRATE(0, 8) FLOOR UP ",`delta`:[10,0],`stop_at_ledge`:true").out,
                    "`at_ledge`:false");
}

#define OVER_THE_EDGE                                                                              \
    "{`moved`:[60,0],`ground`:false,`wall`:false,`ceiling`:false,`stuck`:false,`hits`:[],"         \
    "`at`:[60,8],`deflected`:[60,0],`touches`:{}"

TEST(only_a_request_with_stop_at_ledge_gets_at_ledge) {
    assert_answer("{" CRATE(0, 8) FLOOR UP ",`delta`:[60,0]}", OVER_THE_EDGE "}");
    assert_answer("{" CRATE(0, 8) FLOOR UP ",`delta`:[60,0],`stop_at_ledge`:false}",
                  OVER_THE_EDGE ",`at_ledge`:false}");
}

#define LIFTED CRATE(0, 5) FLOOR UP ",`delta`:[2,0],`snap`:4"

TEST(a_body_that_was_on_ground_snaps_back) {
    assert_contains(move(LIFTED).out, "`at`:[2,5]");
    assert_contains(move(LIFTED ",`was_on_ground`:true").out, "`at`:[2,8]");
}

// The ceiling is the line y = -x / 2, which the crate's corner meets after rising 10 of its 20.
#define JUMP CRATE(0, 10) UP ",`b`:{`polygon`:[[-100,50],[-100,-50],[100,-50]]},`delta`:[0,-20]"

TEST(a_jump_ends_at_a_sloped_ceiling) {
    assert_ends_near(JUMP ",`stop_at_ceiling`:true", 0, 0);
    // Without stop_at_ceiling the crate slides: the remaining rise of 10, projected on the
    // direction (2, -1), is (4, -2).
    assert_ends_near(JUMP, 4, -2);
}

TEST(bad_options) {
    assert_error("{" BOUNCE ",`bounce_loss`:1.5}", "bounce_loss: ", "from 0 to 1");
    assert_error("{" BOUNCE ",`bounce_friction`:-1}", "bounce_friction: ", "0 or more");
    assert_error("{" BOUNCE ",`bounce_threshold`:true}", "bounce_threshold: ", "number");
    assert_error("{" BOUNCE ",`stop_at_ledge`:true}", "up: ", "stop_at_ledge");
    assert_error("{" LIFTED ",`was_on_ground`:1}", "was_on_ground: ", "true or false");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounces),
        cmocka_unit_test(a_walker_stops_with_its_front_at_a_ledge),
        cmocka_unit_test(only_a_request_with_stop_at_ledge_gets_at_ledge),
        cmocka_unit_test(a_body_that_was_on_ground_snaps_back),
        cmocka_unit_test(a_jump_ends_at_a_sloped_ceiling),
        cmocka_unit_test(bad_options),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
