// The table of bodies adds its optional columns (weights, hitboxes, watched categories and sweep
// starts) when a body first needs one. That must leave the other bodies as they were.
#include "common/counting_allocator.h"
#include "world/crowd.h"

#include <abut/snapshot.h>

enum { BODIES = 150 };

typedef enum change { WEIGHT, CATEGORY, WATCH, FAST, SWITCH_OFF, SENSOR, APPEND, CHANGES } change;

// Body i is a circle of radius i + 1.
static abut_world *plain_world(allocation_count *used) {
    abut_world *world =
        abut_world_create(&(abut_world_desc){.allocator = counting_allocator(used)}, NULL);
    for (int i = 0; i < BODIES; i++) {
        add_at(world, abut_circle(i + 1), 1000 * i, 0, 0);
    }
    return world;
}

static abut_status change_first(abut_world *world, change kind) {
    abut_body body = abut_world_next(world, 0);
    abut_shape shape = abut_circle(1);
    if (kind == SWITCH_OFF) {
        return abut_world_switch_hitbox(world, body, 0, false, NULL);
    }
    if (kind == SENSOR || kind == APPEND) {
        abut_hitbox hitbox = {.shape = &shape, .sensor = kind == SENSOR};
        return abut_world_set_hitbox(world, body, kind == APPEND, &hitbox, NULL);
    }
    abut_body_desc desc = {.shape = &shape,
                           .weight = kind == WEIGHT ? 3 : 0,
                           .category = kind == CATEGORY ? 4 : 0,
                           .watch = kind == WATCH ? 8 : 0,
                           .fast = kind == FAST};
    return abut_world_set(world, body, &desc, NULL);
}

// Checks that the first body has had the change `kind`, and no other body has had any. CHANGES
// stands for no change at all.
static void assert_only_first_changed(const abut_world *world, change kind) {
    abut_body body = 0;
    for (int i = 0; i < BODIES; i++, kind = CHANGES) {
        abut_body_desc desc;
        abut_hitbox hitbox;
        body = abut_world_next(world, body);
        assert_ok(abut_world_get(world, body, &desc, NULL));
        assert_ok(abut_world_get_hitbox(world, body, 0, &hitbox, NULL));
        assert_true(desc.weight == (kind == WEIGHT ? 3 : 1));
        assert_int_equal(desc.category, kind == CATEGORY ? 4 : 1);
        assert_int_equal(desc.watch, kind == WATCH ? 8 : 0);
        assert_int_equal(desc.fast, kind == FAST);
        assert_int_equal(hitbox.off, kind == SWITCH_OFF);
        assert_int_equal(desc.sensor, kind == SENSOR);
        assert_int_equal(desc.hitbox_count, kind == APPEND ? 2 : 1);
        assert_vec(abut_shape_bounds(desc.shape, abut_at(0, 0)).max, i + 1, i + 1);
    }
}

TEST(the_first_use_of_an_option_changes_one_body_or_nothing) {
    for (change kind = WEIGHT; kind < CHANGES; kind++) {
        abut_status status = ABUT_OUT_OF_MEMORY;
        for (size_t failing = 1; status != ABUT_OK; failing++) {
            allocation_count used = {0};
            abut_world *world = plain_world(&used);
            uint64_t before = abut_world_hash(world);
            used.fail_at = used.calls + failing;
            status = change_first(world, kind);
            assert_int_equal(status, used.calls >= used.fail_at ? ABUT_OUT_OF_MEMORY : ABUT_OK);
            assert_int_equal(abut_world_hash(world) == before, status != ABUT_OK);
            assert_only_first_changed(world, status == ABUT_OK ? kind : CHANGES);
            abut_world_destroy(world);
            assert_int_equal(used.live_bytes, 0);
        }
    }
}

TEST(worlds_with_different_options_restore_into_each_other) {
    allocation_count used = {0};
    abut_snapshot *snapshot = abut_snapshot_create(NULL, NULL);
    abut_world *target = plain_world(&used);
    for (change kind = WEIGHT; kind <= CHANGES; kind++) {
        abut_world *world = plain_world(&used);
        assert_ok(kind < CHANGES ? change_first(world, kind) : ABUT_OK);
        assert_ok(abut_world_save(world, snapshot, NULL));
        assert_ok(abut_world_restore(target, snapshot, NULL));
        assert_only_first_changed(target, kind);
        assert_true(abut_world_hash(target) == abut_world_hash(world));
        abut_world_destroy(world);
    }
    abut_world_destroy(target);
    abut_snapshot_destroy(snapshot);
    assert_int_equal(used.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_use_of_an_option_changes_one_body_or_nothing),
        cmocka_unit_test(worlds_with_different_options_restore_into_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
