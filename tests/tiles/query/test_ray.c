// The quick ray must answer as the general cast does, which the other tests judge.
#include "common/random.h"
#include "support/check.h"

enum { SIDE = 80 };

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

// In cells: often on an edge, or a hair off one.
static double random_measure(rng *random, int low, int high) {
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
    rng random = {3};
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
            from.x = offset.x + size.x * random_measure(&random, -10, 60);
            from.y = offset.y + size.y * random_measure(&random, -10, 60);
            delta.x = size.x * (i % 9 == 0 ? random_measure(&random, 0, 0)
                                           : random_measure(&random, -reach, reach));
            delta.y = size.y * (i % 9 == 1 ? random_measure(&random, 0, 0)
                                           : random_measure(&random, -reach, reach));
            abut_map_query query = {
                .filter = {.ignore = i % 11 == 0 ? 2 : 0, .sense = i % 13 == 0 ? 4 : 0},
                .layer = i % 17 == 0 ? layer : 0};
            check_ray(map, from, delta, &query, &hits);
        }
        abut_map_destroy(map);
    }
    assert_true(hits > maps * 100);
}

// Four rooms that are mostly rock, side by side or overlapping, or one with solid edges. A few
// tiles are slopes, planks or glass.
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
    rng random = {5};
    size_t hits = 0;
    for (size_t n = 0; n < case_count(60); n++) {
        abut_vec size = sizes[n % COUNT(sizes)],
                 offset = V(n % 5 == 0 ? 1e6 : 0, n % 3 == 0 ? -5 : 0);
        bool alone = n % 7 < 2;
        abut_map *map = map_of_rock(&random, size, offset, alone);
        for (size_t i = 0; i < 200; i++) {
            abut_vec cell;
            cell.x = random_measure(&random, -1, alone ? 20 : 40);
            cell.y = random_measure(&random, -1, alone ? 20 : 40);
            // Ways out are often equally long from the quarters of a cell.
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
        cmocka_unit_test(a_ray_names_its_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
