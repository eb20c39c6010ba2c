// abut_world_separate() on pairs, piles and crowds: weights, settling, and the same bits on any
// number of threads.
#include "world/crowd.h"

static void step_and_separate(abut_world *world) {
    assert_ok(abut_world_step(world, NULL));
    assert_ok(abut_world_separate(world, NULL));
}

// An empty square room from (0, 0), in solid rock.
static abut_map *room(int32_t side) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer_desc layer = {.cell_size = {1, 1},
                             .width = side,
                             .height = side,
                             .solid_beyond = ABUT_LEFT | ABUT_RIGHT | ABUT_TOP | ABUT_BOTTOM};
    assert_true(abut_map_add_layer(map, &layer, NULL) != 0);
    return map;
}

TEST(a_pair_gives_way_by_weight_and_no_farther) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body light = add_at(world, abut_box(4, 4), 0, 0, 0);
    abut_body heavy = add_at(world, abut_box(4, 4), 3, 0, 3);
    step_and_separate(world);
    assert_ok(abut_world_separate(world, NULL));
    assert_vec(position_of(world, light), -0.75, 0);
    assert_vec(position_of(world, heavy), 3.25, 0);
    assert_ok(abut_world_step(world, NULL));
    assert_int_equal(contact_count(world), 0);
    abut_world_destroy(world);
}

TEST(one_call_frees_a_lone_pair_to_within_rounding) {
    rng random = {1};
    size_t overlaps = 0;
    for (size_t i = 0; i < case_count(2000); i++) {
        double low = i % 2 ? 1e9 : 0;
        abut_world *world = abut_world_create(NULL, NULL);
        add_crowd(world, &random, 2, low, low + 1.5);
        step_and_separate(world);
        overlaps += contact_count(world);
        assert_ok(abut_world_step(world, NULL));
        if (contact_count(world) > 0) {
            assert_near(abut_world_contacts(world, NULL)->contact.depth, 0, (low + 4) * 0x1p-52);
        }
        abut_world_destroy(world);
    }
    assert_true(overlaps > 1000);
}

TEST(a_removed_body_pushes_nothing) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body stays = add_at(world, abut_circle(1), 0, 0, 0);
    abut_body goes = add_at(world, abut_circle(1), 1, 0, 0);
    assert_ok(abut_world_step(world, NULL));
    assert_ok(abut_world_remove(world, goes, NULL));
    abut_body newcomer = add_at(world, abut_circle(1), 9, 9, 0);
    assert_int_equal(contact_count(world), 1);
    assert_ok(abut_world_separate(world, NULL));
    assert_vec(position_of(world, stays), 0, 0);
    assert_vec(position_of(world, newcomer), 9, 9);
    abut_world_destroy(world);
}

TEST(against_a_wall_even_a_heavy_body_gives_way) {
    abut_map *map = room(20);
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    abut_body light = add_at(world, abut_box(4, 4), 2, 10, 1);
    abut_body heavy = add_at(world, abut_box(4, 4), 5, 10, 15);
    step_and_separate(world);
    assert_vec(position_of(world, light), 2, 10);
    assert_vec(position_of(world, heavy), 6, 10);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

TEST(bodies_on_one_spot_spread_out) {
    abut_world *world = abut_world_create(NULL, NULL);
    for (int i = 0; i < 12; i++) {
        add_at(world, abut_circle(1), 5, 5, 0);
    }
    for (int frame = 0; frame < 300; frame++) {
        step_and_separate(world);
    }
    for (size_t i = 0; i < contact_count(world); i++) {
        assert_true(abut_world_contacts(world, NULL)[i].contact.depth < 0.01);
    }
    abut_world_destroy(world);
}

// 200 discs of radius 6 fill one of radius 92 when they are packed.
TEST(a_large_spawn_on_one_spot_makes_a_round_blob) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body bodies[200];
    for (size_t i = 0; i < COUNT(bodies); i++) {
        bodies[i] = add_at(world, abut_circle(6), 0, 0, 0);
    }
    for (int frame = 0; frame < 120; frame++) {
        step_and_separate(world);
    }
    for (size_t i = 0; i < COUNT(bodies); i++) {
        abut_vec at = position_of(world, bodies[i]);
        assert_near(hypot(at.x, at.y), 0, 1.1 * 92);
    }
    abut_world_destroy(world);
}

