// Casts among many bodies and tiles, one at a time and in batches.
#include "world/twins.h"

#include "common/counting_allocator.h"

#include <string.h>

enum { SIDE = 70, BODIES = 600, SHOTS = 1000 };

static abut_vec random_place(rng *random) {
    double x = random_between(random, -3, SIDE + 3), y = random_between(random, -3, SIDE + 3);
    return random_int(random, 0, 1) ? V(x, y) : V(floor(x * 4) / 4, floor(y * 4) / 4);
}

static abut_vec random_delta(rng *random) {
    const double lengths[] = {0, 1, 1, 1, 6, 6, 40, 1e5};
    double length = lengths[random_int(random, 0, COUNT(lengths) - 1)];
    double x = length * random_between(random, -1, 1), y = length * random_between(random, -1, 1);
    const abut_vec deltas[] = {{x, y}, {x, y}, {x, y}, {x, 0}, {0, y}, {x, x}};
    return deltas[random_int(random, 0, COUNT(deltas) - 1)];
}

// The first time at which a cast hits any one body, or the map.
static double first_time(const abut_world *world, const abut_shape *shape, abut_pose pose,
                         abut_vec delta) {
    double first = abut_map_cast(abut_world_map(world), shape, pose, delta, NULL).t;
    for (abut_body body = abut_world_next(world, 0); body; body = abut_world_next(world, body)) {
        abut_body_desc desc;
        assert_ok(abut_world_get(world, body, &desc, NULL));
        first = fmin(first, abut_cast(shape, pose, delta, desc.shape, desc.pose).t);
    }
    return first;
}

static void assert_same_as_map(const abut_world *world, const abut_shape *shape, abut_pose pose,
                               abut_vec delta) {
    abut_world_hit got =
        abut_world_cast(world, shape, pose, delta, &(abut_world_query){.skip_bodies = true});
    abut_map_hit want = abut_map_cast(abut_world_map(world), shape, pose, delta, NULL);
    assert_true(got.hit == want.hit && got.inside == want.inside);
    assert_exact(got.t, want.t);
    assert_vec(got.normal, want.normal.x, want.normal.y);
    assert_int_equal(got.found.tile.id, want.tile.id);
}

TEST(a_cast_stops_at_the_first_of_all_bodies_and_tiles) {
    rng random = {21};
    for (int solid_beyond = 0; solid_beyond < 2; solid_beyond++) {
        abut_map *map = random_cave(&random, SIDE, solid_beyond);
        twins both = twins_create(&(abut_world_desc){.map = map});
        rng again = random;
        add_crowd(both.quick, &random, BODIES, 0, SIDE);
        add_crowd(both.plain, &again, BODIES, 0, SIDE);
        for (size_t i = 0; i < case_count(1000); i++) {
            abut_shape shape = random_shape(&random, i % 8 ? 0.5 : 3);
            abut_pose pose = {.at = random_place(&random), .turn = i % 5 ? V(0, 0) : V(0.8, 0.6)};
            abut_vec delta = random_delta(&random);
            abut_world_hit got = abut_world_cast(both.quick, &shape, pose, delta, NULL);
            abut_world_hit want = abut_world_cast(both.plain, &shape, pose, delta, NULL);
            assert_same_hit(&got, &want);
            assert_int_equal(abut_world_cast_any(both.quick, &shape, pose, delta, NULL).hit,
                             got.hit);
            assert_near(got.t, first_time(both.plain, &shape, pose, delta), 1e-9);
            assert_same_as_map(both.quick, &shape, pose, delta);
        }
        twins_destroy(both);
        abut_map_destroy(map);
    }
}

typedef struct shot {
    abut_vec from;
    int damage;
    abut_vec delta;
} shot;

