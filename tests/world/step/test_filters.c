// Collision filters rule pairs out inside the broad phase, with every kind of broad phase.
#include "world/crowd.h"

#include "world/world.h"

#include <stdlib.h>

enum { BULLET = 2, SPARK = 4 };

static const abut_broad_kind kinds[] = {ABUT_BROAD_AUTO, ABUT_BROAD_GRID, ABUT_BROAD_TREE,
                                        ABUT_BROAD_BRUTE_FORCE};

static void add_pool(abut_world *world, abut_body_desc desc, size_t count, abut_body *bodies) {
    abut_shape shape = abut_circle(0.1);
    desc.shape = desc.hitboxes ? NULL : &shape;
    for (size_t i = 0; i < count; i++) {
        abut_body body = abut_world_add(world, &desc, NULL);
        assert_true(body != 0);
        if (bodies) {
            bodies[i] = body;
        }
    }
}

// A couple is a pair of overlapping bodies, far from the origin. The world's limit on contacts
// allows just these, so a step fails if a filter lets any other pair through.
enum { COUPLES = 20 };

static abut_world *world_of_couples(abut_broad_kind kind, abut_body *couples) {
    abut_world *world =
        abut_world_create(&(abut_world_desc){.broad = kind, .max_contacts = COUPLES}, NULL);
    for (int i = 0; i < 2 * COUPLES; i++) {
        couples[i] = add_at(world, abut_circle(1), 100 + 4 * i - 3 * (i % 2), 0, 0);
    }
    return world;
}

static void step_couples(abut_world *world, const abut_body *couples) {
    for (int i = 0; i < 2 * COUPLES; i++) {
        abut_vec at = position_of(world, couples[i]);
        assert_ok(abut_world_set_pose(world, couples[i], abut_at(at.x, at.y + 0.25), NULL));
    }
    assert_ok(abut_world_step(world, NULL));
    assert_int_equal(contact_count(world), COUPLES);
    assert_int_equal(abut_world_stats(world).pairs, COUPLES);
}

static void park_pools(const abut_body_desc *pools, size_t pool_count, size_t size) {
    for (size_t k = 0; k < COUNT(kinds); k++) {
        abut_body couples[2 * COUPLES];
        abut_world *world = world_of_couples(kinds[k], couples);
        for (size_t i = 0; i < pool_count; i++) {
            add_pool(world, pools[i], kinds[k] == ABUT_BROAD_BRUTE_FORCE ? size / 10 : size, NULL);
        }
        for (int frame = 0; frame < 4; frame++) {
            step_couples(world, couples);
        }
        // A grid that wastes much work hands over to the trees. That must not have happened.
        assert_true(world->broad.updates_without_grid == 0);
        abut_world_destroy(world);
    }
}

TEST(bullets_that_ignore_each_other_may_be_parked_on_one_spot) {
    park_pools(&(abut_body_desc){.category = BULLET, .ignore = BULLET}, 1, 1500);
}

TEST(so_may_two_pools_that_also_ignore_each_other) {
    const abut_body_desc pools[] = {{.category = BULLET, .ignore = BULLET | SPARK},
                                    {.category = SPARK, .ignore = SPARK}};
    park_pools(pools, COUNT(pools), 1500);
}

TEST(so_may_static_bodies) {
    park_pools(&(abut_body_desc){.is_static = true}, 1, 1);
    park_pools(&(abut_body_desc){.is_static = true}, 1, 10000);
}

TEST(so_may_bodies_whose_hitboxes_have_no_category_in_common) {
    abut_shape shape = abut_circle(0.1);
    const abut_hitbox hitboxes[] = {{&shape, BULLET, .ignore = BULLET | SPARK},
                                    {&shape, SPARK, .ignore = BULLET | SPARK}};
    park_pools(&(abut_body_desc){.hitboxes = hitboxes, .hitbox_count = 2}, 1, 1500);
}

