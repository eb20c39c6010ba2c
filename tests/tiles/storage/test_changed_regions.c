// The regions that abut_map_changes() reports must cover every edit. The last test covers the ways
// of setting tiles solid or passable.
#include "common/counting_allocator.h"
#include "common/random.h"
#include "support/check.h"

static const abut_layer_desc unbounded = {.cell_size = {16, 16}};

static bool is_reported(const abut_map *map, uint64_t since, abut_cell cell) {
    static abut_change changes[1024];
    abut_listed listed = abut_map_changes(map, since, changes, COUNT(changes));
    assert_int_equal(listed.dropped, 0);
    for (size_t i = 0; i < listed.count; i++) {
        abut_bounds bounds = changes[i].bounds;
        if (bounds.min.x <= cell.x * 16 && bounds.max.x >= cell.x * 16 + 16 &&
            bounds.min.y <= cell.y * 16 && bounds.max.y >= cell.y * 16 + 16) {
            return true;
        }
    }
    return false;
}

TEST(an_edit_reports_only_its_own_block) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer layer = abut_map_add_layer(map, &unbounded, NULL);
    abut_map_set_cell(map, layer, (abut_cell){500, 500}, 2, NULL);
    uint64_t seen = abut_map_revision(map);
    assert_int_equal(abut_map_changes(map, seen, NULL, 0).dropped, 0);

    abut_change change;
    abut_map_set_cell(map, layer, (abut_cell){-1, 40}, 1, NULL);
    assert_int_equal(abut_map_changes(map, seen, &change, 1).count, 1);
    assert_true(change.layer == layer && change.range.x == -32 && change.range.y == 32 &&
                change.range.width == 32);
    assert_vec(change.bounds.min, -512, 512);
    assert_vec(change.bounds.max, 0, 1024);
    assert_int_equal(abut_map_changes(map, 0, &change, 1).dropped, 1);

    seen = abut_map_revision(map);
    abut_map_set_solid(map, layer, 2, 2, false, NULL);
    assert_true(is_reported(map, seen, (abut_cell){500, 500}));
    assert_false(is_reported(map, seen, (abut_cell){-1, 40}));

    seen = abut_map_revision(map);
    assert_int_equal(abut_map_set_cell(map, layer, (abut_cell){ABUT_MAX_CELL, 0}, 1, NULL),
                     ABUT_OUT_OF_RANGE);
    assert_int_equal(abut_map_revision(map), seen);
    abut_map_destroy(map);
}

// Emptied chunks are freed and layers are removed long before a caller with an old revision asks.
TEST(no_change_is_lost) {
    enum { EDITS = 1500 };
    static abut_cell cells[EDITS];
    static uint64_t before[EDITS];
    rng random = {5};
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer layer = abut_map_add_layer(map, &unbounded, NULL);
    for (size_t i = 0; i < EDITS; i++) {
        cells[i] = (abut_cell){(int32_t)i * 40, random_int(&random, -100, 100)};
        abut_layer target = i % 50 == 7 ? abut_map_add_layer(map, &unbounded, NULL) : layer;
        abut_map_set_cell(map, target, cells[i], 1, NULL);
        before[i] = abut_map_revision(map);
        assert_ok(target == layer ? abut_map_set_cell(map, layer, cells[i], 0, NULL)
                                  : abut_map_remove_layer(map, target, NULL));
        size_t asked = (size_t)random_int(&random, 0, (int)i);
        assert_true(is_reported(map, before[i], cells[i]));
        assert_true(is_reported(map, before[asked], cells[asked]));
    }
    abut_map_destroy(map);
}

TEST(solidity_by_id_by_range_by_exclusion_and_by_cell) {
    const uint32_t cells[] = {1, 2, 3, 4, 5, 4 | ABUT_CELL_SOLID, 1 | ABUT_CELL_PASSABLE},
                   open[] = {4, 0, 2};
    allocation_count count = {0};
    abut_map *map =
        abut_map_create(&(abut_map_desc){.allocator = counting_allocator(&count)}, NULL);
    abut_layer_desc desc = {
        .cell_size = {16, 16}, .width = 7, .height = 1, .cells = cells, .max_id = 5};
    abut_layer layer = abut_map_add_layer(map, &desc, NULL);
    const char *const expected[] = {"######.", "#...##.", "#...##.", "#.#.##."};
    for (size_t stage = 0; stage < COUNT(expected); stage++) {
        if (stage == 1) {
            assert_ok(abut_map_set_solid(map, layer, 2, 4, false, NULL));
        } else if (stage == 2) {
            assert_int_equal(
                abut_map_set_solid_except(map, layer, (const uint32_t[]){1, 6}, 2, NULL),
                ABUT_UNKNOWN_TILE);
            count.fail_at = count.calls + 1;
            assert_int_equal(abut_map_set_solid_except(map, layer, open, 3, NULL),
                             ABUT_OUT_OF_MEMORY);
        } else if (stage == 3) {
            assert_ok(abut_map_set_solid_except(map, layer, open, 3, NULL));
        }
        for (int32_t x = 0; x < 7; x++) {
            assert_int_equal(abut_map_tile(map, layer, (abut_cell){x, 0}).solid,
                             expected[stage][x] != '.');
            assert_int_equal(abut_map_ray_any(map, V(x * 16 + 8, -4), V(0, 8), NULL).hit,
                             expected[stage][x] != '.');
        }
    }
    abut_map_destroy(map);
    assert_int_equal(count.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_reports_only_its_own_block),
        cmocka_unit_test(no_change_is_lost),
        cmocka_unit_test(solidity_by_id_by_range_by_exclusion_and_by_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
