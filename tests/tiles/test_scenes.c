// Queries on small maps, drawn as rows of text (scene.h), whose answers were worked out by hand.
#include "tiles/scene.h"

static abut_map_hit ray(const abut_map *map, abut_vec from, abut_vec delta, abut_filter filter) {
    abut_shape point = abut_point();
    return abut_map_cast(map, &point, abut_at(from.x, from.y), delta,
                         &(abut_map_query){.filter = filter});
}

static const abut_filter solid = {0};

static uint32_t faces(const abut_map *map, int32_t x, int32_t y) {
    return abut_map_tile(map, SCENE_LAYER, (abut_cell){x, y}).faces;
}

TEST(a_push_does_not_run_along_a_seam) {
    abut_map *map = scene("..........\n"
                          "##########\n");
    abut_shape box = crate();
    abut_map_contact got = abut_map_collide(map, &box, abut_at(0.25, 0.5), NULL);
    assert_vec(got.contact.push, 0, -0.5);
    assert_vec(got.contact.normal, 0, -1);
    assert_int_equal(got.tile.cell.y, 1);
    assert_false(abut_map_overlap(map, &box, abut_at(0.25, 0), NULL).hit);
    abut_map_destroy(map);
}

TEST(a_shape_inside_a_tile_leaves_by_the_nearest_side) {
    abut_map *map = scene("#\n");
    abut_shape box = abut_rect(2, 4, 2, 2), ball = abut_circle(1);
    assert_vec(abut_map_collide(map, &box, abut_at(0, 0), NULL).contact.push, -4, 0);
    assert_vec(abut_map_collide(map, &ball, abut_at(3, 5), NULL).contact.push, -4, 0);
    abut_map_query shallow = {.max_depth = 3};
    assert_true(abut_map_collide(map, &box, abut_at(0, 0), &shallow).contact.buried);
    abut_map_destroy(map);
}

TEST(casts_from_inside_and_from_contact) {
    abut_map *map = scene("....#\n"
                          "#####\n");
    abut_map_hit inside = ray(map, V(68, 8), V(20, 0), solid);
    assert_true(inside.hit && inside.inside);
    assert_exact(inside.t, 0);
    abut_shape box = crate();
    assert_false(abut_map_cast(map, &box, abut_at(0, 0), V(20, 0), NULL).hit);
    assert_false(abut_map_cast(map, &box, abut_at(0, 0), V(0, -10), NULL).hit);
    abut_map_hit down = abut_map_cast(map, &box, abut_at(0, 0), V(0, 10), NULL);
    assert_true(down.hit && !down.inside);
    assert_exact(down.t, 0);
    assert_vec(down.normal, 0, -1);
    abut_map_destroy(map);
}

TEST(a_ray_passes_along_a_surface_but_not_between_solids) {
    abut_map *map = scene("..#...#.\n"
                          "..#....#\n");
    abut_map_hit seam = ray(map, V(0, 16), V(64, 0), solid);
    assert_exact(seam.t, 0.5);
    assert_vec(seam.normal, -1, 0);
    assert_false(ray(map, V(0, 0), V(200, 0), solid).hit);
    abut_map_hit corner = ray(map, V(104, 24), V(16, -16), solid);
    assert_exact(corner.t, 0.5);
    assert_vec(corner.point, 112, 16);
    abut_map_destroy(map);
}

TEST(filters_choose_what_is_solid_and_what_hides_a_face) {
    abut_map *map = scene(".~g#\n");
    abut_map_hit glass = ray(map, V(0, 8), V(64, 0), solid);
    assert_exact(glass.t, 0.5);
    assert_true(glass.tile.id == 'g' && glass.tile.user == 7 && glass.tile.cell.x == 2);
    abut_map_hit wall = ray(map, V(0, 8), V(64, 0), (abut_filter){.ignore = GLASS});
    assert_exact(wall.t, 0.75);
    assert_vec(wall.normal, -1, 0);
    assert_exact(ray(map, V(0, 8), V(64, 0), (abut_filter){.sense = WATER}).t, 0.25);
    abut_map_destroy(map);
}

