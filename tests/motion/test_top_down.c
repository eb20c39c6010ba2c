// Top-down moves and push-outs in small maps, with worked answers.
#include "common/counting_allocator.h"
#include "common/random.h"
#include "motion/stage.h"

static abut_move_hit hits[8];

static abut_move_result move(const abut_map *map, abut_shape shape, abut_vec from, abut_vec delta,
                             abut_response response) {
    abut_move_desc desc = {.response = response, .hits = hits, .hit_capacity = COUNT(hits)};
    abut_move_result moved = abut_map_move(map, &shape, abut_at(from.x, from.y), delta, &desc);
    assert_ok(moved.status);
    return moved;
}

static abut_vec slide(const abut_map *map, abut_shape shape, abut_vec from, abut_vec delta) {
    return move(map, shape, from, delta, ABUT_SLIDE).position;
}

TEST(a_floor_has_no_seams) {
    abut_map *map = scene("..........\n"
                          "##########\n");
    for (int x = 0; x <= 16; x += 16) {
        abut_move_result moved = move(map, crate(), V(x, 0), V(100, 4), ABUT_SLIDE);
        assert_vec(moved.position, x + 100, 0);
        assert_vec(moved.deflected, 100, 0);
        assert_int_equal(moved.hit_count, 1);
        assert_vec(hits[0].normal, 0, -1);
    }
    abut_map_destroy(map);
}

TEST(no_speed_tunnels_through_one_pixel) {
    abut_map *map = scene("");
    add_solid(map, abut_rect(500, -50, 1, 100), 0);
    assert_vec(slide(map, abut_rect(0, 0, 2, 2), V(0, 0), V(1000, 0)), 498, 0);
    assert_exact(hits[0].t, 0.498);
    assert_vec(slide(map, abut_rect(0, 0, 2, 2), V(0, 0), V(1.6e6, 0)), 498, 0);
    abut_map_destroy(map);
}

TEST(a_touch_is_no_hit) {
    abut_map *map = scene("");
    add_solid(map, abut_rect(8, -8, 16, 16), 0);
    abut_move_result moved = move(map, abut_rect(0, 0, 8, 8), V(0, 8), V(-3, -5), ABUT_STOP);
    assert_vec(moved.position, -3, 3);
    assert_int_equal(moved.hit_count, 0);
    abut_map_destroy(map);
}

TEST(a_one_way_edge_stops_only_what_comes_from_above) {
    abut_map *maps[] = {scene("\n\n====\n"), scene("")};
    add_solid(maps[1], abut_segment(V(0, 32), V(64, 32)), ABUT_PLANK);
    for (size_t i = 0; i < 2; i++) {
        assert_vec(slide(maps[i], crate(), V(8, 20), V(0, 6)), 8, 26);
        assert_vec(slide(maps[i], crate(), V(8, 10), V(0, 20)), 8, 16);
        assert_vec(slide(maps[i], crate(), V(8, 40), V(0, -40)), 8, 0);
        assert_vec(slide(maps[i], crate(), V(-20, 20), V(30, 1)), 10, 21);
        assert_vec(slide(maps[i], crate(), V(0, 16), V(40, 4)), 40, 16);
        abut_map_destroy(maps[i]);
    }
}

TEST(a_box_fits_a_gap_of_its_own_width) {
    abut_map *map = scene("#.#\n"
                          "#.#\n"
                          "#.#\n");
    assert_vec(slide(map, crate(), V(16, -16), V(0, 80)), 16, 64);
    assert_vec(slide(map, crate(), V(16, 4), V(8, 16)), 16, 20);
    assert_vec(slide(map, abut_rect(0, 0, 16.125, 16), V(16, -16), V(0, 80)), 16, -16);
    assert_exact(hits[0].t, 0);
    abut_map_destroy(map);
}

