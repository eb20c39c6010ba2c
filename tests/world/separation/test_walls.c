// Separation and abut_world_advance() among walls, which are the map and the static bodies. No
// push, however hard, may take a body into a wall or through one.
#include "world/crowd.h"

enum { SIDE = 14, MOST = 70 };

typedef struct pen {
    abut_world *world;
    abut_map *map;
    double unit;
    abut_vec corner;
    abut_body bodies[MOST];
    size_t count;
} pen;

static abut_vec place_in(const pen *self, double x, double y) {
    return V(self->corner.x + x * self->unit, self->corner.y + y * self->unit);
}

static void lay_tiles(pen *self, rng *random) {
    const abut_tile_desc tiles[] = {{.slope = {0, self->unit}},
                                    {.slope = {self->unit / 2, 0}},
                                    {.gaps = {.left = self->unit / 4, .top = self->unit / 2}},
                                    {.gaps.bottom = self->unit * 0.75, .faces_off = ABUT_PLANK}};
    abut_layer_desc desc = {.cell_size = {self->unit, self->unit}, .offset = self->corner};
    abut_layer layer = abut_map_add_layer(self->map, &desc, NULL);
    for (uint32_t i = 0; i < COUNT(tiles); i++) {
        assert_ok(abut_map_define_tiles(self->map, layer, i + 2, i + 2, &tiles[i], NULL));
    }
    for (int i = 0; i < 16; i++) {
        abut_cell cell = {random_int(random, 0, SIDE - 1), random_int(random, 0, SIDE - 1)};
        uint32_t id = (uint32_t)random_int(random, 1, 5);
        for (int run = random_int(random, 1, 3); run > 0;
             run--, cell.x += i % 2, cell.y += 1 - i % 2) {
            assert_ok(abut_map_set_cell(self->map, layer, cell, id, NULL));
        }
    }
}

static void add_static(const pen *self, abut_shape shape, abut_pose pose) {
    abut_body_desc desc = {.shape = &shape, .pose = pose, .is_static = true, .category = 2};
    assert_true(abut_world_add(self->world, &desc, NULL) != 0);
}

// A square pen with random tiles and static bodies in it. Its sides are static segments, which have
// no thickness and so are the easiest walls to pass through.
static pen build_pen(rng *random, double unit, double far) {
    pen self = {.map = abut_map_create(NULL, NULL), .unit = unit, .corner = {far, -far}};
    self.world = abut_world_create(&(abut_world_desc){.map = self.map}, NULL);
    lay_tiles(&self, random);
    double side = SIDE * unit;
    const abut_vec corners[] = {{0, 0}, {side, 0}, {side, side}, {0, side}};
    for (size_t i = 0; i < 4; i++) {
        add_static(&self, abut_segment(corners[i], corners[(i + 1) % 4]),
                   (abut_pose){.at = self.corner});
        abut_vec at = place_in(&self, random_between(random, 1, 13), random_between(random, 1, 13));
        add_static(&self, random_shape(random, unit),
                   abut_at_angle(at.x, at.y, random_between(random, -3, 3)));
    }
    return self;
}

static bool is_in_a_wall(const pen *self, abut_body body) {
    abut_hitbox hitbox;
    bool in = false;
    for (uint32_t i = 0; abut_world_get_hitbox(self->world, body, i, &hitbox, NULL) == ABUT_OK;
         i++) {
        abut_pose pose = abut_world_pose(self->world, body);
        in |= abut_map_overlap(self->map, hitbox.shape, pose, NULL).hit;
        abut_world_query statics = {.skip_map = true, .filter.ignore = 1};
        in |= abut_world_under(self->world, hitbox.shape, pose, NULL, 0, &statics).dropped > 0;
    }
    return in;
}

