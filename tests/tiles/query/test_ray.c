// The quick routes for rays must give exactly what the general cast of a point gives. Other tests
// check the general cast itself.
#include "common/random.h"
#include "support/check.h"

#include <stdlib.h>

enum { SIDE = 80 };

// A generator whose seed is `seed` plus ABUT_TEST_SEED from the environment.
static rng seeded(uint64_t seed) {
    const char *extra = getenv("ABUT_TEST_SEED");
    return (rng){seed + (extra ? strtoull(extra, NULL, 10) : 0)};
}

static abut_layer add_random_layer(abut_map *map, rng *random, abut_vec size, abut_vec offset) {
    static uint32_t cells[SIDE * SIDE];
    int percent = random_int(random, 0, 3) ? random_int(random, 1, 8) : 35;
    int kinds = random_int(random, 0, 2) ? 2 : 5;
    for (size_t i = 0; i < COUNT(cells); i++) {
        cells[i] = random_int(random, 0, 99) < percent ? (uint32_t)random_int(random, 1, kinds) : 0;
    }
    bool finite = random_int(random, 0, 1);
    abut_layer_desc desc = {.cell_size = size,
                            .offset = offset,
                            .width = finite ? SIDE : 0,
                            .height = finite ? SIDE : 0,
                            .solid_beyond = finite && random_int(random, 0, 1)
                                                ? (uint32_t)random_int(random, 0, 15)
                                                : 0};
    abut_layer layer = abut_map_add_layer(map, &desc, NULL);
    const abut_tile_desc tiles[] = {{.category = 2, .user = 22},
                                    {.slope = {0, size.y}},
                                    {.faces_off = ABUT_PLANK},
                                    {.passable = true, .category = 4}};
    for (uint32_t i = 0; i < COUNT(tiles); i++) {
        assert_ok(abut_map_define_tiles(map, layer, i + 2, i + 2, &tiles[i], NULL));
    }
    int32_t first = finite ? 0 : -SIDE / 2;
    assert_ok(
        abut_map_set_cells(map, layer, (abut_cell_range){first, first, SIDE, SIDE}, cells, NULL));
    return layer;
}

// A random coordinate in cells, which is often on a cell's edge or very near one.
static double random_coordinate(rng *random, int low, int high) {
    double whole = random_int(random, low, high);
    switch (random_int(random, 0, 5)) {
    case 0:
        return whole;
    case 1:
        return whole + ldexp(random_between(random, -1, 1), -random_int(random, 10, 40));
    default:
        return whole + random_between(random, 0, 1);
    }
}

static void check_ray(const abut_map *map, abut_vec from, abut_vec delta,
                      const abut_map_query *query, size_t *hits) {
    abut_shape point = abut_point();
    abut_map_hit want = abut_map_cast(map, &point, (abut_pose){.at = from}, delta, query);
    abut_map_hit got = abut_map_ray(map, from, delta, query);
    assert_ok(got.status);
    assert_int_equal(got.hit, want.hit);
    assert_int_equal(abut_map_ray_any(map, from, delta, query).hit, want.hit);
    assert_int_equal(got.inside, want.inside);
    assert_exact(got.t, want.t);
    assert_vec(got.normal, want.normal.x, want.normal.y);
    assert_vec(got.point, want.point.x, want.point.y);
    assert_memory_equal(&got.tile, &want.tile, sizeof got.tile);
    *hits += got.hit && !got.inside;
}

TEST(rays_answer_as_casts_of_a_point) {
    const abut_vec sizes[] = {{16, 16}, {8, 12}, {0.1, 0.3}, {1.0 / 64, 1.0 / 64}};
    rng random = seeded(3);
    size_t maps = case_count(120), hits = 0;
    for (size_t n = 0; n < maps; n++) {
        abut_vec size = sizes[n % COUNT(sizes)],
                 offset = V(n % 5 == 0 ? 1e6 : 0, n % 3 == 0 ? -5 : 0);
        abut_map *map = abut_map_create(NULL, NULL);
        abut_layer layer = add_random_layer(map, &random, size, offset);
        if (n % 7 < 2) {
            layer = add_random_layer(map, &random, size,
                                     V(offset.x + (double)(n % 7) * size.x / 2, offset.y));
        }
        for (int i = 0; i < 500; i++) {
            int reach = i % 10 == 0 ? 300 : 12 + 20 * (i % 10 == 3);
            abut_vec from, delta;
            from.x = offset.x + size.x * random_coordinate(&random, -10, 60);
            from.y = offset.y + size.y * random_coordinate(&random, -10, 60);
            delta.x = size.x * (i % 9 == 0 ? random_coordinate(&random, 0, 0)
                                           : random_coordinate(&random, -reach, reach));
            delta.y = size.y * (i % 9 == 1 ? random_coordinate(&random, 0, 0)
                                           : random_coordinate(&random, -reach, reach));
            abut_map_query query = {
                .filter = {.ignore = i % 11 == 0 ? 2 : 0, .sense = i % 13 == 0 ? 4 : 0},
                .layer = i % 17 == 0 ? layer : 0};
            check_ray(map, from, delta, &query, &hits);
        }
        abut_map_destroy(map);
    }
    assert_true(hits > maps * 100);
}

