// Many threads ask one world at once. ThreadSanitizer runs this too.
#include "world/crowd.h"

enum { SIDE = 12, CELL = 4, BODIES = 400, ASKERS = 8, QUESTIONS = 24, ROOM = 16 };

typedef struct answers {
    double sum; // Of every number that came back, each with its own weight.
    size_t met, failed;
} answers;

typedef struct survey {
    const abut_world *world;
    const abut_shape *shape;
    answers of[ASKERS];
} survey;

static void note(answers *out, abut_status status, bool hit, double value) {
    out->sum = out->sum * 0.999 + value;
    out->met += hit;
    out->failed += status != ABUT_OK;
}

static double name_of(const abut_found *found) {
    return (double)(uint32_t)found->body + found->tile.cell.x + SIDE * found->tile.cell.y;
}

static void note_hit(answers *out, abut_world_hit hit) {
    note(out, hit.status, hit.hit, hit.t + hit.normal.x + name_of(&hit.found));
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
        note(out, ABUT_OK, true, name_of(&found[i]));
    }
}

static void ask_each_way(const survey *all, abut_vec at, abut_vec way, answers *out) {
    const abut_world *world = all->world;
    abut_pose pose = {.at = at};
    abut_found found[ROOM];
    abut_world_hit hits[ROOM];
    note_found(out, abut_world_at_point(world, at, found, ROOM, NULL), found);
    note_found(out, abut_world_under(world, all->shape, pose, found, ROOM, NULL), found);
    abut_bounds rect = {at, {at.x + 3, at.y + 2}};
    note_found(out, abut_world_in_rect(world, rect, found, ROOM, NULL), found);
    abut_nearest nearest = abut_world_nearest(world, all->shape, pose, INFINITY, NULL);
    note(out, nearest.status, nearest.hit, nearest.distance + name_of(&nearest.found));
    note_hit(out, abut_world_ray(world, at, way, NULL));
    note_hit(out, abut_world_cast(world, all->shape, pose, way, NULL));
    note_hits(out, abut_world_ray_all(world, at, way, hits, ROOM, NULL), hits);
    note_hits(out, abut_world_cast_all(world, all->shape, pose, way, hits, ROOM, NULL), hits);
    const abut_verdict verdicts[] = {abut_world_ray_any(world, at, way, NULL),
                                     abut_world_cast_any(world, all->shape, pose, way, NULL)};
    for (size_t i = 0; i < COUNT(verdicts); i++) {
        note(out, verdicts[i].status, verdicts[i].hit, verdicts[i].hit);
    }
}

static void ask(void *data, uint32_t index) {
    survey *all = data;
    answers *out = &all->of[index];
    rng random = {index};
    for (int i = 0; i < QUESTIONS; i++) {
        abut_vec at = {random_between(&random, 0, SIDE * CELL), 0},
                 way = {random_between(&random, -9, 9), 0};
        at.y = random_between(&random, 0, SIDE * CELL);
        way.y = random_between(&random, -9, 9);
        ask_each_way(all, at, way, out);
    }
    for (abut_event event = {0}; abut_world_next_event(all->world, &event);) {
        note(out, ABUT_OK, false, (uint32_t)event.b);
    }
}

// The threads go first, so that they are the ones to meet whatever a change left out of date.
static void threads_agree_with_one(const abut_world *world, const abut_shape *shape) {
    abut_tasks tasks;
    survey together = {.world = world, .shape = shape}, alone = together;
    assert_ok(abut_tasks_create(&tasks, 4, NULL, NULL));
    tasks.run(tasks.context, ask, &together, ASKERS);
    abut_tasks_destroy(&tasks);
    for (uint32_t i = 0; i < ASKERS; i++) {
        ask(&alone, i);
        assert_int_equal(together.of[i].failed, 0);
        assert_in_range(together.of[i].met, QUESTIONS, SIZE_MAX);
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