static void fill_pen(pen *self, rng *random) {
    double unit = self->unit;
    const abut_vec hook[] = {{0, 0},           {unit, 0}, {unit, unit / 3}, {unit / 3, unit / 3},
                             {unit / 3, unit}, {0, unit}};
    abut_shape concave = abut_polygon(hook, COUNT(hook), NULL, NULL);
    abut_shape arm = abut_rect(0, 0, unit * 0.8, unit * 0.2);
    for (int i = 0; self->count < MOST && i < 400; i++) {
        abut_shape shape = i % 11 == 0 ? concave : random_shape(random, unit * 0.6);
        abut_hitbox two[] = {{.shape = &shape}, {.shape = &arm}};
        abut_vec at = place_in(self, random_between(random, 1, 13), random_between(random, 1, 13));
        abut_body_desc desc = {
            .hitboxes = two,
            .hitbox_count = i % 7 == 0 ? 2 : 1,
            .pose = abut_at_angle(at.x, at.y, i % 3 ? 0 : random_between(random, -3, 3)),
            .weight = i % 5 ? 1 : 100};
        abut_body body = abut_world_add(self->world, &desc, NULL);
        if (is_in_a_wall(self, body)) {
            assert_ok(abut_world_remove(self->world, body, NULL));
        } else {
            self->bodies[self->count++] = body;
        }
    }
    abut_shape_release(&concave);
}

static void press_into_the_walls(size_t seed) {
    const double units[] = {1, 16, 0.01, 1.0 / 3}, fars[] = {0, 1e3, 1e7};
    rng random = {seed};
    double unit = units[seed % COUNT(units)];
    pen self = build_pen(&random, unit, fars[seed % COUNT(fars)] * unit);
    fill_pen(&self, &random);
    abut_vec deltas[MOST], at[MOST], delta = {0};
    for (int frame = 0; frame < 160; frame++) {
        double speed = frame % 40 ? 0 : unit * random_between(&random, 0.05, 0.6);
        delta = speed > 0 ? V(speed * random_between(&random, -1, 1),
                              speed * random_between(&random, -1, 1))
                          : delta;
        for (size_t i = 0; i < self.count; i++) {
            deltas[i] = delta;
        }
        assert_ok(abut_world_advance(self.world, self.bodies, at, deltas, 0, self.count, NULL));
        for (size_t i = 0; i < self.count; i++) {
            abut_vec middle = place_in(&self, SIDE / 2.0, SIDE / 2.0);
            assert_vec_near(at[i], middle.x, middle.y, (SIDE / 2.0 + 0.01) * unit);
            if (is_in_a_wall(&self, self.bodies[i])) {
                fail_msg("seed %zu, frame %d: body %zu is in a wall", seed, frame, i);
            }
        }
    }
    abut_world_destroy(self.world);
    abut_map_destroy(self.map);
}

TEST(a_crowd_of_every_shape_stays_out_of_every_wall) {
    for (size_t seed = 0; seed < case_count(24); seed++) {
        press_into_the_walls(seed);
    }
}

static abut_map *wall_left_of_zero(void) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer layer = abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {1, 1}}, NULL);
    for (int y = -10; y < 10; y++) {
        assert_ok(abut_map_set_cell(map, layer, (abut_cell){-1, y}, 1, NULL));
    }
    return map;
}

// Two bodies against a wall overlap by 0.25 along it. Each must move half of that, wherever the
// internal edges between the wall's tiles are.
TEST(a_push_along_a_wall_snags_on_no_seam) {
    abut_map *map = wall_left_of_zero();
    for (int i = 0; i < 128; i++) {
        abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
        abut_shape shape = i % 2 ? abut_box(1, 1) : abut_circle(0.5);
        double y = (i - i % 2) / 128.0;
        abut_body upper = add_at(world, shape, 0.5, y, 0);
        abut_body lower = add_at(world, shape, 0.5, y + 0.75, 0);
        assert_ok(abut_world_step(world, NULL));
        assert_ok(abut_world_separate(world, NULL));
        assert_vec(position_of(world, upper), 0.5, y - 0.125);
        assert_vec(position_of(world, lower), 0.5, y + 0.875);
        abut_world_destroy(world);
    }
    abut_map_destroy(map);
}