TEST(so_may_more_pools_than_there_are_groups) {
    abut_body_desc pools[100];
    for (uint32_t i = 0; i < COUNT(pools); i++) {
        pools[i] = (abut_body_desc){.category = BULLET | i << 8, .ignore = BULLET};
    }
    park_pools(pools, COUNT(pools), 10);
}

TEST(fast_bullets_may_leave_one_muzzle_in_a_ring) {
    enum { BULLETS = 3000 };
    static abut_body bullets[BULLETS];
    static abut_vec places[BULLETS];
    for (size_t k = 0; k < COUNT(kinds); k++) {
        size_t count = kinds[k] == ABUT_BROAD_BRUTE_FORCE ? BULLETS / 10 : BULLETS;
        abut_body couples[2 * COUPLES];
        abut_world *world = world_of_couples(kinds[k], couples);
        add_pool(world, (abut_body_desc){.category = BULLET, .ignore = BULLET, .fast = true}, count,
                 bullets);
        for (int frame = 1; frame <= 4; frame++) {
            for (size_t i = 0; i < count; i++) {
                abut_vec direction = abut_turn(6.28 * (double)i / (double)count);
                places[i] = V(direction.x * 5 * frame, direction.y * 5 * frame);
            }
            assert_ok(abut_world_set_positions(world, bullets, places, 0, count, NULL));
            step_couples(world, couples);
        }
        assert_int_equal(world->broad.updates_without_grid, 0);
        abut_world_destroy(world);
    }
}

// The next test plays one random scene in a world with each kind of broad phase.

enum { BODIES = 700, SIDE = 36, MOST_HITBOXES = 3, WORLDS = COUNT(kinds) };

typedef struct model_body {
    abut_body handle;
    abut_pose pose;
    abut_vec velocity;
    bool is_static;
    size_t count;
    abut_shape shapes[MOST_HITBOXES];
    abut_hitbox hitboxes[MOST_HITBOXES];
} model_body;

typedef struct scene {
    rng random;
    int filters; // How many categories there are.
    bool several;
    abut_world *worlds[WORLDS];
    abut_snapshot *snapshot;
    model_body bodies[BODIES];
} scene;

static abut_hitbox random_hitbox(scene *s, const abut_shape *shape) {
    rng *random = &s->random;
    uint32_t own = 1U << random_int(random, 0, s->filters - 1);
    uint32_t other = 1U << random_int(random, 0, s->filters - 1);
    return (abut_hitbox){.shape = shape,
                         .category = own | (random_int(random, 0, 30) == 0 ? other : 0),
                         .ignore =
                             (own > 1 ? own : 0) | (random_int(random, 0, 8) == 0 ? other : 0),
                         .sensor = random_int(random, 0, 5) == 0,
                         .off = random_int(random, 0, 30) == 0,
                         .faces_off = random_int(random, 0, 30) == 0 ? ABUT_PLANK : 0};
}

// Gives a body new random hitboxes. With `anew`, the body is replaced by a new one in its slot.
static void change_body(scene *s, model_body *body, bool anew) {
    rng *random = &s->random;
    body->is_static = random_int(random, 0, 3) == 0;
    body->count = s->several && random_int(random, 0, 9) == 0 ? MOST_HITBOXES : 1;
    for (size_t i = 0; i < body->count; i++) {
        body->shapes[i] = random_shape(random, random_int(random, 0, 40) == 0 ? 5 : 1);
        body->hitboxes[i] = random_hitbox(s, &body->shapes[i]);
    }
    abut_body_desc desc = {.pose = body->pose,
                           .is_static = body->is_static,
                           .hitboxes = body->hitboxes,
                           .hitbox_count = body->count};
    abut_body old = body->handle;
    for (size_t k = 0; k < WORLDS; k++) {
        if (!anew) {
            assert_ok(abut_world_set(s->worlds[k], old, &desc, NULL));
            continue;
        }
        assert_true(!old || abut_world_remove(s->worlds[k], old, NULL) == ABUT_OK);
        body->handle = abut_world_add(s->worlds[k], &desc, NULL);
    }
}

