// Carving and filling, cell by cell against plain geometry, and layers made from masks.
#include "common/counting_allocator.h"
#include "common/random.h"
#include "tiles/plain_geometry.h"

#include <string.h>

enum { SIDE = 80, BEDROCK = 3 };

// The cells as the test expects them, and as the reported runs have changed them.
typedef struct ground {
    uint32_t wanted[SIDE][SIDE], reported[SIDE][SIDE];
    uint32_t value;
    abut_cell_run last;
} ground;

static void apply_run(void *context, const abut_cell_run *run) {
    ground *cells = context;
    const abut_cell_run last = cells->last;
    // Runs come in order, and are as long as they can be.
    assert_true(last.count == 0 || last.first.y < run->first.y ||
                (last.first.y == run->first.y &&
                 last.first.x + last.count + (last.was == run->was) <= run->first.x));
    for (int32_t x = run->first.x; x < run->first.x + run->count; x++) {
        assert_int_equal(cells->reported[run->first.y][x], run->was);
        assert_int_not_equal(run->was, cells->value);
        cells->reported[run->first.y][x] = cells->value;
    }
    cells->last = *run;
}

// A random convex shape under a random pose, and the same as a blob in the world.
static abut_shape random_brush(rng *random, abut_vec around, abut_pose *pose, blob *placed) {
    abut_vec points[6], world[6];
    size_t count = (size_t)random_int(random, 1, 6);
    double radius = count < 3 || random_int(random, 0, 1) ? random_between(random, 0.2, 15) : 0;
    *pose = abut_at_angle(around.x, around.y, random_between(random, -3, 3));
    pose->mirror = random_int(random, 0, 1);
    for (size_t i = 0; i < count; i++) {
        points[i].x = random_between(random, -25, 25);
        points[i].y = random_between(random, -25, 25);
        double x = pose->mirror ? -points[i].x : points[i].x;
        world[i] = step(step(around, pose->turn, x), across(pose->turn), points[i].y);
    }
    *placed = hull_of(world, count, radius);
    return abut_hull(points, count, &(abut_shape_desc){.radius = radius}, NULL);
}

static bool is_cell_in(const abut_map *map, const blob *brush, int x, int y, bool overlapped) {
    if (!overlapped) {
        return signed_distance(brush, abut_map_to_world(map, 1, V(x + 0.5, y + 0.5))) <= 0;
    }
    abut_vec corners[] = {V(x, y), V(x + 1, y), V(x + 1, y + 1), V(x, y + 1)};
    for (size_t i = 0; i < COUNT(corners); i++) {
        corners[i] = abut_map_to_world(map, 1, corners[i]);
    }
    blob cell = hull_of(corners, 4, 0), meets = forbidden(brush, &cell);
    return signed_distance(&meets, V(0, 0)) < 0;
}

static void check_one_edit(abut_map *map, ground *cells, rng *random) {
    abut_pose pose;
    blob placed;
    abut_vec cell = {random_between(random, -5, SIDE + 5), 0};
    cell.y = random_between(random, -5, SIDE + 5);
    abut_shape brush = random_brush(random, abut_map_to_world(map, 1, cell), &pose, &placed);
    abut_edit_desc desc = {.changed = apply_run, .context = cells};
    desc.overlapped = random_int(random, 0, 3) == 0;
    desc.spare = random_int(random, 0, 1) ? 2 : 0;
    cells->value = random_int(random, 0, 1) ? 0 : (uint32_t)random_int(random, 1, BEDROCK);
    cells->last.count = 0;
    uint64_t count = 0, solid = 0, revision = abut_map_revision(map);
    abut_bounds box = {{SIDE, SIDE}, {0, 0}};
    abut_edited edited = abut_map_fill(map, 1, &brush, pose, cells->value, &desc, NULL);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            uint32_t *wanted = &cells->wanted[y][x];
            if (*wanted != cells->value && !(desc.spare && *wanted == BEDROCK) &&
                is_cell_in(map, &placed, x, y, desc.overlapped)) {
                *wanted = cells->value;
                count++;
                box = (abut_bounds){{fmin(box.min.x, x), fmin(box.min.y, y)},
                                    {fmax(box.max.x, x + 1), fmax(box.max.y, y + 1)}};
            }
            solid += *wanted != 0;
            assert_int_equal(abut_map_tile(map, 1, (abut_cell){x, y}).value, *wanted);
        }
    }
    assert_ok(edited.status);
    assert_int_equal(edited.count, count);
    assert_int_equal(abut_map_layer_info(map, 1).solid_count, solid);
    assert_int_equal(abut_map_revision(map), revision + (count > 0));
    assert_memory_equal(cells->reported, cells->wanted, sizeof cells->wanted);
    box = count > 0 ? box : (abut_bounds){{0, 0}, {0, 0}};
    assert_vec(box.min, edited.range.x, edited.range.y);
    assert_vec(box.max, edited.range.x + edited.range.width, edited.range.y + edited.range.height);
    abut_shape_release(&brush);
}

