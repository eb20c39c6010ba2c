// Tiles that take their shapes from a tileset's pixels.
#include "common/counting_allocator.h"
#include "support/sprite_masks.h"

static void assert_form(sprite_mask sprite, abut_tile_form form, double area) {
    abut_mask mask = mask_of_sprite(&sprite);
    abut_traced_tile tile = abut_trace_tile(&mask, NULL, NULL);
    assert_ok(tile.status);
    assert_int_equal(tile.form, form);
    assert_exact(form == ABUT_TILE_EMPTY ? 0 : abut_shape_area(&tile.shape), area);
    abut_shape_release(&tile.shape);
}

TEST(each_form_is_recognised) {
    assert_form(SPRITE("..", ".."), ABUT_TILE_EMPTY, 0);
    assert_form(SPRITE("##", "##"), ABUT_TILE_FULL, 4);
    assert_form(SPRITE("##", ".."), ABUT_TILE_GAPS, 2);
    assert_form(SPRITE("...#", "..##", ".###", "####"), ABUT_TILE_SLOPE, 8);
    assert_form(SPRITE("....", "#...", "##..", "###."), ABUT_TILE_SLOPE, 8);
    assert_form(SPRITE("..#", "###"), ABUT_TILE_HEIGHTS, 4);
    assert_form(SPRITE("#...", "#...", "#.#.", "#.##"), ABUT_TILE_HEIGHTS, 7);
    assert_form(SPRITE("###", "#.."), ABUT_TILE_PIXELS, 4);
}

static abut_layer add_cells(abut_map *map, abut_vec size, int32_t count) {
    static const uint32_t ids[] = {1, 2, 3, 4, 5, 6};
    abut_layer_desc desc = {.cell_size = size, .width = count, .height = 1, .cells = ids};
    return abut_map_add_layer(map, &desc, NULL);
}

static bool is_solid_at(const abut_map *map, double x, double y) {
    abut_shape dot = abut_circle(1e-6);
    return abut_map_overlap(map, &dot, abut_at(x, y), NULL).hit;
}

TEST(a_long_ramp_is_straight_however_its_stairs_were_rounded) {
    static const double roundings[] = {0, 0.5, 0.999};
    for (int n = 0; n < 9; n++) {
        int tiles = 1 << n % 3;
        sprite_mask sheet = {.width = 16 * tiles, .height = 16};
        for (int i = 0; i < 16 * sheet.width; i++) {
            int x = i % sheet.width, y = i / sheet.width;
            sheet.alpha[i] = 15 - y < floor((x + 0.5) / tiles + roundings[n / 3]);
        }
        abut_map *map = abut_map_create(NULL, NULL);
        abut_mask mask = mask_of_sprite(&sheet);
        assert_ok(abut_map_trace_tiles(map, add_cells(map, V(16, 16), tiles), &mask,
                                       &(abut_tileset_desc){16, .tile_height = 16}, NULL));
        for (int x = 1; x < sheet.width; x++) {
            assert_true(is_solid_at(map, x, 16.001 - (double)x / tiles));
            assert_false(is_solid_at(map, x, 15.999 - (double)x / tiles));
        }
        abut_map_destroy(map);
    }
}

// Three tiles by two, of 7 x 5 pixels, with a margin of 2 and a spacing of 1.
static const abut_tileset_desc spaced = {7, 5, .margin = 2, .spacing = 1, .no_slopes = true};

static sprite_mask random_tileset(rng *random) {
    sprite_mask sheet = {.width = 27, .height = 15};
    for (int x = 0; x < sheet.width; x++) {
        int top = random_int(random, 0, 8), noise = random_int(random, 0, 200);
        for (int y = 0; y < sheet.height; y++) {
            sheet.alpha[y * sheet.width + x] = (y >= top) != (y == noise);
        }
    }
    return sheet;
}

