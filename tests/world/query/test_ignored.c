// Moves and queries that ignore the category of a moving crowd, compared with brute force. The
// broad phase then keeps separate trees without that category, which the tests check was done.
#include "world/twins.h"

#include "world/bodies/categories.h"

enum { CRATE = 1, WALKER = 2, BIRD = 4 };
enum { BODIES = 1200, SIDE = 60, ROOM = 32, SHOTS = 512 };

typedef struct game {
    twins both;
    rng random;
    abut_body bodies[BODIES];
} game;

static abut_vec random_vec(rng *random, double low, double high) {
    double x = random_between(random, low, high);
    return V(x, random_between(random, low, high));
}

static uint32_t usual_category(size_t index) {
    return index % 8 == 0 ? CRATE : index % 8 == 1 ? BIRD : WALKER;
}

static void add_body(game *play, size_t index) {
    abut_shape shape = random_shape(&play->random, 0.5);
    abut_body_desc desc = {.shape = &shape, .category = usual_category(index)};
    desc.ignore = desc.category & WALKER;
    desc.pose.at = random_vec(&play->random, 0, SIDE);
    play->bodies[index] = twins_add(play->both, &desc);
}

static void begin_game(game *play, const abut_world_desc *desc) {
    play->both = twins_create(desc);
    play->random = (rng){31};
    for (size_t i = 0; i < BODIES; i++) {
        add_body(play, i);
    }
}

static void move_in_both(game *play, abut_body body, const abut_move_desc *desc) {
    abut_vec delta = random_vec(&play->random, -1, 1);
    abut_move_result got = abut_move_body(play->both.quick, body, delta, desc);
    abut_move_result want = abut_move_body(play->both.plain, body, delta, desc);
    assert_int_equal(got.status, want.status);
    assert_vec(got.position, want.position.x, want.position.y);
    assert_int_equal(got.wall.found.body, want.wall.found.body);
}

static void compare_queries(game *play, uint32_t ignore) {
    const abut_world_query query = {.filter.ignore = ignore};
    const abut_shape ball = abut_circle(2);
    abut_pose pose = {.at = random_vec(&play->random, 0, SIDE)};
    abut_vec delta = random_vec(&play->random, -SIDE, SIDE);
    const abut_world *quick = play->both.quick, *plain = play->both.plain;
    abut_world_hit got = abut_world_ray(quick, pose.at, delta, &query);
    abut_world_hit want = abut_world_ray(plain, pose.at, delta, &query);
    assert_same_hit(&got, &want);
    assert_int_equal(abut_world_nearest(quick, &ball, pose, INFINITY, &query).found.body,
                     abut_world_nearest(plain, &ball, pose, INFINITY, &query).found.body);
    // The plain world is queried with no filter, and its results are filtered by the loop below.
    abut_found seen[ROOM], all[ROOM];
    size_t count = abut_world_under(quick, &ball, pose, seen, ROOM, &query).count, next = 0;
    abut_listed listed = abut_world_under(plain, &ball, pose, all, ROOM, NULL);
    assert_int_equal(listed.dropped, 0);
    for (size_t i = 0; i < listed.count; i++) {
        assert_true((all[i].category & ignore) ||
                    (next < count && seen[next++].body == all[i].body));
    }
    assert_int_equal(next, count);
}

// Makes one random change, in both worlds, that the broad phase must keep up with.
static void make_random_edit(game *play) {
    size_t index = (size_t)random_int(&play->random, 0, BODIES - 1);
    abut_body body = play->bodies[index];
    abut_world *const worlds[] = {play->both.quick, play->both.plain};
    const abut_shape box = abut_box(1, 1);
    abut_hitbox hitbox = {&box, (uint32_t)random_int(&play->random, 1, 7), .ignore = WALKER};
    abut_vec at = random_vec(&play->random, 0, SIDE);
    int change = random_int(&play->random, 0, 4);
    if (change == 0) {
        twins_remove(play->both, body);
        add_body(play, index);
    }
    for (size_t i = 0; i < 2; i++) {
        if (change == 1 || change == 2) {
            assert_ok(abut_world_set_hitbox(worlds[i], body, (uint32_t)change - 1, &hitbox, NULL));
        } else if (change == 3) {
            assert_ok(abut_world_set_positions(worlds[i], &body, &at, 0, 1, NULL));
        } else if (change == 4) {
            assert_ok(abut_world_switch_hitbox(worlds[i], body, 0, at.x < at.y, NULL));
        }
    }
}

