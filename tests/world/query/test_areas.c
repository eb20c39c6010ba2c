// Area queries among many bodies, compared with abut_overlap() on each hitbox.
#include "world/crowd.h"

#include <stdlib.h>
#include <string.h>

enum { BODIES = 700, SIDE = 40, MOST_HITBOXES = 2 * BODIES, MOST_IGNORED = 60 };

typedef struct setting {
    double unit;
    abut_vec corner;
    bool varied; // With categories, sensors, second hitboxes and fast bodies.
    abut_simd simd;
} setting;

// A multiple of 1/8, so that many shapes exactly touch. Sometimes a tiny error is added.
static double random_length(rng *random, int most) {
    const double errors[] = {0, 0, 0, 0, 0, 1e-13, -1e-13, 1e-9, -1e-9, 1e-5, -1e-5, 0.03};
    return random_int(random, 1, 8 * most) / 8.0 + errors[random_int(random, 0, COUNT(errors) - 1)];
}

static abut_pose random_pose(rng *random, const setting *where) {
    const abut_vec turns[] = {{0, 0}, {0, 0}, {0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0.6, 0.8}};
    abut_pose pose = {.turn = turns[random_int(random, 0, COUNT(turns) - 1)]};
    pose.at.x = where->corner.x + where->unit * random_length(random, SIDE);
    pose.at.y = where->corner.y + where->unit * random_length(random, SIDE);
    pose.mirror = random_int(random, 0, 9) == 0;
    return pose;
}

static abut_shape any_shape(rng *random, double unit, int most) {
    double width = unit * random_length(random, most), height = unit * random_length(random, most);
    const abut_vec dart[] = {{0, 0}, {width, -height}, {width / 2, 0}, {width, height}};
    switch (random_int(random, 0, 11)) {
    case 0:
    case 1:
        return abut_circle(width / 2);
    case 2:
    case 3:
        return abut_box(width, height);
    case 4:
        return abut_pill(width, height);
    case 5:
        return abut_rounded_box(width, height, fmin(width, height) / 4);
    case 6:
        return abut_rect(unit * random_int(random, -30, 30), 0, width, height);
    case 7:
        return random_int(random, 0, 1) ? abut_box(width, 0) : abut_point();
    case 8:
        return abut_polygon(dart, COUNT(dart), NULL, NULL);
    default:
        return abut_polygon(dart, 3, NULL, NULL);
    }
}

static abut_body add_any(abut_world *world, rng *random, const setting *where) {
    abut_shape shapes[2];
    abut_hitbox hitboxes[2];
    for (size_t i = 0; i < COUNT(shapes); i++) {
        shapes[i] = any_shape(random, where->unit, 2);
        hitboxes[i] = (abut_hitbox){.shape = &shapes[i]};
        if (where->varied) {
            int oddity = random_int(random, 0, 19);
            hitboxes[i].category = (uint32_t)random_int(random, 1, 4);
            hitboxes[i].sensor = oddity == 0;
            hitboxes[i].off = oddity == 1;
            hitboxes[i].faces_off = oddity == 2 ? ABUT_PLANK : 0;
        }
    }
    int oddity = where->varied ? random_int(random, 0, 9) : -1;
    abut_body_desc desc = {.hitboxes = hitboxes, .hitbox_count = 1 + (oddity == 0)};
    desc.pose = random_pose(random, where);
    desc.user = random_bits(random);
    desc.fast = oddity == 1;
    abut_body body = abut_world_add(world, &desc, NULL);
    assert_ok(abut_world_set_pose(world, body, random_pose(random, where), NULL));
    abut_shape_release(&shapes[0]);
    abut_shape_release(&shapes[1]);
    return body;
}

static bool is_seen(const abut_world_query *query, abut_body body, const abut_hitbox *hitbox) {
    for (size_t i = 0; i < query->ignore_body_count; i++) {
        if (query->ignore_bodies[i] == body) {
            return false;
        }
    }
    return !hitbox->off && !hitbox->faces_off && !(hitbox->category & query->filter.ignore) &&
           (!hitbox->sensor || (hitbox->category & query->filter.sense));
}

static int by_name(const void *left, const void *right) {
    const abut_found *a = left, *b = right;
    return a->body != b->body ? (a->body < b->body ? -1 : 1) : a->hitbox - b->hitbox;
}

static size_t list_by_brute_force(const abut_world *world, const abut_shape *shape, abut_pose pose,
                                  const abut_world_query *query, abut_found *found) {
    size_t count = 0;
    for (abut_body body = abut_world_next(world, 0); body; body = abut_world_next(world, body)) {
        abut_body_desc desc;
        assert_ok(abut_world_get(world, body, &desc, NULL));
        for (uint32_t index = 0; index < desc.hitbox_count; index++) {
            abut_hitbox hitbox;
            assert_ok(abut_world_get_hitbox(world, body, index, &hitbox, NULL));
            if (is_seen(query, body, &hitbox) &&
                abut_overlap(shape, pose, hitbox.shape, desc.pose).hit) {
                found[count++] =
                    (abut_found){body, desc.user, hitbox.category, .hitbox = (uint8_t)index};
            }
        }
    }
    qsort(found, count, sizeof *found, by_name);
    return count;
}

