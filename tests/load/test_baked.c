// Baked levels given to the loader: they equal the level that was baked, and they refuse the
// options that apply only while a level is built.
#include "bake_round_trip.h"
#include "levels.h"

#include <string.h>

TEST(our_own_maps_answer_alike) {
    check_bake_round_trip(abut_level_load("examples/ramps.tmx", NULL, NULL));
    check_bake_round_trip(abut_level_load("tests/fuzz/corpus/readers/objects.tmx", NULL, NULL));
    check_bake_round_trip(good_level(TMX(1, 1, ""), NULL));
}

TEST(options_that_cannot_apply_are_refused) {
    static const char STORED[] = "tests/level/version-1.abut";
    const char *layer = "Walls";
    const abut_load_desc refused[] = {{.solid_layers = &layer, .solid_layer_count = 1},
                                      {.rules = &(abut_load_rule){.first = 1}, .rule_count = 1},
                                      {.judge = make_solid},
                                      {.weld = 1},
                                      {.no_weld = true},
                                      {.room = "A"},
                                      {.all_rooms = true},
                                      {.offset = {0, 1}},
                                      {.csv_tile_size = {8, 8}},
                                      {.has_csv_empty = true}};
    abut_error error;
    for (size_t i = 0; i < COUNT(refused); i++) {
        assert_null(abut_level_load(STORED, &refused[i], &error));
        assert_int_equal(error.status, ABUT_BAD_ARGUMENT);
        assert_non_null(strstr(error.message, "version-1.abut: a baked level cannot take"));
    }
    abut_map *map = abut_map_create(NULL, NULL);
    assert_null(abut_level_load(STORED, &(abut_load_desc){.map = map, .strict = true}, &error));
    assert_non_null(strstr(error.message, "knot"));
    assert_int_equal(abut_map_next_layer(map, 0), 0);
    abut_level *level = abut_level_load(STORED, &(abut_load_desc){.map = map}, &error);
    assert_ptr_equal(abut_level_map(level), map);
    abut_level_destroy(level);
    abut_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_own_maps_answer_alike),
        cmocka_unit_test(options_that_cannot_apply_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