// Walks every body towards the corner at (0, 0), separates, and returns the longest net move.
static double press_into_corner(abut_world *world, double speed) {
    abut_vec before[100] = {0};
    size_t i = 0;
    abut_body_desc desc;
    for (abut_body body = abut_world_next(world, 0); body; body = abut_world_next(world, body)) {
        assert_ok(abut_world_get(world, body, &desc, NULL));
        before[i++] = desc.pose.at;
        desc.pose.at =
            abut_map_move(abut_world_map(world), desc.shape, desc.pose, V(-speed, -speed), NULL)
                .position;
        assert_ok(abut_world_set_pose(world, body, desc.pose, NULL));
    }
    step_and_separate(world);
    double longest = 0;
    i = 0;
    for (abut_body body = abut_world_next(world, 0); body;
         body = abut_world_next(world, body), i++) {
        assert_ok(abut_world_get(world, body, &desc, NULL));
        abut_bounds bounds = abut_shape_bounds(desc.shape, desc.pose);
        assert_true(bounds.min.x > -1e-12 && bounds.min.y > -1e-12);
        longest = fmax(longest, hypot(desc.pose.at.x - before[i].x, desc.pose.at.y - before[i].y));
    }
    return longest;
}

TEST(a_crowd_pressed_into_a_corner_settles) {
    const double speed = 0.02;
    for (size_t seed = 0; seed < case_count(4); seed++) {
        abut_map *map = room(30);
        abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
        rng random = {seed};
        if (seed % 2) {
            add_crowd(world, &random, 60, 2, 16);
        }
        for (int i = 0; i < 60 && seed % 2 == 0; i++) {
            double x = random_between(&random, 2, 16);
            add_at(world, abut_circle(0.75), x, random_between(&random, 2, 16), 0);
        }
        double jitter = 0;
        for (int frame = 0; frame < 3000; frame++) {
            double longest = press_into_corner(world, speed);
            jitter = frame < 2950 ? 0 : fmax(jitter, longest);
        }
        double deepest = 0;
        for (size_t i = 0; i < contact_count(world); i++) {
            deepest = fmax(deepest, abut_world_contacts(world, NULL)[i].contact.depth);
        }
        assert_true(jitter < speed / 10);
        assert_true(deepest < 0.25);
        assert_true(contact_count(world) > 60);
        abut_world_destroy(world);
        abut_map_destroy(map);
    }
}

// The box in the very corner has two walls, and must not rock from one to the other.
TEST(a_pile_of_equal_boxes_settles) {
    abut_map *map = room(30);
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    for (int i = 0; i < 100; i++) {
        int column = i % 10, row = i / 10;
        add_at(world, abut_box(1, 1), 3 + column * 1.375 + i * 0.00125, 3 + row * 1.375, 0);
    }
    double jitter = 0;
    for (int frame = 0; frame < 700; frame++) {
        jitter = press_into_corner(world, 0.0625);
    }
    assert_near(jitter, 0, 1e-3);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

static double total_depth(abut_world *world) {
    assert_ok(abut_world_step(world, NULL));
    double sum = 0;
    for (size_t i = 0; i < contact_count(world); i++) {
        sum += abut_world_contacts(world, NULL)[i].contact.depth;
    }
    return sum;
}

// A crowd so large that the solver divides it into strips, with constraints within and between
// them. It fills `squares` squares side by side: one gets horizontal strips, and four get vertical
// strips.
static uint64_t separate_a_large_crowd(uint32_t threads, int squares) {
    abut_world_desc desc = {0};
    assert_ok(abut_tasks_create(&desc.tasks, threads, NULL, NULL));
    abut_world *world = abut_world_create(&desc, NULL);
    rng random = {4};
    for (int i = 0; i < 6000 * squares; i++) {
        double x = random_between(&random, 0, 200.0 * squares), y = random_between(&random, 0, 200);
        add_at(world, random_shape(&random, 1), x, y, 1);
    }
    double before = total_depth(world);
    assert_ok(abut_world_separate(world, NULL));
    assert_true(abut_world_stats(world).separated_bodies > (size_t)2048 * (size_t)squares);
    assert_true(total_depth(world) < before / 4);
    uint64_t hash = world_hash(world);
    abut_world_destroy(world);
    abut_tasks_destroy(&desc.tasks);
    return hash;
}

TEST(a_large_crowd_parts_alike_on_any_number_of_threads) {
    uint64_t square = separate_a_large_crowd(1, 1);
    for (uint32_t threads = 2; threads <= 8; threads++) {
        assert_int_equal(separate_a_large_crowd(threads, 1), square);
    }
    assert_int_equal(separate_a_large_crowd(3, 4), separate_a_large_crowd(1, 4));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pair_gives_way_by_weight_and_no_farther),
        cmocka_unit_test(one_call_frees_a_lone_pair_to_within_rounding),
        cmocka_unit_test(a_removed_body_pushes_nothing),
        cmocka_unit_test(against_a_wall_even_a_heavy_body_gives_way),
        cmocka_unit_test(bodies_on_one_spot_spread_out),
        cmocka_unit_test(a_large_spawn_on_one_spot_makes_a_round_blob),
        cmocka_unit_test(a_crowd_pressed_into_a_corner_settles),
        cmocka_unit_test(a_pile_of_equal_boxes_settles),
        cmocka_unit_test(a_large_crowd_parts_alike_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
