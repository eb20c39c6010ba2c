// Bad input and failed allocations must be reported, and must leave a map unchanged.
#include "common/counting_allocator.h"
#include "tiles/scene.h"

#include <string.h>

static bool add_piece(void *context, const abut_map_piece *piece) {
    double *sum = context;
    for (size_t i = 0; i < piece->piece.count; i++) {
        *sum += piece->piece.vertices[i].x + 3.1 * piece->piece.vertices[i].y + piece->tile.id;
    }
    return true;
}

// A checksum of a map's layers, cells and shapes.
static double fingerprint(const abut_map *map) {
    double sum = 0;
    assert_ok(abut_map_pieces(map, (abut_bounds){{-1e6, -1e6}, {1e6, 1e6}}, NULL, add_piece, &sum));
    for (abut_layer at = abut_map_next_layer(map, 0); at; at = abut_map_next_layer(map, at)) {
        abut_layer_info info = abut_map_layer_info(map, at);
        sum += at + (double)(info.cell_count + 7 * info.solid_count) + info.range.width;
    }
    return sum;
}

TEST(a_bad_tile_is_refused_by_name) {
    const double heights[] = {1, NAN}, flat[] = {0, 0};
    const abut_shape bad = abut_circle(-1);
    const struct {
        abut_tile_desc desc;
        abut_status status;
        const char *word;
    } cases[] = {{{.gaps = {.top = 8, .bottom = 8}}, ABUT_NO_AREA, "gaps"},
                 {{.gaps.left = NAN}, ABUT_NOT_FINITE, "gaps.left"},
                 {{.slope = {-1, 4}}, ABUT_NEGATIVE_SIZE, "slope.left"},
                 {{.slope = {1, 4}, .gaps.top = 1}, ABUT_BAD_ARGUMENT, "only one"},
                 {{.heights = heights, .height_count = 2}, ABUT_NOT_FINITE, "heights"},
                 {{.heights = flat, .height_count = 2}, ABUT_NO_AREA, "heights"},
                 {{.heights = flat, .height_count = 1 << 20}, ABUT_OVER_LIMIT, "height_count"},
                 {{.shapes = &bad, .shape_count = 1}, ABUT_NEGATIVE_SIZE, "shapes[0]"},
                 {{.shape_count = 1}, ABUT_BAD_ARGUMENT, "shapes"},
                 {{.shift = {INFINITY, 0}}, ABUT_NOT_FINITE, "shift"},
                 {{.size = {4, 0}}, ABUT_NO_AREA, "size"},
                 {{.faces_off = 16}, ABUT_BAD_ARGUMENT, "faces_off"}};
    abut_map *map = scene("#/\n");
    double before = fingerprint(map);
    for (size_t i = 0; i < COUNT(cases); i++) {
        abut_error error;
        assert_int_equal(abut_map_define_tiles(map, SCENE_LAYER, 1, 99, &cases[i].desc, &error),
                         cases[i].status);
        assert_non_null(strstr(error.message, cases[i].word));
        assert_exact(fingerprint(map), before);
    }
    abut_map_destroy(map);
}

TEST(a_bad_layer_is_refused_by_name) {
    const uint32_t cells[] = {1, 9};
    const struct {
        abut_layer_desc desc;
        abut_status status;
        const char *word;
    } cases[] = {
        {{.cell_size = {0, 16}}, ABUT_NO_AREA, "cell_size"},
        {{.cell_size = {NAN, 16}}, ABUT_NOT_FINITE, "cell_size"},
        {{.cell_size = {1, 1}, .offset = {1e16, 0}}, ABUT_OUT_OF_RANGE, "offset"},
        {{.cell_size = {1, 1}, .width = 3}, ABUT_BAD_ARGUMENT, "height"},
        {{.cell_size = {1, 1}, .width = INT32_MAX, .height = 1}, ABUT_OVER_LIMIT, "width"},
        {{.cell_size = {1, 1}, .solid_beyond = ABUT_TOP}, ABUT_BAD_ARGUMENT, "solid_beyond"},
        {{.cell_size = {1, 1}, .basis_x = {1, 1}, .basis_y = {2, 2}}, ABUT_NO_AREA, "basis"},
        {{.cell_size = {1, 1}, .stagger = (abut_stagger)7}, ABUT_BAD_ARGUMENT, "stagger"},
        {{.cell_size = {1, 1}, .width = 2, .height = 1, .cells = cells, .max_id = 8},
         ABUT_UNKNOWN_TILE,
         "(1, 0)"}};
    abut_map *map = scene("#/\n");
    double before = fingerprint(map);
    for (size_t i = 0; i < COUNT(cases); i++) {
        abut_error error;
        assert_int_equal(abut_map_add_layer(map, &cases[i].desc, &error), 0);
        assert_int_equal(error.status, cases[i].status);
        assert_non_null(strstr(error.message, cases[i].word));
        assert_exact(fingerprint(map), before);
    }
    abut_map_destroy(map);
}

