// The begin and end events of a step, in small scenes with worked answers.
#include "support/check.h"

#include <stdio.h>
#include <string.h>

enum { SPIKE = 2, WATER = 4, PLAYER = 8, ENEMY = 16 };

static abut_body add(abut_world *world, abut_shape shape, double x, double y, abut_body_desc desc) {
    desc.shape = &shape;
    desc.pose = abut_at(x, y);
    abut_body body = abut_world_add(world, &desc, NULL);
    assert_true(body != 0);
    return body;
}

static void move(abut_world *world, abut_body body, double x, double y) {
    assert_ok(abut_world_set_pose(world, body, abut_at(x, y), NULL));
}

// Steps, and returns the events as text. "+0.1/2.0" means that hitbox 1 of the body in slot 0 began
// to meet hitbox 0 of the body in slot 2. "-0.0/t4" means that hitbox 0 of the body in slot 0 left
// the tiles of category 4.
static const char *step(abut_world *world) {
    static char text[256];
    size_t length = 0;
    text[0] = '\0';
    assert_ok(abut_world_step(world, NULL));
    for (abut_event event = {0}; abut_world_next_event(world, &event);) {
        length +=
            (size_t)snprintf(text + length, sizeof text - length, "%s%c%u.%u/", length ? " " : "",
                             event.begin ? '+' : '-', (uint32_t)event.a, event.hitbox_a);
        length += (size_t)(event.b ? snprintf(text + length, sizeof text - length, "%u.%u",
                                              (uint32_t)event.b, event.hitbox_b)
                                   : snprintf(text + length, sizeof text - length, "t%u",
                                              event.category_b));
    }
    return text;
}

static const abut_body_contact *only_contact(const abut_world *world) {
    size_t count = 0;
    const abut_body_contact *contacts = abut_world_contacts(world, &count);
    assert_int_equal(count, 1);
    return contacts;
}

TEST(a_contact_begins_stays_and_ends) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body a = add(world, abut_box(4, 4), 0, 0, (abut_body_desc){0});
    add(world, abut_box(4, 4), 3, 0, (abut_body_desc){0});
    assert_string_equal(step(world), "+0.0/1.0");
    assert_string_equal(step(world), "");
    assert_exact(only_contact(world)->contact.depth, 1);
    assert_int_equal(abut_world_stats(world).still_contacts, 1);
    assert_int_equal(abut_world_stats(world).pairs, 0);
    move(world, a, 1, 0);
    assert_string_equal(step(world), "");
    assert_exact(only_contact(world)->contact.depth, 2);
    move(world, a, -1, 0);
    assert_string_equal(step(world), "-0.0/1.0");
    abut_world_destroy(world);
}

TEST(coins_removed_while_reading_are_each_read_once) {
    abut_world *world = abut_world_create(NULL, NULL);
    add(world, abut_box(16, 16), 0, 0, (abut_body_desc){0});
    for (int i = 0; i < 4; i++) {
        add(world, abut_circle(1), i * 4 - 6, 0,
            (abut_body_desc){.sensor = true, .is_static = true});
    }
    assert_ok(abut_world_step(world, NULL));
    int coins = 0;
    for (abut_event event = {0}; abut_world_next_event(world, &event); coins++) {
        assert_true(event.begin && event.sensor);
        assert_ok(abut_world_remove(world, event.b, NULL));
        if (coins == 0) {
            add(world, abut_circle(1), 0, 0, (abut_body_desc){0}); // Reuses the coin's slot.
        }
    }
    assert_int_equal(coins, 4);
    assert_string_equal(step(world), "-0.0/1.0 +0.0/1.0 -0.0/2.0 -0.0/3.0 -0.0/4.0");
    abut_world_destroy(world);
}

