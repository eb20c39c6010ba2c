// Many threads query one world at once, and must get the results of a single thread. The
// ThreadSanitizer check runs this test too.
#include "world/crowd.h"

enum { SIDE = 12, CELL = 4, BODIES = 400, TASKS = 8, QUERIES = 24, ROOM = 16 };

typedef struct answers {
    double sum; // A weighted sum of every number in the results, which depends on their order.
    size_t met, failed;
} answers;

typedef struct query_job {
    const abut_world *world;
    const abut_shape *shape;
    answers of[TASKS];
} query_job;

static void note(answers *out, abut_status status, bool hit, double value) {
    out->sum = out->sum * 0.999 + value;
    out->met += hit;
    out->failed += status != ABUT_OK;
}

static double number_for(const abut_found *found) {
    return (double)(uint32_t)found->body + found->tile.cell.x + SIDE * found->tile.cell.y;
}

static void note_hit(answers *out, abut_world_hit hit) {
    note(out, hit.status, hit.hit, hit.t + hit.normal.x + number_for(&hit.found));
}

static void note_hits(answers *out, abut_listed listed, const abut_world_hit *hits) {
    note(out, listed.status, false, (double)listed.dropped);
    for (size_t i = 0; i < listed.count; i++) {
        note_hit(out, hits[i]);
    }
}

static void note_found(answers *out, abut_listed listed, const abut_found *found) {
    note(out, listed.status, false, (double)listed.dropped);
    for (size_t i = 0; i < listed.count; i++) {
        note(out, ABUT_OK, true, number_for(&found[i]));
    }
}

static void run_each_query(const query_job *all, abut_vec at, abut_vec delta, answers *out) {
    const abut_world *world = all->world;
    abut_pose pose = {.at = at};
    abut_found found[ROOM];
    abut_world_hit hits[ROOM];
    note_found(out, abut_world_at_point(world, at, found, ROOM, NULL), found);
    note_found(out, abut_world_under(world, all->shape, pose, found, ROOM, NULL), found);
    abut_bounds rect = {at, {at.x + 3, at.y + 2}};
    note_found(out, abut_world_in_rect(world, rect, found, ROOM, NULL), found);
    abut_nearest nearest = abut_world_nearest(world, all->shape, pose, INFINITY, NULL);
    note(out, nearest.status, nearest.hit, nearest.distance + number_for(&nearest.found));
    note_hit(out, abut_world_ray(world, at, delta, NULL));
    note_hit(out, abut_world_cast(world, all->shape, pose, delta, NULL));
    note_hits(out, abut_world_ray_all(world, at, delta, hits, ROOM, NULL), hits);
    note_hits(out, abut_world_cast_all(world, all->shape, pose, delta, hits, ROOM, NULL), hits);
    const abut_verdict verdicts[] = {abut_world_ray_any(world, at, delta, NULL),
                                     abut_world_cast_any(world, all->shape, pose, delta, NULL)};
    for (size_t i = 0; i < COUNT(verdicts); i++) {
        note(out, verdicts[i].status, verdicts[i].hit, verdicts[i].hit);
    }
}

static void query_task(void *data, uint32_t index) {
    query_job *all = data;
    answers *out = &all->of[index];
    rng random = {index};
    for (int i = 0; i < QUERIES; i++) {
        abut_vec at = {random_between(&random, 0, SIDE * CELL), 0},
                 delta = {random_between(&random, -9, 9), 0};
        at.y = random_between(&random, 0, SIDE * CELL);
        delta.y = random_between(&random, -9, 9);
        run_each_query(all, at, delta, out);
    }
    for (abut_event event = {0}; abut_world_next_event(all->world, &event);) {
        note(out, ABUT_OK, false, (uint32_t)event.b);
    }
}

// The threads run first, so that they are the ones to find any tree that a change left out of date.
static void threads_agree_with_one(const abut_world *world, const abut_shape *shape) {
    abut_tasks tasks;
    query_job together = {.world = world, .shape = shape}, alone = together;
    assert_ok(abut_tasks_create(&tasks, 4, NULL, NULL));
    tasks.run(tasks.context, query_task, &together, TASKS);
    abut_tasks_destroy(&tasks);
    for (uint32_t i = 0; i < TASKS; i++) {
        query_task(&alone, i);
        assert_int_equal(together.of[i].failed, 0);
        assert_in_range(together.of[i].met, QUERIES, SIZE_MAX);
        assert_int_equal(together.of[i].met, alone.of[i].met);
        assert_exact(together.of[i].sum, alone.of[i].sum);
    }
}

static abut_map *scattered_walls(void) {
    uint32_t cells[SIDE * SIDE];
    for (size_t i = 0; i < COUNT(cells); i++) {
        cells[i] = i % 7 == 0;
    }
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer_desc desc = {
        .cell_size = {CELL, CELL}, .width = SIDE, .height = SIDE, .cells = cells};
    assert_true(abut_map_add_layer(map, &desc, NULL));
    return map;
}

TEST(queries_from_many_threads_give_the_answers_of_one) {
    const abut_shape bars[] = {abut_box(2, 0.5), abut_box(0.5, 2)};
    abut_shape cross = abut_compound(bars, NULL, COUNT(bars), NULL, NULL);
    abut_map *map = scattered_walls();
    abut_snapshot *past = abut_snapshot_create(NULL, NULL);
    for (abut_broad_kind kind = ABUT_BROAD_AUTO; kind <= ABUT_BROAD_TREE; kind++) {
        abut_world *world = abut_world_create(&(abut_world_desc){.map = map, .broad = kind}, NULL);
        add_crowd(world, &(rng){1}, BODIES, 0, SIDE * CELL);
        threads_agree_with_one(world, &cross);
        assert_ok(abut_world_step(world, NULL));
        assert_ok(abut_world_save(world, past, NULL));
        threads_agree_with_one(world, &cross);
        assert_ok(abut_world_separate(world, NULL));
        threads_agree_with_one(world, &cross);
        assert_ok(abut_world_restore(world, past, NULL));
        threads_agree_with_one(world, &cross);
        abut_world_destroy(world);
    }
    abut_snapshot_destroy(past);
    abut_map_destroy(map);
    abut_shape_release(&cross);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_from_many_threads_give_the_answers_of_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
