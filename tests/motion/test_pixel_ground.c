// Ground of one-pixel cells: walking on it, its smoothed normal, and the joining of its cells into
// boxes, which must change no answer.
#include "common/random.h"
#include "support/check.h"

enum { WIDTH = 400, HEIGHT = 200 };

static abut_map *map_of_heights(double (*top)(double x)) {
    static uint8_t alpha[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            alpha[y][x] = y + 0.5 > top(x + 0.5) ? 255 : 0;
        }
    }
    abut_map *map = abut_map_create(NULL, NULL);
    abut_mask mask = {.alpha = &alpha[0][0], .width = WIDTH, .height = HEIGHT};
    assert_int_equal(abut_map_add_mask_layer(map, &mask, NULL, NULL), 1);
    return map;
}

static double hills(double x) { return 100 + 25 * sin(x / 35) + 2 * sin(x / 7); }
static double ramp(double x) { return 150 - x / 3; }

static abut_map *cratered_hills(rng *random) {
    abut_map *map = map_of_heights(hills);
    for (int i = 0; i < 30; i++) {
        abut_shape disc = abut_circle(random_between(random, 1, 25));
        abut_pose at = abut_at(random_between(random, 0, WIDTH), 0);
        at.at.y = random_between(random, 60, HEIGHT);
        assert_ok(abut_map_fill(map, 1, &disc, at, i % 4 == 0, NULL, NULL).status);
    }
    return map;
}

TEST(a_walker_keeps_its_speed_and_its_ground_over_hills) {
    abut_map *map = map_of_heights(hills);
    const abut_shape shapes[] = {abut_box(12, 20), abut_pill(12, 20), abut_circle(5),
                                 abut_box(40, 70)};
    const double speeds[] = {0.31, -0.5, 1, -1.7, 4, -9};
    for (size_t i = 0; i < COUNT(shapes) * COUNT(speeds); i++) {
        const abut_shape *shape = &shapes[i % COUNT(shapes)];
        double speed = speeds[i / COUNT(shapes)];
        abut_move_desc desc = {.up = {0, -1}, .step = 2, .snap = 2};
        abut_move_result moved =
            abut_map_move(map, shape, abut_at(speed > 0 ? 30 : 370, 0), V(0, HEIGHT), &desc);
        for (int frame = 0; frame < (int)(340 / fabs(speed)); frame++) {
            abut_vec from = moved.position;
            moved = abut_map_move(map, shape, (abut_pose){.at = from}, V(speed, 0.2), &desc);
            assert_true(moved.on_ground);
            assert_near(moved.position.x, from.x + speed, 1e-9);
            assert_near(moved.deflected.x, speed, 1e-9);
            assert_near(moved.position.y, from.y, 1.1 * fabs(speed) + 1.5);
            assert_int_equal(abut_map_tile(map, 1, moved.ground.found.tile.cell).id, 1);
        }
    }
    abut_map_destroy(map);
}

// A mover with an `accept` meets every cell by itself.
static bool accept_all(void *context, const abut_found *found) {
    return found->tile.layer == *(abut_layer *)context;
}

static abut_shape random_walker(rng *random) {
    double width = random_between(random, 7, 20), height = random_between(random, 7, 20);
    const abut_vec corners[] = {{0, 0}, {width, 2}, {3, height}};
    int kind = random_int(random, 0, 2);
    return kind == 0   ? abut_box(width, height)
           : kind == 1 ? abut_pill(width, height)
                       : abut_hull(corners, 3, NULL, NULL);
}

static bool overlaps_a_cell(const abut_map *map, const abut_shape *shape, abut_vec at) {
    return abut_map_tiles_under(map, 1, shape, (abut_pose){.at = at}, NULL, 0, NULL).dropped > 0;
}

// The first time at which a cast meets any one cell.
static double cast_against_each_cell(const abut_map *map, const abut_shape *shape, abut_pose pose,
                                     abut_vec delta) {
    const abut_shape pixel = abut_rect(0, 0, 1, 1);
    double first = 1;
    for (int y = (int)pose.at.y - 35; y < pose.at.y + 35; y++) {
        for (int x = (int)pose.at.x - 35; x < pose.at.x + 35; x++) {
            if (abut_map_tile(map, 1, (abut_cell){x, y}).solid) {
                first = fmin(first, abut_cast(shape, pose, delta, &pixel, abut_at(x, y)).t);
            }
        }
    }
    return first;
}

