// A program that uses sight and the free place, and draws them. It must go on working unchanged.
#include "support/check.h"

static void count_line(void *context, abut_vec from, abut_vec to, abut_ink ink) {
    (void)from;
    (void)to;
    int *counts = context;
    counts[0] += ink == ABUT_INK_LIT;
    counts[1] += ink == ABUT_INK_SIGHT;
    counts[2] += ink == ABUT_INK_OVERLAP;
    counts[3] += ink == ABUT_INK_SHAPE;
}

TEST(a_guard_sees_a_wall_and_a_crate_is_moved_out_of_it) {
    const uint32_t cells[] = {0, 1};
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer_desc grid = {.cell_size = {16, 16}, .width = 2, .height = 1, .cells = cells};
    abut_layer layer = abut_map_add_layer(map, &grid, NULL);
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    const abut_shape crate = abut_box(4, 4);
    abut_world_add(world, &(abut_body_desc){.shape = &crate, .pose.at = {12, 8}}, NULL);
    int counts[4] = {0};
    abut_canvas canvas = {.line = count_line, .context = counts};

    abut_sight *sight = abut_sight_create(&(abut_sight_desc){.allocator.context = NULL}, NULL);
    abut_viewer guard = {.at = {2, 8}, .radius = 50, .facing = {1, 0}, .spread = 0.2};
    assert_int_equal(abut_world_visible(world, &guard, sight, NULL).edges[1].kind, ABUT_EDGE_BODY);
    abut_visible seen = abut_map_visible(map, &guard, sight, NULL);
    assert_int_equal(abut_sight_bodies(sight, world, NULL, 0, NULL).dropped, 1);
    assert_int_equal(abut_sight_cells(sight, map, layer, NULL, 0).dropped, 2);
    assert_ok(abut_draw_visible(&canvas, &seen));
    assert_true(counts[0] == 1 && counts[1] == 2);

    assert_vec(abut_map_free_place(map, &crate, abut_at(17, 8), 20, NULL).at, 14, 8);
    abut_place place = abut_world_free_place(world, &crate, abut_at(17, 9), 20, NULL);
    assert_vec(place.moved, -3, 3);
    assert_ok(abut_draw_place(&canvas, &crate, abut_at(17, 9), &place));
    assert_true(counts[2] == 4 && counts[3] == 4);
    abut_sight_destroy(sight);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guard_sees_a_wall_and_a_crate_is_moved_out_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
