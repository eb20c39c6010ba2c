// Worked examples of cell coordinates and of lists of tiles, with huge queries and bad input.
#include "support/check.h"

#include <stdio.h>
#include <string.h>

#define KEEP(which) (&(abut_list_desc){.keep = ABUT_KEEP_##which})

static const abut_layer_desc squares = {.cell_size = {16, 16}};
static const abut_layer_desc diamonds = {
    .cell_size = {32, 16}, .basis_x = {16, 8}, .basis_y = {-16, 8}};

static abut_map *map;
static abut_tile tiles[16];

// Replaces `map` with a new map that has one empty layer, number 1.
static void start(abut_layer_desc desc, int32_t width, int32_t height) {
    abut_map_destroy(map);
    map = abut_map_create(NULL, NULL);
    desc.width = width;
    desc.height = height;
    assert_int_equal(abut_map_add_layer(map, &desc, NULL), 1);
}

static void put(int32_t x, int32_t y, uint32_t value) {
    assert_ok(abut_map_set_cell(map, 1, (abut_cell){x, y}, value, NULL));
}

static abut_listed in_rect(double left, double top, double right, double bottom,
                           const abut_list_desc *desc) {
    abut_bounds rect = {{left, top}, {right, bottom}};
    return abut_map_tiles_in_rect(map, 1, rect, tiles, COUNT(tiles), desc);
}

static abut_listed on_line(double x1, double y1, double x2, double y2, const abut_list_desc *desc) {
    return abut_map_tiles_on_line(map, 1, V(x1, y1), V(x2, y2), tiles, COUNT(tiles), desc);
}

static abut_listed under(abut_shape shape, double x, double y) {
    return abut_map_tiles_under(map, 1, &shape, (abut_pose){.at = {x, y}}, tiles, COUNT(tiles),
                                NULL);
}

// The cells of a list as text, such as "0,0 0,1". The list must have dropped nothing.
static const char *cells_of(abut_listed listed) {
    static char text[512];
    assert_ok(listed.status);
    assert_int_equal(listed.dropped, 0);
    text[0] = '\0';
    for (size_t i = 0; i < listed.count; i++) {
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%s%d,%d", i ? " " : "", tiles[i].cell.x,
                 tiles[i].cell.y);
    }
    return text;
}

static uint64_t total_of(abut_listed listed) {
    assert_ok(listed.status);
    return listed.count + listed.dropped;
}

static void assert_cell(abut_cell cell, int32_t x, int32_t y) {
    assert_int_equal(cell.x, x);
    assert_int_equal(cell.y, y);
}

TEST(a_cell_owns_its_top_and_left_edges) {
    start(squares, 0, 0);
    assert_vec(abut_map_to_cells(map, 1, V(24, -4)), 1.5, -0.25);
    assert_vec(abut_map_to_world(map, 1, V(1.5, -0.25)), 24, -4);
    assert_cell(abut_map_tile_at(map, 1, V(16, 15.999)).cell, 1, 0);
    assert_cell(abut_map_tile_at(map, 1, V(-0.001, -0x1p-1074)).cell, -1, -1);
}

TEST(a_corner_comes_back_whole) {
    start((abut_layer_desc){.cell_size = {0.1, 1.0 / 3}, .offset = {0.7, -0.2}}, 0, 0);
    for (int i = -500; i <= 500; i++) {
        assert_vec(abut_map_to_cells(map, 1, abut_map_to_world(map, 1, V(i, i))), i, i);
    }
}

TEST(a_rectangle_leaves_out_cells_that_it_only_touches) {
    start(squares, 4, 4);
    assert_string_equal(cells_of(in_rect(0, 0, 16, 18, NULL)), "0,0 0,1");
    assert_string_equal(cells_of(in_rect(0, 0, 16.01, 18, NULL)), "0,0 1,0 0,1 1,1");
    assert_string_equal(cells_of(in_rect(16, 0, 16, 18, NULL)), "");
    assert_string_equal(cells_of(in_rect(17, 0, 17, 18, NULL)), "1,0 1,1");
}

TEST(a_line_has_both_its_ends) {
    start(squares, 4, 4);
    assert_string_equal(cells_of(on_line(16, 0, 16, 32, NULL)), "1,0 1,1 1,2");
    assert_string_equal(cells_of(on_line(32, 32, 0, 0, NULL)), "0,0 1,1 2,2");
    assert_string_equal(cells_of(on_line(0, 32, 32, 0, NULL)), "1,0 2,0 0,1 1,1 0,2");
    assert_string_equal(cells_of(on_line(16, 16, 16, 16, NULL)), "1,1");
}

TEST(a_bar_is_met_only_where_it_is_filled) {
    start((abut_layer_desc){.cell_size = {8, 8}}, 2, 2);
    abut_tile_desc bar = {.gaps = {.top = 1, .bottom = 5}};
    assert_ok(abut_map_define_tiles(map, 1, 4, 4, &bar, NULL));
    put(1, 1, 4);
    abut_tile tile = abut_map_tile_at(map, 1, V(8, 15));
    assert_vec(tile.bounds.min, 8, 9);
    assert_vec(tile.bounds.max, 16, 11);
    const abut_list_desc filled = {.filled_part = true};
    assert_string_equal(cells_of(on_line(0, 11, 15, 11, &filled)), "1,1");
    assert_string_equal(cells_of(on_line(0, 11.5, 15, 11.5, &filled)), "");
    assert_string_equal(cells_of(under(abut_circle(5), 5, 15)), "");
    assert_string_equal(cells_of(under(abut_circle(5), 5, 14.5)), "1,1");
}

