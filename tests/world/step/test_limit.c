// A step that exceeds max_contacts, and the steps after it.
#include "world/crowd.h"

#include <stdlib.h>
#include <string.h>

enum { LIMIT = 100, PILE = 30 };

static abut_world *small_world(abut_map *map) {
    return abut_world_create(&(abut_world_desc){.map = map, .max_contacts = LIMIT}, NULL);
}

static void add_pile(abut_world *world, abut_body *pile) {
    abut_shape shape = abut_circle(0.5);
    for (int i = 0; i < PILE; i++) {
        abut_body_desc desc = {.shape = &shape, .pose.at = {250, -40}, .fast = true};
        pile[i] = abut_world_add(world, &desc, NULL);
    }
}

static size_t event_count(const abut_world *world) {
    size_t count = 0;
    for (abut_event event = {0}; abut_world_next_event(world, &event);) {
        count++;
    }
    return count;
}

TEST(the_message_names_the_pile) {
    abut_world *world = small_world(NULL);
    abut_shape dot = abut_circle(0.1), zone = abut_box(40, 40);
    // The message must not name the larger pile whose bodies ignore each other, nor the large box
    // that holds more bodies.
    for (int i = 0; i < 2 * PILE; i++) {
        abut_body_desc parked = {.shape = &dot, .pose.at = {-99, 0}, .category = 2, .ignore = 2};
        abut_world_add(world, &parked, NULL);
        add_at(world, dot, i / 4.0, 0, 0);
    }
    add_at(world, zone, 0, 0, 0);
    abut_body pile[PILE];
    add_pile(world, pile);
    abut_error error;
    assert_int_equal(abut_world_step(world, &error), ABUT_OVER_LIMIT);
    assert_non_null(strstr(error.message, "30 bodies pile up at (250, -40)"));
    abut_world_destroy(world);
}

TEST(fast_bodies_start_afresh) {
    abut_world *world = small_world(NULL);
    abut_body pile[PILE];
    add_pile(world, pile);
    for (int frame = 1; frame <= 2; frame++) {
        for (int i = 0; i < PILE; i++) {
            abut_vec direction = abut_turn(6.28 * i / PILE);
            abut_pose pose =
                abut_at(250 + direction.x * (49 + frame), direction.y * (49 + frame) - 40);
            assert_ok(abut_world_set_pose(world, pile[i], pose, NULL));
        }
        assert_int_equal(abut_world_step(world, NULL), frame == 1 ? ABUT_OVER_LIMIT : ABUT_OK);
    }
    assert_int_equal(contact_count(world), 0);
    abut_world_destroy(world);
}

// Saves the world, steps it and restores it, which must bring back its hash and its events. With
// `through_bytes`, the snapshot is also written and read.
static void save_step_and_restore(abut_world *world, bool through_bytes) {
    enum { ROOM = 1 << 16 };
    uint64_t hash = abut_world_hash(world);
    size_t events = event_count(world), size = 0;
    abut_snapshot *snapshot = abut_snapshot_create(NULL, NULL);
    char *bytes = malloc(ROOM);
    assert_ok(abut_world_save(world, snapshot, NULL));
    if (through_bytes) {
        assert_ok(abut_snapshot_write(snapshot, bytes, ROOM, &size, NULL));
        assert_ok(abut_snapshot_read(snapshot, bytes, size, NULL));
    }
    abut_world_step(world, NULL);
    assert_ok(abut_world_restore(world, snapshot, NULL));
    assert_int_equal(abut_world_hash(world), hash);
    assert_int_equal(event_count(world), events);
    free(bytes);
    abut_snapshot_destroy(snapshot);
}

enum { BODIES = 24, SIDE = 8 };

// Which pairs of slots are in contact, as a game would know from the events alone. The last column
// is for tiles.
typedef bool contact_table[BODIES][BODIES + 1];

static void follow_events(const abut_world *world, contact_table open) {
    for (abut_event event = {0}; abut_world_next_event(world, &event);) {
        bool *known = &open[(uint32_t)event.a][event.b ? (uint32_t)event.b : BODIES];
        assert_true(*known != event.begin);
        *known = event.begin;
    }
}

static void assert_known(const abut_world *world, contact_table open) {
    contact_table wanted = {{false}};
    size_t count = 0;
    for (const abut_body_contact *next = abut_world_contacts(world, &count); count--; next++) {
        wanted[(uint32_t)next->a][(uint32_t)next->b] = true;
    }
    for (const abut_tile_contact *next = abut_world_tile_contacts(world, &count); count--; next++) {
        wanted[(uint32_t)next->body][BODIES] = true;
    }
    assert_memory_equal(open, wanted, sizeof wanted);
}

TEST(begins_and_ends_pair_up_across_steps_that_fail) {
    static const uint32_t cells[] = {1, 0, 0, 1};
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer_desc layer = {.cell_size = {3, 3}, .width = 2, .height = 2, .cells = cells};
    assert_true(abut_map_add_layer(map, &layer, NULL) != 0);
    abut_world *world = small_world(map);
    abut_shape shape = abut_circle(0.6);
    abut_body bodies[BODIES] = {0};
    contact_table open = {{false}};
    rng random = {5};
    size_t failures = 0, frames = case_count(400);
    for (size_t frame = 0; frame < frames; frame++) {
        double side = frame % 10 == 3 ? 1 : SIDE;
        for (int i = 0; i < BODIES; i++) {
            double x = random_between(&random, 0, side);
            abut_pose pose = abut_at(x, random_between(&random, 0, side));
            if (!bodies[i] || random_int(&random, 0, 40) == 0) {
                abut_world_remove(world, bodies[i], NULL);
                abut_body_desc desc = {.shape = &shape, .pose = pose, .fast = i < 3, .watch = 1};
                bodies[i] = abut_world_add(world, &desc, NULL);
            } else if (side == 1 || random_int(&random, 0, 2) == 0) {
                assert_ok(abut_world_set_pose(world, bodies[i], pose, NULL));
            }
        }
        bool failed = abut_world_step(world, NULL) != ABUT_OK;
        failures += failed;
        if (frame % 3 > 0) {
            save_step_and_restore(world, frame % 3 == 1);
        }
        assert_true(!failed || event_count(world) == 0);
        follow_events(world, open);
        assert_known(world, open);
    }
    assert_true(failures > frames / 10 && failures < frames / 2);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_message_names_the_pile),
        cmocka_unit_test(fast_bodies_start_afresh),
        cmocka_unit_test(begins_and_ends_pair_up_across_steps_that_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