TEST(the_gap_between_stacked_bars_is_space) {
    abut_map *map = scene("--\n"
                          "--\n");
    abut_shape box = abut_rect(0, 0, 14, 14);
    assert_false(abut_map_cast(map, &box, abut_at(-20, 3), V(80, 0), NULL).hit);
    assert_exact(abut_map_cast(map, &box, abut_at(-24, 3.125), V(80, 0), NULL).t, 0.125);
    assert_int_equal(faces(map, 0, 0), ABUT_TOP | ABUT_BOTTOM | ABUT_LEFT);
    abut_map_destroy(map);
}

TEST(only_a_solid_neighbour_hides_a_face) {
    abut_map *map = scene("/#=\n"
                          "##_\n");
    assert_int_equal(faces(map, 0, 0), ABUT_TOP);
    assert_int_equal(faces(map, 1, 0), ABUT_TOP | ABUT_RIGHT);
    assert_int_equal(faces(map, 2, 0), ABUT_TOP);
    assert_int_equal(faces(map, 1, 1), ABUT_BOTTOM | ABUT_RIGHT);
    assert_int_equal(faces(map, 2, 1), ABUT_TOP | ABUT_BOTTOM | ABUT_RIGHT);
    abut_map_destroy(map);
}

TEST(negative_points_lie_in_negative_cells) {
    abut_map *map = scene("");
    assert_ok(abut_map_set_cell(map, SCENE_LAYER, (abut_cell){-1, -1}, '#', NULL));
    assert_ok(abut_map_set_cell(map, SCENE_LAYER, (abut_cell){-2, 0}, '#', NULL));
    abut_cell first = ray(map, V(-0.5, -16), V(0, 1), solid).tile.cell;
    abut_cell second = ray(map, V(-16.5, 0), V(0, 1), solid).tile.cell;
    assert_true(first.x == -1 && first.y == -1 && second.x == -2 && second.y == 0);
    abut_map_destroy(map);
}

TEST(flips_apply_diagonal_first) {
    // The bounds of a box from (1, 2) to (4, 8) under each combination of flips, in the order of
    // the flips' bits.
    static const abut_bounds want[] = {{{1, 2}, {4, 8}},    {{2, 1}, {8, 4}},   {{1, 8}, {4, 14}},
                                       {{2, 12}, {8, 15}},  {{12, 2}, {15, 8}}, {{8, 1}, {14, 4}},
                                       {{12, 8}, {15, 14}}, {{8, 12}, {14, 15}}};
    abut_map *map = scene("");
    abut_tile_desc chip = {.gaps = {.top = 2, .bottom = 8, .left = 1, .right = 12}};
    assert_ok(abut_map_define_tiles(map, SCENE_LAYER, 1, 1, &chip, NULL));
    for (uint32_t flips = 0; flips < 8; flips++) {
        uint32_t value = 1 | flips * ABUT_CELL_FLIP_DIAGONAL;
        assert_ok(abut_map_set_cell(map, SCENE_LAYER, (abut_cell){0, 0}, value, NULL));
        abut_bounds got = abut_map_tile(map, SCENE_LAYER, (abut_cell){0, 0}).bounds;
        assert_vec(got.min, want[flips].min.x, want[flips].min.y);
        assert_vec(got.max, want[flips].max.x, want[flips].max.y);
    }
    abut_map_destroy(map);
}

TEST(a_ray_crosses_a_million_empty_cells) {
    abut_map *map = scene("#\n");
    assert_ok(abut_map_set_cell(map, SCENE_LAYER, (abut_cell){1 << 20, 1 << 20}, '#', NULL));
    abut_map_hit got = ray(map, V(32, 40), V(1 << 25, 1 << 25), solid);
    assert_vec(got.point, 1 << 24, (1 << 24) + 8);
    assert_int_equal(got.tile.cell.x, 1 << 20);
    abut_map_destroy(map);
}

static void add_face(void *totals, const abut_face *face) {
    ((double *)totals)[0] += 1;
    ((double *)totals)[1] += hypot(face->to.x - face->from.x, face->to.y - face->from.y);
}