TEST(a_bounce_slides_along_a_gap_that_is_wider_by_a_rounding) {
    abut_map *map = scene("####\n....\n####\n");
    abut_shape box = abut_rect(0, 0, 16, 16 - 0x1p-40);
    abut_move_result moved = move(map, box, V(0, 16), V(32, 100), ABUT_BOUNCE);
    assert_false(moved.cut_short);
    assert_vec_near(moved.position, 32, 16, 1e-9);
    assert_vec(moved.deflected, 32, 0);
    abut_map_destroy(map);
}

TEST(small_moves_add_up_far_from_the_origin) {
    abut_map *map = scene("");
    assert_ok(abut_map_set_cell(map, SCENE_LAYER, (abut_cell){65536, 1}, '#', NULL));
    abut_vec at = {1048576, 0};
    for (int i = 0; i < 96; i++) {
        at = slide(map, crate(), at, V(1.0 / 32, 1));
    }
    assert_vec(at, 1048579, 0);
    abut_map_destroy(map);
}

TEST(slide_stop_and_bounce) {
    abut_map *map = scene("...#\n"
                          "...#\n"
                          "####\n");
    assert_vec(move(map, crate(), V(0, 0), V(16, 32), ABUT_STOP).position, 8, 16);
    assert_vec(move(map, crate(), V(0, 0), V(16, 32), ABUT_SLIDE).position, 16, 16);
    abut_move_result bounced = move(map, crate(), V(0, 0), V(40, 32), ABUT_BOUNCE);
    assert_vec_near(bounced.position, 24, 0, 1e-12);
    assert_vec(bounced.deflected, -40, -32);
    abut_move_result cornered = move(map, crate(), V(0, 0), V(64, 64), ABUT_SLIDE);
    assert_vec(cornered.position, 32, 16);
    assert_vec(cornered.deflected, 0, 0);
    assert_int_equal(cornered.hit_count, 2);
    abut_map_destroy(map);
}

TEST(a_slide_climbs_a_ramp_of_tiles_in_one_hit) {
    abut_map *map = scene("..../\n"
                          ".../#\n"
                          "../##\n");
    abut_move_result moved = move(map, crate(), V(16, 32), V(64, 0), ABUT_SLIDE);
    assert_vec_near(moved.position, 48, 0, 0.016);
    assert_int_equal(moved.hit_count, 1);
    abut_map_destroy(map);
}

TEST(a_start_inside_is_freed_on_the_near_side_or_not_at_all) {
    abut_map *map = scene("#|\n#|\n#|\n");
    // The middle of the box is left of the thin wall, and the room there is too narrow for it.
    assert_ok(abut_map_set_cell(map, SCENE_LAYER, (abut_cell){1, 0}, '|' | ABUT_CELL_FLIP_X, NULL));
    assert_ok(abut_map_set_cell(map, SCENE_LAYER, (abut_cell){1, 1}, '|' | ABUT_CELL_FLIP_X, NULL));
    assert_ok(abut_map_set_cell(map, SCENE_LAYER, (abut_cell){1, 2}, '|' | ABUT_CELL_FLIP_X, NULL));
    abut_move_result squeezed = move(map, crate(), V(17, 16), V(5, 0), ABUT_SLIDE);
    assert_true(squeezed.stuck);
    assert_vec(squeezed.position, 17, 16);
    assert_vec(slide(map, crate(), V(30, 16), V(5, 0)), 37, 16);
    assert_vec(slide(map, abut_rect(0, 0, 8, 8), V(25, 16), V(0, 0)), 23, 16);
    assert_vec(slide(map, crate(), V(17, -1), V(0, 0)), 17, -16);
    abut_map_destroy(map);
}

