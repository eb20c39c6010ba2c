// Every release must open tests/level/version-1.abut. It was baked from this map of 16-pixel cells:
//
//   . - . .    "Walls": # is tile 1, / and \ are tile 2, a ramp, and - is tile 3, a one-way plank.
//   c . / \    "Collision": the crate c, a concave "hook" to the right, and a self-crossing "knot".
//   # # # #    "Marks": the point "start".  "Moss": one passable tile.
#include "support/check.h"

#include <abut/load.h>
#include <stdio.h>

enum { STORED_SIZE = 3634, STORED_LAYERS = 3 };

static uint8_t stored[STORED_SIZE];

static int read_stored(void **state) {
    (void)state;
    FILE *file = fopen("tests/level/version-1.abut", "rb");
    if (!file) {
        return 1;
    }
    size_t size = fread(stored, 1, sizeof stored, file);
    fclose(file);
    return size != STORED_SIZE;
}

static abut_level *open_stored(abut_map *map) {
    abut_error error = {0};
    abut_level *level =
        abut_level_open((abut_bytes){stored, STORED_SIZE}, &(abut_open_desc){.map = map}, &error);
    assert_string_equal(error.message, "");
    return level;
}

static void assert_stored_answers(abut_level *level) {
    const abut_map *map = abut_level_map(level);
    abut_map_hit ramp = abut_map_ray(map, V(36, 0), V(0, 64), NULL);
    assert_vec(ramp.point, 36, 28);
    const abut_level_tile *tile = abut_level_tile_met(level, ramp.tile);
    assert_string_equal(tile->class_name, "Ramp");
    assert_exact(abut_property_number(tile->properties, "grip", 0), 0.25);
    assert_vec(abut_map_ray(map, V(52, 0), V(0, 64), NULL).point, 52, 20);
    assert_vec(abut_map_ray(map, V(24, -8), V(0, 64), NULL).point, 24, 0);
    assert_false(abut_map_ray(map, V(24, 24), V(0, -64), NULL).hit);
    abut_map_hit crate = abut_map_ray(map, V(6, 0), V(0, 64), NULL);
    assert_vec(crate.point, 6, 20);
    assert_ptr_equal(abut_level_object_met(level, crate.tile),
                     abut_level_find(level, NULL, "crate", "Box"));
    abut_map_hit hook = abut_map_ray(map, V(84, 32), V(0, -64), NULL);
    assert_vec_near(hook.point, 84, 11, 1e-12);
    assert_string_equal(abut_level_object_met(level, hook.tile)->name, "hook");
}

TEST(version_1_opens) {
    abut_level *level = open_stored(NULL);
    assert_stored_answers(level);
    abut_level_info info = abut_level_describe(level);
    assert_vec(info.tile_size, 16, 16);
    assert_vec(info.bounds.max, 64, 48);
    assert_exact(info.weld, 0.5);
    assert_exact(abut_property_number(info.properties, "gravity", 0), 9.5);
    assert_string_equal(abut_property_find(info.properties, "title")->text, "H\xC3\xB6hle");
    assert_exact(abut_property_number(info.properties, "title", -1), -1);
    assert_int_equal(info.layer_count, 4);
    assert_string_equal(info.layers[0].class_name, "Rock");
    assert_int_equal(info.layers[0].solid_count, 7);
    assert_int_equal(info.layers[1].object_count, 3);
    assert_false(info.layers[3].solid);
    assert_int_equal(abut_map_tile(abut_level_map(level), 2, (abut_cell){3, 0}).id, 4);
    const abut_object *start = abut_level_find(level, NULL, NULL, "Spawn");
    assert_vec(start->position, 24, 8);
    assert_true(start->hidden && start->form == ABUT_OBJECT_POINT);
    assert_string_equal(start->layer->name, "Marks");
    assert_exact(abut_property_number(start->properties, "lives", 0), 3);
    assert_vec(info.objects[1].points[3], 80, 5);
    assert_int_equal(info.warning_count, 1);
    assert_true(info.warnings[0].bad_shape);
    assert_string_equal(info.warnings[0].object->name, "knot");
    abut_level_destroy(level);
}

TEST(a_shared_map_changes_neither_answers_nor_bytes) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer mine = abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {8, 8}}, NULL);
    abut_level *alone = open_stored(NULL), *first = open_stored(map), *second = open_stored(map);
    assert_int_equal(abut_level_describe(second).layers[0].layer, mine + STORED_LAYERS + 1);
    static uint8_t want[2 * STORED_SIZE], got[2 * STORED_SIZE];
    assert_ok(abut_level_bake(alone, want, sizeof want, NULL, NULL));
    assert_ok(abut_level_bake(second, got, sizeof got, NULL, NULL));
    assert_memory_equal(got, want, sizeof want);
    abut_level_destroy(first);
    assert_stored_answers(second);
    abut_level_destroy(second);
    assert_int_equal(abut_map_next_layer(map, 0), mine);
    assert_int_equal(abut_map_next_layer(map, mine), 0);
    abut_level_destroy(alone);
    abut_map_destroy(map);
}

TEST(the_loader_reads_it_and_a_grid) {
    abut_level *level = abut_level_load("tests/level/version-1.abut", NULL, NULL);
    assert_stored_answers(level);
    abut_level_destroy(level);
    static const char grid[] = "0,0\n0,1\n";
    abut_load_desc desc = {.csv_tile_size = {8, 8}};
    level = abut_level_load_bytes((abut_bytes){grid, sizeof grid - 1}, "grid.csv", &desc, NULL);
    assert_string_equal(abut_orientation_name(abut_level_describe(level).orientation),
                        "orthogonal");
    assert_vec(abut_map_ray(abut_level_map(level), V(12, 0), V(0, 16), NULL).point, 12, 8);
    abut_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_opens),
        cmocka_unit_test(a_shared_map_changes_neither_answers_nor_bytes),
        cmocka_unit_test(the_loader_reads_it_and_a_grid),
    };
    return cmocka_run_group_tests(tests, read_stored, NULL);
}