TEST(random_edits_change_the_cells_that_plain_geometry_finds) {
    static const abut_layer_desc grids[] = {
        {.cell_size = {1, 1}},
        {.cell_size = {0.7, 1.9}, .offset = {-1000.3, 77.1}},
        {.cell_size = {2, 1}, .basis_x = {1, 0.5}, .basis_y = {-1, 0.5}}};
    static ground cells;
    rng random = {18};
    for (size_t round = 0; round < case_count(12); round++) {
        abut_layer_desc desc = grids[round % COUNT(grids)];
        desc.width = desc.height = SIDE;
        abut_map *map = abut_map_create(NULL, NULL);
        abut_map_add_layer(map, &desc, NULL);
        abut_map_define_tiles(map, 1, BEDROCK, BEDROCK, &(abut_tile_desc){.category = 2}, NULL);
        memset(&cells, 0, sizeof cells);
        for (int edit = 0; edit < 25; edit++) {
            check_one_edit(map, &cells, &random);
        }
        abut_map_destroy(map);
    }
}

static abut_map *unbounded_map(const abut_map_desc *desc) {
    abut_map *map = abut_map_create(desc, NULL);
    abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {0.1, 0.1}, .max_id = 9}, NULL);
    return map;
}

TEST(edges_on_cell_borders_and_seams_on_centres_are_exact) {
    abut_map *map = unbounded_map(NULL);
    const abut_shape box = abut_rect(-0.3, -0.7, 0.6, 1);
    abut_edited filled =
        abut_map_fill(map, 1, &box, abut_at(0, 0), 1, &(abut_edit_desc){.overlapped = true}, NULL);
    assert_true(filled.count == 60 && filled.range.x == -3 && filled.range.y == -7);
    assert_true(abut_map_overlap(map, &box, abut_at(0.5, 0), NULL).hit);
    assert_int_equal(abut_map_carve(map, 1, &box, abut_at(0, 0), NULL, NULL).count, 60);
    // The seam of this L runs through the centres of cells.
    const abut_vec corners[] = {{0, 0}, {1, 0}, {1, 2}, {3, 2}, {3, 3}, {0, 3}};
    abut_shape ell = abut_polygon(corners, COUNT(corners), NULL, NULL);
    assert_int_equal(abut_map_fill(map, 1, &ell, abut_at(-7, 9), 1, NULL, NULL).count, 500);
    abut_shape_release(&ell);
    abut_map_destroy(map);
}

TEST(a_bad_edit_is_refused_and_changes_nothing) {
    abut_map *map = unbounded_map(NULL);
    const abut_shape disc = abut_circle(1), vast = abut_circle(1e6), bad = abut_circle(-1);
    abut_error error;
    assert_int_equal(abut_map_fill(map, 1, &disc, abut_at(0, 0), 10, NULL, &error).status,
                     ABUT_UNKNOWN_TILE);
    assert_non_null(strstr(error.message, "value"));
    assert_int_equal(abut_map_fill(map, 1, &vast, abut_at(0, 0), 1, NULL, NULL).status,
                     ABUT_OVER_LIMIT);
    assert_int_equal(abut_map_fill(map, 1, &disc, abut_at(NAN, 0), 1, NULL, NULL).status,
                     ABUT_NOT_FINITE);
    assert_int_equal(abut_map_carve(map, 1, &bad, abut_at(0, 0), NULL, NULL).status, bad.status);
    assert_int_equal(abut_map_carve(map, 2, &disc, abut_at(0, 0), NULL, NULL).status,
                     ABUT_STALE_HANDLE);
    assert_int_equal(abut_map_carve(NULL, 1, &disc, abut_at(0, 0), NULL, NULL).status,
                     ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_map_layer_info(map, 1).cell_count, 0);
    // Carving looks only where there are tiles, so a vast shape is no trouble.
    uint64_t count = abut_map_fill(map, 1, &disc, abut_at(0, 0), 1, NULL, NULL).count;
    assert_int_equal(abut_map_carve(map, 1, &vast, abut_at(0, 0), NULL, NULL).count, count);
    abut_map_destroy(map);
}

