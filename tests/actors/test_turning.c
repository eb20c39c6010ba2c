// Turns in a map and a world: casts, fast bodies, and bodies that turn as far as they can.
#include "common/random.h"
#include "motion/stage.h"

#define PI 3.14159265358979323846
#define DEGREES (PI / 180)

enum { SAMPLES = 400 };

static size_t step(abut_world *world, const abut_body_contact **contacts) {
    size_t count = 0;
    assert_ok(abut_world_step(world, NULL));
    *contacts = abut_world_contacts(world, &count);
    return count;
}

// The blade's edge is 1 from its axis, so it meets the circle when 30 sin(angle) is 7.
TEST(a_fast_sword_meets_what_it_swings_through) {
    abut_world *world = stage("");
    const abut_body_contact *contact = NULL;
    abut_body sword = add_body(world, abut_rect(0, -1, 40, 2), V(0, 0),
                               (abut_body_desc){.fast = true, .sensor = true});
    add_body(world, abut_circle(6), V(30, 0), (abut_body_desc){0});
    assert_ok(abut_world_teleport(world, sword, abut_at_angle(0, 0, -30 * DEGREES), NULL));
    assert_int_equal(step(world, &contact), 0);
    assert_ok(abut_world_set_pose(world, sword, abut_at_angle(0, 0, 30 * DEGREES), NULL));
    assert_int_equal(step(world, &contact), 1);
    assert_true(contact->swept && contact->sensor);
    assert_near(contact->t, (30 - asin(7.0 / 30) / DEGREES) / 60, 1e-9);
    assert_int_equal(step(world, &contact), 0);

    // Mirroring a body is not a turn, so nothing is swept.
    abut_pose facing_left = abut_at_angle(0, 0, -30 * DEGREES);
    facing_left.mirror = true;
    assert_ok(abut_world_set_pose(world, sword, facing_left, NULL));
    assert_int_equal(step(world, &contact), 0);
    destroy_stage(world);
}

TEST(a_fast_sword_meets_the_tiles_that_it_watches) {
    abut_world *world = stage("\n\n....~\n");
    abut_body sword = add_body(world, abut_segment(V(0, 0), V(65, 0)), V(0, 40),
                               (abut_body_desc){.fast = true, .watch = WATER});
    assert_ok(abut_world_teleport(world, sword, abut_at_angle(0, 40, -1), NULL));
    assert_ok(abut_world_set_pose(world, sword, abut_at_angle(0, 40, 1), NULL));
    assert_ok(abut_world_step(world, NULL));
    size_t count = 0;
    assert_true(abut_world_tile_contacts(world, &count)->swept && count == 1);
    destroy_stage(world);
}

TEST(a_wheel_that_spins_along_a_floor_meets_no_seam) {
    abut_map *map = scene("\n..........#\n###########\n");
    abut_shape wheel = abut_capsule(V(0, 0), V(2, 0), 6), rim = abut_circle(8);
    abut_shape both = abut_compound((abut_shape[]){wheel, rim}, NULL, 2, NULL, NULL);
    abut_map_hit met =
        abut_map_cast_turning(map, &both, abut_at(16, 24), abut_at_angle(216, 24, 3), NULL);
    assert_near(met.t, (152 - 16) / 200.0, 1e-9);
    assert_vec_near(met.normal, -1, 0, 1e-9);
    abut_shape_release(&both);
    abut_map_destroy(map);
}

// The rod is 40 long with a radius of 2, and its pivot is 22 above the plank's top. So it hits when
// 40 sin(angle) is 20. From below it passes through.
TEST(a_plank_stops_only_a_swing_from_above) {
    abut_map *map = scene("\n\n=====\n");
    abut_shape rod = abut_capsule(V(0, 0), V(40, 0), 2);
    abut_map_hit met =
        abut_map_cast_turning(map, &rod, abut_at(8, 10), abut_at_angle(8, 10, 1), NULL);
    assert_near(met.t, asin(0.5), 1e-9);
    assert_false(
        abut_map_cast_turning(map, &rod, abut_at(8, 52), abut_at_angle(8, 52, -1.5), NULL).hit);
    abut_map_destroy(map);
}