TEST(a_way_out_enters_no_other_solid) {
    abut_map *map = scene("");
    add_solid(map, abut_rect(-50, 0, 100, 50), 0);
    // The body is an L whose upright is 3 deep in the floor. A pebble lies above the L's arm, and
    // bars the shortest push, which is straight up.
    add_solid(map, abut_rect(10, -1, 1, 0.5), 0);
    const abut_shape parts[] = {abut_rect(0, -13, 2, 16), abut_rect(2, 1, 14, 0.5)};
    abut_shape ell = abut_compound(parts, NULL, 2, NULL, NULL);
    assert_vec(abut_map_collide(map, &ell, abut_at(0, 0), NULL).contact.push, 0, -3);
    abut_move_result moved = move(map, ell, V(0, 0), V(0, 0), ABUT_SLIDE);
    assert_true(!moved.stuck && moved.position.x < -6);
    abut_shape_release(&ell);
    abut_map_destroy(map);
}

// A room of 4 x 4 cells whose walls, one pixel thick, lie just inside its edges.
static abut_map *thin_room(allocation_count *count) {
    abut_map *map = abut_map_create(&(abut_map_desc){.allocator = counting_allocator(count)}, NULL);
    const uint32_t flips[] = {0, ABUT_CELL_FLIP_X, ABUT_CELL_FLIP_DIAGONAL,
                              ABUT_CELL_FLIP_DIAGONAL | ABUT_CELL_FLIP_Y};
    for (int32_t wall = 0; wall < 4; wall++) {
        abut_layer layer = abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {16, 16}}, NULL);
        assert_ok(
            abut_map_define_tiles(map, layer, 1, 1, &(abut_tile_desc){.gaps.right = 15}, NULL));
        for (int32_t i = 0, edge = wall % 2 * 3; i < 4; i++) {
            abut_cell cell = wall < 2 ? (abut_cell){edge, i} : (abut_cell){i, edge};
            assert_ok(abut_map_set_cell(map, layer, cell, 1 | flips[wall], NULL));
        }
    }
    return map;
}

TEST(a_box_stops_flush_at_any_speed_and_nothing_is_allocated) {
    allocation_count count = {0};
    abut_map *map = thin_room(&count);
    size_t calls = count.calls;
    rng random = {1};
    for (size_t i = 0; i < case_count(4000); i++) {
        double size = random_int(&random, 1, 62 * 256) / 256.0, far = 63 - size;
        double speed = 1.6e6 / (1 << random_int(&random, 0, 18));
        abut_vec from = {random_between(&random, 0.999, far), random_between(&random, 1, far)};
        abut_vec delta = {random_between(&random, -speed, speed),
                          random_between(&random, -speed, speed)};
        abut_vec end = slide(map, abut_rect(0, 0, size, size), from, delta);
        from.x = fmax(from.x, 1);
        abut_vec want = {fmin(fmax(from.x + delta.x, 1), far),
                         fmin(fmax(from.y + delta.y, 1), far)};
        assert_near(end.x, want.x, want.x == 1 || want.x == far ? 0 : 1e-9);
        assert_near(end.y, want.y, want.y == 1 || want.y == far ? 0 : 1e-9);
        end = move(map, abut_circle(size / 2), V(32, 32), delta, ABUT_BOUNCE).position;
        assert_vec_near(end, 32, 32, 31 - size / 2);
    }
    assert_int_equal(count.calls, calls);
    abut_map_destroy(map);
}

TEST(a_move_that_is_all_but_head_on_still_slides) {
    allocation_count count = {0};
    abut_map *map = thin_room(&count);
    assert_vec_near(slide(map, abut_rect(0, 0, 4, 4), V(20, 20), V(-1e6, 0.25)), 1, 20.25, 1e-12);
    abut_map_destroy(map);
}

