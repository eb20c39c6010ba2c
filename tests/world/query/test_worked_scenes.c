// World queries on one small map, with answers worked out by hand. A seam is an internal edge: the
// line where two flush solids meet.
#include "common/counting_allocator.h"
#include "support/check.h"

enum { PLANK = 2, WATER = 3, WET = 2 };

typedef struct scene {
    abut_map *map;
    abut_world *world;
    allocation_count memory;
} scene;

// The cells are 16 wide. Everything beyond the map's right edge, at x = 128, is solid.
static void begin_scene(scene *s) {
    static const uint32_t cells[4][8] = {{0, 0, 0, 0, 0, 0, 0, 0},
                                         {0, 2, 0, 0, 0, 1, 1, 0},
                                         {0, 0, 0, 3, 0, 1, 1, 0},
                                         {1, 1, 0, 0, 0, 0, 0, 0}};
    *s = (scene){.map = abut_map_create(NULL, NULL)};
    abut_layer_desc layer = {.cell_size = {16, 16}, .width = 8, .height = 4};
    layer.cells = (const uint32_t *)cells;
    layer.solid_beyond = ABUT_RIGHT;
    abut_map_add_layer(s->map, &layer, NULL);
    abut_tile_desc plank = {.faces_off = ABUT_PLANK};
    abut_tile_desc water = {.passable = true, .category = WET, .user = 7};
    assert_ok(abut_map_define_tiles(s->map, 1, PLANK, PLANK, &plank, NULL));
    assert_ok(abut_map_define_tiles(s->map, 1, WATER, WATER, &water, NULL));
    s->world = abut_world_create(
        &(abut_world_desc){.map = s->map, .allocator = counting_allocator(&s->memory)}, NULL);
}

static void end_scene(scene *s) {
    abut_world_destroy(s->world);
    abut_map_destroy(s->map);
}

static abut_body add_crate(const scene *s, double left, double top) {
    abut_shape crate = abut_rect(0, 0, 16, 16);
    return abut_world_add(s->world, &(abut_body_desc){.shape = &crate, .pose = abut_at(left, top)},
                          NULL);
}

TEST(a_crate_flush_with_the_floor_has_no_seam) {
    scene s;
    begin_scene(&s);
    add_crate(&s, 32, 48);
    abut_shape box = abut_rect(0, 0, 8, 8);
    assert_false(abut_world_cast(s.world, &box, abut_at(0, 40), V(60, 0), NULL).hit);
    // Casts that arrive exactly at the top of the seam: from either side, and from straight above.
    const abut_world_hit hits[] = {abut_world_cast(s.world, &box, abut_at(20, 36), V(8, 8), NULL),
                                   abut_world_cast(s.world, &box, abut_at(36, 36), V(-8, 8), NULL),
                                   abut_world_ray(s.world, V(28, 44), V(8, 8), NULL),
                                   abut_world_ray(s.world, V(36, 44), V(-8, 8), NULL),
                                   abut_world_ray(s.world, V(32, 44), V(0, 8), NULL)};
    for (size_t i = 0; i < COUNT(hits); i++) {
        assert_exact(hits[i].t, 0.5);
        assert_vec(hits[i].normal, 0, -1);
    }
    assert_true(abut_world_ray(s.world, V(32, 56), V(0, 0), NULL).inside);
    end_scene(&s);
}

TEST(no_ray_passes_where_corners_meet) {
    scene s;
    begin_scene(&s);
    abut_body crate = add_crate(&s, 64, 0);
    assert_exact(abut_world_ray(s.world, V(72, 24), V(16, -16), NULL).t, 0.5);
    assert_true(abut_world_ray_any(s.world, V(72, 24), V(16, -16), NULL).hit);
    assert_int_equal(abut_world_ray_all(s.world, V(72, 24), V(16, -16), NULL, 0, NULL).dropped, 2);
    abut_world_query without = {.ignore_bodies = &crate, .ignore_body_count = 1};
    assert_false(abut_world_ray(s.world, V(72, 24), V(16, -16), &without).hit);
    end_scene(&s);
}

TEST(a_ray_along_a_seam_lists_both_sides_and_what_is_beyond) {
    scene s;
    begin_scene(&s);
    abut_world_hit hits[8];
    assert_int_equal(abut_world_ray_all(s.world, V(64, 32), V(128, 0), hits, 8, NULL).count, 5);
    for (int i = 0; i < 4; i++) {
        assert_exact(hits[i].t, i < 2 ? 0.125 : 0.25);
        assert_int_equal(hits[i].found.tile.cell.x, 5 + i / 2);
        assert_int_equal(hits[i].found.tile.cell.y, 1 + i % 2);
    }
    assert_exact(hits[4].t, 0.5);
    assert_true(hits[4].found.tile.layer == 1 && hits[4].found.tile.id == 0);
    abut_shape point = abut_point();
    assert_vec(abut_world_nearest(s.world, &point, abut_at(120, -900), INFINITY, NULL).to, 128,
               -900);
    assert_int_equal(abut_world_at_point(s.world, V(500, 500), NULL, 0, NULL).dropped, 1);
    end_scene(&s);
}

