// The reference for contacts is brute force: abut_collide() on every pair of bodies.
#include "crowd.h"

#include <string.h>

abut_shape random_shape(rng *random, double scale) {
    double size = scale * (1 + random_int(random, 0, 8) / 8.0);
    const abut_vec corners[] = {{0, -size / 2}, {size / 2, size / 4}, {-size / 2, size / 2}};
    switch (random_int(random, 0, 3)) {
    case 0:
        return abut_circle(size / 2);
    case 1:
        return abut_box(size, scale);
    case 2:
        return abut_pill(scale / 2, size);
    default:
        return abut_polygon(corners, COUNT(corners), NULL, NULL);
    }
}

void add_crowd(abut_world *world, rng *random, size_t count, double low, double high) {
    for (size_t i = 0; i < count; i++) {
        abut_shape shape = random_shape(random, 1);
        double x = random_between(random, low, high);
        double y = random_between(random, low, high);
        double angle = i % 2 ? random_between(random, -3, 3) : 0;
        abut_body_desc desc = {.shape = &shape, .pose = abut_at_angle(x, y, angle)};
        desc.pose.mirror = i % 3 == 0;
        desc.weight = random_int(random, 1, 4);
        assert_true(abut_world_add(world, &desc, NULL) != 0);
    }
}

abut_body add_at(abut_world *world, abut_shape shape, double x, double y, double weight) {
    abut_body_desc desc = {.shape = &shape, .pose = abut_at(x, y), .weight = weight};
    abut_body body = abut_world_add(world, &desc, NULL);
    assert_true(body != 0);
    return body;
}

abut_vec position_of(const abut_world *world, abut_body body) {
    abut_vec position;
    assert_ok(abut_world_get_positions(world, &body, &position, 0, 1, NULL));
    return position;
}

size_t contact_count(const abut_world *world) {
    size_t count = 0;
    abut_world_contacts(world, &count);
    return count;
}

void assert_brute_force(const abut_world *world) {
    size_t count = 0;
    size_t next = 0;
    const abut_body_contact *contacts = abut_world_contacts(world, &count);
    for (abut_body a = abut_world_next(world, 0); a; a = abut_world_next(world, a)) {
        abut_body_desc one;
        assert_ok(abut_world_get(world, a, &one, NULL));
        for (abut_body b = abut_world_next(world, a); b; b = abut_world_next(world, b)) {
            abut_body_desc other;
            assert_ok(abut_world_get(world, b, &other, NULL));
            abut_contact want = abut_collide(one.shape, one.pose, other.shape, other.pose);
            if (want.hit) {
                assert_true(next < count);
                const abut_body_contact *got = &contacts[next++];
                assert_true(got->a == a && got->b == b && got->contact.hit);
                assert_exact(got->contact.depth, want.depth);
                assert_vec(got->contact.normal, want.normal.x, want.normal.y);
                assert_vec(got->contact.push, want.push.x, want.push.y);
                assert_vec(got->contact.points[0], want.points[0].x, want.points[0].y);
            }
        }
    }
    assert_int_equal(count, next);
}

static uint64_t mix_into_hash(uint64_t hash, uint64_t handle, abut_vec value) {
    uint64_t words[3] = {handle};
    memcpy(words + 1, &value, sizeof value);
    for (size_t i = 0; i < COUNT(words); i++) {
        hash = random_bits(&(rng){hash ^ words[i]});
    }
    return hash;
}

uint64_t world_hash(const abut_world *world) {
    uint64_t hash = 0;
    for (abut_body body = abut_world_next(world, 0); body; body = abut_world_next(world, body)) {
        hash = mix_into_hash(hash, body, position_of(world, body));
    }
    size_t count = 0;
    const abut_body_contact *contacts = abut_world_contacts(world, &count);
    for (size_t i = 0; i < count; i++) {
        hash = mix_into_hash(hash, contacts[i].a, contacts[i].contact.push);
        hash = mix_into_hash(hash, contacts[i].b, contacts[i].contact.points[0]);
    }
    return hash;
}
