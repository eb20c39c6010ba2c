// However a layer stores its cells, the layer must hold the same values as a plain array after the
// same edits, failed allocations and snapshot restores.
#include "common/counting_allocator.h"
#include "common/random.h"
#include "support/check.h"

#include <string.h>

enum { SIDE = 170, OPEN_ID = 3 };

static uint32_t random_value(rng *random) {
    const uint32_t values[] = {1,
                               1,
                               1,
                               1,
                               2,
                               OPEN_ID,
                               0,
                               ABUT_CELL_FLIP_X,
                               1 | ABUT_CELL_FLIP_Y,
                               1 | ABUT_CELL_PASSABLE,
                               OPEN_ID | ABUT_CELL_SOLID};
    return values[random_int(random, 0, (int)COUNT(values) - 1)];
}

static void check_cells(const abut_map *map, int32_t first, const uint32_t *cells) {
    uint64_t used = 0, solid = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t id = cells[i] & ABUT_CELL_ID;
        bool blocks = id && !(cells[i] & ABUT_CELL_PASSABLE) &&
                      (id != OPEN_ID || (cells[i] & ABUT_CELL_SOLID));
        used += id != 0;
        solid += blocks;
        if (i % 7 == 0) {
            abut_cell cell = {first + i % SIDE, first + i / SIDE};
            assert_int_equal(abut_map_tile(map, 1, cell).value, id ? cells[i] : 0);
            abut_vec middle = V(cell.x + 0.5, cell.y + 0.5);
            assert_int_equal(abut_map_ray_any(map, middle, V(0.1, 0.1), NULL).hit, blocks);
        }
    }
    assert_int_equal(abut_map_layer_info(map, 1).cell_count, used);
    assert_int_equal(abut_map_layer_info(map, 1).solid_count, solid);
}

// Writes a random block to the map and to `cells`. The block has mostly one value and empty cells,
// so that some chunks stay uniform. An allocation may be made to fail, and then nothing is written.
static void edit(abut_map *map, int32_t first, uint32_t *cells, rng *random,
                 allocation_count *count) {
    static uint32_t block[SIDE * SIDE];
    const int sides[] = {1, 40, SIDE};
    int most = sides[random_int(random, 0, 2)], width = random_int(random, (most + 1) / 2, most);
    int height = random_int(random, (most + 1) / 2, most), x = random_int(random, 0, SIDE - width);
    int y = random_int(random, 0, SIDE - height);
    bool clears = random_int(random, 0, 5) == 0;
    uint32_t usual = random_value(random);
    for (int i = 0; i < width * height; i++) {
        int draw = random_int(random, 0, 3000);
        block[i] = draw == 0 ? random_value(random) : usual * (draw % 3 != 0);
    }
    count->fail_at = count->calls + (size_t)random_int(random, 1, 30);
    abut_status status =
        abut_map_set_cells(map, 1, (abut_cell_range){first + x, first + y, width, height},
                           clears ? NULL : block, NULL);
    assert_int_equal(status, count->calls >= count->fail_at ? ABUT_OUT_OF_MEMORY : ABUT_OK);
    count->fail_at = 0;
    for (int i = 0; status == ABUT_OK && i < width * height; i++) {
        cells[(y + i / width) * SIDE + x + i % width] = clears ? 0 : block[i];
    }
}

TEST(edits_and_restores_match_an_array) {
    const int32_t widths[] = {0, SIDE, 700, 100000};
    rng random = {11};
    for (size_t n = 0; n < case_count(16); n++) {
        static uint32_t cells[SIDE * SIDE], saved[SIDE * SIDE];
        memset(cells, 0, sizeof cells);
        allocation_count count = {0};
        abut_map *map =
            abut_map_create(&(abut_map_desc){.allocator = counting_allocator(&count)}, NULL);
        abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
        abut_snapshot *snapshot = abut_snapshot_create(NULL, NULL);
        int32_t width = widths[n % COUNT(widths)], first = width ? width - SIDE : -70;
        abut_map_add_layer(
            map, &(abut_layer_desc){.cell_size = {1, 1}, .width = width, .height = width}, NULL);
        assert_ok(abut_map_set_solid(map, 1, OPEN_ID, OPEN_ID, false, NULL));
        for (int round = 0; round < 12; round++) {
            edit(map, first, cells, &random, &count);
            if (round % 6 == 1) {
                assert_ok(abut_world_save(world, snapshot, NULL));
                memcpy(saved, cells, sizeof cells);
            } else if (round % 6 == 4) {
                assert_ok(abut_world_restore(world, snapshot, NULL));
                memcpy(cells, saved, sizeof cells);
            }
            check_cells(map, first, cells);
        }
        abut_snapshot_destroy(snapshot);
        abut_world_destroy(world);
        abut_map_destroy(map);
        assert_int_equal(count.live_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(edits_and_restores_match_an_array)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