// A map that is mostly solid: four layers, side by side or overlapping, or with `alone` one layer
// that may be solid beyond its edges. A few tiles are slopes, planks or of another category.
static abut_map *map_of_rock(rng *random, abut_vec size, abut_vec offset, bool alone) {
    enum { ROOM = 20 };
    const int airs[] = {1, 5, 20, 45};
    int air = airs[random_int(random, 0, 3)], apart = random_int(random, 0, 2) ? ROOM : ROOM - 7;
    abut_map *map = abut_map_create(NULL, NULL);
    for (int room = 0; room < (alone ? 1 : 4); room++) {
        uint32_t cells[ROOM * ROOM];
        for (size_t i = 0; i < COUNT(cells); i++) {
            int draw = random_int(random, 0, 111);
            cells[i] = draw < air ? 0 : draw < 100 ? 1 : (uint32_t)draw - 98;
        }
        int x = room % 2 * apart, y = room / 2 * apart;
        abut_layer_desc desc = {.cell_size = size,
                                .offset = V(offset.x + x * size.x, offset.y + y * size.y),
                                .width = ROOM,
                                .height = ROOM,
                                .solid_beyond = alone ? (uint32_t)random_int(random, 0, 15) : 0,
                                .cells = cells};
        abut_layer layer = abut_map_add_layer(map, &desc, NULL);
        const abut_tile_desc slope = {.slope = {0, size.y}}, plank = {.faces_off = ABUT_PLANK};
        assert_ok(abut_map_define_tiles(map, layer, 2, 2, &slope, NULL));
        assert_ok(abut_map_define_tiles(map, layer, 3, 3, &plank, NULL));
        assert_ok(abut_map_define_tiles(map, layer, 4, 13, &(abut_tile_desc){.category = 2}, NULL));
    }
    return map;
}

TEST(rays_from_inside_rock_answer_as_casts_of_a_point) {
    const abut_vec sizes[] = {{16, 16}, {8, 12}, {0.1, 0.3}, {1, 1}};
    const double depths[] = {0, 0, 0, 0.5, 2, 40};
    rng random = seeded(5);
    size_t hits = 0;
    for (size_t n = 0; n < case_count(60); n++) {
        abut_vec size = sizes[n % COUNT(sizes)],
                 offset = V(n % 5 == 0 ? 1e6 : 0, n % 3 == 0 ? -5 : 0);
        bool alone = n % 7 < 2;
        abut_map *map = map_of_rock(&random, size, offset, alone);
        for (size_t i = 0; i < 200; i++) {
            abut_vec cell;
            cell.x = random_coordinate(&random, -1, alone ? 20 : 40);
            cell.y = random_coordinate(&random, -1, alone ? 20 : 40);
            // From a multiple of a quarter cell, two pushes out of the rock are often equally long.
            cell = i % 3 ? cell : V(floor(4 * cell.x) / 4, floor(4 * cell.y) / 4);
            abut_vec from = V(offset.x + size.x * cell.x, offset.y + size.y * cell.y);
            abut_map_query query = {.max_depth = depths[random_int(&random, 0, 5)] * size.x,
                                    .filter.ignore = i % 7 < 3 ? (uint32_t)(i % 7) : 0,
                                    .layer = i % 17 == 0};
            check_ray(map, from, i % 10 ? V(3 * size.x, -size.y) : V(0, 0), &query, &hits);
        }
        abut_map_destroy(map);
    }
}

TEST(a_point_on_a_seam_of_rock_is_in_it_even_beside_the_origin) {
    const uint32_t cells[] = {1, 1, 1, 1};
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer_desc rock = {.cell_size = {16, 16},
                            .width = 2,
                            .height = 2,
                            .cells = cells,
                            .solid_beyond = ABUT_ALL_SIDES};
    assert_true(abut_map_add_layer(map, &rock, NULL) != 0);
    abut_shape point = abut_point();
    for (int power = -70; power < 0; power++) {
        double off = ldexp(1, power);
        const abut_vec places[] = {{off, 0}, {-off, 0}, {0, off}, {0, -off}};
        for (size_t i = 0; i < COUNT(places); i++) {
            assert_true(abut_map_overlap(map, &point, (abut_pose){.at = places[i]}, NULL).hit);
        }
    }
    abut_map_destroy(map);
}