// Two layers hold the same ramp of three tiles, one rounding apart. The outline should have seven
// faces: one slope on top, and three stairs underneath.
TEST(faces_that_differ_by_a_rounding_merge_wherever_they_are) {
    static const uint32_t cells[] = {0, 0, 1, 0, 1, 0, 1, 0, 0};
    for (int i = 0; i < 300; i++) {
        abut_map *map = abut_map_create(NULL, NULL);
        abut_vec size = {10.1 + i * 0.013, 7.3}, offset = {1e9 + i * 0.37, -1e9};
        for (int copy = 0; copy < 2; copy++) {
            offset.x = copy ? nextafter(offset.x, 0) : offset.x;
            abut_layer_desc grid = {
                .cell_size = size, .offset = offset, .width = 3, .height = 3, .cells = cells};
            abut_layer layer = abut_map_add_layer(map, &grid, NULL);
            abut_tile_desc ramp = {.slope = {0, size.y}};
            assert_ok(abut_map_define_tiles(map, layer, 1, 1, &ramp, NULL));
        }
        double totals[2] = {0};
        assert_ok(abut_map_outline(map, NULL, NULL, add_face, totals));
        assert_exact(totals[0], 7);
        assert_near(totals[1], 3 * (size.x + size.y + hypot(size.x, size.y)), 1e-4);
        abut_map_destroy(map);
    }
}

// Each ray runs along the edge that two diamonds share, or reaches the end of that edge at a
// shallow angle.
TEST(isometric_cells_far_from_their_offset_have_no_cracks) {
    for (int32_t column = 100000; column < 100200; column++) {
        abut_map *map = abut_map_create(NULL, NULL);
        abut_layer_desc grid = {.cell_size = {0.3, 0.3},
                                .basis_x = {0.15, 0.15},
                                .basis_y = {-0.15, 0.15},
                                .offset = {-0.15 * column, -0.15 * column}};
        abut_layer layer = abut_map_add_layer(map, &grid, NULL);
        const uint32_t cells[] = {1, 1};
        assert_ok(abut_map_set_cells(map, layer, (abut_cell_range){column, 0, 2, 1}, cells, NULL));
        abut_bounds first = abut_map_tile(map, layer, (abut_cell){column, 0}).bounds;
        abut_vec mouth = {first.min.x + 0.15, first.max.y};
        for (int lean = -2; lean <= 2; lean++) {
            abut_vec delta = {0.75, -0.75 + lean / 64.0};
            abut_map_hit got =
                ray(map, V(mouth.x - delta.x / 4, mouth.y - delta.y / 4), delta, solid);
            assert_near(got.t, 0.25, 1e-9);
            assert_true(got.normal.x < 0 && got.normal.y > 0);
        }
        abut_map_destroy(map);
    }
}

// The wedge's tip meets the foot of the wall, at a corner that the floor covers.
TEST(the_dead_end_of_an_exact_fit_has_no_seam) {
    abut_map *map = scene("####\n#...\n####\n");
    abut_shape wedge = abut_hull((abut_vec[]){{0, 16}, {16, 0}, {16, 16}}, 3, NULL, NULL);
    for (int x = 16; x <= 32; x += 16) {
        abut_map_hit got = abut_map_cast(map, &wedge, abut_at(x, 16), V(-64, 0), NULL);
        assert_exact(got.t, (x - 16) / 64.0);
        assert_vec(got.normal, 1, 0);
    }
    abut_map_destroy(map);
}

TEST(a_graze_has_no_normal_along_the_move) {
    abut_map *map = scene("#\n");
    for (int i = 1; i < 200; i++) {
        abut_vec delta = {-0.3, -0.1 * i};
        abut_map_hit got = ray(map, V(16, 0x1p-50), delta, solid);
        assert_true(got.normal.x * delta.x + got.normal.y * delta.y <= 0);
    }
    abut_map_destroy(map);
}

// Two ramps cover the wall's face, and meet at (16, 16).
TEST(the_tip_of_a_notch_is_not_the_wall_behind_it) {
    abut_map *map = scene(".L\n.L\n");
    assert_ok(abut_map_set_cell(map, SCENE_LAYER, (abut_cell){1, 0}, 'L' | ABUT_CELL_FLIP_Y, NULL));
    abut_layer wall = abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {16, 32}}, NULL);
    assert_ok(abut_map_set_cell(map, wall, (abut_cell){0, 0}, 1, NULL));
    abut_map_hit got = ray(map, V(28, 8), V(-24, 16), solid);
    assert_exact(got.t, 0.5);
    assert_vec_near(got.normal, sqrt(0.5), sqrt(0.5), 1e-15);
    assert_int_equal(got.tile.layer, SCENE_LAYER);
    abut_map_destroy(map);
}

