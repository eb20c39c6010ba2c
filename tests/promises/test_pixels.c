// Every release must run this program, which calls each function of abut-pixels.symbols.
#include "support/check.h"

#include <abut/pixels.h>

static const uint8_t ramp[] = {0, 0, 1, 0, 1, 1, 1, 1, 1};
static const abut_mask mask = {.alpha = ramp, .width = 3, .height = 3};

TEST(a_mask_gives_a_shape) {
    abut_shape shape = abut_trace(&mask, &(abut_trace_desc){.origin = {1, 2}}, NULL);
    assert_exact(abut_shape_area(&shape), 6);
    assert_vec(abut_shape_bounds(&shape, abut_at(0, 0)).min, -1, -2);
    abut_shape_release(&shape);
}

TEST(a_mask_gives_tiles) {
    abut_traced_tile tile = abut_trace_tile(&mask, NULL, NULL);
    assert_int_equal(tile.form, ABUT_TILE_SLOPE);
    abut_shape_release(&tile.shape);
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer layer = abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {1, 1}}, NULL);
    abut_tileset_desc desc = {.tile_width = 1, .tile_height = 1};
    assert_ok(abut_map_trace_tiles(map, layer, &mask, &desc, NULL));
    assert_ok(abut_map_set_cell(map, layer, (abut_cell){0, 0}, 1, NULL));
    assert_false(abut_map_tile(map, layer, (abut_cell){0, 0}).solid);
    abut_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mask_gives_a_shape),
        cmocka_unit_test(a_mask_gives_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
