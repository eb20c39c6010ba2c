// Compares cell coordinates and lists of tiles on random layers with a brute-force test of every
// cell.
#include "scene.h"

// The brute-force test covers MARGIN cells on each side of the tiles. No query near the tiles
// reaches farther.
enum { MARGIN = 10, MOST_CELLS = (COLUMNS + 2 * MARGIN) * (ROWS + 2 * MARGIN) };

typedef enum form { RECT, RANGE, LINE, FILLED_LINE, SHAPE, FORMS } form;

typedef struct list_query {
    form form;
    abut_keep keep;
    figure figure;
    abut_cell_range range;
} list_query;

static bool is_in_rect(const scene *place, const figure *rect, abut_cell cell) {
    if (place->layout > ROUNDED_EDGES) {
        figure outline = cell_figure(place, cell);
        return figures_meet(rect, &outline, place->scale) == OVERLAPPING;
    }
    abut_bounds box = cell_box(place, cell), query = figure_bounds(rect);
    return box.max.x > query.min.x && box.min.x < query.max.x && box.max.y > query.min.y &&
           box.min.y < query.max.y;
}

static bool is_on_line(const scene *place, const figure *line, abut_cell cell) {
    if (place->layout > ROUNDED_EDGES) {
        figure outline = cell_figure(place, cell);
        return figures_meet(line, &outline, place->scale) != APART;
    }
    return box_owns_some(cell_box(place, cell), line->corners[0], line->corners[1], place->scale);
}

static bool belongs(const scene *place, const list_query *query, abut_cell cell) {
    abut_cell_range range = query->range;
    if (query->form == RANGE) {
        return cell.x >= range.x && cell.x - range.x < range.width && cell.y >= range.y &&
               cell.y - range.y < range.height;
    }
    if (query->form == RECT || query->form == LINE) {
        return (query->form == RECT ? is_in_rect : is_on_line)(place, &query->figure, cell);
    }
    figure filled = tile_in(place, cell).filled;
    meeting met = filled.count ? figures_meet(&query->figure, &filled, place->scale) : APART;
    if (query->form == SHAPE || met == APART) {
        return met == OVERLAPPING;
    }
    abut_bounds box = cell_box(place, cell), own = figure_bounds(&filled);
    return place->layout > ROUNDED_EDGES || own.min.y < box.min.y || own.max.y > box.max.y ||
           is_on_line(place, &query->figure, cell);
}

static bool is_kept(const scene *place, abut_keep keep, abut_cell cell) {
    plain_tile tile = tile_in(place, cell);
    const bool kept[] = {true, tile.value != 0, is_seen(place, &tile), tile.faces != 0};
    return has_cell(place, cell) && !(tile.category & place->filter.ignore) && kept[keep];
}

static abut_listed run_query(const scene *place, const list_query *query, abut_tile *tiles,
                             size_t room) {
    abut_list_desc desc = {
        .keep = query->keep, .filter = place->filter, .filled_part = query->form == FILLED_LINE};
    const abut_vec *corners = query->figure.corners;
    if (query->form == RANGE) {
        return abut_map_tiles_in_range(place->map, place->layer, query->range, tiles, room, &desc);
    }
    if (query->form == RECT) {
        abut_bounds rect = figure_bounds(&query->figure);
        return abut_map_tiles_in_rect(place->map, place->layer, rect, tiles, room, &desc);
    }
    if (query->form != SHAPE) {
        return abut_map_tiles_on_line(place->map, place->layer, corners[0], corners[1], tiles, room,
                                      &desc);
    }
    abut_vec local[4];
    for (int i = 0; i < query->figure.count; i++) {
        local[i] = V(corners[i].x - corners[0].x, corners[i].y - corners[0].y);
    }
    abut_shape shape = query->figure.count == 2
                           ? abut_segment(local[0], local[1])
                           : abut_hull(local, (size_t)query->figure.count, NULL, NULL);
    abut_listed listed = abut_map_tiles_under(place->map, place->layer, &shape,
                                              (abut_pose){.at = corners[0]}, tiles, room, &desc);
    abut_shape_release(&shape);
    return listed;
}