static void play_frame(game *play, uint32_t ignore, bool random_filters) {
    const abut_move_desc desc = {.ignore = ignore, .push = CRATE};
    for (size_t i = 0; i < BODIES; i++) {
        if (usual_category(i) & ignore) {
            move_in_both(play, play->bodies[i], &desc);
        }
        if (i % 16 == 0) {
            make_random_edit(play);
            compare_queries(play,
                            random_filters ? (uint32_t)random_int(&play->random, 0, 7) : ignore);
        }
    }
}

TEST(a_crowd_that_is_ignored_changes_no_answer) {
    static game play;
    begin_game(&play, NULL);
    abut_snapshot *saved = abut_snapshot_create(NULL, NULL);
    assert_ok(abut_world_save(play.both.quick, saved, NULL));
    bool was_hidden[2 * BIRD] = {false}; // For each set of categories: whether trees left it out.
    for (size_t frame = 0; frame < case_count(12); frame++) {
        play_frame(&play, frame % 12 < 6 ? WALKER | BIRD : WALKER, frame % 3 == 2);
        was_hidden[subset_hides(&play.both.quick->broad.forest)] = true;
        if (frame % 2) {
            assert_ok(abut_world_step(play.both.quick, NULL));
        }
        if (frame % 4 == 0) {
            assert_ok(abut_world_save(play.both.quick, saved, NULL));
            game before = play;
            play_frame(&play, WALKER, false);
            play = before;
            assert_ok(abut_world_restore(play.both.quick, saved, NULL));
            assert_ok(abut_world_restore(play.both.plain, saved, NULL));
        }
    }
    assert_true(was_hidden[WALKER | BIRD] && was_hidden[WALKER]);

    // A world that has had no categories takes them from a snapshot.
    twins_destroy(play.both);
    play.both = twins_create(NULL);
    assert_ok(abut_world_restore(play.both.quick, saved, NULL));
    assert_ok(abut_world_restore(play.both.plain, saved, NULL));
    for (uint32_t i = 0; i < 100; i++) {
        compare_queries(&play, i % 8);
    }
    abut_snapshot_destroy(saved);
    twins_destroy(play.both);
}

TEST(many_threads_may_be_the_first_to_ignore_a_crowd) {
    static game play;
    static abut_world_hit got[SHOTS];
    abut_tasks tasks = {0};
    abut_tasks_create(&tasks, 4, NULL, NULL);
    begin_game(&play, &(abut_world_desc){.tasks = tasks});
    const abut_world_query query = {.filter.ignore = WALKER};
    for (int frame = 0; frame < 4; frame++) {
        abut_vec starts[SHOTS], deltas[SHOTS];
        for (size_t i = 0; i < SHOTS; i++) {
            starts[i] = random_vec(&play.random, 0, SIDE);
            deltas[i] = random_vec(&play.random, -9, 9);
        }
        assert_ok(abut_world_set_positions(play.both.quick, play.bodies, starts, 0, SHOTS, NULL));
        assert_ok(abut_world_set_positions(play.both.plain, play.bodies, starts, 0, SHOTS, NULL));
        assert_ok(
            abut_world_ray_batch(play.both.quick, starts, deltas, 0, SHOTS, got, &query, NULL));
        for (size_t i = 0; i < SHOTS; i++) {
            abut_world_hit want = abut_world_ray(play.both.plain, starts[i], deltas[i], &query);
            assert_same_hit(&got[i], &want);
        }
    }
    assert_int_equal(subset_hides(&play.both.quick->broad.forest), WALKER);
    twins_destroy(play.both);
    abut_tasks_destroy(&tasks);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_that_is_ignored_changes_no_answer),
        cmocka_unit_test(many_threads_may_be_the_first_to_ignore_a_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