TEST(walls_follow_static_bodies_that_come_move_and_go) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_shape block = abut_box(2, 2);
    abut_body walker = add_at(world, block, 0, 0, 0), walls[100];
    for (int i = 0; i < 100; i++) {
        abut_body_desc desc = {.shape = &block, .pose.at = {10 * i + 10, 0}, .is_static = true};
        walls[i] = abut_world_add(world, &desc, NULL);
    }
    abut_vec at, far = {5000, 0};
    for (int i = 0; i < 100; i++) {
        assert_ok(abut_world_advance(world, &walker, &at, &far, 0, 1, NULL));
        assert_vec(at, 10 * i + 8, 0);
        assert_ok(i % 2 ? abut_world_remove(world, walls[i], NULL)
                        : abut_world_set_pose(world, walls[i], abut_at(10 * i, 50), NULL));
    }
    assert_ok(abut_world_advance(world, &walker, &at, &far, 0, 1, NULL));
    assert_vec(at, 5998, 0);
    abut_world_destroy(world);
}

TEST(no_wall_stops_a_sensor_or_a_static_body_which_pushes_others_aside) {
    abut_map *map = wall_left_of_zero();
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    abut_shape block = abut_box(2, 2);
    abut_body bodies[] = {
        abut_world_add(
            world, &(abut_body_desc){.shape = &block, .pose.at = {-3, 5}, .sensor = true}, NULL),
        abut_world_add(
            world, &(abut_body_desc){.shape = &block, .pose.at = {-3, 0}, .is_static = true}, NULL),
        add_at(world, block, 3.5, 0, 0)};
    abut_vec at[3], deltas[] = {{5, 0}, {5, 0}, {0, 0}};
    assert_ok(abut_world_advance(world, bodies, at, deltas, 0, 3, NULL));
    assert_vec(at[0], 2, 5);
    assert_vec(at[1], 2, 0);
    assert_vec(at[2], 4, 0);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

TEST(a_rising_lift_takes_up_what_is_on_it_and_a_fast_door_misses_nothing) {
    const abut_shape decks[] = {abut_segment(V(0, 0), V(64, 0)), abut_rect(0, 0, 64, 8)};
    const double speeds[] = {0.01, 1, 100};
    for (size_t i = 0; i < 12; i++) {
        abut_world *world = abut_world_create(NULL, NULL);
        abut_body_desc lift = {
            .shape = &decks[i % 2], .is_static = true, .faces_off = i % 4 < 2 ? ABUT_PLANK : 0};
        abut_body bodies[] = {add_at(world, abut_box(12, 12), 30, -6, 0),
                              abut_world_add(world, &lift, NULL)};
        abut_body idle = add_at(world, abut_circle(6), 50, -6, 0);
        abut_vec at[2], deltas[] = {{0, 2}, {0, -speeds[i / 4]}};
        for (int frame = 1; frame <= 50; frame++) {
            assert_ok(abut_world_advance(world, bodies, at, deltas, 0, 2, NULL));
            assert_vec_near(at[1], 0, frame * deltas[1].y, 1e-9);
            assert_vec_near(at[0], 30, at[1].y - 6, 1e-9);
            assert_vec_near(position_of(world, idle), 50, at[1].y - 6, 1e-9);
        }
        abut_world_destroy(world);
    }
}

TEST(a_door_pushes_nothing_into_a_wall) {
    abut_map *map = wall_left_of_zero();
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    abut_shape slab = abut_rect(0, -8, 0.25, 16), ball = abut_circle(0.5);
    abut_body door = abut_world_add(
        world, &(abut_body_desc){.shape = &slab, .pose.at = {6, 0}, .is_static = true}, NULL);
    abut_body squeezed = add_at(world, ball, 3, 0, 0);
    abut_vec at;
    assert_ok(abut_world_advance(world, &door, &at, &V(-5.25, 0), 0, 1, NULL));
    assert_vec(at, 0.75, 0);
    assert_vec(position_of(world, squeezed), 0.5, 0);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

// A circle of radius 60 touches the wall. A circle of radius 6 fits against the same wall only if
// it is at least 2 * sqrt(60 * 6) farther along.
TEST(a_wedged_body_is_squeezed_clear_and_not_shot_away) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer_desc layer = {
        .cell_size = {16, 16}, .width = 64, .height = 64, .solid_beyond = ABUT_LEFT};
    assert_true(abut_map_add_layer(map, &layer, NULL) != 0);
    abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
    abut_body boss = add_at(world, abut_circle(60), 80, 500, 1e6);
    abut_body small = add_at(world, abut_circle(6), 6, 500.25, 1);
    abut_vec at;
    for (int frame = 0; frame < 40; frame++) {
        assert_ok(abut_world_advance(world, &boss, &at, &V(-2, 0), 0, 1, NULL));
    }
    assert_vec_near(position_of(world, small), 6, 500 + 2 * sqrt(360) + 6, 6.001);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

// The bodies start in one row across the end of a corridor, which has room for only five abreast.
TEST(a_row_that_is_jammed_along_a_wall_breaks_up) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer_desc layer = {
        .cell_size = {16, 16}, .width = 20, .height = 4, .solid_beyond = ABUT_ALL_SIDES};
    assert_true(abut_map_add_layer(map, &layer, NULL) != 0);
    const struct {
        abut_shape shape;
        int count;
        double deepest;
    } rows[] = {
        {abut_circle(6), 6, 0.01}, {abut_circle(6), 24, 0.5}, {abut_box(12, 12), 24, 0.3 * 12}};
    for (size_t i = 0; i < COUNT(rows); i++) {
        abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
        for (int k = 0; k < rows[i].count; k++) {
            add_at(world, rows[i].shape, 6, 6 + 52.0 * k / (rows[i].count - 1), 0);
        }
        for (int frame = 0; frame < 600; frame++) {
            assert_ok(abut_world_advance(world, NULL, NULL, NULL, 0, 0, NULL));
        }
        for (size_t k = 0; k < contact_count(world); k++) {
            assert_near(abut_world_contacts(world, NULL)[k].contact.depth, 0, rows[i].deepest);
        }
        abut_world_destroy(world);
    }
    abut_map_destroy(map);
}

TEST(a_point_or_a_segment_stops_on_a_wall_in_one_frame) {
    const abut_shape thin[] = {abut_point(), abut_segment(V(0, -1), V(0, 1))};
    abut_shape crate = abut_rect(42, 0, 16, 16);
    for (size_t i = 0; i < COUNT(thin); i++) {
        abut_world *world = abut_world_create(NULL, NULL);
        for (int k = -1; k <= 0; k++) {
            abut_world_add(
                world, &(abut_body_desc){.shape = &crate, .pose.at.y = 16 * k, .is_static = true},
                NULL);
        }
        abut_body bullet =
            abut_world_add(world, &(abut_body_desc){.shape = &thin[i], .touch = true}, NULL);
        abut_vec at;
        for (int frame = 0; frame < 100; frame++) {
            assert_ok(abut_world_advance(world, &bullet, &at, &V(60, 0), 0, 1, NULL));
            assert_vec_near(at, 42, 0, 1e-6);
            assert_true(at.x < 42);
            assert_int_equal(contact_count(world), 2);
        }
        abut_world_destroy(world);
    }
}

TEST(a_static_body_that_is_listed_twice_ends_by_its_last_delta) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_shape block = abut_box(2, 2);
    abut_body door =
        abut_world_add(world, &(abut_body_desc){.shape = &block, .is_static = true}, NULL);
    abut_body twice[] = {door, door};
    abut_vec at[2], deltas[] = {{9e14, 0}, {8e14, 0}};
    assert_ok(abut_world_advance(world, twice, at, deltas, 0, 2, NULL));
    assert_vec(position_of(world, door), 8e14, 0);
    abut_world_destroy(world);
}