static void check_free_shape(const abut_map *map, const abut_shape *shape, abut_pose pose,
                             abut_vec delta) {
    abut_map_hit hit = abut_map_cast(map, shape, pose, delta, NULL);
    assert_near(hit.t, cast_against_each_cell(map, shape, pose, delta), 1e-9);
    if (hit.hit) {
        assert_int_equal(hit.tile.id, 1);
        assert_vec_near(hit.point, hit.tile.cell.x + 0.5, hit.tile.cell.y + 0.5, 0.7072);
    }
    abut_layer layer = 1;
    abut_move_result joined = abut_map_move(map, shape, pose, delta, NULL);
    abut_move_result apart = abut_map_move(
        map, shape, pose, delta, &(abut_move_desc){.accept = accept_all, .context = &layer});
    assert_vec_near(joined.position, apart.position.x, apart.position.y, 1e-6);
    assert_false(overlaps_a_cell(map, shape, joined.position));
}

TEST(boxes_of_cells_give_the_answers_of_single_cells) {
    rng random = {7};
    abut_map *map = cratered_hills(&random);
    size_t pushed = 0;
    for (size_t i = 0; i < case_count(600); i++) {
        abut_shape shape = random_walker(&random);
        abut_pose pose = abut_at(random_between(&random, 0, WIDTH), 0);
        pose.at.y = random_between(&random, 50, 170);
        abut_vec delta = {random_between(&random, -10, 10), 0};
        delta.y = random_between(&random, -5, 12);
        abut_map_contact contact = abut_map_collide(map, &shape, pose, NULL);
        assert_int_equal(contact.contact.hit, overlaps_a_cell(map, &shape, pose.at));
        if (contact.contact.hit && !contact.contact.buried) {
            abut_vec push = contact.contact.push;
            assert_int_equal(contact.tile.id, 1);
            assert_true(overlaps_a_cell(map, &shape,
                                        V(pose.at.x + 0.999 * push.x, pose.at.y + 0.999 * push.y)));
            pose.at = V(pose.at.x + push.x, pose.at.y + push.y);
            assert_false(overlaps_a_cell(map, &shape, pose.at));
            const abut_shape pixel = abut_rect(0, 0, 1, 1);
            abut_pose named = abut_at(contact.tile.cell.x, contact.tile.cell.y);
            assert_near(abut_distance(&shape, pose, &pixel, named).distance, 0, 1e-4);
            assert_int_equal(contact.contact.part_b, 0);
            pushed++;
        }
        if (!contact.contact.buried) {
            check_free_shape(map, &shape, pose, delta);
        }
    }
    assert_true(pushed > 100);
    abut_map_destroy(map);
}

// By the divergence theorem, the weighted sum of normals points from the centroid of the solid in
// the circle to the circle's centre. This finds that centroid by sampling.
static abut_vec sampled_normal(const abut_map *map, abut_vec centre, double radius) {
    abut_vec sum = {0, 0};
    for (int y = -150; y < 150; y++) {
        for (int x = -150; x < 150; x++) {
            abut_vec off = {(x + 0.5) / 150, (y + 0.5) / 150};
            abut_vec at = {centre.x + radius * off.x, centre.y + radius * off.y};
            if (hypot(off.x, off.y) < 1 && abut_map_tile_at(map, 1, at).solid) {
                sum = V(sum.x - off.x / 22500, sum.y - off.y / 22500);
            }
        }
    }
    return sum;
}

