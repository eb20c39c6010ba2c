// A few bodies change among many still contacts. Only their contacts are tested again, and the
// order of the contacts does not depend on whether the world follows chains or scans.
#include "world/crowd.h"

#include <string.h>

enum { BODIES = 1200, STEPS = 150, SIDE = 60 };

typedef struct circle_scene {
    abut_world *world;
    abut_body bodies[BODIES];
    abut_vec places[BODIES];
    rng random;
} circle_scene;

// Body 0 is so large that it overlaps many of the others.
static double radius_of(size_t number) { return number == 0 ? 20 : 0.8; }

static void choose_place(circle_scene *self, size_t number) {
    self->places[number].x = random_between(&self->random, 0, SIDE);
    self->places[number].y = random_between(&self->random, 0, SIDE);
}

static void add_circle(circle_scene *self, size_t number) {
    choose_place(self, number);
    abut_shape shape = abut_circle(radius_of(number));
    abut_body_desc desc = {.shape = &shape, .pose.at = self->places[number], .user = number};
    self->bodies[number] = abut_world_add(self->world, &desc, NULL);
}

static bool overlap(const circle_scene *self, size_t a, size_t b) {
    double x = self->places[a].x - self->places[b].x, y = self->places[a].y - self->places[b].y;
    double reach = radius_of(a) + radius_of(b);
    return x * x + y * y < reach * reach;
}

static size_t number_of(const circle_scene *self, abut_body body) {
    abut_body_desc desc;
    assert_ok(abut_world_get(self->world, body, &desc, NULL));
    return (size_t)desc.user;
}

static void check_contacts(const circle_scene *self, size_t body_count) {
    static bool seen[BODIES][BODIES];
    memset(seen, 0, sizeof seen);
    size_t count = 0, wanted = 0;
    const abut_body_contact *contacts = abut_world_contacts(self->world, &count);
    for (size_t i = 0; i < count; i++) {
        size_t a = number_of(self, contacts[i].a), b = number_of(self, contacts[i].b);
        assert_true(overlap(self, a, b) && !seen[a][b]);
        seen[a][b] = seen[b][a] = true;
    }
    for (size_t a = 0; a < body_count; a++) {
        for (size_t b = 0; b < a; b++) {
            wanted += overlap(self, a, b);
        }
    }
    assert_int_equal(count, wanted);
}

// Steps a world and a restored copy of it, which must list their contacts in the same order. A
// restore drops the chains of still contacts, so only `world` keeps them from step to step.
static void step_both(abut_world *world, abut_world *restored, abut_snapshot *snapshot) {
    assert_ok(abut_world_save(world, snapshot, NULL));
    assert_ok(abut_world_restore(restored, snapshot, NULL));
    assert_ok(abut_world_step(world, NULL));
    assert_ok(abut_world_step(restored, NULL));
    size_t count = 0, restored_count = 0;
    const abut_body_contact *ours = abut_world_contacts(world, &count);
    const abut_body_contact *theirs = abut_world_contacts(restored, &restored_count);
    assert_int_equal(count, restored_count);
    for (size_t i = 0; i < count; i++) {
        assert_true(ours[i].a == theirs[i].a && ours[i].b == theirs[i].b);
    }
}

TEST(just_the_contacts_of_changed_bodies_are_invalidated) {
    static circle_scene self = {.random = {6}};
    self.world = abut_world_create(NULL, NULL);
    abut_world *restored = abut_world_create(NULL, NULL);
    abut_snapshot *snapshot = abut_snapshot_create(NULL, NULL);
    size_t count = 0;
    for (int step = 0; step < STEPS; step++) {
        while (count < BODIES - STEPS + (size_t)step) {
            add_circle(&self, count++);
        }
        for (int left = step % 40 == 39 ? 400 : step % 20; left > 0; left--) {
            size_t number =
                step % 50 == 25 ? 0 : (size_t)random_int(&self.random, 1, (int)count - 1);
            if (left % 4 == 0) {
                assert_ok(abut_world_remove(self.world, self.bodies[number], NULL));
                add_circle(&self, number);
            } else {
                choose_place(&self, number);
                assert_ok(abut_world_set_positions(self.world, &self.bodies[number],
                                                   &self.places[number], 0, 1, NULL));
            }
        }
        step_both(self.world, restored, snapshot);
        check_contacts(&self, count);
    }
    assert_true(abut_world_stats(self.world).still_contacts > 1000);
    abut_snapshot_destroy(snapshot);
    abut_world_destroy(restored);
    abut_world_destroy(self.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(just_the_contacts_of_changed_bodies_are_invalidated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
