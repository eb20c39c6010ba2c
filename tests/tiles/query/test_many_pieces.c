// A tile with many pieces is searched through its piece tree. The answers must match those for the
// same pieces spread over many layers of a few pieces each, and those of brute force.
#include "tiles/model.h"

enum { PIECES = 96, FEW = 4, SPAN = 400 };

// The same pieces in two maps: as one tile in `whole`, and as many small tiles in `spread`.
typedef struct twins {
    abut_map *whole, *spread;
    abut_world *worlds[2];
    blob pieces[PIECES];
} twins;

static void add_tile(abut_map *map, const abut_layer_desc *grid, const abut_shape *shapes,
                     size_t count, uint32_t flags) {
    abut_layer layer = abut_map_add_layer(map, grid, NULL);
    abut_tile_desc tile = {.shapes = shapes, .shape_count = count, .shift = {3, -5}};
    assert_ok(abut_map_define_tiles(map, layer, 1, 1, &tile, NULL));
    assert_ok(abut_map_set_cell(map, layer, (abut_cell){2, -1}, 1 | flags, NULL));
}

static abut_vec random_point(rng *random, int reach) {
    double x = random_int(random, -reach, reach);
    return V(x, random_int(random, -reach, reach));
}

static void make_twins(twins *maps, rng *random, const abut_layer_desc *grid, uint32_t flags) {
    static abut_shape shapes[PIECES];
    for (size_t i = 0; i < PIECES; i++) {
        abut_vec at = random_point(random, SPAN / 2), points[4];
        for (size_t k = 0; k < COUNT(points); k++) {
            points[k] = step(at, random_point(random, 20), 1);
        }
        double radius = one_in(random, 4) ? 3 : 0;
        shapes[i] = abut_hull(points, 4, &(abut_shape_desc){.radius = radius}, NULL);
        maps->pieces[i] = hull_of(points, 4, radius);
    }
    maps->whole = abut_map_create(NULL, NULL);
    maps->spread = abut_map_create(NULL, NULL);
    add_tile(maps->whole, grid, shapes, PIECES, flags);
    for (size_t i = 0; i < PIECES; i += FEW) {
        add_tile(maps->spread, grid, shapes + i, FEW, flags);
    }
    maps->worlds[0] = abut_world_create(&(abut_world_desc){.map = maps->whole}, NULL);
    maps->worlds[1] = abut_world_create(&(abut_world_desc){.map = maps->spread}, NULL);
}

static void free_twins(twins *maps) {
    abut_world_destroy(maps->worlds[0]);
    abut_world_destroy(maps->worlds[1]);
    abut_map_destroy(maps->whole);
    abut_map_destroy(maps->spread);
}

static bool sum_piece(void *context, const abut_map_piece *piece) {
    *(uint64_t *)context += 1 + ((uint64_t)(piece->tile.layer - 1) * FEW + piece->tile.part) * 1000;
    return true;
}

static void sum_face(void *context, const abut_face *face) {
    *(double *)context += norm(minus(face->to, face->from));
}

static void compare_at(const twins *maps, abut_vec at, abut_vec move) {
    const abut_shape box = abut_box(10, 14);
    const abut_pose pose = {.at = at};
    abut_map_hit got = abut_map_cast(maps->whole, &box, pose, move, NULL);
    abut_map_hit want = abut_map_cast(maps->spread, &box, pose, move, NULL);
    assert_true(got.hit == want.hit && got.inside == want.inside);
    assert_exact(got.t, want.t);
    assert_exact(abut_map_ray(maps->whole, at, move, NULL).t,
                 abut_map_cast(maps->spread, (abut_shape[]){abut_point()}, pose, move, NULL).t);
    assert_near(abut_map_collide(maps->whole, &box, pose, NULL).contact.depth,
                abut_map_collide(maps->spread, &box, pose, NULL).contact.depth, 1e-9);
    if (!want.inside) {
        abut_vec end = abut_map_move(maps->whole, &box, pose, move, NULL).position;
        assert_false(abut_map_overlap(maps->spread, &box, (abut_pose){.at = end}, NULL).hit);
        assert_true(want.hit == (norm(minus(end, step(at, move, 1))) > 0));
    }
    double distances[2];
    for (size_t i = 0; i < 2; i++) {
        distances[i] = abut_world_nearest(maps->worlds[i], &box, pose, 1000, NULL).distance;
    }
    assert_near(distances[0], distances[1], 1e-9);
    uint64_t sums[2] = {0};
    abut_bounds region = {at, step(at, V(40, 30), 1)};
    assert_ok(abut_map_pieces(maps->whole, region, NULL, sum_piece, &sums[0]));
    assert_ok(abut_map_pieces(maps->spread, region, NULL, sum_piece, &sums[1]));
    assert_int_equal(sums[0], sums[1]);
}

