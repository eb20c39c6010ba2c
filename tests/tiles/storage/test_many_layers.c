// A map of many layers is searched through its layer index. Its answers must match those of its
// layers asked one at a time, and those of a map of only the near layers, which has no index.
#include "common/counting_allocator.h"
#include "common/random.h"
#include "support/check.h"

enum { ROOM = 8, CELL = 16, SPAN = ROOM * CELL, FAR_SHAPE = 3, MOST_ROOMS = 400, MOVES = 70 };

static abut_vec random_point(rng *random, double low, double high) {
    double x = random_between(random, low, high);
    return V(x, random_between(random, low, high));
}

static abut_cell random_cell(rng *random, int low, int high) {
    int x = random_int(random, low, high);
    return (abut_cell){x, random_int(random, low, high)};
}

// Adds a small layer, a "room", at a random place in a square of `side` x `side` rooms. Some rooms
// are isometric, and some are unbounded and empty.
static abut_layer add_room(abut_map *map, rng *random, int side) {
    uint32_t cells[ROOM * ROOM];
    int style = random_int(random, 0, 19);
    for (size_t i = 0; i < COUNT(cells); i++) {
        cells[i] = random_int(random, 0, 9) ? 0 : (uint32_t)random_int(random, 1, FAR_SHAPE);
    }
    abut_cell place = random_cell(random, 0, side - 1);
    abut_layer_desc desc = {.cell_size = {CELL, CELL}, .offset = V(place.x * SPAN, place.y * SPAN)};
    if (style == 0) {
        desc.basis_x = V(CELL / 2.0, CELL / 2.0);
        desc.basis_y = V(-CELL / 2.0, CELL / 2.0);
    }
    if (style < 15) {
        desc.width = desc.height = ROOM;
        desc.cells = cells;
    }
    return abut_map_add_layer(map, &desc, NULL);
}

static abut_layer random_layer(const abut_map *map, rng *random) {
    abut_layer layer = abut_map_next_layer(map, (abut_layer)random_int(random, 0, MOST_ROOMS));
    return layer ? layer : abut_map_next_layer(map, 0);
}

// Adds or removes a layer, or widens a layer's bounds with a new cell, a flip or a tile's shape.
static void edit_at_random(abut_map *map, rng *random, int side) {
    abut_layer layer = random_layer(map, random);
    int what = layer ? random_int(random, 0, 5) : 0;
    if (what == 0) {
        assert_true(add_room(map, random, side));
    } else if (what == 1) {
        assert_ok(abut_map_remove_layer(map, layer, NULL));
    } else if (what == 2) {
        abut_shape shape = abut_rect(random_int(random, -10, 10) * CELL, 0, CELL, CELL / 2.0);
        abut_tile_desc tile = {.shapes = &shape, .shape_count = 1};
        assert_ok(abut_map_define_tiles(map, layer, FAR_SHAPE, FAR_SHAPE, &tile, NULL));
    } else {
        bool finite = abut_map_layer_info(map, layer).desc.width > 0;
        abut_cell cell = finite ? random_cell(random, 0, ROOM - 1) : random_cell(random, -30, 30);
        uint32_t value = what == 3 ? FAR_SHAPE | ABUT_CELL_FLIP_X : 1;
        assert_ok(abut_map_set_cell(map, layer, cell, value, NULL));
    }
}

typedef struct piece_digest {
    uint64_t hash; // Depends on the order of the pieces too.
    size_t count;
} piece_digest;

static bool digest_piece(void *context, const abut_map_piece *piece) {
    piece_digest *digest = context;
    digest->hash = (digest->hash * 31 + piece->tile.layer) * 1009 + (uint32_t)piece->tile.cell.x;
    digest->count++;
    return true;
}

static size_t check_pieces(const abut_map *map, abut_vec at, abut_vec size) {
    abut_bounds region = {at, V(at.x + size.x, at.y + size.y)};
    piece_digest got = {0}, want = {0};
    assert_ok(abut_map_pieces(map, region, NULL, digest_piece, &got));
    for (abut_layer layer = 0; (layer = abut_map_next_layer(map, layer));) {
        abut_map_pieces(map, region, &(abut_map_query){.layer = layer}, digest_piece, &want);
    }
    assert_int_equal(got.count, want.count);
    assert_int_equal(got.hash, want.hash);
    return got.count;
}

static void check_ray(const abut_map *map, abut_vec from, abut_vec delta) {
    abut_shape point = abut_point();
    abut_pose pose = {.at = from};
    abut_map_hit want = {.t = 1};
    for (abut_layer layer = 0; (layer = abut_map_next_layer(map, layer));) {
        abut_map_hit hit =
            abut_map_cast(map, &point, pose, delta, &(abut_map_query){.layer = layer});
        want = hit.hit && hit.t < want.t ? hit : want;
    }
    const abut_map_hit got[] = {abut_map_ray(map, from, delta, NULL),
                                abut_map_cast(map, &point, pose, delta, NULL)};
    for (size_t i = 0; i < COUNT(got); i++) {
        assert_int_equal(got[i].hit, want.hit);
        assert_int_equal(got[i].inside, want.inside);
        assert_near(got[i].t, want.t, 1e-12);
    }
    assert_memory_equal(&got[0].tile, &got[1].tile, sizeof want.tile);
    assert_int_equal(abut_map_ray_any(map, from, delta, NULL).hit, want.hit);
}

static size_t check_queries(const abut_map *map, rng *random, int side) {
    size_t pieces = 0;
    for (int i = 0; i < 12; i++) {
        double length = i % 4 ? SPAN : 3 * side * SPAN;
        abut_vec at = random_point(random, -SPAN, (side + 1) * SPAN);
        pieces += check_pieces(map, at, random_point(random, 0, length));
        check_ray(map, at, random_point(random, -length, length));
    }
    return pieces;
}