static abut_map *map_of_one_cell(abut_vec size, abut_vec offset, abut_cell cell) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer layer =
        abut_map_add_layer(map, &(abut_layer_desc){.cell_size = size, .offset = offset}, NULL);
    assert_ok(abut_map_set_cell(map, layer, cell, 1, NULL));
    return map;
}

// The cell's bottom face runs from x = 1.6 to 1.7 at y = 1.6. The ray starts 2.9e-13 below that
// line and rises by 1.9e-12, so it crosses the face at t = 0.151, where x = 1.6005. It leaves by
// the left side only 9e-16 above the corner, which makes the hit a graze.
TEST(a_ray_that_grazes_along_a_face_has_the_normal_of_that_face) {
    abut_map *map = map_of_one_cell(V(0.1, 0.3), V(0, -5), (abut_cell){16, 21});
    abut_vec from = {1.7666308665756696, 1.6000000000002936},
             delta = {-1.1, -1.9468839180802361e-12};
    size_t hits = 0;
    check_ray(map, from, delta, NULL, &hits);
    abut_map_hit hit = abut_map_ray(map, from, delta, NULL);
    assert_near(hit.t, 0.151, 1e-5);
    assert_vec(hit.normal, 0, 1);
    abut_map_destroy(map);
}

// Each ray is aimed at the top face of a cell, 1/64 from one end. The flatter the ray and the
// farther out the cell, the sooner the ray passes within rounding of the corner there.
TEST(very_flat_rays_answer_as_casts_of_a_point) {
    const double lefts[] = {0, 1e6, 4e9}, targets[] = {1.0 / 64, 16 - 1.0 / 64};
    size_t hits = 0;
    for (size_t n = 0; n < COUNT(lefts); n++) {
        abut_map *map = map_of_one_cell(V(16, 16), V(lefts[n], 0), (abut_cell){0, 0});
        for (int power = 0; power < 60; power++) {
            for (int i = 0; i < 4; i++) {
                abut_vec delta = {i / 2 ? 64 : -64, ldexp(64, -power)};
                abut_vec from = {lefts[n] + targets[i % 2] - delta.x / 2, -delta.y / 2};
                check_ray(map, from, delta, NULL, &hits);
            }
        }
        abut_map_destroy(map);
    }
    assert_true(hits > 600);
}

TEST(a_ray_names_its_tile) {
    const uint32_t cells[] = {0, 0, 7 | ABUT_CELL_FLIP_X};
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer layer = abut_map_add_layer(
        map, &(abut_layer_desc){.cell_size = {16, 16}, .width = 3, .height = 1, .cells = cells},
        NULL);
    abut_map_hit hit = abut_map_ray(map, V(2, 4), V(60, 8), NULL);
    assert_exact(hit.t, 0.5);
    assert_vec(hit.point, 32, 8);
    assert_vec(hit.normal, -1, 0);
    assert_true(hit.tile.layer == layer && hit.tile.cell.x == 2 && hit.tile.id == 7);
    assert_false(abut_map_ray_any(map, V(2, 4), V(30, 4), NULL).hit);

    assert_int_equal(abut_map_ray(map, V(NAN, 0), V(1, 0), NULL).status, ABUT_NOT_FINITE);
    assert_int_equal(abut_map_ray_any(map, V(0, 0), V(INFINITY, 0), NULL).status, ABUT_NOT_FINITE);
    assert_int_equal(abut_map_ray(map, V(0, 0), V(1, 0), &(abut_map_query){.layer = 9}).status,
                     ABUT_STALE_HANDLE);
    assert_int_equal(abut_map_ray_any(NULL, V(0, 0), V(1, 0), NULL).status, ABUT_BAD_ARGUMENT);
    abut_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_answer_as_casts_of_a_point),
        cmocka_unit_test(rays_from_inside_rock_answer_as_casts_of_a_point),
        cmocka_unit_test(a_point_on_a_seam_of_rock_is_in_it_even_beside_the_origin),
        cmocka_unit_test(a_ray_that_grazes_along_a_face_has_the_normal_of_that_face),
        cmocka_unit_test(very_flat_rays_answer_as_casts_of_a_point),
        cmocka_unit_test(a_ray_names_its_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