static abut_world *cluttered_world(rng *random) {
    char rows[9 * 8 + 1] = {0};
    for (size_t i = 0; i + 1 < sizeof rows; i++) {
        static const char marks[] = "#/L_|-";
        int pick = random_int(random, 0, 39);
        rows[i] = (char)(i % 9 == 8 ? '\n' : pick < 6 ? marks[pick] : '.');
    }
    abut_world *world = stage(rows);
    for (int i = 0; i < 4; i++) {
        double x = random_between(random, 0, 128), y = random_between(random, 0, 128);
        add_body(world, i % 2 ? abut_circle(3) : abut_box(9, 2), V(x, y),
                 (abut_body_desc){.is_static = true});
    }
    return world;
}

static abut_shape any_shape(rng *random) {
    const abut_vec ell[] = {{0, 0}, {20, 0}, {20, 3}, {3, 3}, {3, 12}, {0, 12}};
    int kind = random_int(random, 0, 2);
    return kind == 0   ? abut_box(30, 4)
           : kind == 1 ? abut_capsule(V(4, 0), V(24, 0), 2)
                       : abut_polygon(ell, COUNT(ell), NULL, NULL);
}

static abut_pose any_pose(rng *random) {
    double x = random_between(random, 16, 112), y = random_between(random, 16, 112);
    return abut_at_angle(x, y, random_between(random, -PI, PI));
}

static bool is_in_something(const abut_world *world, const abut_shape *shape, abut_pose pose) {
    abut_listed under = abut_world_under(world, shape, pose, NULL, 0, NULL);
    return under.count + under.dropped > 0;
}

static abut_pose pose_at_time(abut_pose from, abut_vec delta, double angle, double t) {
    return abut_at_angle(from.at.x + t * delta.x, from.at.y + t * delta.y,
                         atan2(from.turn.y, from.turn.x) + t * angle);
}

// Checks that the shape is free at every sample up to time `stop`, and that after a hit it touches
// something there.
static void check_free_until_stop(const abut_world *world, const abut_shape *shape, abut_pose from,
                                  abut_vec delta, double angle, double stop, bool hit) {
    for (int i = 0; i < SAMPLES; i++) {
        assert_false(
            is_in_something(world, shape, pose_at_time(from, delta, angle, stop * i / SAMPLES)));
    }
    abut_pose end = pose_at_time(from, delta, angle, stop);
    assert_true(hit ? abut_world_nearest(world, shape, end, 1e-5, NULL).hit : stop == 1);
}

TEST(casts_and_turns_stop_where_the_samples_do) {
    size_t hits = 0, misses = 0;
    for (uint64_t seed = 0; seed < case_count(600); seed++) {
        rng random = {seed};
        abut_world *world = cluttered_world(&random);
        abut_shape shape = any_shape(&random);
        abut_pose from = any_pose(&random);
        double angle = random_between(&random, -3, 3), reach = (double)(seed % 3) * 10;
        abut_vec delta = {reach, random_between(&random, -reach, reach)};
        abut_pose to = pose_at_time(from, delta, angle, 1);
        abut_world_hit met = abut_world_cast_turning(world, &shape, from, to, NULL);
        assert_int_equal(met.inside, is_in_something(world, &shape, from));
        if (!met.inside) {
            check_free_until_stop(world, &shape, from, delta, angle, met.t, met.hit);
            double in_map = abut_map_cast_turning(abut_world_map(world), &shape, from, to, NULL).t;
            assert_true(met.found.body ? in_map >= met.t : in_map == met.t);
            ++*(met.hit ? &hits : &misses);

            abut_body body =
                abut_world_add(world, &(abut_body_desc){.shape = &shape, .pose = from}, NULL);
            abut_turn_result turned = abut_turn_body(world, body, 3 * angle, NULL);
            assert_ok(abut_world_remove(world, body, NULL));
            assert_false(is_in_something(world, &shape, turned.pose));
            check_free_until_stop(world, &shape, from, V(0, 0), 3 * angle,
                                  turned.angle / (3 * angle), turned.blocked);
        }
        abut_shape_release(&shape);
        destroy_stage(world);
    }
    assert_true(hits > case_count(60) && misses > case_count(20));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_sword_meets_what_it_swings_through),
        cmocka_unit_test(a_fast_sword_meets_the_tiles_that_it_watches),
        cmocka_unit_test(a_wheel_that_spins_along_a_floor_meets_no_seam),
        cmocka_unit_test(a_plank_stops_only_a_swing_from_above),
        cmocka_unit_test(casts_and_turns_stop_where_the_samples_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
