// The part of the scene that turns things: casts, bodies and platforms. It also scales shapes.
#include "scene.h"

enum { ROUNDS = 6, BODY_COUNT = 60, STACKS = 3, RIDERS = 3 * STACKS, FRAMES = 24 };

// A pose at any angle, within `reach` of `from` on each axis, and with the same `mirror`.
static abut_pose pose_near(rng *random, abut_pose from, double reach) {
    abut_pose to = any_pose(random, -reach, reach);
    to.at = (abut_vec){from.at.x + to.at.x, from.at.y + to.at.y};
    to.mirror = from.mirror;
    return to;
}

static void note_pose(digest *seen, abut_pose pose) {
    note_vec(seen, pose.at);
    note_vec(seen, pose.turn);
}

static void scale_and_cast(digest *seen, const abut_shape *shape, const abut_shape *other,
                           rng *random) {
    abut_vec scale = any_vec(random, 1, 2.5);
    scale.x = random_int(random, 0, 2) ? scale.x : -scale.x;
    abut_shape scaled = abut_shape_scaled(shape, scale, NULL, NULL);
    SUCCEED(scaled.status);
    for (size_t i = 0; i < abut_shape_piece_count(&scaled); i++) {
        abut_piece piece = abut_shape_piece(&scaled, i);
        note_number(seen, piece.radius);
        for (size_t k = 0; k < piece.count; k++) {
            note_vec(seen, piece.vertices[k]);
        }
    }
    abut_pose from_a = any_pose(random, -25, 25);
    abut_pose to_a = pose_near(random, from_a, 25);
    abut_pose from_b = any_pose(random, -25, 25);
    abut_pose to_b = pose_near(random, from_b, 25);
    note_hit(seen, abut_cast_turning(&scaled, from_a, to_a, other, from_b, to_b));
    abut_shape_release(&scaled);
}

static void cast_through(digest *seen, const abut_world *world, const abut_shape *shape,
                         rng *random) {
    abut_pose from = any_pose(random, 0, CROWD_SIZE);
    abut_pose to = pose_near(random, from, 60);
    note_map_hit(seen, abut_map_cast_turning(abut_world_map(world), shape, from, to, NULL));
    note_world_hit(seen, abut_world_cast_turning(world, shape, from, to, NULL));
}

static void turn_bodies(digest *seen, abut_world *world, rng *random) {
    int blocked = 0;
    for (abut_body body = 0; (body = abut_world_next(world, body));) {
        abut_turn_result turned = abut_turn_body(world, body, random_between(random, -7, 7), NULL);
        note_verdict(seen, (abut_verdict){turned.status, turned.blocked});
        note_bits(seen, turned.stuck);
        note_number(seen, turned.angle);
        note_pose(seen, turned.pose);
        note_vec(seen, turned.normal);
        note_vec(seen, turned.point);
        note_found(seen, turned.found);
        blocked += turned.blocked;
    }
    REQUIRE(blocked > 0);
}

static abut_body add(abut_world *world, const abut_shape *shape, abut_pose pose, bool is_static) {
    abut_body_desc desc = {.shape = shape, .pose = pose, .is_static = is_static};
    abut_body body = abut_world_add(world, &desc, NULL);
    REQUIRE(body != 0);
    return body;
}

// A platform rocks and drifts under stacks of three bodies, and lifts the outer stacks into a roof.
static void rock_deck(digest *seen, const abut_shape *top, rng *random) {
    const abut_move_desc walking = {.up = {0, -1}, .snap = 2};
    abut_world *world = abut_world_create(NULL, NULL);
    abut_shape plank = abut_box(140, 6), crate = abut_box(14, 10);
    abut_body deck = add(world, &plank, abut_at(0, 3), true), riders[RIDERS];
    add(world, &plank, abut_at(0, -48), true);
    for (int i = 0; i < RIDERS; i++) {
        int x = 45 * (i % STACKS - 1), level = i / STACKS;
        riders[i] = level < 2 ? add(world, &crate, abut_at(x, -5 - 10 * level), false)
                              : add(world, top, abut_at(x, -31), false);
    }
    double angle = 0;
    int rides = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < RIDERS; i++) {
            SUCCEED(abut_move_body(world, riders[i], (abut_vec){0, 4}, &walking).status);
        }
        abut_vec at = any_vec(random, -2, 2);
        angle += random_between(random, -0.12, 0.12);
        abut_passenger aboard[RIDERS];
        abut_platform_result moved = abut_move_platform_to(
            world, deck, abut_at_angle(at.x, at.y, angle), aboard, RIDERS, &walking);
        SUCCEED(moved.status);
        for (uint32_t i = 0; i < moved.count; i++) {
            note_bits(seen, aboard[i].body);
            note_vec(seen, aboard[i].position);
            note_number(seen, aboard[i].angle);
            note_hit_flag(seen, aboard[i].crushed);
            note_number(seen, aboard[i].depth);
            note_bits(seen, aboard[i].against);
            rides += aboard[i].rides;
        }
        note_bits(seen, abut_world_hash(world));
    }
    REQUIRE(rides > FRAMES * STACKS); // More than the bottom bodies alone could give.
    abut_world_destroy(world);
}

digest play_turns(const abut_shape *shapes) {
    digest seen = {0};
    rng random = {8};
    abut_map *map = make_map(&random);
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    for (int i = 0; i < BODY_COUNT; i++) {
        const abut_shape *shape = &shapes[FIRST_WITH_AREA + i % (SHAPE_COUNT - FIRST_WITH_AREA)];
        add(world, shape, any_pose(&random, CELL_SIZE, CROWD_SIZE), false);
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < SHAPE_COUNT; i++) {
            const abut_shape *other = &shapes[random_int(&random, 0, SHAPE_COUNT - 1)];
            scale_and_cast(&seen, &shapes[i], other, &random);
            cast_through(&seen, world, &shapes[i], &random);
        }
        turn_bodies(&seen, world, &random);
        rock_deck(&seen, &shapes[FIRST_WITH_AREA + round], &random);
    }
    abut_world_destroy(world);
    abut_map_destroy(map);
    return seen;
}
