// abut_world_set_positions() on several threads, compared with moving the bodies one at a time.
#include "world/crowd.h"

#include <math.h>
#include <string.h>

enum { BODIES = 5003 };

typedef struct world_pair {
    abut_tasks tasks;
    abut_world *bulk, *single;
    abut_body bodies[BODIES];
    abut_vec positions[BODIES];
    rng random;
} world_pair;

static abut_vec random_place(rng *random) {
    double x = random_between(random, 0, 150);
    return (abut_vec){x, random_between(random, 0, 150)};
}

static void set_up(world_pair *self) {
    self->random = (rng){9};
    assert_ok(abut_tasks_create(&self->tasks, 3, NULL, NULL));
    self->bulk = abut_world_create(&(abut_world_desc){.tasks = self->tasks}, NULL);
    self->single = abut_world_create(NULL, NULL);
    for (size_t i = 0; i < BODIES; i++) {
        abut_shape shape = random_shape(&self->random, 1);
        self->positions[i] = random_place(&self->random);
        abut_body_desc desc = {
            .shape = &shape, .pose = {.at = self->positions[i]}, .fast = i % 500 == 0};
        self->bodies[i] = abut_world_add(self->bulk, &desc, NULL);
        assert_int_equal(abut_world_add(self->single, &desc, NULL), self->bodies[i]);
    }
}

static void tear_down(world_pair *self) {
    abut_world_destroy(self->bulk);
    abut_world_destroy(self->single);
    abut_tasks_destroy(&self->tasks);
}

static void step_and_compare(const world_pair *self) {
    assert_ok(abut_world_step(self->bulk, NULL));
    assert_ok(abut_world_step(self->single, NULL));
    assert_int_equal(world_hash(self->bulk), world_hash(self->single));
    assert_int_equal(abut_world_hash(self->bulk), abut_world_hash(self->single));
}

static abut_status set_all(const world_pair *self, abut_error *error) {
    return abut_world_set_positions(self->bulk, self->bodies, self->positions, 0, BODIES, error);
}

static void move_and_compare(world_pair *self, size_t every) {
    for (size_t i = 0; i < BODIES; i++) {
        self->positions[i] = i % every == 0 ? random_place(&self->random) : self->positions[i];
        assert_ok(abut_world_set_pose(self->single, self->bodies[i],
                                      (abut_pose){.at = self->positions[i]}, NULL));
    }
    assert_ok(set_all(self, NULL));
    step_and_compare(self);
}

TEST(a_bulk_move_is_many_single_ones) {
    world_pair self;
    set_up(&self);
    // Every nth body moves. With a large n, most contacts are kept as still contacts.
    const size_t strides[] = {1, 97, 61, 2, 1};
    for (size_t i = 0; i < COUNT(strides); i++) {
        move_and_compare(&self, strides[i]);
    }
    for (size_t i = 1; i < BODIES; i += 1250) {
        self.bodies[BODIES - i] = self.bodies[i]; // A body listed twice takes its last position.
    }
    move_and_compare(&self, 1);
    tear_down(&self);
}

TEST(one_bad_item_moves_nothing) {
    world_pair self;
    set_up(&self);
    for (size_t i = 0; i < BODIES; i++) {
        self.positions[i] = random_place(&self.random);
    }
    abut_error error;
    self.positions[BODIES - 1].y = NAN;
    assert_int_not_equal(set_all(&self, &error), ABUT_OK);
    assert_non_null(strstr(error.message, "positions[5002]"));
    self.positions[BODIES - 1].y = 0;
    self.bodies[3000] += (uint64_t)2 << 32;
    assert_int_equal(set_all(&self, &error), ABUT_STALE_HANDLE);
    assert_non_null(strstr(error.message, "bodies[3000]"));
    step_and_compare(&self);
    tear_down(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bulk_move_is_many_single_ones),
        cmocka_unit_test(one_bad_item_moves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