// Each of these queries would take minutes, or be refused, if it visited its cells one by one.
TEST(huge_queries_cost_only_their_part_inside_the_layer) {
    const abut_layer_desc grids[] = {squares, diamonds};
    for (size_t i = 0; i < COUNT(grids); i++) {
        start(grids[i], 4, 3);
        put(2, 1, 1);
        assert_int_equal(total_of(in_rect(-1e15, -1e15, 1e15, 1e15, NULL)), 12);
        assert_string_equal(cells_of(under(abut_circle(1e12), 0, 0)), "2,1");
        abut_cell_range all = {-ABUT_MAX_CELL, -ABUT_MAX_CELL, INT32_MAX, INT32_MAX};
        assert_int_equal(total_of(abut_map_tiles_in_range(map, 1, all, NULL, 0, NULL)), 12);
    }
    start(squares, 2, 1 << 24);
    assert_string_equal(cells_of(on_line(-1e9, -1e9, 1e9, 1e9, NULL)), "0,0 1,1");
}

TEST(empty_space_costs_nothing) {
    start(squares, 0, 0);
    put(-1000000000, -1000000000, 1);
    put(0, 1000000, 1);
    put(1000000000, 1000000000, 1);
    const char *ends = "-1000000000,-1000000000 1000000000,1000000000";
    for (int i = 0; i < 1000; i++) {
        assert_string_equal(cells_of(on_line(-1e12, -1e12, 1e12, 1e12, KEEP(EXPOSED))), ends);
        assert_string_equal(cells_of(under(abut_segment(V(0, 0), V(4e10, 4e10)), -2e10, -2e10)),
                            ends);
        assert_int_equal(total_of(in_rect(-1e12, -1e12, 1e12, 1e12, KEEP(SOLID))), 3);
        assert_int_equal(total_of(in_rect(0, 0, 16e9, 16e9, NULL)), 1000000000000000000);
        assert_int_equal(total_of(on_line(0, 0, 16e9, 0, NULL)), 1000000001);
    }
    assert_int_equal(on_line(0, 0, 0, 16e9, NULL).status, ABUT_OVER_LIMIT);
}

TEST(a_thin_rectangle_on_diamonds_costs_its_own_cells) {
    start(diamonds, 0, 0);
    // The rectangle covers the middles of 5,000 diamonds, and the tips of 5,001 above and 5,001
    // below.
    assert_int_equal(total_of(in_rect(0, 7, 32 * 5000, 9, NULL)), 5000 + 2 * 5001);
}

static void assert_refused(abut_listed listed, abut_status status) {
    assert_int_equal(listed.status, status);
    assert_int_equal(listed.count + listed.dropped, 0);
}

TEST(bad_input_is_refused) {
    start(squares, 4, 4);
    assert_refused(in_rect(0, 0, NAN, 1, NULL), ABUT_NOT_FINITE);
    assert_refused(in_rect(-INFINITY, 0, 1, 1, NULL), ABUT_NOT_FINITE);
    assert_refused(in_rect(0, 0, 2e15, 1, NULL), ABUT_OUT_OF_RANGE);
    assert_refused(in_rect(0, 2, 1, 1, NULL), ABUT_NEGATIVE_SIZE);
    assert_refused(in_rect(0, 0, 1, 1, &(abut_list_desc){.keep = (abut_keep)4}), ABUT_BAD_ARGUMENT);
    assert_refused(on_line(0, NAN, 1, 1, NULL), ABUT_NOT_FINITE);
    assert_refused(under(abut_circle(-1), 0, 0), ABUT_NEGATIVE_SIZE);
    assert_refused(under(abut_circle(1), NAN, 0), ABUT_NOT_FINITE);
    assert_refused(abut_map_tiles_under(map, 1, NULL, (abut_pose){0}, NULL, 0, NULL),
                   ABUT_BAD_ARGUMENT);
    abut_cell_range range = {0, 0, 1, 1};
    assert_refused(abut_map_tiles_in_range(map, 1, range, NULL, 1, NULL), ABUT_BAD_ARGUMENT);
    assert_refused(abut_map_tiles_in_range(NULL, 1, range, NULL, 0, NULL), ABUT_BAD_ARGUMENT);
    assert_refused(abut_map_tiles_in_range(map, 2, range, NULL, 0, NULL), ABUT_STALE_HANDLE);
    range.width = -1;
    assert_refused(abut_map_tiles_in_range(map, 1, range, NULL, 0, NULL), ABUT_NEGATIVE_SIZE);

    assert_true(isnan(abut_map_to_cells(map, 2, V(0, 0)).x));
    assert_true(isnan(abut_map_to_cells(map, 1, V(0, INFINITY)).x));
    assert_true(isnan(abut_map_to_world(NULL, 1, V(0, 0)).y));
    assert_int_equal(abut_map_tile_at(map, 1, V(NAN, 0)).status, ABUT_NOT_FINITE);
    assert_int_equal(abut_map_tile_at(map, 1, V(1e15, 0)).status, ABUT_OUT_OF_RANGE);
    assert_int_equal(abut_map_tile_at(map, 0, V(0, 0)).status, ABUT_STALE_HANDLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_owns_its_top_and_left_edges),
        cmocka_unit_test(a_corner_comes_back_whole),
        cmocka_unit_test(a_rectangle_leaves_out_cells_that_it_only_touches),
        cmocka_unit_test(a_line_has_both_its_ends),
        cmocka_unit_test(a_bar_is_met_only_where_it_is_filled),
        cmocka_unit_test(huge_queries_cost_only_their_part_inside_the_layer),
        cmocka_unit_test(empty_space_costs_nothing),
        cmocka_unit_test(a_thin_rectangle_on_diamonds_costs_its_own_cells),
        cmocka_unit_test(bad_input_is_refused),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    abut_map_destroy(map);
    return failures;
}
