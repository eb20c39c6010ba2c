// Separation of a crowd that walks towards one point, frame after frame. It must settle without
// jitter, and give the same bits with any options.
#include "world/crowd.h"

#include "common/counting_allocator.h"

#include <stdlib.h>
#include <string.h>

enum { MOST = 2000, SECOND = 60 };

typedef enum kind { CIRCLES, BOXES, MIXED } kind;

typedef struct horde {
    abut_world *world;
    abut_map *map;
    size_t count;
    double unit, speed;
    abut_body bodies[MOST];
    abut_shape shapes[MOST];
    abut_vec at[MOST], deltas[MOST];
    // How far each body really moved in the last frame, and in the frame before.
    abut_vec moves[2][MOST];
} horde;

// Pillars of 2 x 2 cells, round a clearing at (0, 0).
static abut_map *pillars(double unit) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer layer = abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {unit, unit}}, NULL);
    for (int y = -35; y < 40; y += 10) {
        for (int x = -36; x < 40; x += 10) {
            for (int i = 0; i < 4; i++) {
                assert_ok(
                    abut_map_set_cell(map, layer, (abut_cell){x + i % 2, y + i / 2}, 1, NULL));
            }
        }
    }
    return map;
}

static abut_shape shape_for(kind which, rng *random, double size) {
    int pick = which == MIXED ? random_int(random, 0, 3) : (int)which;
    const abut_vec hexagon[] = {
        {size / 2, 0},  {size / 4, size * 0.43},   {-size / 4, size * 0.43},
        {-size / 2, 0}, {-size / 4, -size * 0.43}, {size / 4, -size * 0.43}};
    return pick == CIRCLES ? abut_circle(size / 2)
           : pick == BOXES ? abut_box(size, size)
           : pick == 2     ? abut_pill(size * 0.7, size)
                           : abut_polygon(hexagon, COUNT(hexagon), NULL, NULL);
}

// Packs bodies side by side in a disc round (0, 0). Each is from `least` to 1 unit across.
static horde *create_horde(abut_world_desc desc, kind which, size_t count, double unit,
                           double least) {
    horde *self = calloc(1, sizeof *self);
    assert_non_null(self);
    desc.map = self->map = pillars(unit);
    self->world = abut_world_create(&desc, NULL);
    self->unit = unit;
    self->speed = 0.05 * unit;
    rng random = {7};
    abut_shape cell = abut_box(unit, unit);
    for (int ring = 0; self->count < count; ring++) {
        for (int i = 0; i < 80 * 80 && self->count < count; i++) {
            int column = i % 80 - 40, row = i / 80 - 40;
            abut_pose pose = abut_at((column + (row % 2 ? 0.75 : 0.25)) * unit, (row + 0.5) * unit);
            if ((int)(hypot(pose.at.x, pose.at.y) / unit) == ring &&
                !abut_map_overlap(self->map, &cell, pose, NULL).hit) {
                size_t next = self->count++;
                self->shapes[next] =
                    shape_for(which, &random, unit * random_between(&random, least, 1));
                self->at[next] = pose.at;
                self->bodies[next] =
                    add_at(self->world, self->shapes[next], pose.at.x, pose.at.y, 0);
            }
        }
    }
    return self;
}

static void destroy_horde(horde *self) {
    abut_world_destroy(self->world);
    abut_map_destroy(self->map);
    free(self);
}

static void steer(horde *self) {
    for (size_t i = 0; i < self->count; i++) {
        abut_vec at = self->at[i];
        double fraction = self->speed / fmax(sqrt(at.x * at.x + at.y * at.y), self->speed + 1e-99);
        self->deltas[i] = V(-at.x * fraction, -at.y * fraction);
    }
}

static void play(horde *self, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        steer(self);
        for (size_t i = 0; i < self->count; i++) {
            self->moves[1][i] = self->moves[0][i];
            self->moves[0][i] = self->at[i];
        }
        assert_ok(abut_world_advance(self->world, self->bodies, self->at, self->deltas, 0,
                                     self->count, NULL));
        for (size_t i = 0; i < self->count; i++) {
            self->moves[0][i] =
                V(self->at[i].x - self->moves[0][i].x, self->at[i].y - self->moves[0][i].y);
        }
    }
}

// The mean change in a body's move from one frame to the next, as a fraction of its speed.
static double jitter_of(const horde *self) {
    double sum = 0;
    for (size_t i = 0; i < self->count; i++) {
        sum += hypot(self->moves[0][i].x - self->moves[1][i].x,
                     self->moves[0][i].y - self->moves[1][i].y);
    }
    return sum / (double)self->count / self->speed;
}