TEST(tiles_agree_with_their_pixels_in_cells_of_any_size) {
    rng random = {8};
    for (size_t n = 0; n < case_count(200); n++) {
        sprite_mask sheet = random_tileset(&random);
        abut_mask mask = mask_of_sprite(&sheet);
        abut_vec cell = n % 2 ? V(7, 5) : V(0.1, 3);
        abut_map *map = abut_map_create(NULL, NULL);
        assert_ok(abut_map_trace_tiles(map, add_cells(map, cell, 6), &mask, &spaced, NULL));
        for (int i = 0; i < 6 * 35; i++) {
            int tile = i / 35, x = i % 7, y = i % 35 / 7;
            assert_int_equal(
                is_solid_at(map, (tile + (x + 0.5) / 7) * cell.x, (y + 0.5) / 5 * cell.y),
                sprite_has(&sheet, 2 + tile % 3 * 8 + x, 2 + tile / 3 * 6 + y));
        }
        abut_map_destroy(map);
    }
}

TEST(ids_start_where_asked_and_an_empty_tile_is_shapeless) {
    sprite_mask sheet = SPRITE(".#");
    abut_mask mask = mask_of_sprite(&sheet);
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer layer = add_cells(map, V(8, 8), 3);
    abut_tileset_desc desc = {1, 1, .first_id = 2, .category = 4};
    assert_ok(abut_map_trace_tiles(map, layer, &mask, &desc, NULL));
    assert_int_equal(abut_map_tile(map, layer, (abut_cell){0, 0}).category, 1);
    assert_false(abut_map_tile(map, layer, (abut_cell){1, 0}).solid);
    assert_int_equal(abut_map_tile(map, layer, (abut_cell){2, 0}).category, 4);
    abut_map_destroy(map);
}

TEST(a_bad_tileset_is_refused) {
    sprite_mask sheet = SPRITE(".#");
    abut_mask mask = mask_of_sprite(&sheet), huge = {sheet.alpha, .width = 1024, .height = 1024};
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer layer = add_cells(map, V(8, 8), 3);
    const struct {
        abut_tileset_desc desc;
        abut_status status;
    } cases[] = {{{0}, ABUT_NO_AREA},
                 {{3, .tile_height = 1}, ABUT_NO_AREA},
                 {{1, 1, .margin = INT32_MAX}, ABUT_NO_AREA},
                 {{1, 1, .spacing = -1}, ABUT_NEGATIVE_SIZE},
                 {{1, 1, .first_id = ABUT_CELL_ID}, ABUT_UNKNOWN_TILE},
                 {{1, 1, .first_id = UINT32_MAX}, ABUT_BAD_ARGUMENT}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(abut_map_trace_tiles(map, layer, &mask, &cases[i].desc, NULL),
                         cases[i].status);
    }
    abut_tileset_desc tiny = {1, .tile_height = 1};
    assert_int_equal(abut_map_trace_tiles(map, layer, &huge, &tiny, NULL), ABUT_OVER_LIMIT);
    assert_int_equal(abut_map_trace_tiles(map, 9, &mask, &tiny, NULL), ABUT_STALE_HANDLE);
    assert_int_equal(abut_map_trace_tiles(map, layer, NULL, &tiny, NULL), ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_trace_tile(NULL, NULL, NULL).status, ABUT_BAD_ARGUMENT);
    abut_map_destroy(map);
}

TEST(running_out_of_memory_changes_nothing) {
    sprite_mask sheet = random_tileset(&(rng){9});
    abut_mask mask = mask_of_sprite(&sheet);
    allocation_count count = {0};
    abut_map *map =
        abut_map_create(&(abut_map_desc){.allocator = counting_allocator(&count)}, NULL);
    abut_layer layer = add_cells(map, V(7, 5), 6);
    uint64_t revision = abut_map_revision(map);
    abut_status status = ABUT_OUT_OF_MEMORY;
    for (size_t n = 1; status != ABUT_OK; n++) {
        assert_int_equal(status, ABUT_OUT_OF_MEMORY);
        assert_true(abut_map_revision(map) == revision);
        count.fail_at = count.calls + n;
        status = abut_map_trace_tiles(map, layer, &mask, &spaced, NULL);
    }
    abut_map_destroy(map);
    assert_int_equal(count.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_is_recognised),
        cmocka_unit_test(a_long_ramp_is_straight_however_its_stairs_were_rounded),
        cmocka_unit_test(tiles_agree_with_their_pixels_in_cells_of_any_size),
        cmocka_unit_test(ids_start_where_asked_and_an_empty_tile_is_shapeless),
        cmocka_unit_test(a_bad_tileset_is_refused),
        cmocka_unit_test(running_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
