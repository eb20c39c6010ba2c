// Each call is made on both worlds, and must give the same handle in each.
#include "twins.h"

twins twins_create(const abut_world_desc *desc) {
    abut_world_desc plain = {.broad = ABUT_BROAD_BRUTE_FORCE, .map = desc ? desc->map : NULL};
    twins both = {abut_world_create(desc, NULL), abut_world_create(&plain, NULL)};
    assert_true(both.quick && both.plain);
    return both;
}

void twins_destroy(twins both) {
    abut_world_destroy(both.quick);
    abut_world_destroy(both.plain);
}

abut_body twins_add(twins both, const abut_body_desc *desc) {
    abut_body body = abut_world_add(both.quick, desc, NULL);
    assert_true(body != 0 && abut_world_add(both.plain, desc, NULL) == body);
    return body;
}

void twins_remove(twins both, abut_body body) {
    assert_ok(abut_world_remove(both.quick, body, NULL));
    assert_ok(abut_world_remove(both.plain, body, NULL));
}

abut_map *random_cave(rng *random, int32_t side, bool solid_beyond) {
    enum { WALL = 1, RAMP = 2 };
    size_t count = (size_t)side * (size_t)side;
    uint32_t *cells = test_calloc(count, sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        bool follows_wall = i > 0 && cells[i - 1] == WALL;
        int roll = random_int(random, 0, follows_wall ? 2 : 40);
        cells[i] = roll < 2 ? WALL : roll == 3 ? RAMP : 0;
    }
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer_desc desc = {.cell_size = {1, 1}, .width = side, .height = side, .cells = cells};
    desc.solid_beyond = solid_beyond ? ABUT_ALL_SIDES : 0;
    abut_layer layer = abut_map_add_layer(map, &desc, NULL);
    assert_ok(
        abut_map_define_tiles(map, layer, RAMP, RAMP, &(abut_tile_desc){.slope = {0, 1}}, NULL));
    test_free(cells);
    return map;
}

void assert_same_hit(const abut_world_hit *got, const abut_world_hit *want) {
    assert_int_equal(got->status, want->status);
    assert_int_equal(got->hit, want->hit);
    assert_int_equal(got->inside, want->inside);
    assert_exact(got->t, want->t);
    assert_vec(got->normal, want->normal.x, want->normal.y);
    assert_vec(got->point, want->point.x, want->point.y);
    assert_int_equal(got->found.body, want->found.body);
    assert_int_equal(got->found.user, want->found.user);
    assert_int_equal(got->found.hitbox, want->found.hitbox);
    assert_int_equal(got->found.tile.id, want->found.tile.id);
    assert_int_equal(got->found.tile.cell.x, want->found.tile.cell.x);
    assert_int_equal(got->found.tile.cell.y, want->found.tile.cell.y);
}
