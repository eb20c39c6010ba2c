// A fast body's contacts with the tiles that it watches: at the start of its sweep, and along the
// internal edge between two tiles.
#include "world/crowd.h"

enum { FIRE = 2, CELL = 16 };

typedef struct scene {
    abut_map *map;
    abut_layer layer;
    abut_world *world;
    abut_body body;
} scene;

static scene begin_scene(abut_shape shape, double x, double y) {
    scene s = {.map = abut_map_create(NULL, NULL)};
    s.layer = abut_map_add_layer(s.map, &(abut_layer_desc){.cell_size = {CELL, CELL}}, NULL);
    assert_ok(abut_map_define_tiles(s.map, s.layer, 1, 1,
                                    &(abut_tile_desc){.category = FIRE, .passable = true}, NULL));
    s.world = abut_world_create(&(abut_world_desc){.map = s.map}, NULL);
    s.body = abut_world_add(
        s.world,
        &(abut_body_desc){.shape = &shape, .pose = abut_at(x, y), .fast = true, .watch = FIRE},
        NULL);
    return s;
}

static void end_scene(const scene *s) {
    abut_world_destroy(s->world);
    abut_map_destroy(s->map);
}

static void set_fire(const scene *s, int32_t x, int32_t y) {
    assert_ok(
        abut_map_set_cells(s->map, s->layer, (abut_cell_range){x, y, 1, 1}, &(uint32_t){1}, NULL));
}

// Moves the body, steps, and says what kind of tile contact it has.
static const char *contact_after_move(const scene *s, double x, double y) {
    assert_ok(abut_world_set_pose(s->world, s->body, abut_at(x, y), NULL));
    assert_ok(abut_world_step(s->world, NULL));
    size_t count = 0;
    const abut_tile_contact *contact = abut_world_tile_contacts(s->world, &count);
    assert_in_range(count, 0, 1);
    if (count == 0) {
        return "nothing";
    }
    return contact->swept ? "on the way" : "in it";
}

TEST(a_tile_that_appears_at_the_start_is_met_once) {
    const abut_shape shapes[] = {abut_box(4, 4), abut_circle(2), abut_point()};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        scene s = begin_scene(shapes[i], 8, 8);
        assert_string_equal(contact_after_move(&s, 8, 8), "nothing");
        set_fire(&s, 0, 0);
        assert_string_equal(contact_after_move(&s, 100, 8), "on the way");
        assert_string_equal(contact_after_move(&s, 200, 8), "nothing");
        assert_string_equal(contact_after_move(&s, 8, 8), "in it");
        assert_string_equal(contact_after_move(&s, 100, 8), "nothing");
        end_scene(&s);
    }
}

TEST(a_hitbox_that_is_switched_on_or_grows_meets_what_it_starts_in) {
    scene s = begin_scene(abut_box(4, 4), 8, 8);
    set_fire(&s, 0, 0);
    assert_ok(abut_world_switch_hitbox(s.world, s.body, 0, false, NULL));
    assert_string_equal(contact_after_move(&s, 8, 8), "nothing");
    assert_ok(abut_world_switch_hitbox(s.world, s.body, 0, true, NULL));
    assert_string_equal(contact_after_move(&s, 20, 8), "on the way");
    assert_string_equal(contact_after_move(&s, 20, 8), "nothing");
    abut_shape wide = abut_box(12, 4);
    assert_ok(abut_world_set_hitbox(s.world, s.body, 0, &(abut_hitbox){.shape = &wide}, NULL));
    assert_string_equal(contact_after_move(&s, 100, 8), "on the way");
    end_scene(&s);
}

// For most of these moves, rounding makes the end minus the displacement differ from the start.
TEST(leaving_a_flush_start_meets_nothing) {
    for (int i = 1; i < 50; i++) {
        scene s = begin_scene(abut_rect(0, 0, 4, 4), CELL, 4);
        set_fire(&s, 0, 0);
        assert_string_equal(contact_after_move(&s, CELL, 4), "nothing");
        assert_string_equal(contact_after_move(&s, CELL + i * 123.4567, 4), "nothing");
        end_scene(&s);
    }
}

TEST(a_shape_without_area_cannot_slip_along_a_seam) {
    const abut_shape shapes[] = {abut_point(), abut_rect(0, 0, 4, 0)};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        scene s = begin_scene(shapes[i], -50, CELL);
        set_fire(&s, 0, 0);
        set_fire(&s, 0, 1);
        assert_string_equal(contact_after_move(&s, 50, CELL), "on the way");
        assert_string_equal(contact_after_move(&s, 60, CELL), "nothing");
        assert_string_equal(contact_after_move(&s, 8, CELL), "in it");
        assert_string_equal(contact_after_move(&s, 60, CELL), "nothing");
        end_scene(&s);
    }
}

// Rounding leaves about half of these bullets just short of the slope.
TEST(a_bullet_that_stops_where_a_ray_hits_a_slope_meets_it) {
    const abut_shape shapes[] = {abut_point(), abut_segment(V(0, 0), V(0, -3))};
    for (int i = 0; i < 400; i++) {
        double distance = i % 4 < 2 ? 100 : 30000;
        abut_vec from = {97 + i * 0.0113, 300 - distance + i * 0.00717},
                 delta = {1.7, distance + 37.3};
        scene s = begin_scene(shapes[i % 2], from.x, from.y);
        assert_ok(abut_map_define_tiles(
            s.map, s.layer, 1, 1, &(abut_tile_desc){.category = FIRE, .slope = {0, CELL}}, NULL));
        set_fire(&s, 6, 19);
        assert_string_equal(contact_after_move(&s, from.x, from.y), "nothing");
        abut_map_hit hit = abut_map_ray(s.map, from, delta, NULL);
        assert_true(hit.hit);
        abut_vec end = {from.x + delta.x * hit.t, from.y + delta.y * hit.t};
        assert_string_equal(contact_after_move(&s, end.x, end.y), "in it");
        assert_string_equal(contact_after_move(&s, end.x, end.y - 1e-6), "nothing");
        end_scene(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_that_appears_at_the_start_is_met_once),
        cmocka_unit_test(a_hitbox_that_is_switched_on_or_grows_meets_what_it_starts_in),
        cmocka_unit_test(leaving_a_flush_start_meets_nothing),
        cmocka_unit_test(a_bullet_that_stops_where_a_ray_hits_a_slope_meets_it),
        cmocka_unit_test(a_shape_without_area_cannot_slip_along_a_seam)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