// The ball rests on the floor at the foot of the wall, and is half inside the wall.
TEST(a_ray_from_the_cusp_under_a_ball_hits_the_ball) {
    abut_map *map = scene("#o\n##\n");
    abut_shape ball = abut_circle(4);
    abut_tile_desc tile = {.shapes = &ball, .shape_count = 1, .shift = {0, 12}};
    assert_ok(abut_map_define_tiles(map, SCENE_LAYER, 'o', 'o', &tile, NULL));
    abut_map_hit got = ray(map, V(16, 16), V(-96, -16), solid);
    assert_true(got.hit && !got.inside && got.tile.id == 'o');
    assert_vec(got.normal, 0, 1);
    abut_map_destroy(map);
}

// At t = 0.2 the wedge's top corner only touches the ramp in cell (2, 4), while the wedge's bottom
// lands on the ramp in cell (1, 6).
TEST(a_cast_names_what_blocks_it_and_not_what_it_brushes) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer layer = abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {8, 8}}, NULL);
    assert_ok(abut_map_define_tiles(map, layer, 1, 1, &(abut_tile_desc){.slope = {0, 8}}, NULL));
    assert_ok(abut_map_set_cell(map, layer, (abut_cell){2, 4}, 1, NULL));
    assert_ok(abut_map_set_cell(map, layer, (abut_cell){1, 6}, 1, NULL));
    abut_shape wedge = abut_hull((const abut_vec[]){{-4, 4}, {4, 4}, {4, -4}}, 3, NULL, NULL);
    abut_map_hit hit = abut_map_cast(map, &wedge, abut_at(8, 38), V(20, 30), NULL);
    assert_exact(hit.t, 0.2);
    assert_vec(hit.normal, 0, -1);
    assert_int_equal(hit.tile.cell.y, 6);
    abut_map_destroy(map);
}

TEST(a_layers_bounds_end_where_the_solid_beyond_begins) {
    for (int32_t cells = 1; cells <= 40; cells++) {
        abut_map *map = abut_map_create(NULL, NULL);
        abut_layer_desc desc = {.cell_size = {400.0 / cells, 16},
                                .offset = {-3.7, 0},
                                .width = cells,
                                .height = 1,
                                .solid_beyond = ABUT_RIGHT};
        double edge = abut_map_layer_info(map, abut_map_add_layer(map, &desc, NULL)).bounds.max.x;
        abut_shape square = abut_box(2, 2);
        assert_false(abut_map_overlap(map, &square, abut_at(edge - 1, 8), NULL).hit);
        assert_true(abut_map_overlap(map, &square, abut_at(edge - 1 + 1e-9, 8), NULL).hit);
        abut_map_destroy(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_push_does_not_run_along_a_seam),
        cmocka_unit_test(a_shape_inside_a_tile_leaves_by_the_nearest_side),
        cmocka_unit_test(casts_from_inside_and_from_contact),
        cmocka_unit_test(a_ray_passes_along_a_surface_but_not_between_solids),
        cmocka_unit_test(filters_choose_what_is_solid_and_what_hides_a_face),
        cmocka_unit_test(the_gap_between_stacked_bars_is_space),
        cmocka_unit_test(only_a_solid_neighbour_hides_a_face),
        cmocka_unit_test(negative_points_lie_in_negative_cells),
        cmocka_unit_test(a_layers_bounds_end_where_the_solid_beyond_begins),
        cmocka_unit_test(flips_apply_diagonal_first),
        cmocka_unit_test(a_ray_crosses_a_million_empty_cells),
        cmocka_unit_test(faces_that_differ_by_a_rounding_merge_wherever_they_are),
        cmocka_unit_test(isometric_cells_far_from_their_offset_have_no_cracks),
        cmocka_unit_test(the_dead_end_of_an_exact_fit_has_no_seam),
        cmocka_unit_test(a_graze_has_no_normal_along_the_move),
        cmocka_unit_test(the_tip_of_a_notch_is_not_the_wall_behind_it),
        cmocka_unit_test(a_ray_from_the_cusp_under_a_ball_hits_the_ball),
        cmocka_unit_test(a_cast_names_what_blocks_it_and_not_what_it_brushes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