TEST(bad_edits_and_queries_are_refused) {
    abut_map *map = scene("#/\n");
    double before = fingerprint(map);
    const uint32_t conflicting[] = {0, 1 | ABUT_CELL_SOLID | ABUT_CELL_PASSABLE};
    assert_int_equal(abut_map_set_cells(map, 1, (abut_cell_range){0, 0, 2, 1}, conflicting, NULL),
                     ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_map_set_cells(map, 1, (abut_cell_range){0, 0, -1, 1}, NULL, NULL),
                     ABUT_NEGATIVE_SIZE);
    assert_int_equal(abut_map_set_cell(map, 1, (abut_cell){INT32_MAX, 0}, 1, NULL),
                     ABUT_OUT_OF_RANGE);
    assert_int_equal(abut_map_set_cell(map, 2, (abut_cell){0, 0}, 0, NULL), ABUT_STALE_HANDLE);
    assert_int_equal(abut_map_set_solid(map, 1, 99, 1, false, NULL), ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_map_remove_layer(map, 0, NULL), ABUT_STALE_HANDLE);
    assert_exact(fingerprint(map), before);
    abut_shape box = crate();
    abut_pose pose = abut_at(0, 0);
    assert_int_equal(abut_map_overlap(NULL, &box, pose, NULL).status, ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_map_overlap(map, &box, abut_at(NAN, 0), NULL).status, ABUT_NOT_FINITE);
    assert_int_equal(abut_map_cast(map, &box, pose, V(INFINITY, 0), NULL).status, ABUT_NOT_FINITE);
    assert_int_equal(
        abut_map_collide(map, &box, pose, &(abut_map_query){.layer = 5}).contact.status,
        ABUT_STALE_HANDLE);
    assert_int_equal(abut_map_outline(map, NULL, NULL, NULL, NULL), ABUT_BAD_ARGUMENT);
    abut_map_destroy(map);
}

static void skip_face(void *context, const abut_face *face) {
    (void)context;
    (void)face;
}

enum { OPERATIONS = 8, WIDTH = 200 };

static abut_status run_operation(abut_map *map, int number) {
    static const double heights[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    uint32_t cells[2 * WIDTH];
    for (size_t i = 0; i < COUNT(cells); i++) {
        cells[i] = (uint32_t)(1 + i % 3);
    }
    abut_layer_desc finite = {.cell_size = {16, 16}, .width = WIDTH, .height = 2, .cells = cells};
    abut_tile_desc stairs = {.heights = heights, .height_count = COUNT(heights)};
    abut_shape ball = abut_circle(400);
    abut_error error = {0};
    switch (number) {
    case 0:
        abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {8, 8}}, &error);
        return error.status;
    case 1:
        abut_map_add_layer(map, &finite, &error);
        return error.status;
    case 2:
        return abut_map_set_cells(map, 1, (abut_cell_range){-50, -1, WIDTH, 2}, cells, NULL);
    case 3:
        return abut_map_define_tiles(map, 2, 2, 2, &stairs, NULL);
    case 4:
        return abut_map_set_solid(map, 2, 3, 7, false, NULL);
    case 5:
        return abut_map_outline(map, NULL, NULL, skip_face, NULL);
    case 6:
        return abut_map_collide(map, &ball, abut_at(600, 10), NULL).contact.status;
    default:
        return abut_map_remove_layer(map, 1, NULL);
    }
}

// Builds a map by a fixed list of operations, and repeats any that runs out of memory. Returns the
// map's fingerprint.
static double build(allocation_count *count) {
    abut_map_desc desc = {.allocator = counting_allocator(count)};
    abut_map *map = abut_map_create(&desc, NULL);
    size_t failures = !map;
    map = map ? map : abut_map_create(&desc, NULL);
    for (int number = 0; number < OPERATIONS; number++) {
        double before = fingerprint(map);
        abut_status status = run_operation(map, number);
        if (status != ABUT_OK) {
            failures++;
            assert_int_equal(status, ABUT_OUT_OF_MEMORY);
            assert_exact(fingerprint(map), before);
            assert_ok(run_operation(map, number));
        }
    }
    double result = fingerprint(map);
    abut_map_destroy(map);
    assert_int_equal(failures, count->fail_at > 0);
    assert_int_equal(count->live_bytes, 0);
    return result;
}

TEST(each_allocation_may_fail) {
    allocation_count clean = {0};
    double want = build(&clean);
    for (size_t call = 1; call <= clean.calls; call++) {
        assert_exact(build(&(allocation_count){.fail_at = call}), want);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_tile_is_refused_by_name),
        cmocka_unit_test(a_bad_layer_is_refused_by_name),
        cmocka_unit_test(bad_edits_and_queries_are_refused),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