static void change_a_wall(abut_world *world, abut_body *wall, rng *random, double y) {
    abut_shape block = abut_box(2, 2);
    abut_body_desc desc = {.shape = &block, .pose.at = {random_int(random, 3, 90), y}};
    desc.is_static = random_int(random, 0, 3) > 0;
    desc.sensor = !desc.is_static;
    int choice = random_int(random, 0, 3);
    if (abut_world_remove(world, choice == 0 ? *wall : 0, NULL) == ABUT_OK) {
        return;
    }
    abut_status changed = choice == 1 ? abut_world_set(world, *wall, &desc, NULL)
                                      : abut_world_set_pose(world, *wall, desc.pose, NULL);
    *wall = changed == ABUT_OK ? *wall : abut_world_add(world, &desc, NULL);
}

// Each lane has at most one wall. A walker that moves 100 along a lane stops flush with that wall,
// 2 before its centre, or else goes the whole distance.
TEST(walls_follow_any_changes_steps_and_restores) {
    enum { LANES = 400 };
    rng random = {3};
    abut_world *world = abut_world_create(NULL, NULL);
    abut_snapshot *saved = abut_snapshot_create(NULL, NULL);
    abut_body walker = add_at(world, abut_box(2, 2), 0, 0, 0);
    static struct lanes { abut_body walls[LANES]; } now, then;
    assert_ok(abut_world_save(world, saved, NULL));
    for (size_t round = 0; round < case_count(3000); round++) {
        int lane = 0, choice = random_int(&random, 0, 40);
        for (int changes = choice == 0 ? LANES : 1; changes > 0; changes--) {
            lane = random_int(&random, 0, LANES - 1);
            change_a_wall(world, &now.walls[lane], &random, 4 * lane);
        }
        if (choice == 1) {
            assert_ok(abut_world_save(world, saved, NULL));
            then = now;
        } else if (choice == 2) {
            assert_ok(abut_world_restore(world, saved, NULL));
            now = then;
        } else if (choice % 3 == 0) {
            assert_ok(abut_world_step(world, NULL));
        }
        lane = round % 2 ? lane : random_int(&random, 0, LANES - 1);
        abut_body_desc wall = {0};
        abut_world_get(world, now.walls[lane], &wall, NULL);
        abut_vec at;
        assert_ok(abut_world_teleport(world, walker, abut_at(0, 4 * lane), NULL));
        assert_ok(abut_world_advance(world, &walker, &at, &V(100, 0), 0, 1, NULL));
        assert_vec(at, wall.is_static ? wall.pose.at.x - 2 : 100, 4 * lane);
    }
    abut_snapshot_destroy(saved);
    abut_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_of_every_shape_stays_out_of_every_wall),
        cmocka_unit_test(a_push_along_a_wall_snags_on_no_seam),
        cmocka_unit_test(walls_follow_static_bodies_that_come_move_and_go),
        cmocka_unit_test(no_wall_stops_a_sensor_or_a_static_body_which_pushes_others_aside),
        cmocka_unit_test(a_rising_lift_takes_up_what_is_on_it_and_a_fast_door_misses_nothing),
        cmocka_unit_test(a_door_pushes_nothing_into_a_wall),
        cmocka_unit_test(a_wedged_body_is_squeezed_clear_and_not_shot_away),
        cmocka_unit_test(a_row_that_is_jammed_along_a_wall_breaks_up),
        cmocka_unit_test(a_point_or_a_segment_stops_on_a_wall_in_one_frame),
        cmocka_unit_test(a_static_body_that_is_listed_twice_ends_by_its_last_delta),
        cmocka_unit_test(walls_follow_any_changes_steps_and_restores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