static void move_some(scene *s, size_t stride) {
    for (size_t i = 0; i < BODIES; i += stride) {
        model_body *body = &s->bodies[i];
        body->pose.at = V(body->pose.at.x + body->velocity.x, body->pose.at.y + body->velocity.y);
        for (size_t k = 0; k < WORLDS; k++) {
            assert_ok(abut_world_set_pose(s->worlds[k], body->handle, body->pose, NULL));
        }
    }
}

static abut_contact wanted_contact(const model_body *a, size_t i, const model_body *b, size_t k) {
    const abut_hitbox *one = &a->hitboxes[i], *other = &b->hitboxes[k];
    if (one->off || other->off || one->faces_off || other->faces_off ||
        (one->category & other->ignore) || (other->category & one->ignore) ||
        (a->is_static && b->is_static)) {
        return (abut_contact){.hit = false};
    }
    return abut_collide(one->shape, a->pose, other->shape, b->pose);
}

static size_t count_by_brute_force(const scene *s) {
    size_t count = 0;
    for (const model_body *a = s->bodies; a < s->bodies + BODIES; a++) {
        for (const model_body *b = a + 1; b < s->bodies + BODIES; b++) {
            bool near = fabs(a->pose.at.x - b->pose.at.x) + fabs(a->pose.at.y - b->pose.at.y) < 20;
            for (size_t i = 0; near && i < a->count * b->count; i++) {
                count += wanted_contact(a, i / b->count, b, i % b->count).hit;
            }
        }
    }
    return count;
}

static void check_contacts(const scene *s) {
    size_t count = 0;
    const abut_body_contact *got = abut_world_contacts(s->worlds[0], &count);
    assert_int_equal(count, count_by_brute_force(s));
    for (; count > 0; count--, got++) {
        const model_body *a = &s->bodies[(uint32_t)got->a], *b = &s->bodies[(uint32_t)got->b];
        abut_contact want = wanted_contact(a, got->hitbox_a, b, got->hitbox_b);
        assert_true(want.hit && got->a == a->handle && got->b == b->handle);
        assert_int_equal(got->sensor,
                         a->hitboxes[got->hitbox_a].sensor || b->hitboxes[got->hitbox_b].sensor);
        assert_int_equal(got->contact.point_count, want.point_count);
        assert_memory_equal(&got->contact.normal, &want.normal,
                            offsetof(abut_contact, part_a) - offsetof(abut_contact, normal));
    }
}

static void play_frame(scene *s, int frame) {
    size_t stride = frame < 4 ? 1 : frame < 8 ? 3 : 36;
    move_some(s, stride);
    // Every 36th body keeps moving, and so is in the pair cache. A change of filter must drop its
    // cached pairs.
    change_body(s, &s->bodies[(size_t)36 * (size_t)random_int(&s->random, 0, 19)], false);
    change_body(s, &s->bodies[random_int(&s->random, 0, BODIES - 1)], frame % 2);
    for (size_t k = 0; k < WORLDS; k++) {
        if (frame == 6 || frame == 20) {
            assert_ok(abut_world_save(s->worlds[k], s->snapshot, NULL));
            assert_ok(abut_world_restore(s->worlds[k], s->snapshot, NULL));
        }
        for (int i = 0; frame % 3 == 0 && i < 20; i++) {
            assert_ok(abut_world_ray(s->worlds[k], V(i, 0), V(1, SIDE), NULL).status);
        }
        assert_ok(abut_world_step(s->worlds[k], NULL));
        assert_int_equal(abut_world_hash(s->worlds[k]), abut_world_hash(s->worlds[0]));
        assert_int_equal(abut_world_stats(s->worlds[k]).pairs,
                         abut_world_stats(s->worlds[0]).pairs);
    }
}

