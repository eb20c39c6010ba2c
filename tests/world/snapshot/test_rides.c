// A rollback while bodies ride on platforms gives the same bits, even between the calls of one
// frame. A raft is two platforms side by side that move alike, one call each.
#include "game.h"

#include <stdlib.h>

enum { FRAMES = 12, RIDERS = 5, MOST_PLATFORMS = 2, MOST_CALLS = FRAMES * (MOST_PLATFORMS + 1) };

static const abut_move_desc walking = {.up = {0, -1}, .snap = 2};

// A frame is one call for each platform, and then one in which the riders fall and the world steps.
typedef struct ride {
    abut_body platforms[MOST_PLATFORMS], riders[RIDERS];
    int platform_count;
    abut_vec delta; // Each platform's move in a frame.
    double turn;    // Each platform's turn in a frame, in radians.
} ride;

// The world after a call.
typedef struct moment {
    uint64_t hash;
    abut_vec positions[RIDERS];
} moment;

static abut_body add_box(abut_world *world, double left, double top, abut_vec size,
                         bool is_static) {
    abut_shape box = abut_box(size.x, size.y);
    abut_pose pose = abut_at(left + size.x / 2, top + size.y / 2);
    abut_body_desc desc = {.shape = &box, .pose = pose, .is_static = is_static, .touch = true};
    abut_body body = abut_world_add(world, &desc, NULL);
    assert_true(body != 0);
    return body;
}

// Adds five riders, numbered as drawn. The platforms' top is at y = 0, and the joint of a raft or
// the pivot of a see-saw is at x = 0.
//
//          44
//       33333333
//       11    22
//       11 00 22
//     ======------
static void add_stack(abut_world *world, ride *self) {
    self->riders[0] = add_box(world, -4, -8, V(8, 8), false);
    self->riders[1] = add_box(world, -24, -16, V(12, 16), false);
    self->riders[2] = add_box(world, 12, -16, V(12, 16), false);
    self->riders[3] = add_box(world, -24, -22, V(48, 6), false);
    self->riders[4] = add_box(world, -4, -30, V(8, 8), false);
}

// Adds the five riders as a leaning tower, whose bottom box lies across x = 0.
static void add_tower(abut_world *world, ride *self) {
    for (int i = 0; i < RIDERS; i++) {
        self->riders[i] = add_box(world, i - 7, -8 * (i + 1), V(12, 8), false);
    }
}

static void make_call(abut_world *world, const ride *self, int call) {
    int place = call % (self->platform_count + 1), frame = call / (self->platform_count + 1);
    if (place == self->platform_count) {
        for (int i = 0; i < RIDERS; i++) {
            assert_ok(abut_move_body(world, self->riders[i], V(0, 0.5), &walking).status);
        }
        assert_ok(abut_world_step(world, NULL));
        return;
    }
    abut_body platform = self->platforms[place];
    if (self->turn == 0) {
        assert_ok(abut_move_platform(world, platform, self->delta, NULL, 0, &walking).status);
    } else {
        abut_vec at = abut_world_pose(world, platform).at;
        abut_pose to =
            abut_at_angle(at.x + self->delta.x, at.y + self->delta.y, self->turn * (frame + 1));
        assert_ok(abut_move_platform_to(world, platform, to, NULL, 0, &walking).status);
    }
}

static moment moment_of(const abut_world *world, const ride *self) {
    moment now = {.hash = abut_world_hash(world)};
    assert_ok(abut_world_get_positions(world, self->riders, now.positions, 0, RIDERS, NULL));
    return now;
}

// Restores a snapshot from just after call `saved`, and plays the rest.
static void assert_replays(abut_world *world, const ride *self, const abut_snapshot *snapshot,
                           const moment *expected, int saved, int calls) {
    assert_ok(abut_world_restore(world, snapshot, NULL));
    for (int call = saved; call < calls; call++) {
        if (call > saved) {
            make_call(world, self, call);
        }
        moment now = moment_of(world, self);
        for (int i = 0; i < RIDERS; i++) {
            abut_vec want = expected[call].positions[i];
            assert_vec(now.positions[i], want.x, want.y);
        }
        assert_int_equal(now.hash, expected[call].hash);
    }
}

// Plays a ride, then rolls back to just after each of its calls and replays the rest. Each rollback
// is done in the same world, and also through bytes in a new world. Returns how far the top rider
// went.
static abut_vec check_rollbacks(abut_world *world, const ride *self) {
    int calls = FRAMES * (self->platform_count + 1);
    abut_snapshot *saved[MOST_CALLS], *read = abut_snapshot_create(NULL, NULL);
    moment expected[MOST_CALLS];
    abut_vec from = moment_of(world, self).positions[RIDERS - 1];
    for (int call = 0; call < calls; call++) {
        make_call(world, self, call);
        expected[call] = moment_of(world, self);
        saved[call] = snapshot_of(world);
    }
    abut_vec to = moment_of(world, self).positions[RIDERS - 1];
    for (int call = 0; call < calls; call++) {
        assert_replays(world, self, saved[call], expected, call, calls);
        buffer written = bytes_of(saved[call]);
        assert_ok(abut_snapshot_read(read, written.bytes, written.size, NULL));
        abut_world *other = new_world((abut_world_desc){0});
        assert_replays(other, self, read, expected, call, calls);
        free_world(other);
        free(written.bytes);
        abut_snapshot_destroy(saved[call]);
    }
    abut_snapshot_destroy(read);
    return V(to.x - from.x, to.y - from.y);
}

// Checks a raft with either half moved first, and with either arrangement of riders.
static void check_raft(abut_vec delta) {
    for (int variant = 0; variant < 4; variant++) {
        abut_world *world = new_world((abut_world_desc){0});
        ride raft = {.platform_count = 2, .delta = delta};
        raft.platforms[variant % 2] = add_box(world, -40, 0, V(40, 6), true);
        raft.platforms[1 - variant % 2] = add_box(world, 0, 0, V(40, 6), true);
        (variant < 2 ? add_stack : add_tower)(world, &raft);
        assert_vec_near(check_rollbacks(world, &raft), FRAMES * delta.x, FRAMES * delta.y, 1e-9);
        free_world(world);
    }
}

TEST(a_raft_that_rises) {
    check_raft(V(0, -1.5));
    check_raft(V(1.3, -0.7));
}

TEST(a_raft_that_sinks) {
    check_raft(V(0, 1.5));
    check_raft(V(-1.3, 0.7));
}

TEST(a_see_saw_that_turns) {
    for (int variant = 0; variant < 4; variant++) {
        abut_world *world = new_world((abut_world_desc){0});
        ride see_saw = {.platform_count = 1, .turn = variant % 2 ? 0.04 : -0.015};
        see_saw.platforms[0] = add_box(world, -60, 0, V(120, 6), true);
        (variant < 2 ? add_stack : add_tower)(world, &see_saw);
        assert_true(check_rollbacks(world, &see_saw).x * see_saw.turn > 0);
        free_world(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_raft_that_rises),
                                       cmocka_unit_test(a_raft_that_sinks),
                                       cmocka_unit_test(a_see_saw_that_turns)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