static double width_of(const abut_shape *shape) {
    abut_bounds bounds = abut_shape_bounds(shape, abut_at(0, 0));
    return fmax(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
}

// Checks the mean and the greatest overlap, as fractions of the two bodies' mean width.
static void assert_separated(const horde *self, double most_mean, double most) {
    double sum = 0, count = 0;
    for (size_t a = 0; a < self->count; a++) {
        abut_pose pose = {.at = self->at[a]};
        assert_false(abut_map_overlap(self->map, &self->shapes[a], pose, NULL).hit);
        for (size_t b = 0; b < a; b++) {
            if (fabs(pose.at.x - self->at[b].x) > self->unit) {
                continue;
            }
            abut_contact contact = abut_collide(&self->shapes[a], pose, &self->shapes[b],
                                                (abut_pose){.at = self->at[b]});
            double overlap =
                2 * contact.depth / (width_of(&self->shapes[a]) + width_of(&self->shapes[b]));
            assert_near(overlap, 0, most);
            sum += overlap;
            count += contact.hit;
        }
    }
    assert_true(count > (double)self->count);
    assert_near(sum / count, 0, most_mean);
}

TEST(circles_boxes_and_mixed_shapes_are_calm) {
    for (kind which = CIRCLES; which <= MIXED; which++) {
        horde *self = create_horde((abut_world_desc){0}, which, MOST, 1, 0.7);
        play(self, 3 * SECOND);
        assert_near(jitter_of(self), 0, 0.05);
        assert_separated(self, 0.07, 0.5);
        play(self, 7 * SECOND);
        assert_near(jitter_of(self), 0, 0.01);
        assert_separated(self, 0.07, 0.5);
        destroy_horde(self);
    }
}

TEST(boxes_of_12_that_walk_2_a_frame_settle) {
    horde *self = create_horde((abut_world_desc){0}, BOXES, 300, 12, 1);
    self->speed = 2;
    play(self, 5 * SECOND);
    assert_near(jitter_of(self), 0, 0.01);
    assert_separated(self, 0.05, 2.0 / 12);
    destroy_horde(self);
}

// A unit that is a power of two scales every number exactly.
TEST(a_horde_plays_the_same_in_any_unit) {
    horde *plain = create_horde((abut_world_desc){0}, CIRCLES, 200, 1, 0.7);
    horde *small = create_horde((abut_world_desc){0}, CIRCLES, 200, 0x1p-12, 0.7);
    play(plain, 2 * SECOND);
    play(small, 2 * SECOND);
    for (size_t i = 0; i < plain->count; i++) {
        assert_vec(plain->at[i], small->at[i].x * 0x1p12, small->at[i].y * 0x1p12);
    }
    destroy_horde(plain);
    destroy_horde(small);
}

TEST(one_call_gives_the_bits_of_the_separate_calls) {
    horde *one = create_horde((abut_world_desc){0}, MIXED, 400, 1, 0.7);
    horde *by_hand = create_horde((abut_world_desc){0}, MIXED, 400, 1, 0.7);
    for (int frame = 0; frame < 2 * SECOND; frame++) {
        play(one, 1);
        steer(by_hand);
        for (size_t i = 0; i < by_hand->count; i++) {
            by_hand->at[i] =
                abut_map_move(by_hand->map, &by_hand->shapes[i], (abut_pose){.at = by_hand->at[i]},
                              by_hand->deltas[i], NULL)
                    .position;
        }
        assert_ok(abut_world_set_positions(by_hand->world, by_hand->bodies, by_hand->at, 0,
                                           by_hand->count, NULL));
        assert_ok(abut_world_step(by_hand->world, NULL));
        assert_ok(abut_world_separate(by_hand->world, NULL));
        assert_ok(abut_world_get_positions(by_hand->world, by_hand->bodies, by_hand->at, 0,
                                           by_hand->count, NULL));
        assert_memory_equal(one->at, by_hand->at, one->count * sizeof *one->at);
    }
    destroy_horde(one);
    destroy_horde(by_hand);
}

TEST(more_separations_in_a_frame_keep_it_calm) {
    horde *self = create_horde((abut_world_desc){0}, CIRCLES, 300, 1, 0.7);
    for (int frame = 0; frame < 8 * SECOND; frame++) {
        play(self, 1);
        assert_ok(abut_world_separate(self->world, NULL));
        assert_ok(abut_world_separate(self->world, NULL));
        assert_ok(
            abut_world_get_positions(self->world, self->bodies, self->at, 0, self->count, NULL));
    }
    assert_near(jitter_of(self), 0, 0.01);
    assert_separated(self, 0.05, 0.25);
    destroy_horde(self);
}

TEST(setting_or_teleporting_a_body_to_what_it_is_disturbs_no_crowd) {
    horde *plain = create_horde((abut_world_desc){0}, CIRCLES, 200, 1, 0.7);
    horde *set = create_horde((abut_world_desc){0}, CIRCLES, 200, 1, 0.7);
    for (int frame = 0; frame < 2 * SECOND; frame++) {
        play(plain, 1);
        play(set, 1);
        for (size_t i = 0; i < set->count; i++) {
            abut_body_desc desc;
            assert_ok(abut_world_get(set->world, set->bodies[i], &desc, NULL));
            assert_ok(i % 2 ? abut_world_set(set->world, set->bodies[i], &desc, NULL)
                            : abut_world_teleport(set->world, set->bodies[i], desc.pose, NULL));
        }
    }
    assert_memory_equal(plain->at, set->at, set->count * sizeof *set->at);
    destroy_horde(plain);
    destroy_horde(set);
}

TEST(a_crowd_that_stops_pressing_comes_to_rest_and_costs_nothing) {
    horde *self = create_horde((abut_world_desc){0}, CIRCLES, 60, 1, 0.7);
    play(self, 3 * SECOND);
    self->speed = 0;
    play(self, 20 * SECOND);
    abut_stats stats = abut_world_stats(self->world);
    assert_int_equal(stats.contacts, 0);
    assert_int_equal(stats.changed_bodies, 0);
    assert_int_equal(stats.separated_bodies, 0);
    destroy_horde(self);
}

// The world remembers pushes and not positions, so a game may shift its origin.
TEST(a_pressed_crowd_can_be_moved_as_a_whole) {
    horde *stays = create_horde((abut_world_desc){0}, CIRCLES, 40, 1, 0.7);
    horde *goes = create_horde((abut_world_desc){0}, CIRCLES, 40, 1, 0.7);
    play(stays, 3 * SECOND);
    play(goes, 3 * SECOND);
    play(stays, 1);
    steer(goes);
    for (size_t i = 0; i < goes->count; i++) {
        goes->at[i] =
            V(goes->at[i].x + goes->deltas[i].x + 1000, goes->at[i].y + goes->deltas[i].y);
    }
    assert_ok(abut_world_set_positions(goes->world, goes->bodies, goes->at, 0, goes->count, NULL));
    assert_ok(abut_world_step(goes->world, NULL));
    assert_ok(abut_world_separate(goes->world, NULL));
    for (size_t i = 0; i < goes->count; i++) {
        assert_vec_near(position_of(goes->world, goes->bodies[i]), stays->at[i].x + 1000,
                        stays->at[i].y, 1e-9);
    }
    destroy_horde(stays);
    destroy_horde(goes);
}

static void add_row_of_posts(horde *self) {
    abut_shape post = abut_box(0.5, 0.5);
    for (int i = 0; i < 60; i++) {
        abut_body_desc desc = {.shape = &post, .pose.at = {i / 2.0 - 15, 2.5}, .is_static = true};
        assert_true(abut_world_add(self->world, &desc, NULL) != 0);
    }
}

static void restore_through_bytes(abut_world *world, const abut_snapshot *snapshot) {
    size_t size = 0;
    abut_snapshot_write(snapshot, NULL, 0, &size, NULL);
    void *bytes = malloc(size);
    abut_snapshot *read = abut_snapshot_create(NULL, NULL);
    assert_ok(abut_snapshot_write(snapshot, bytes, size, NULL, NULL));
    assert_ok(abut_snapshot_read(read, bytes, size, NULL));
    assert_ok(abut_world_restore(world, read, NULL));
    abut_snapshot_destroy(read);
    free(bytes);
}

// With `with_rollback`, some extra frames are played halfway through and then rolled back.
static uint64_t hash_after_a_second(abut_world_desc desc, bool with_rollback) {
    horde *self = create_horde(desc, MIXED, MOST, 1, 0.9);
    add_row_of_posts(self);
    play(self, SECOND / 2);
    if (with_rollback) {
        abut_snapshot *saved = abut_snapshot_create(NULL, NULL);
        assert_ok(abut_world_save(self->world, saved, NULL));
        assert_ok(abut_world_remove(self->world,
                                    abut_world_next(self->world, self->bodies[MOST - 1]), NULL));
        play(self, 5);
        restore_through_bytes(self->world, saved);
        assert_ok(abut_world_get_positions(self->world, self->bodies, self->at, 0, MOST, NULL));
        abut_snapshot_destroy(saved);
    }
    assert_ok(abut_world_separate(self->world, NULL));
    play(self, SECOND / 2);
    // That many contacts give the solver several strips.
    assert_true(abut_world_stats(self->world).contacts > 3000);
    uint64_t hash = abut_world_hash(self->world);
    destroy_horde(self);
    return hash;
}

TEST(the_bits_depend_on_no_option_and_survive_a_rollback) {
    uint64_t want = hash_after_a_second((abut_world_desc){0}, false);
    assert_int_equal(hash_after_a_second((abut_world_desc){0}, true), want);
    assert_int_equal(hash_after_a_second((abut_world_desc){.simd = ABUT_SIMD_SCALAR}, false), want);
    assert_int_equal(hash_after_a_second((abut_world_desc){.broad = ABUT_BROAD_TREE}, false), want);
    for (uint32_t threads = 2; threads <= 5; threads += 3) {
        abut_world_desc desc = {0};
        assert_ok(abut_tasks_create(&desc.tasks, threads, NULL, NULL));
        assert_int_equal(hash_after_a_second(desc, true), want);
        abut_tasks_destroy(&desc.tasks);
    }
}

TEST(a_steady_frame_allocates_nothing) {
    allocation_count count = {0};
    horde *self = create_horde((abut_world_desc){.allocator = counting_allocator(&count)}, MIXED,
                               600, 1, 0.7);
    add_row_of_posts(self);
    play(self, 5 * SECOND);
    size_t calls = count.calls;
    play(self, 5 * SECOND);
    assert_int_equal(count.calls, calls);
    destroy_horde(self);
    assert_int_equal(count.live_bytes, 0);
}

TEST(a_bad_handle_or_delta_is_named_and_changes_nothing) {
    horde *self = create_horde((abut_world_desc){0}, CIRCLES, 100, 1, 0.7);
    play(self, 10);
    uint64_t hash = abut_world_hash(self->world);
    abut_vec first = self->at[0];
    abut_error error;
    const struct {
        abut_body body;
        abut_vec delta;
        abut_status status;
        const char *named;
    } cases[] = {{0, {0, 0}, ABUT_STALE_HANDLE, "bodies[70]"},
                 {self->bodies[70], {0, NAN}, ABUT_NOT_FINITE, "deltas[70]"},
                 {self->bodies[70], {1e300, 0}, ABUT_OUT_OF_RANGE, "deltas[70]"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        self->bodies[70] = cases[i].body;
        self->deltas[70] = cases[i].delta;
        assert_int_equal(
            abut_world_advance(self->world, self->bodies, self->at, self->deltas, 0, 100, &error),
            cases[i].status);
        assert_non_null(strstr(error.message, cases[i].named));
    }
    assert_int_equal(abut_world_advance(NULL, self->bodies, self->at, self->deltas, 0, 9, NULL),
                     ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_world_advance(self->world, self->bodies, NULL, self->deltas, 0, 9, NULL),
                     ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_world_advance(self->world, self->bodies, self->at, NULL, 0, 9, NULL),
                     ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_world_hash(self->world), hash);
    assert_vec(self->at[0], first.x, first.y);
    assert_ok(abut_world_advance(self->world, NULL, NULL, NULL, 0, 0, NULL));
    destroy_horde(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(circles_boxes_and_mixed_shapes_are_calm),
        cmocka_unit_test(boxes_of_12_that_walk_2_a_frame_settle),
        cmocka_unit_test(a_horde_plays_the_same_in_any_unit),
        cmocka_unit_test(one_call_gives_the_bits_of_the_separate_calls),
        cmocka_unit_test(more_separations_in_a_frame_keep_it_calm),
        cmocka_unit_test(setting_or_teleporting_a_body_to_what_it_is_disturbs_no_crowd),
        cmocka_unit_test(a_crowd_that_stops_pressing_comes_to_rest_and_costs_nothing),
        cmocka_unit_test(a_pressed_crowd_can_be_moved_as_a_whole),
        cmocka_unit_test(the_bits_depend_on_no_option_and_survive_a_rollback),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_bad_handle_or_delta_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