TEST(a_sword_follows_its_body_and_keeps_its_contact_across_frames) {
    abut_shape torso = abut_box(8, 16), blade = abut_rect(4, -1, 12, 2),
               longer = abut_rect(4, -1, 14, 2);
    const abut_hitbox hitboxes[] = {
        {.shape = &torso, .category = PLAYER},
        {.shape = &blade, .sensor = true, .off = true, .ignore = PLAYER}};
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body hero =
        abut_world_add(world, &(abut_body_desc){.hitboxes = hitboxes, .hitbox_count = 2}, NULL);
    add(world, abut_box(4, 4), 14, 0, (abut_body_desc){.category = ENEMY});
    add(world, abut_box(4, 4), -14, 0, (abut_body_desc){.category = ENEMY});
    add(world, abut_box(2, 2), 8, 0, (abut_body_desc){.category = PLAYER});
    assert_string_equal(step(world), "");
    assert_ok(abut_world_switch_hitbox(world, hero, 1, true, NULL));
    assert_string_equal(step(world), "+0.1/1.0");
    assert_ok(abut_world_set_hitbox(
        world, hero, 1, &(abut_hitbox){.shape = &longer, .sensor = true, .ignore = PLAYER}, NULL));
    assert_string_equal(step(world), "");
    assert_ok(abut_world_set_pose(world, hero, (abut_pose){.mirror = true}, NULL));
    assert_string_equal(step(world), "-0.1/1.0 +0.1/2.0");
    assert_int_equal(abut_world_switch_hitbox(world, hero, 2, true, NULL), ABUT_BAD_INDEX);
    abut_world_destroy(world);
}

TEST(a_fast_body_misses_no_trigger_but_a_teleport_does) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body bullet = add(world, abut_rect(0, 0, 2, 2), 0, 0, (abut_body_desc){.fast = true});
    add(world, abut_rect(500, -50, 1, 100), 0, 0,
        (abut_body_desc){.sensor = true, .is_static = true});
    assert_string_equal(step(world), "");
    move(world, bullet, 1000, 0);
    assert_string_equal(step(world), "+0.0/1.0");
    assert_true(only_contact(world)->swept);
    assert_exact(only_contact(world)->t, 0.498);
    assert_vec(only_contact(world)->contact.normal, -1, 0);
    assert_string_equal(step(world), "-0.0/1.0");
    assert_ok(abut_world_teleport(world, bullet, abut_at(0, 0), NULL));
    assert_string_equal(step(world), "");
    abut_world_destroy(world);
}

TEST(fast_bodies_meet_only_if_they_are_there_together) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body east = add(world, abut_circle(1), -100, 0, (abut_body_desc){.fast = true});
    abut_body west = add(world, abut_circle(1), 100, 0, (abut_body_desc){.fast = true});
    abut_body south = add(world, abut_circle(1), 0, -10, (abut_body_desc){.fast = true});
    move(world, east, 100, 0);
    move(world, west, -100, 0);
    move(world, south, 0, 190);
    assert_string_equal(step(world), "+0.0/1.0");
    assert_exact(only_contact(world)->t, 0.495);
    assert_vec_near(only_contact(world)->contact.points[0], 0, 0, 1e-12);
    abut_world_destroy(world);
}

TEST(resting_flush_counts_on_request) {
    abut_world *world = abut_world_create(NULL, NULL);
    add(world, abut_rect(0, 0, 100, 8), 0, 0, (abut_body_desc){.is_static = true});
    add(world, abut_box(4, 4), 10, -2, (abut_body_desc){0});
    abut_body toucher = add(world, abut_box(4, 4), 50, -2, (abut_body_desc){.touch = true});
    assert_string_equal(step(world), "+0.0/2.0");
    assert_false(only_contact(world)->contact.hit);
    assert_vec(only_contact(world)->contact.normal, 0, 1);
    move(world, toucher, 50, -2 - 1.0 / 256);
    assert_string_equal(step(world), "-0.0/2.0");
    abut_world_destroy(world);
}