TEST(every_route_finds_the_contacts_of_brute_force) {
    static const int filter_counts[] = {2, 4, 32};
    scene *s = malloc(sizeof *s);
    abut_tasks tasks = {0};
    abut_tasks_create(&tasks, 2, NULL, NULL);
    size_t cached_frames = 0;
    for (size_t round = 0; round < case_count(6); round++) {
        *s = (scene){{round},
                     filter_counts[round % 3],
                     round % 2,
                     .snapshot = abut_snapshot_create(NULL, NULL)};
        for (size_t k = 0; k < WORLDS; k++) {
            abut_world_desc desc = {.broad = kinds[k], .tasks = k == 1 ? tasks : (abut_tasks){0}};
            s->worlds[k] = abut_world_create(&desc, NULL);
        }
        for (model_body *body = s->bodies; body < s->bodies + BODIES; body++) {
            body->pose.at.x = random_between(&s->random, 0, SIDE);
            body->pose.at.y = random_between(&s->random, 0, SIDE);
            body->pose.mirror = random_int(&s->random, 0, 5) == 0;
            body->velocity = V(random_between(&s->random, -0.05, 0.05), 0.02);
            change_body(s, body, true);
        }
        for (int frame = 0; frame < 28; frame++) {
            play_frame(s, frame);
            cached_frames += s->worlds[0]->broad.pair_cache.pairs != NULL;
            if (frame % 9 == 0) {
                check_contacts(s);
            }
        }
        for (size_t k = 0; k < WORLDS; k++) {
            abut_world_destroy(s->worlds[k]);
        }
        abut_snapshot_destroy(s->snapshot);
    }
    assert_true(cached_frames > 0);
    abut_tasks_destroy(&tasks);
    free(s);
}

TEST(a_world_without_filters_takes_no_memory_for_them) {
    abut_body couples[2 * COUPLES];
    abut_world *world = world_of_couples(ABUT_BROAD_AUTO, couples);
    step_couples(world, couples);
    assert_null(world->broad.groups.of_item);
    abut_world_destroy(world);
}

// The first body with a category is added at frame 10, when the moving bodies are in the pair
// cache.
TEST(the_first_category_in_a_world_loses_no_contact) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_shape ball = abut_circle(4);
    static abut_body bodies[2000];
    for (int i = 0; i < 2000; i++) {
        bodies[i] = add_at(world, ball, i % 50 * 20, (i - i % 50) * 0.4, 0);
    }
    assert_ok(abut_world_remove(world, bodies[1999], NULL));
    for (int frame = 0; frame < 20; frame++) {
        for (int i = 0; i < 40; i++) {
            assert_ok(
                abut_world_set_pose(world, bodies[i], abut_at(i * 20 + frame * 0.01, 0), NULL));
        }
        abut_body_desc late = {.shape = &ball, .category = 2, .pose.at = {201, 400}};
        assert_true(frame != 10 || abut_world_add(world, &late, NULL));
        assert_ok(abut_world_step(world, NULL));
        assert_int_equal(contact_count(world), frame >= 10);
    }
    abut_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bullets_that_ignore_each_other_may_be_parked_on_one_spot),
        cmocka_unit_test(so_may_two_pools_that_also_ignore_each_other),
        cmocka_unit_test(so_may_static_bodies),
        cmocka_unit_test(so_may_bodies_whose_hitboxes_have_no_category_in_common),
        cmocka_unit_test(so_may_more_pools_than_there_are_groups),
        cmocka_unit_test(fast_bullets_may_leave_one_muzzle_in_a_ring),
        cmocka_unit_test(every_route_finds_the_contacts_of_brute_force),
        cmocka_unit_test(a_world_without_filters_takes_no_memory_for_them),
        cmocka_unit_test(the_first_category_in_a_world_loses_no_contact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