TEST(the_smoothed_normal_points_away_from_the_nearby_ground) {
    rng random = {9};
    abut_map *map = cratered_hills(&random);
    for (int i = 0; i < 60; i++) {
        if (i == 30) {
            // Ground that lies within other ground is no surface.
            const abut_shape dot = abut_box(1, 1);
            abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {1, 1}}, NULL);
            for (int x = 0; x < WIDTH; x++) {
                abut_vec top = abut_map_ray(map, V(x + 0.5, 0), V(0, HEIGHT), NULL).point;
                abut_map_fill(map, 2, &dot, abut_at(top.x, top.y + 0.5), 1, NULL, NULL);
            }
        }
        abut_vec at =
            abut_map_ray(map, V(random_between(&random, 20, 380), 0), V(0, HEIGHT), NULL).point;
        double radius = random_between(&random, 3, 10);
        abut_vec wanted = sampled_normal(map, at, radius);
        double length = hypot(wanted.x, wanted.y);
        abut_smooth_normal smooth = abut_map_smooth_normal(map, at, radius, NULL);
        assert_true(smooth.found);
        assert_vec_near(smooth.normal, wanted.x / length, wanted.y / length, 0.005 / length);
    }
    abut_map_destroy(map);
}

TEST(the_smoothed_normal_of_a_stepped_ramp_is_the_ramps) {
    abut_map *map = map_of_heights(ramp);
    for (int x = 100; x < 130; x++) {
        assert_vec_near(abut_map_smooth_normal(map, V(x, ramp(x)), 6, NULL).normal, -1 / sqrt(10),
                        -3 / sqrt(10), 0.02);
    }
    assert_false(abut_map_smooth_normal(map, V(100, 20), 6, NULL).found);
    assert_false(abut_map_smooth_normal(map, V(97.3, 161.1), 6, NULL).found);
    assert_int_equal(abut_map_smooth_normal(map, V(0, 0), 0, NULL).status, ABUT_NO_AREA);
    assert_int_equal(abut_map_smooth_normal(map, V(0, 0), -1, NULL).status, ABUT_NEGATIVE_SIZE);
    assert_int_equal(abut_map_smooth_normal(map, V(NAN, 0), 1, NULL).status, ABUT_NOT_FINITE);
    abut_map_destroy(map);
}

TEST(a_snapshot_brings_carved_ground_back) {
    abut_map *map = map_of_heights(hills);
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    abut_snapshot *snapshot = abut_snapshot_create(NULL, NULL);
    uint64_t before = abut_world_hash(world), count = abut_map_layer_info(map, 1).solid_count;
    assert_ok(abut_world_save(world, snapshot, NULL));
    const abut_shape blast = abut_circle(30);
    assert_true(abut_map_carve(map, 1, &blast, abut_at(200, 150), NULL, NULL).count > 2000);
    assert_int_not_equal(abut_world_hash(world), before);
    assert_ok(abut_world_restore(world, snapshot, NULL));
    assert_int_equal(abut_world_hash(world), before);
    assert_int_equal(abut_map_layer_info(map, 1).solid_count, count);
    abut_snapshot_destroy(snapshot);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

static double cliffside(double x) { return 20 + floor(1.5 * fmin(fmax(x - 40, 0), 100)); }

TEST(pointed_and_bevelled_feet_keep_their_ground_down_steep_stairs) {
    abut_map *map = map_of_heights(cliffside);
    const abut_vec pointed[] = {{0, -6}, {4, -3}, {4, 3}, {0, 6}, {-4, 3}, {-4, -3}};
    const abut_vec bevelled[] = {{-4, -6}, {4, -6}, {4, 4}, {2, 6}, {-2, 6}, {-4, 4}};
    for (int i = 0; i < 4; i++) {
        abut_shape shape = abut_hull(i % 2 ? pointed : bevelled, 6, NULL, NULL);
        abut_move_desc desc = {.up = {0, -1}, .step = 2, .snap = 2, .stop_at_ledge = i >= 2};
        abut_move_result moved = {.position = {20, 14}};
        for (int frame = 0; frame < 300; frame++) {
            moved =
                abut_map_move(map, &shape, (abut_pose){.at = moved.position}, V(0.5, 0.2), &desc);
            assert_true(moved.on_ground);
        }
        assert_vec_near(moved.position, 170, 164, 1e-9);
    }
    abut_map_destroy(map);
}

// On whole pixels, presses a walker into the rock of a picture that is 20 pixels wide. The walker
// must come to rest, on ground.
static void assert_comes_to_rest(const char *picture, abut_shape shape, double speed) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {1, 1}}, NULL);
    for (int i = 0; picture[i]; i++) {
        abut_map_set_cell(map, 1, (abut_cell){i % 20, i / 20}, picture[i] == '#', NULL);
    }
    abut_move_desc desc = {.up = {0, -1}, .step = 2, .snap = 2, .pixel = 1};
    abut_move_result moved = {.position = {10, 10}};
    for (int frame = 0; frame < 30; frame++) {
        abut_pose from = {.at = moved.position};
        moved = abut_map_move(map, &shape, from, V(speed, moved.deflected.y + 0.2), &desc);
        desc.remainder = moved.remainder;
        if (frame >= 10) {
            assert_true(moved.on_ground);
            assert_vec(moved.position, from.at.x, from.at.y);
        }
    }
    abut_map_destroy(map);
}