TEST(a_ray_along_a_face_meets_it_where_a_seam_begins) {
    scene s;
    begin_scene(&s);
    add_crate(&s, 77, 0);
    abut_world_hit hits[2];
    assert_int_equal(abut_world_ray_all(s.world, V(76, 16), V(4, 0), hits, 2, NULL).count, 0);
    assert_int_equal(abut_world_ray_all(s.world, V(76, 16), V(8, 0), hits, 2, NULL).count, 2);
    assert_exact(hits[0].t, 0.5);
    assert_exact(hits[1].t, 0.5);
    abut_shape rod = abut_segment(V(0, 0), V(20, 0));
    assert_int_equal(
        abut_world_cast_all(s.world, &rod, abut_at(75, 16), V(0, 0), hits, 2, NULL).count, 2);
    assert_true(hits[0].inside && hits[1].inside);
    end_scene(&s);
}

TEST(planks_count_for_casts_alone_and_water_when_sensed) {
    scene s;
    begin_scene(&s);
    abut_shape point = abut_point();
    assert_int_equal(abut_world_ray(s.world, V(24, 0), V(0, 32), NULL).found.tile.id, PLANK);
    assert_false(abut_world_ray(s.world, V(24, 40), V(0, -40), NULL).hit);
    assert_int_equal(abut_world_ray_all(s.world, V(24, 0), V(0, 60), NULL, 0, NULL).dropped, 2);
    assert_int_equal(abut_world_at_point(s.world, V(24, 24), NULL, 0, NULL).dropped, 0);
    assert_exact(abut_world_nearest(s.world, &point, abut_at(24, 24), 24, NULL).distance, 24);
    assert_false(abut_world_nearest(s.world, &point, abut_at(24, 24), 23.5, NULL).hit);
    abut_found found;
    abut_world_query wet = {.filter.sense = WET};
    assert_int_equal(abut_world_at_point(s.world, V(56, 40), &found, 1, NULL).count, 0);
    assert_int_equal(abut_world_at_point(s.world, V(56, 40), &found, 1, &wet).count, 1);
    assert_true(found.sensor && found.user == 7 && found.category == WET && !found.body);
    end_scene(&s);
}

TEST(a_start_inside_names_the_body_and_allocates_nothing) {
    scene s;
    begin_scene(&s);
    abut_body crate = add_crate(&s, 0, -40);
    add_crate(&s, 16, -40);
    size_t calls = s.memory.calls;
    abut_world_hit hit = abut_world_ray(s.world, V(15, -32), V(100, 0), NULL);
    assert_true(hit.inside && hit.found.body == crate);
    assert_vec(hit.normal, 1, 0);
    assert_int_equal(abut_world_ray_all(s.world, V(-9, -32), V(99, 0), NULL, 0, NULL).dropped, 2);
    assert_int_equal(s.memory.calls, calls);
    end_scene(&s);
}

TEST(bad_input_is_an_error_and_not_a_miss) {
    scene s;
    begin_scene(&s);
    abut_shape ball = abut_circle(1), bad = abut_circle(-1);
    abut_pose here = abut_at(0, 0);
    abut_vec step = {1, 0};
    abut_world_query no_list = {.ignore_body_count = 1};
    assert_int_equal(abut_world_ray(NULL, step, step, NULL).status, ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_world_ray(s.world, step, step, &no_list).status, ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_world_ray_any(s.world, V(NAN, 0), step, NULL).status, ABUT_NOT_FINITE);
    assert_int_equal(abut_world_ray_all(s.world, step, step, NULL, 1, NULL).status,
                     ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_world_cast(s.world, &bad, here, step, NULL).status, ABUT_NEGATIVE_SIZE);
    assert_int_equal(abut_world_cast_any(s.world, &ball, here, V(1e16, 0), NULL).status,
                     ABUT_OUT_OF_RANGE);
    assert_int_equal(abut_world_under(s.world, NULL, here, NULL, 0, NULL).status,
                     ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_world_in_rect(s.world, (abut_bounds){step, {0, 1}}, NULL, 0, NULL).status,
                     ABUT_NEGATIVE_SIZE);
    assert_int_equal(abut_world_nearest(s.world, &ball, here, NAN, NULL).status, ABUT_NOT_FINITE);
    assert_int_equal(abut_world_nearest(s.world, &ball, here, -1, NULL).status, ABUT_NEGATIVE_SIZE);
    end_scene(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crate_flush_with_the_floor_has_no_seam),
        cmocka_unit_test(no_ray_passes_where_corners_meet),
        cmocka_unit_test(a_ray_along_a_seam_lists_both_sides_and_what_is_beyond),
        cmocka_unit_test(a_ray_along_a_face_meets_it_where_a_seam_begins),
        cmocka_unit_test(planks_count_for_casts_alone_and_water_when_sensed),
        cmocka_unit_test(a_start_inside_names_the_body_and_allocates_nothing),
        cmocka_unit_test(bad_input_is_an_error_and_not_a_miss)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