// Passes a snapshot through bytes. A map that is read from bytes builds its index layer by layer,
// as a baked level does.
static void write_and_read(abut_snapshot *snapshot) {
    size_t size = 0;
    assert_ok(abut_snapshot_write(snapshot, NULL, 0, &size, NULL));
    void *bytes = malloc(size);
    assert_ok(abut_snapshot_write(snapshot, bytes, size, &size, NULL));
    assert_ok(abut_snapshot_read(snapshot, bytes, size, NULL));
    free(bytes);
}

TEST(many_layers_answer_as_each_alone_through_edits_and_restores) {
    rng random = {11};
    size_t pieces = 0, maps = case_count(12);
    for (size_t n = 0; n < maps; n++) {
        const int counts[] = {14, 62, 127, MOST_ROOMS};
        int side = n % 3 ? 24 : 6;
        abut_map *map = abut_map_create(NULL, NULL);
        abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
        abut_snapshot *saved = abut_snapshot_create(NULL, NULL);
        assert_true(add_room(map, &random, side));
        assert_ok(abut_world_save(world, saved, NULL));
        for (int i = 1; i < counts[n % COUNT(counts)]; i++) {
            assert_true(add_room(map, &random, side));
        }
        for (int round = 0; round < 10; round++) {
            for (int i = 0; i < 30; i++) {
                edit_at_random(map, &random, side);
            }
            if (round == 3 + (int)(n % 2) * 6) {
                assert_ok(abut_world_save(world, saved, NULL));
            } else if (round == 5 && n % 3 > 0) {
                write_and_read(saved);
            } else if (round == 7) {
                assert_ok(abut_world_restore(world, saved, NULL));
            }
            pieces += check_queries(map, &random, side);
        }
        abut_snapshot_destroy(saved);
        abut_world_destroy(world);
        abut_map_destroy(map);
    }
    assert_true(pieces > maps * 100);
}

// Adds a room with broken top and left walls and a few blocks. Its cells depend only on `place`.
static abut_layer add_walled_room(abut_map *map, abut_cell place) {
    rng random = {(uint64_t)(place.x * 100 + place.y + 1)};
    uint32_t cells[ROOM * ROOM];
    for (size_t i = 0; i < COUNT(cells); i++) {
        cells[i] = random_int(&random, 0, i < ROOM || i % ROOM == 0 ? 1 : 11) == 0;
    }
    return abut_map_add_layer(map,
                              &(abut_layer_desc){.cell_size = {CELL, CELL},
                                                 .offset = V(place.x * SPAN, place.y * SPAN),
                                                 .width = ROOM,
                                                 .height = ROOM,
                                                 .cells = cells},
                              NULL);
}

static abut_map *block_of_rooms(abut_cell first, int side) {
    abut_map *map = abut_map_create(NULL, NULL);
    for (int i = 0; i < side * side; i++) {
        assert_true(add_walled_room(map, (abut_cell){first.x + i % side, first.y + i / side}));
    }
    return map;
}

TEST(moves_among_many_rooms_end_as_among_the_nine_that_are_near) {
    enum { SIDE = 20 };
    rng random = {12};
    abut_map *map = block_of_rooms((abut_cell){0, 0}, SIDE);
    const abut_shape shapes[] = {abut_box(10, 14), abut_circle(6)};
    for (size_t n = 0; n < case_count(12); n++) {
        const abut_shape *shape = &shapes[n % COUNT(shapes)];
        abut_vec positions[MOVES], deltas[MOVES], want[MOVES];
        for (size_t i = 0; i < MOVES; i++) {
            positions[i] = random_point(&random, SPAN, (n % 3 ? SIDE - 1 : 3) * SPAN);
            deltas[i] = random_point(&random, i % 2 ? -4 : -50, i % 2 ? 4 : 50);
            abut_cell first = {(int)(positions[i].x / SPAN) - 1, (int)(positions[i].y / SPAN) - 1};
            abut_map *nearby = block_of_rooms(first, 3);
            abut_pose pose = {.at = positions[i]};
            want[i] = abut_map_move(nearby, shape, pose, deltas[i], NULL).position;
            assert_vec(abut_map_move(map, shape, pose, deltas[i], NULL).position, want[i].x,
                       want[i].y);
            abut_map_destroy(nearby);
        }
        assert_ok(abut_map_move_batch(map, shape, positions, deltas, 0, MOVES, NULL, NULL));
        assert_memory_equal(positions, want, sizeof want);
    }
    abut_map_destroy(map);
}

TEST(a_layer_that_finds_no_memory_leaves_the_others_whole) {
    rng random = {13};
    allocation_count used = {0};
    abut_map *map = abut_map_create(&(abut_map_desc){.allocator = counting_allocator(&used)}, NULL);
    for (int32_t i = 0; i < 130; i++) {
        abut_layer added = 0;
        for (size_t allowed = 0; !added; allowed++) {
            used.fail_at = used.calls + allowed + 1;
            added = add_walled_room(map, (abut_cell){i % 12, i / 12});
            used.fail_at = 0;
            check_pieces(map, random_point(&random, 0, 6 * SPAN), V(4 * SPAN, 4 * SPAN));
        }
        assert_int_equal(added, i + 1);
    }
    abut_map_destroy(map);
    assert_int_equal(used.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_layers_answer_as_each_alone_through_edits_and_restores),
        cmocka_unit_test(moves_among_many_rooms_end_as_among_the_nine_that_are_near),
        cmocka_unit_test(a_layer_that_finds_no_memory_leaves_the_others_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
