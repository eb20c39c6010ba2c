// The parts of the scene that need neither a map nor a world.
#include "scene.h"

enum { PAIRS_OF_A_KIND = 12, BATCH_SIZE = 1500, BOUNDS_COUNT = 8200 };

static void note_pieces(digest *seen, const abut_shape *shape) {
    for (size_t i = 0; i < abut_shape_piece_count(shape); i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        note_hit_flag(seen, piece.count > 0);
        note_number(seen, piece.radius);
        for (size_t j = 0; j < piece.count; j++) {
            note_vec(seen, piece.vertices[j]);
        }
    }
}

digest play_shapes(const abut_shape *shapes) {
    digest seen = {0};
    rng random = {1};
    for (int i = 0; i < 2000; i++) {
        double range = i % 4 ? 7 : 1e9;
        note_vec(&seen, abut_turn(random_between(&random, -range, range)));
        note_number(&seen, abut_angle(any_vec(&random, -9, 9)));
    }
    for (int i = 0; i < 4 * SHAPE_COUNT; i++) {
        const abut_shape *shape = &shapes[i % SHAPE_COUNT];
        abut_pose pose = any_pose(&random, -100, 100);
        abut_vec axis = abut_turn(random_between(&random, -4, 4));
        abut_disc disc = abut_shape_bounding_circle(shape, pose);
        abut_interval range = abut_shape_project(shape, pose, axis);
        note_vec(&seen, abut_pose_apply(pose, axis));
        note_bounds(&seen, abut_shape_bounds(shape, pose));
        note_number(&seen, abut_shape_area(shape));
        note_vec(&seen, abut_shape_center(shape, pose));
        note_vec(&seen, abut_shape_support(shape, pose, axis));
        note_vec(&seen, disc.center);
        note_number(&seen, disc.radius);
        note_vec(&seen, (abut_vec){range.min, range.max});

        const abut_shape *other = &shapes[random_int(&random, 0, SHAPE_COUNT - 1)];
        abut_shape both = abut_minkowski_difference(shape, pose, other, abut_at(1, 2), NULL, NULL);
        SUCCEED(both.status);
        note_pieces(&seen, &both);
        abut_shape_release(&both);
    }
    return seen;
}

// Some pairs are far from the origin, where a position has few bits to spare.
static abut_shape_pair any_pair(rng *random, const abut_shape *a, const abut_shape *b) {
    double middle = random_int(random, 0, 4) ? 0 : 1e8;
    abut_shape_pair pair = {.a = a, .b = b};
    pair.pose_a = any_pose(random, middle - 10, middle + 10);
    pair.pose_b = any_pose(random, middle - 10, middle + 10);
    return pair;
}

static void ask_pair(digest *seen, rng *random, abut_shape_pair p) {
    abut_vec delta = any_vec(random, -30, 30);
    abut_vec other_delta = any_vec(random, -9, 9);
    abut_contact contact = abut_collide(p.a, p.pose_a, p.b, p.pose_b);
    note_contact(seen, contact);
    note_verdict(seen, abut_contains(p.b, p.pose_b, p.pose_a.at));
    note_hit(seen, abut_ray(p.pose_a.at, delta, p.b, p.pose_b));

    // After the push-out the shapes just touch, so the queries below are borderline cases.
    p.pose_a.at.x += contact.push.x;
    p.pose_a.at.y += contact.push.y;
    note_verdict(seen, abut_overlap(p.a, p.pose_a, p.b, p.pose_b));
    note_verdict(seen, abut_touch(p.a, p.pose_a, p.b, p.pose_b));
    note_gap(seen, abut_distance(p.a, p.pose_a, p.b, p.pose_b));
    note_hit(seen, abut_cast(p.a, p.pose_a, delta, p.b, p.pose_b));
    note_hit(seen, abut_cast_moving(p.a, p.pose_a, delta, p.b, p.pose_b, other_delta));
}

digest play_pairs(const abut_shape *shapes) {
    digest seen = {0};
    rng random = {2};
    for (int a = 0; a < SHAPE_COUNT; a++) {
        for (int b = 0; b < SHAPE_COUNT; b++) {
            for (int i = 0; i < PAIRS_OF_A_KIND; i++) {
                ask_pair(&seen, &random, any_pair(&random, &shapes[a], &shapes[b]));
            }
        }
    }
    return seen;
}

digest play_batches(const abut_shape *shapes, const setup *with) {
    static abut_shape_pair pairs[BATCH_SIZE];
    static abut_verdict verdicts[BATCH_SIZE];
    static abut_contact contacts[BATCH_SIZE];
    digest seen = {0};
    rng random = {3};
    for (int i = 0; i < BATCH_SIZE; i++) {
        const abut_shape *other = &shapes[random_int(&random, 0, FIRST_COMPLEX)];
        pairs[i] = any_pair(&random, &shapes[i % FIRST_COMPLEX], other);
    }
    abut_batch_desc desc = {.simd = with->simd};
    SUCCEED(abut_overlap_batch(pairs, BATCH_SIZE, verdicts, &desc));
    SUCCEED(abut_collide_batch(pairs, BATCH_SIZE, contacts, &desc));
    for (int i = 0; i < BATCH_SIZE; i++) {
        note_verdict(&seen, verdicts[i]);
        note_contact(&seen, contacts[i]);
    }
    return seen;
}

digest play_bounds(const abut_shape *shapes, const setup *with) {
    static abut_bounds bounds[BOUNDS_COUNT];
    digest seen = {0};
    rng random = {4};
    for (int i = 0; i < BOUNDS_COUNT; i++) {
        bounds[i] = abut_shape_bounds(&shapes[i % SHAPE_COUNT], any_pose(&random, -700, 700));
        bounds[i].max.x += i % 50 ? 0 : random_between(&random, 0, 900);
    }
    abut_broad_desc desc = {.kind = with->broad, .tasks = with->tasks};
    abut_broad *broad = abut_broad_create(&desc, NULL);
    SUCCEED(abut_broad_update(broad, bounds, BOUNDS_COUNT, NULL));
    size_t count = 0;
    const abut_pair *pairs = abut_broad_pairs(broad, &count);
    for (size_t i = 0; i < count; i++) {
        note_bits(&seen, (uint64_t)pairs[i].a << 32 | pairs[i].b);
    }
    seen.hits = count;
    abut_broad_destroy(broad);
    return seen;
}