TEST(a_bad_move_goes_nowhere) {
    abut_map *map = scene("#\n");
    abut_shape box = crate(), line = abut_box(4, 0);
    abut_pose pose = abut_at(20, 3);
    const abut_move_result got[] = {
        abut_map_move(map, &line, pose, V(1, 0), NULL),
        abut_map_move(map, &box, pose, V(NAN, 0), NULL),
        abut_map_move(map, &box, pose, V(1e16, 0), NULL),
        abut_map_move(NULL, &box, pose, V(1, 0), NULL),
        abut_map_move(map, NULL, pose, V(1, 0), NULL),
        abut_map_move(map, &box, pose, V(1, 0), &(abut_move_desc){.hit_capacity = 1})};
    const abut_status want[] = {ABUT_NO_AREA,      ABUT_NOT_FINITE,   ABUT_OUT_OF_RANGE,
                                ABUT_BAD_ARGUMENT, ABUT_BAD_ARGUMENT, ABUT_BAD_ARGUMENT};
    for (size_t i = 0; i < COUNT(got); i++) {
        assert_int_equal(got[i].status, want[i]);
        assert_vec(got[i].position, 20, 3);
    }
    abut_map_destroy(map);
}

// A body fits a gap that is too narrow only by rounding, but no narrower one.
TEST(a_body_enters_a_gap_only_if_it_fits) {
    for (int fits = 0; fits < 2; fits++) {
        abut_map *map = scene("######\n......\n######\n");
        add_solid(map, abut_rect(32, 0, 64, 16 + (fits ? 0x1p-47 : 0x1p-24)), 0);
        assert_vec(slide(map, crate(), V(0, 16), V(64, 0)), fits ? 64 : 16, 16);
        assert_vec(move(map, crate(), V(0, 16), V(64, 0), ABUT_BOUNCE).position, fits ? 64 : -32,
                   16);
        abut_map_destroy(map);
    }
}

// The box is 3 deep in a floor, under a thin ceiling with a slot. It must rise by 3, and its left
// side must have reached the slot when it is a third of the way up.
TEST(the_way_out_is_the_shortest_through_a_narrow_opening) {
    abut_map *map = scene("");
    add_solid(map, abut_rect(-50, 13, 100, 50), 0);
    add_solid(map, abut_rect(-50, -2, 51.1, 1), 0);
    add_solid(map, abut_rect(19.31, -2, 50, 1), 0);
    assert_vec_near(slide(map, crate(), V(0, 0), V(0, 0)), 3.3, -3, 1e-4);
    abut_map_destroy(map);
}

TEST(a_body_slides_past_the_mouth_of_a_gap_that_it_would_jam_in) {
    abut_map *map = scene("..####\n");
    add_solid(map, abut_rect(32, 32 - 0x1p-24, 64, 16), 0);
    assert_vec_near(slide(map, crate(), V(16, 16), V(32, -8)), 16, 8, 1e-5);
    abut_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_floor_has_no_seams),
        cmocka_unit_test(no_speed_tunnels_through_one_pixel),
        cmocka_unit_test(a_touch_is_no_hit),
        cmocka_unit_test(a_one_way_edge_stops_only_what_comes_from_above),
        cmocka_unit_test(a_box_fits_a_gap_of_its_own_width),
        cmocka_unit_test(a_bounce_slides_along_a_gap_that_is_wider_by_a_rounding),
        cmocka_unit_test(small_moves_add_up_far_from_the_origin),
        cmocka_unit_test(slide_stop_and_bounce),
        cmocka_unit_test(a_slide_climbs_a_ramp_of_tiles_in_one_hit),
        cmocka_unit_test(a_start_inside_is_freed_on_the_near_side_or_not_at_all),
        cmocka_unit_test(a_way_out_enters_no_other_solid),
        cmocka_unit_test(a_box_stops_flush_at_any_speed_and_nothing_is_allocated),
        cmocka_unit_test(a_move_that_is_all_but_head_on_still_slides),
        cmocka_unit_test(a_bad_move_goes_nowhere),
        cmocka_unit_test(a_body_enters_a_gap_only_if_it_fits),
        cmocka_unit_test(the_way_out_is_the_shortest_through_a_narrow_opening),
        cmocka_unit_test(a_body_slides_past_the_mouth_of_a_gap_that_it_would_jam_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