static abut_map *pool_and_spikes(abut_layer *layer) {
    const uint32_t cells[] = {0, 3, 3, 3, 0, 0, 0, 0, //
                              1, 1, 1, 1, 1, 2, 2, 1};
    abut_map *map = abut_map_create(NULL, NULL);
    *layer = abut_map_add_layer(
        map, &(abut_layer_desc){.cell_size = {16, 16}, .width = 8, .height = 2, .cells = cells},
        NULL);
    abut_map_define_tiles(map, *layer, 2, 2, &(abut_tile_desc){.category = 1 | SPIKE, .user = 99},
                          NULL);
    abut_map_define_tiles(map, *layer, 3, 3, &(abut_tile_desc){.category = WATER, .passable = true},
                          NULL);
    return map;
}

TEST(water_and_spikes_raise_one_event_a_region) {
    abut_layer layer = 0;
    abut_map *map = pool_and_spikes(&layer);
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    abut_body hero =
        add(world, abut_box(8, 8), 4, 12, (abut_body_desc){.touch = true, .watch = WATER | SPIKE});
    char heard[64] = "";
    for (int x = 4; x <= 100; x += 3) {
        move(world, hero, x, 12);
        strncat(heard, step(world), sizeof heard - strlen(heard) - 1);
    }
    assert_string_equal(heard, "+0.0/t4-0.0/t4+0.0/t2");
    size_t count = 0;
    const abut_tile_contact *contact = abut_world_tile_contacts(world, &count);
    assert_true(count == 1 && !contact->overlap && contact->tile.user == 99);

    // The tiles change under a body that stands still.
    abut_map_set_cells(map, layer, (abut_cell_range){5, 1, 2, 1}, NULL, NULL);
    assert_string_equal(step(world), "-0.0/t2");
    abut_world_destroy(world);
    abut_map_destroy(map);
}

static void assert_event(const abut_world *world, abut_event *event, abut_event want) {
    assert_true(abut_world_next_event(world, event));
    assert_int_equal(event->begin, want.begin);
    assert_int_equal(event->category_a, want.category_a);
    assert_int_equal(event->category_b, want.category_b);
    assert_int_equal(event->user_a, want.user_a);
    assert_int_equal(event->user_b, want.user_b);
}