static void compare_list(const abut_world *world, rng *random, const setting *where,
                         const abut_world_query *query) {
    static abut_found got[MOST_HITBOXES + 1], want[MOST_HITBOXES];
    const size_t capacities[] = {0, 3, 32, 33, 70, MOST_HITBOXES, MOST_HITBOXES};
    size_t capacity = capacities[random_int(random, 0, COUNT(capacities) - 1)];
    int most = random_int(random, 0, 5) ? 8 : 2 * SIDE;
    abut_pose pose = random_pose(random, where);
    abut_shape shape = any_shape(random, where->unit, most);
    memset(got, 0xAB, (capacity + 1) * sizeof *got);
    abut_listed listed;
    if (random_int(random, 0, 2)) {
        listed = abut_world_under(world, &shape, pose, capacity ? got : NULL, capacity, query);
    } else {
        abut_vec min = pose.at, max = min;
        max.x += where->unit * random_length(random, most);
        max.y += where->unit * random_length(random, most);
        listed = abut_world_in_rect(world, (abut_bounds){min, max}, got, capacity, query);
        abut_shape_release(&shape);
        shape = abut_polygon((abut_vec[]){min, {max.x, min.y}, max, {min.x, max.y}}, 4, NULL, NULL);
        pose = abut_at(0, 0);
    }
    size_t count = list_by_brute_force(world, &shape, pose, query, want);
    assert_ok(listed.status);
    assert_int_equal(listed.count, count < capacity ? count : capacity);
    assert_int_equal(listed.count + listed.dropped, count);
    for (size_t i = 0; i < listed.count; i++) {
        assert_true(got[i].body == want[i].body && got[i].hitbox == want[i].hitbox);
        assert_true(got[i].user == want[i].user && got[i].category == want[i].category);
        assert_true(got[i].tile.layer == 0 && got[i].tile.user == 0 && got[i].reserved == 0);
    }
    assert_int_equal(got[listed.count].body, 0xABABABABABABABAB);
    abut_shape_release(&shape);
}

static void compare_lists(const setting *where) {
    rng random = {7};
    abut_world *world = abut_world_create(&(abut_world_desc){.simd = where->simd}, NULL);
    abut_body bodies[BODIES];
    for (size_t i = 0; i < BODIES; i++) {
        bodies[i] = add_any(world, &random, where);
    }
    for (size_t i = 0; i < case_count(400); i++) {
        // Replacing a body raises its slot's generation, which comes before the slot in a list's
        // order.
        abut_body *body = &bodies[random_int(&random, 0, BODIES - 1)];
        assert_ok(abut_world_remove(world, *body, NULL));
        *body = add_any(world, &random, where);
        abut_world_query query = {0};
        if (i % 3 == 0) {
            query.filter.ignore = 1U << random_int(&random, 0, 3);
            query.filter.sense = (uint32_t)random_int(&random, 0, 3);
        }
        if (i % 4 == 0) {
            query.ignore_bodies = &bodies[random_int(&random, 0, BODIES - MOST_IGNORED)];
            query.ignore_body_count = (size_t)random_int(&random, 1, MOST_IGNORED);
        }
        compare_list(world, &random, where, &query);
    }
    abut_world_destroy(world);
}

TEST(a_list_is_all_that_overlaps_at_any_scale) {
    const setting settings[] = {
        {1, {0, 0}, false, ABUT_SIMD_AUTO},      {1, {-20, -20}, true, ABUT_SIMD_AUTO},
        {1, {-20, -20}, true, ABUT_SIMD_SCALAR}, {0.1, {0, 0}, false, ABUT_SIMD_AUTO},
        {1, {1e9, -1e9}, true, ABUT_SIMD_AUTO},  {1e-9, {0, 0}, false, ABUT_SIMD_AUTO}};
    for (size_t i = 0; i < COUNT(settings); i++) {
        compare_lists(&settings[i]);
    }
}

// In a pile, every batch from the broad phase is full, and there are far more results than fit.
TEST(a_list_of_a_pile_stays_within_its_buffer) {
    enum { MOST = 100 };
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body pile[BODIES];
    rng random = {8};
    for (size_t i = 0; i < BODIES; i++) {
        double x = random_between(&random, 0, 4), y = random_between(&random, 0, 4);
        pile[i] = add_at(world, abut_circle(1), x, y, 1);
    }
    for (size_t i = 0; i < (size_t)10 * MOST; i++) {
        abut_found found[2 * MOST] = {{0}};
        size_t capacity = i % MOST;
        abut_bounds rect = {{random_between(&random, 0, 2), 0}, {4, 4}};
        abut_listed listed = abut_world_in_rect(world, rect, found, capacity, NULL);
        assert_int_equal(listed.count, capacity);
        for (size_t k = 0, next = 0; k < capacity; k++, next++) {
            while (position_of(world, pile[next]).x + 1 <= rect.min.x) {
                next++;
            }
            assert_int_equal(found[k].body, pile[next]);
        }
        for (size_t k = capacity; k < COUNT(found); k++) {
            assert_int_equal(found[k].body, 0);
        }
    }
    abut_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_is_all_that_overlaps_at_any_scale),
        cmocka_unit_test(a_list_of_a_pile_stays_within_its_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