static void compare_whole(const twins *maps) {
    double lengths[2] = {0};
    assert_ok(abut_map_outline(maps->whole, NULL, NULL, sum_face, &lengths[0]));
    assert_ok(abut_map_outline(maps->spread, NULL, NULL, sum_face, &lengths[1]));
    assert_near(lengths[0], lengths[1], 1e-6);
    abut_bounds all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (abut_layer layer = 1; layer <= PIECES / FEW; layer++) {
        abut_bounds part = abut_map_tile(maps->spread, layer, (abut_cell){2, -1}).bounds;
        all = (abut_bounds){{fmin(all.min.x, part.min.x), fmin(all.min.y, part.min.y)},
                            {fmax(all.max.x, part.max.x), fmax(all.max.y, part.max.y)}};
    }
    abut_bounds got = abut_map_tile(maps->whole, 1, (abut_cell){2, -1}).bounds;
    assert_vec(got.min, all.min.x, all.min.y);
    assert_vec(got.max, all.max.x, all.max.y);
}

TEST(every_flip_answers_as_few_pieces_do) {
    static twins maps;
    for (uint32_t seed = 0; seed < case_count(48); seed++) {
        rng random = {seed};
        abut_layer_desc grid = {.cell_size = {16, seed / 16 % 3 == 1 ? 12 : 16},
                                .hex_turns = seed / 16 % 3 == 2};
        make_twins(&maps, &random, &grid, seed % 16 * ABUT_CELL_TURN_120);
        compare_whole(&maps);
        for (int i = 0; i < 60; i++) {
            abut_vec at = step(random_point(&random, SPAN * 3 / 4), V(0.37, 0.21), 1);
            compare_at(&maps, at, random_point(&random, i % 2 ? 12 : 200));
        }
        free_twins(&maps);
    }
}

TEST(rays_stop_where_brute_force_says) {
    static twins maps;
    rng random = {7};
    // This offset cancels the cell's position and the tile's shift, so the pieces lie where they
    // were defined.
    make_twins(&maps, &random, &(abut_layer_desc){.cell_size = {16, 16}, .offset = {-35, 21}}, 0);
    for (size_t i = 0; i < case_count(1000); i++) {
        abut_vec from = step(random_point(&random, SPAN), V(0.37, 0.21), 1);
        abut_vec move = random_point(&random, 150);
        abut_map_hit hit = abut_map_ray(maps.whole, from, move, NULL);
        abut_vec stop = step(from, move, hit.t);
        double least = INFINITY;
        for (size_t k = 0; k < PIECES; k++) {
            least = fmin(least, least_distance(&maps.pieces[k], from, stop));
        }
        assert_true(hit.inside ? least < 0 : least > -1e-9 && (!hit.hit || least < 1e-9));
    }
    free_twins(&maps);
}

TEST(a_far_reaching_tile_is_found_once_its_cell_is_flipped) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_shape post = abut_segment(V(1000, 0), V(1000, 32));
    add_tile(map, &(abut_layer_desc){.cell_size = {16, 16}}, &post, 1, 0);
    assert_exact(abut_map_ray(map, V(1025, 0), V(20, 0), NULL).t, 0.5);
    assert_ok(abut_map_set_cell(map, 1, (abut_cell){2, -1}, 1 | ABUT_CELL_FLIP_X, NULL));
    assert_exact(abut_map_ray(map, V(32 + 16 - 1000 + 3 - 10, 0), V(20, 0), NULL).t, 0.5);
    abut_map_destroy(map);
}

// A snapshot's bytes record whether a layer's reach covers flipped tiles yet, so a restored map
// must answer later edits as the original does.
TEST(a_snapshot_remembers_that_no_cell_was_flipped) {
    abut_map *maps[] = {abut_map_create(NULL, NULL), abut_map_create(NULL, NULL)};
    abut_world *worlds[] = {abut_world_create(&(abut_world_desc){.map = maps[0]}, NULL),
                            abut_world_create(&(abut_world_desc){.map = maps[1]}, NULL)};
    abut_shape post = abut_segment(V(1000, 0), V(1000, 32));
    add_tile(maps[0], &(abut_layer_desc){.cell_size = {16, 16}}, &post, 1, 0);
    abut_snapshot *snapshot = abut_snapshot_create(NULL, NULL);
    for (uint32_t round = 0; round < 3; round++) {
        static char bytes[1 << 14];
        size_t size = 0;
        assert_ok(abut_world_save(worlds[0], snapshot, NULL));
        assert_ok(abut_snapshot_write(snapshot, bytes, sizeof bytes, &size, NULL));
        assert_ok(abut_snapshot_read(snapshot, bytes, size, NULL));
        assert_ok(abut_world_restore(worlds[1], snapshot, NULL));
        uint32_t value = round % 2 ? 1 : 1 | ABUT_CELL_FLIP_X;
        for (size_t i = 0; i < 2; i++) {
            assert_ok(abut_map_set_cell(maps[i], 1, (abut_cell){2, -1}, value, NULL));
            assert_int_equal(abut_map_ray(maps[i], V(-959, 0), V(20, 0), NULL).hit, value != 1);
        }
        assert_int_equal(abut_world_hash(worlds[0]), abut_world_hash(worlds[1]));
    }
    abut_snapshot_destroy(snapshot);
    for (size_t i = 0; i < 2; i++) {
        abut_world_destroy(worlds[i]);
        abut_map_destroy(maps[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_flip_answers_as_few_pieces_do),
        cmocka_unit_test(rays_stop_where_brute_force_says),
        cmocka_unit_test(a_far_reaching_tile_is_found_once_its_cell_is_flipped),
        cmocka_unit_test(a_snapshot_remembers_that_no_cell_was_flipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