TEST(a_round_walker_on_whole_pixels_neither_hangs_nor_shakes_against_dug_rock) {
    assert_comes_to_rest("...........#########"
                         "............########"
                         ".............#####.."
                         "...................."
                         "...................."
                         "...................."
                         "...................."
                         "...................."
                         "...................."
                         "...................#"
                         "..................##"
                         ".................###"
                         "................####"
                         "................####"
                         "...............#####"
                         "...............#####"
                         "...............#####"
                         "...............#####"
                         "..............######"
                         "..............######"
                         ".............#######"
                         ".............#######"
                         "............########"
                         "...........#########",
                         abut_circle(6), 1.5);
    assert_comes_to_rest("...................."
                         "...................."
                         "..##................"
                         ".###................"
                         "..###..............."
                         "...###.............."
                         "...###.............."
                         "....##.............."
                         "....#..............."
                         "....#..............."
                         "...##..........##..."
                         "...##..............."
                         "..###..............."
                         ".####..............."
                         "######.............."
                         "######.............."
                         "########............"
                         "#########..........."
                         "#########..........."
                         "#########..........."
                         "########............"
                         "#########..........."
                         "#########..........."
                         ".....####...........",
                         abut_pill(8, 12), -1);
}

TEST(a_free_place_is_found_through_deep_ground_with_specks) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {1, 1}}, NULL);
    const abut_shape slab = abut_rect(0, 0, 1024, 1024), box = abut_box(16, 32);
    abut_map_fill(map, 1, &slab, abut_at(0, 0), 1, NULL, NULL);
    for (int i = 0; i < 32 * 32; i++) {
        abut_map_set_cell(map, 1, (abut_cell){i % 32 * 32 + 9, i / 32 * 32 + 9}, 0, NULL);
    }
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    assert_vec(abut_map_free_place(map, &box, abut_at(500, 200), 300, NULL).at, 500, -16);
    assert_vec(abut_world_free_place(world, &box, abut_at(500, 200), 300, NULL).at, 500, -16);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

TEST(a_buried_ray_finds_the_way_out_beside_a_layer_of_large_tiles) {
    abut_map *map = map_of_heights(cliffside);
    abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {16, 16}}, NULL);
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    abut_map_hit hit = abut_map_ray(map, V(300.5, 182), V(50, 10), NULL);
    assert_true(hit.inside && hit.tile.id == 1);
    assert_vec(hit.normal, 0, -1);
    assert_vec(abut_world_ray(world, V(300.5, 182), V(50, 10), NULL).normal, 0, -1);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_keeps_its_speed_and_its_ground_over_hills),
        cmocka_unit_test(boxes_of_cells_give_the_answers_of_single_cells),
        cmocka_unit_test(the_smoothed_normal_points_away_from_the_nearby_ground),
        cmocka_unit_test(the_smoothed_normal_of_a_stepped_ramp_is_the_ramps),
        cmocka_unit_test(a_snapshot_brings_carved_ground_back),
        cmocka_unit_test(pointed_and_bevelled_feet_keep_their_ground_down_steep_stairs),
        cmocka_unit_test(a_round_walker_on_whole_pixels_neither_hangs_nor_shakes_against_dug_rock),
        cmocka_unit_test(a_free_place_is_found_through_deep_ground_with_specks),
        cmocka_unit_test(a_buried_ray_finds_the_way_out_beside_a_layer_of_large_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