TEST(a_batch_gives_the_bits_of_single_calls_on_any_threads) {
    static shot shots[SHOTS];
    static abut_world_hit hits[SHOTS];
    const abut_shape ball = abut_circle(0.25);
    for (uint32_t threads = 1; threads <= 4; threads += 3) {
        rng random = {22};
        abut_tasks tasks = {0};
        if (abut_tasks_create(&tasks, threads, NULL, NULL) == ABUT_UNSUPPORTED) {
            continue;
        }
        allocation_count used = {0};
        abut_map *map = random_cave(&random, SIDE, false);
        abut_world *world = abut_world_create(
            &(abut_world_desc){.map = map, .tasks = tasks, .allocator = counting_allocator(&used)},
            NULL);
        add_crowd(world, &random, BODIES, 0, SIDE);
        abut_body shooter = abut_world_next(world, 0);
        abut_world_query query = {.ignore_bodies = &shooter, .ignore_body_count = 1};
        for (size_t i = 0; i < SHOTS; i++) {
            shots[i].from = random_place(&random);
            shots[i].delta = random_delta(&random);
        }
        size_t calls = used.calls;
        assert_ok(abut_world_ray_batch(world, &shots->from, &shots->delta, sizeof *shots, SHOTS,
                                       hits, &query, NULL));
        for (size_t i = 0; i < SHOTS; i++) {
            abut_world_hit want = abut_world_ray(world, shots[i].from, shots[i].delta, &query);
            assert_same_hit(&hits[i], &want);
        }
        assert_ok(abut_world_cast_batch(world, &ball, &shots->from, &shots->delta, sizeof *shots,
                                        SHOTS, hits, &query, NULL));
        for (size_t i = 0; i < SHOTS; i++) {
            abut_world_hit want = abut_world_cast(world, &ball, (abut_pose){.at = shots[i].from},
                                                  shots[i].delta, &query);
            assert_same_hit(&hits[i], &want);
        }
        assert_int_equal(used.calls, calls);
        abut_world_destroy(world);
        abut_map_destroy(map);
        abut_tasks_destroy(&tasks);
    }
}

static void assert_blames(abut_status got, abut_status want, const abut_error *error,
                          const char *subject) {
    assert_int_equal(got, want);
    assert_int_equal(error->status, want);
    assert_true(strncmp(error->message, subject, strlen(subject)) == 0);
}

TEST(a_bad_vector_fails_alone_and_a_bad_call_writes_nothing) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body wall = add_at(world, abut_box(2, 2), 3, 0, 1);
    const abut_vec starts[] = {{0, 0}, {0, 0}, {NAN, 0}, {0, 0}};
    const abut_vec deltas[] = {{4, 0}, {1e300, 0}, {4, 0}, {8, 0}};
    const abut_shape ball = abut_circle(1), bad = abut_circle(-1);
    abut_world_hit hits[4] = {{.t = 7}};
    abut_error error;
    assert_blames(abut_world_ray_batch(NULL, starts, deltas, 0, 4, hits, NULL, &error),
                  ABUT_BAD_ARGUMENT, &error, "world");
    assert_blames(abut_world_ray_batch(world, NULL, deltas, 0, 4, hits, NULL, &error),
                  ABUT_BAD_ARGUMENT, &error, "starts");
    assert_blames(abut_world_ray_batch(world, starts, NULL, 0, 4, hits, NULL, &error),
                  ABUT_BAD_ARGUMENT, &error, "deltas");
    assert_blames(abut_world_ray_batch(world, starts, deltas, 8, 4, hits, NULL, &error),
                  ABUT_BAD_ARGUMENT, &error, "stride");
    assert_blames(abut_world_ray_batch(world, starts, deltas, 0, 4, NULL, NULL, &error),
                  ABUT_BAD_ARGUMENT, &error, "hits");
    assert_blames(abut_world_ray_batch(world, starts, deltas, 0, 4, hits,
                                       &(abut_world_query){.ignore_body_count = 1}, &error),
                  ABUT_BAD_ARGUMENT, &error, "query.ignore_bodies");
    assert_blames(abut_world_cast_batch(world, NULL, starts, deltas, 0, 4, hits, NULL, &error),
                  ABUT_BAD_ARGUMENT, &error, "shape");
    assert_blames(abut_world_cast_batch(world, &bad, starts, deltas, 0, 4, hits, NULL, &error),
                  ABUT_NEGATIVE_SIZE, &error, "shape");
    assert_ok(abut_world_ray_batch(world, NULL, NULL, 0, 0, NULL, NULL, NULL));
    assert_exact(hits[0].t, 7);

    assert_blames(abut_world_cast_batch(world, &ball, starts, deltas, 0, 4, hits, NULL, &error),
                  ABUT_OUT_OF_RANGE, &error, "deltas[1]");
    assert_int_equal(hits[2].status, ABUT_NOT_FINITE);
    assert_true(hits[0].found.body == wall && hits[3].found.body == wall);
    assert_exact(hits[3].t, 0.125);
    assert_blames(abut_world_ray_batch(world, starts + 2, deltas + 2, 0, 2, hits, NULL, &error),
                  ABUT_NOT_FINITE, &error, "starts[0]");
    assert_exact(hits[1].t, 0.25);
    abut_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cast_stops_at_the_first_of_all_bodies_and_tiles),
        cmocka_unit_test(a_batch_gives_the_bits_of_single_calls_on_any_threads),
        cmocka_unit_test(a_bad_vector_fails_alone_and_a_bad_call_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