static void check_tile(const scene *place, const abut_tile *got) {
    plain_tile want = tile_in(place, got->cell);
    abut_bounds bounds =
        want.filled.count ? figure_bounds(&want.filled) : cell_box(place, got->cell);
    assert_ok(got->status);
    assert_int_equal(got->layer, place->layer);
    assert_int_equal(got->value, want.value);
    assert_int_equal(got->id, want.value & ABUT_CELL_ID);
    assert_int_equal(got->category, want.category);
    assert_int_equal(got->solid, want.solid);
    assert_vec(got->bounds.min, bounds.min.x, bounds.min.y);
    assert_vec(got->bounds.max, bounds.max.x, bounds.max.y);
}

static void fail_at(const scene *place, const list_query *query, abut_cell cell, const char *what) {
    const abut_vec *ends = query->figure.corners;
    fail_msg("cell (%d, %d) %s: form %d, keep %d, (%.17g, %.17g) (%.17g, %.17g), cells of %g x %g",
             cell.x, cell.y, what, query->form, query->keep, ends[0].x, ends[0].y, ends[1].x,
             ends[1].y, place->desc.cell_size.x, place->desc.cell_size.y);
}

// Checks one list, made with a buffer of `room` tiles. Returns how many tiles belong in the list.
static size_t check_list(const scene *place, const list_query *query, size_t room) {
    static abut_tile tiles[MOST_CELLS + 1];
    tiles[room].id = UINT32_MAX;
    abut_listed got = run_query(place, query, room ? tiles : NULL, room);
    assert_ok(got.status);
    assert_int_equal(tiles[room].id, UINT32_MAX);
    size_t found = 0;
    for (int i = 0; i < MOST_CELLS; i++) {
        abut_cell cell = {place->first.x - MARGIN + i % (COLUMNS + 2 * MARGIN),
                          place->first.y - MARGIN + i / (COLUMNS + 2 * MARGIN)};
        bool wanted = is_kept(place, query->keep, cell) && belongs(place, query, cell);
        bool listed =
            found < got.count && tiles[found].cell.x == cell.x && tiles[found].cell.y == cell.y;
        if (found < room && wanted != listed) {
            fail_at(place, query, cell, wanted ? "is missing" : "is too many");
        }
        if (listed) {
            check_tile(place, &tiles[found]);
        }
        if (listed && place->faces_known && tiles[found].faces != tile_in(place, cell).faces) {
            fail_at(place, query, cell, "has the wrong faces");
        }
        found += wanted;
    }
    assert_int_equal(got.count, found < room ? found : room);
    assert_int_equal(got.dropped, found - got.count);
    return found;
}

static list_query random_query(rng *random, const scene *place) {
    // Whether a query touches a filled part is exact only if the cells' edges are, so a layer with
    // inexact edges gets no FILLED_LINE or SHAPE query.
    list_query query = {
        .form = (form)random_int(random, 0, place->layout == ROUNDED_EDGES ? LINE : FORMS - 1)};
    query.keep = (abut_keep)random_int(random, 0, ABUT_KEEP_SOLID + place->faces_known);
    abut_vec from = random_point(random, place), to = random_point(random, place);
    to.x = random_int(random, 0, 5) ? to.x : from.x;
    to.y = random_int(random, 0, 5) ? to.y : from.y;
    if (place->layout == DIAMONDS && fabs(to.x - from.x) > 8 * place->desc.cell_size.x) {
        to.x = from.x;
    }
    if (place->desc.width > 0 && place->layout != ROUNDED_EDGES && !random_int(random, 0, 3)) {
        abut_vec distant = {(to.x - from.x) * 100003, (to.y - from.y) * 100003};
        to = V(from.x + distant.x, from.y + distant.y);
        from = random_int(random, 0, 1) ? from : V(from.x - distant.x, from.y - distant.y);
    }
    query.figure = (figure){2, {from, to}};
    if (query.form == RECT || (query.form == SHAPE && random_int(random, 0, 2))) {
        query.figure = figure_of_box(figure_bounds(&query.figure));
    }
    if (query.form == SHAPE && query.figure.count == 4 && random_int(random, 0, 1)) {
        query.figure.count = 3;
    }
    query.range.x = place->first.x + random_int(random, -3, COLUMNS);
    query.range.y = place->first.y + random_int(random, -3, ROWS);
    query.range.width = random_int(random, 0, 9);
    query.range.height = random_int(random, 0, 9);
    return query;
}