TEST(an_event_names_what_met_unless_that_is_gone) {
    abut_layer layer = 0;
    abut_map *map = pool_and_spikes(&layer);
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    abut_shape box = abut_box(8, 8), blade = abut_rect(4, -1, 12, 2);
    abut_body_desc desc = {.shape = &box, .pose.at = {88, 14}, .watch = SPIKE, .user = 7};
    abut_body hero = abut_world_add(world, &desc, NULL);
    abut_hitbox sword = {.shape = &blade, .category = PLAYER};
    assert_ok(abut_world_set_hitbox(world, hero, 1, &sword, NULL));
    abut_body bat = add(world, box, 104, 12, (abut_body_desc){.category = ENEMY, .user = 8});
    assert_ok(abut_world_step(world, NULL));
    abut_event event = {0};
    assert_event(
        world, &event,
        (abut_event){
            .begin = true, .category_a = PLAYER, .category_b = ENEMY, .user_a = 7, .user_b = 8});
    assert_event(
        world, &event,
        (abut_event){
            .begin = true, .category_a = 1, .category_b = SPIKE, .user_a = 7, .user_b = 99});

    // The sword is put away, and another body takes the bat's slot.
    desc.pose.at.y = -50;
    assert_ok(abut_world_set(world, hero, &desc, NULL));
    assert_ok(abut_world_remove(world, bat, NULL));
    add(world, box, 500, 0, (abut_body_desc){.category = ENEMY, .user = 9});
    assert_ok(abut_world_step(world, NULL));
    event = (abut_event){0};
    assert_event(world, &event, (abut_event){.user_a = 7});
    assert_event(world, &event, (abut_event){.category_a = 1, .category_b = SPIKE, .user_a = 7});
    assert_true(isnan(abut_world_pose(world, bat).at.x) && isnan(abut_world_pose(NULL, hero).at.y));
    assert_int_equal(abut_world_user(NULL, hero), 0);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

TEST(a_fast_body_splashes_through_water) {
    abut_layer layer = 0;
    abut_map *map = pool_and_spikes(&layer);
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    abut_body bullet =
        add(world, abut_point(), 0, 8, (abut_body_desc){.fast = true, .watch = WATER});
    move(world, bullet, 500, 8);
    assert_string_equal(step(world), "+0.0/t4");
    assert_string_equal(step(world), "-0.0/t4");
    abut_world_destroy(world);
    abut_map_destroy(map);
}

static abut_vec position_of(const abut_world *world, abut_body body) {
    abut_vec at;
    assert_ok(abut_world_get_positions(world, &body, &at, 0, 1, NULL));
    return at;
}

TEST(static_bodies_are_walls_and_sensors_push_nothing) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body wall =
        add(world, abut_rect(-1, -50, 1, 100), 0, 0, (abut_body_desc){.is_static = true});
    abut_body light = add(world, abut_box(4, 4), 2.5, 0, (abut_body_desc){0});
    abut_body heavy = add(world, abut_box(4, 4), 4.5, 0, (abut_body_desc){.weight = 100});
    abut_body sunk = add(world, abut_circle(2), 1, 30, (abut_body_desc){0});
    abut_body ghost = add(world, abut_box(8, 8), 3, 0, (abut_body_desc){.sensor = true});
    assert_ok(abut_world_step(world, NULL));
    assert_ok(abut_world_separate(world, NULL));
    assert_vec(position_of(world, wall), 0, 0);
    assert_vec(position_of(world, ghost), 3, 0);
    assert_vec(position_of(world, light), 2, 0);
    assert_vec_near(position_of(world, heavy), 6, 0, 1e-12);
    assert_vec(position_of(world, sunk), 2, 30);
    abut_world_destroy(world);
}

TEST(no_solid_hitbox_is_pushed_into_a_wall) {
    abut_shape torso = abut_box(4, 4), pack = abut_rect(-5, -1, 3, 2);
    const abut_hitbox hitboxes[] = {{.shape = &torso}, {.shape = &pack}};
    abut_world *world = abut_world_create(NULL, NULL);
    add(world, abut_rect(-1, -50, 1, 100), 0, 0, (abut_body_desc){.is_static = true});
    abut_body hiker = abut_world_add(
        world, &(abut_body_desc){.hitboxes = hitboxes, .hitbox_count = 2, .pose = abut_at(5.5, 0)},
        NULL);
    abut_body bull = add(world, abut_box(4, 8), 7.5, 0, (abut_body_desc){.weight = 100});
    assert_ok(abut_world_step(world, NULL));
    assert_ok(abut_world_separate(world, NULL));
    assert_vec(position_of(world, hiker), 5, 0);
    assert_vec_near(position_of(world, bull), 9, 0, 1e-12);
    abut_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_contact_begins_stays_and_ends),
        cmocka_unit_test(coins_removed_while_reading_are_each_read_once),
        cmocka_unit_test(a_sword_follows_its_body_and_keeps_its_contact_across_frames),
        cmocka_unit_test(a_fast_body_misses_no_trigger_but_a_teleport_does),
        cmocka_unit_test(fast_bodies_meet_only_if_they_are_there_together),
        cmocka_unit_test(resting_flush_counts_on_request),
        cmocka_unit_test(water_and_spikes_raise_one_event_a_region),
        cmocka_unit_test(an_event_names_what_met_unless_that_is_gone),
        cmocka_unit_test(a_fast_body_splashes_through_water),
        cmocka_unit_test(static_bodies_are_walls_and_sensors_push_nothing),
        cmocka_unit_test(no_solid_hitbox_is_pushed_into_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