static void count_run(void *context, const abut_cell_run *run) { *(int *)context += run->count; }

TEST(an_edit_that_runs_out_of_memory_changes_and_reports_nothing) {
    const abut_shape disc = abut_circle(9);
    abut_status status = ABUT_OUT_OF_MEMORY;
    for (size_t fails = 1; status != ABUT_OK; fails++) {
        allocation_count used = {0};
        abut_map *map = unbounded_map(&(abut_map_desc){.allocator = counting_allocator(&used)});
        used.fail_at = used.calls + fails;
        int reported = 0;
        abut_edited edited =
            abut_map_fill(map, 1, &disc, abut_at(0, 0), 1,
                          &(abut_edit_desc){.changed = count_run, .context = &reported}, NULL);
        status = edited.status;
        assert_true(status == ABUT_OK ? fails > 30 : status == ABUT_OUT_OF_MEMORY && reported == 0);
        assert_int_equal(edited.count, reported);
        assert_int_equal(abut_map_layer_info(map, 1).cell_count, reported);
        abut_map_destroy(map);
        assert_int_equal(used.live_bytes, 0);
    }
}

TEST(a_layer_from_a_mask_has_the_masks_pixels) {
    enum { WIDE = 71, TALL = 45, STRIDE = 4 * WIDE + 3 };
    static uint8_t image[TALL * STRIDE];
    rng random = {3};
    for (size_t i = 0; i < sizeof image; i++) {
        image[i] = (uint8_t)random_int(&random, 0, 255);
    }
    abut_mask mask = {.alpha = image + 3,
                      .width = WIDE,
                      .height = TALL,
                      .stride = STRIDE,
                      .step = 4,
                      .threshold = 99};
    abut_map *map = abut_map_create(NULL, NULL);
    assert_int_equal(abut_map_add_mask_layer(map, &mask, NULL, NULL), 1);
    for (int y = 0; y < TALL; y++) {
        for (int x = 0; x < WIDE; x++) {
            assert_int_equal(abut_map_tile_at(map, 1, V(x + 0.5, y + 0.5)).id,
                             image[y * STRIDE + 4 * x + 3] > 99);
        }
    }
    abut_error error;
    abut_layer_desc narrow = {.width = WIDE - 1, .height = TALL};
    assert_int_equal(abut_map_add_mask_layer(map, &mask, &narrow, &error), 0);
    assert_int_equal(error.status, ABUT_OUT_OF_RANGE);
    mask.threshold = 255;
    assert_int_equal(abut_map_add_mask_layer(map, &mask, NULL, NULL), 2);
    assert_int_equal(abut_map_layer_info(map, 2).cell_count, 0);
    mask.width = 0;
    assert_int_equal(abut_map_add_mask_layer(map, &mask, NULL, &error), 0);
    assert_int_equal(error.status, ABUT_NO_AREA);
    mask.width = ABUT_MAX_MASK_SIDE + 1;
    assert_int_equal(abut_map_add_mask_layer(map, &mask, NULL, &error), 0);
    assert_int_equal(error.status, ABUT_OVER_LIMIT);
    abut_map_destroy(map);
}

TEST(flags_without_an_id_and_tiles_that_are_gone_count_for_nothing) {
    abut_map *map = unbounded_map(NULL);
    const abut_shape disc = abut_circle(1), vast = abut_circle(1e6);
    assert_int_equal(
        abut_map_fill(map, 1, &disc, abut_at(0, 0), ABUT_CELL_FLIP_X, NULL, NULL).count, 0);
    abut_map_set_cell(map, 1, (abut_cell){0, 0}, 1, NULL);
    abut_map_set_cell(map, 1, (abut_cell){90000, 90000}, 1, NULL);
    abut_map_set_cell(map, 1, (abut_cell){90000, 90000}, 0, NULL);
    assert_int_equal(abut_map_carve(map, 1, &vast, abut_at(0, 0), NULL, NULL).count, 1);
    abut_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_change_the_cells_that_plain_geometry_finds),
        cmocka_unit_test(edges_on_cell_borders_and_seams_on_centres_are_exact),
        cmocka_unit_test(a_bad_edit_is_refused_and_changes_nothing),
        cmocka_unit_test(an_edit_that_runs_out_of_memory_changes_and_reports_nothing),
        cmocka_unit_test(a_layer_from_a_mask_has_the_masks_pixels),
        cmocka_unit_test(flags_without_an_id_and_tiles_that_are_gone_count_for_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