static void check_point(const scene *place, abut_vec point) {
    abut_vec cells = abut_map_to_cells(place->map, place->layer, point);
    abut_tile tile = abut_map_tile_at(place->map, place->layer, point);
    assert_vec(V(floor(cells.x), floor(cells.y)), tile.cell.x, tile.cell.y);
    // A point on an edge belongs to the cell below it, or on a vertical edge to the cell on its
    // right.
    figure outline = cell_figure(place, tile.cell);
    assert_true(figure_holds(&outline, point, V(0x1p-10, 1), place->scale));
    if (has_cell(place, tile.cell)) {
        check_tile(place, &tile);
    } else {
        assert_int_equal(tile.status, ABUT_OUT_OF_RANGE);
    }
    // The larger a cell's column or row, the fewer bits are left for the fraction of a cell.
    abut_vec back = abut_map_to_world(place->map, place->layer, cells);
    assert_vec_near(back, point.x, point.y, 0x1p-45 * (1 + fabs(cells.x) + fabs(cells.y)));

    abut_bounds box = cell_box(place, tile.cell);
    abut_vec middle =
        abut_map_to_world(place->map, place->layer, V(tile.cell.x + 0.5, tile.cell.y + 0.5));
    assert_vec_near(middle, (box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2,
                    place->layout == ROUNDED_EDGES ? 0x1p-48 : 0);
}

static void check_layout(layout kind) {
    rng random = {kind};
    size_t found = 0, scenes = case_count(100);
    for (size_t i = 0; i < scenes; i++) {
        scene place = random_scene(&random, kind);
        for (int k = 0; k < 60; k++) {
            check_point(&place, random_point(&random, &place));
            list_query query = random_query(&random, &place);
            found +=
                check_list(&place, &query, k % 3 ? MOST_CELLS : (size_t)random_int(&random, 0, 5));
        }
        abut_map_destroy(place.map);
    }
    assert_true(found > 100 * scenes);
}

TEST(orthogonal_layers) { check_layout(SQUARES); }
TEST(layers_whose_edges_are_rounded) { check_layout(ROUNDED_EDGES); }
TEST(isometric_layers) { check_layout(DIAMONDS); }
TEST(layers_with_shifted_rows) { check_layout(SHIFTED_ROWS); }
TEST(layers_with_shifted_columns) { check_layout(SHIFTED_COLUMNS); }

TEST(very_long_lines_through_small_cells) {
    rng random = {7};
    size_t found = 0;
    for (size_t i = 0; i < case_count(1000); i++) {
        scene place = {
            .map = abut_map_create(NULL, NULL),
            .desc = {.cell_size = {1.0 / 64, 1.0 / 32}, .width = COLUMNS, .height = ROWS},
            .scale = 0x1p10};
        place.layer = abut_map_add_layer(place.map, &place.desc, NULL);
        abut_vec distant = {floor(random_between(&random, -1e15, 1e15)), 0};
        distant.y = floor(random_between(&random, -1e15, 1e15));
        abut_vec back = {random_int(&random, 0, 2) / 8.0 - distant.x, -distant.y};
        back.x = fmin(back.x, 1e15);
        list_query query = {.form = LINE, .figure = {2, {distant, back}}};
        found += check_list(&place, &query, MOST_CELLS);
        abut_map_destroy(place.map);
    }
    assert_true(found > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orthogonal_layers),
        cmocka_unit_test(layers_whose_edges_are_rounded),
        cmocka_unit_test(isometric_layers),
        cmocka_unit_test(layers_with_shifted_rows),
        cmocka_unit_test(layers_with_shifted_columns),
        cmocka_unit_test(very_long_lines_through_small_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
