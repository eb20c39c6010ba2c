// The operations on one layer's cells: coordinates, one tile, and lists of tiles.
#include "cli/query/layer_names.h"

#include <math.h>
#include <stdlib.h>

// The most tiles in one answer. They are held in memory, at about 100 bytes each.
enum { MOST_TILES = 1 << 20 };

// Finds which of the null-terminated `keys` the request has, and refuses it unless it has exactly
// one. `spelled` lists the keys for the error.
static bool one_key_of(const request *asked, const char *const *keys, const char *spelled,
                       size_t *chosen) {
    size_t given = 0;
    for (size_t i = 0; keys[i]; i++) {
        if (field_member(&asked->fields, keys[i]).value) {
            *chosen = i;
            given++;
        }
    }
    if (given != 1) {
        refuse(asked->fields, "expected exactly one of %s, but got %zu", spelled, given);
    }
    return given == 1;
}

static bool field_whole_numbers(field list, const char *form, size_t count, double *results) {
    if (!field_numbers(list, form, count, results)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (results[i] != floor(results[i])) {
            refuse(field_item(&list, i), "expected a whole number");
            return false;
        }
    }
    return true;
}

// Converts a whole number to a cell coordinate. It is clamped to ABUT_MAX_CELL either way, where
// there is no cell, so a number that is out of range stays out of range.
static int32_t cell_number(double whole) {
    return (int32_t)fmin(fmax(whole, -ABUT_MAX_CELL), ABUT_MAX_CELL);
}

static void write_tile(answer_writer *out, const char *key, const abut_tile *tile) {
    static const struct {
        abut_side side;
        const char *name;
    } sides[] = {
        {ABUT_TOP, "top"}, {ABUT_BOTTOM, "bottom"}, {ABUT_LEFT, "left"}, {ABUT_RIGHT, "right"}};
    open_object(out, key);
    write_number(out, "x", tile->cell.x);
    write_number(out, "y", tile->cell.y);
    write_number(out, "id", tile->id);
    open_list(out, "bounds");
    write_number(out, NULL, tile->bounds.min.x);
    write_number(out, NULL, tile->bounds.min.y);
    write_number(out, NULL, tile->bounds.max.x);
    write_number(out, NULL, tile->bounds.max.y);
    close_list(out);
    if (tile->solid) {
        open_list(out, "faces");
        for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
            if (tile->faces & sides[i].side) {
                write_string(out, NULL, sides[i].name);
            }
        }
        close_list(out);
    }
    close_object(out);
}

static bool answer_world_to_tile(const request *asked, answer_writer *out) {
    abut_layer layer = 0;
    abut_vec point;
    bool snap = true;
    if (!request_layer(asked, &layer) ||
        !field_vec(field_member(&asked->fields, "point"), &point) ||
        !optional_flag(field_member(&asked->fields, "snap"), &snap)) {
        return false;
    }
    abut_vec cells = abut_map_to_cells(asked->map, layer, point);
    write_vec(out, "tile", snap ? (abut_vec){floor(cells.x), floor(cells.y)} : cells);
    return true;
}

static bool answer_tile_to_world(const request *asked, answer_writer *out) {
    abut_layer layer = 0;
    abut_vec cells;
    if (!request_layer(asked, &layer) || !field_vec(field_member(&asked->fields, "cell"), &cells)) {
        return false;
    }
    write_vec(out, "point", abut_map_to_world(asked->map, layer, cells));
    return true;
}

static bool answer_tile_at(const request *asked, answer_writer *out) {
    abut_layer layer = 0;
    size_t by_cell = 0;
    double at[2] = {0};
    if (!request_layer(asked, &layer) ||
        !one_key_of(asked, KEYS("point", "cell"), "point and cell", &by_cell) ||
        !(by_cell ? field_whole_numbers(field_member(&asked->fields, "cell"), "[x, y]", 2, at)
                  : field_numbers(field_member(&asked->fields, "point"), "[x, y]", 2, at))) {
        return false;
    }
    abut_cell cell = {cell_number(at[0]), cell_number(at[1])};
    abut_tile tile = by_cell ? abut_map_tile(asked->map, layer, cell)
                             : abut_map_tile_at(asked->map, layer, (abut_vec){at[0], at[1]});
    if (tile.status == ABUT_OK) {
        write_tile(out, "tile", &tile);
    } else if (tile.status == ABUT_OUT_OF_RANGE) {
        write_null(out, "tile");
    } else {
        return check_status(asked->fields, tile.status, NULL);
    }
    return true;
}

enum { IN_RECT, IN_CELLS, ON_LINE, UNDER_SHAPE };

// The tiles that a "tiles" request asks for. `form` is one of the constants above.
typedef struct selection {
    abut_layer layer;
    size_t form;
    field place;
    double numbers[4];
    placed_shape shape;
    abut_list_desc desc;
} selection;

static bool read_place(const request *asked, selection *wanted) {
    const char *const *forms = KEYS("rect", "cells", "line", "shape");
    if (!one_key_of(asked, forms, "rect, cells, line and shape", &wanted->form)) {
        return false;
    }
    wanted->place = field_member(&asked->fields, forms[wanted->form]);
    if (wanted->form == UNDER_SHAPE) {
        return field_shape(wanted->place, &wanted->shape);
    }
    double *numbers = wanted->numbers;
    if (wanted->form == ON_LINE) {
        return field_numbers(wanted->place, "[x1, y1, x2, y2]", 4, numbers);
    }
    return (wanted->form == IN_CELLS ? field_whole_numbers : field_numbers)(
               wanted->place, "[x, y, width, height]", 4, numbers) &&
           check_status(wanted->place,
                        fmin(numbers[2], numbers[3]) < 0 ? ABUT_NEGATIVE_SIZE : ABUT_OK, NULL);
}

static bool read_options(const request *asked, selection *wanted) {
    static const abut_keep keeps[] = {ABUT_KEEP_NOT_EMPTY, ABUT_KEEP_SOLID, ABUT_KEEP_EXPOSED};
    field filter = field_member(&asked->fields, "filter"),
          filled = field_member(&asked->fields, "filled");
    size_t chosen = 0;
    if (filter.value &&
        !field_choice(filter, "filter", KEYS("not_empty", "solid", "exposed"), &chosen)) {
        return false;
    }
    wanted->desc.keep = filter.value ? keeps[chosen] : ABUT_KEEP_ALL;
    if (filled.value && wanted->form != ON_LINE) {
        refuse(filled, "goes only with line");
        return false;
    }
    return optional_flag(filled, &wanted->desc.filled_part);
}

// The number of cells from `first` to `first + size`, with both ends clamped. A span from one limit
// to the other is one too many for an int32_t. Shortening it is harmless, since no cell is at
// either limit.
static int32_t size_in_cells(double first, double size) {
    return (int32_t)fmin((double)cell_number(first + size) - cell_number(first), INT32_MAX);
}

static abut_listed list_tiles(const abut_map *map, const selection *wanted, abut_tile *tiles,
                              size_t room) {
    const abut_list_desc *desc = &wanted->desc;
    abut_vec first = {wanted->numbers[0], wanted->numbers[1]};
    abut_vec second = {wanted->numbers[2], wanted->numbers[3]};
    abut_bounds rect = {first, {first.x + second.x, first.y + second.y}};
    switch (wanted->form) {
    case IN_RECT:
        return abut_map_tiles_in_rect(map, wanted->layer, rect, tiles, room, desc);
    case IN_CELLS: {
        abut_cell_range range = {cell_number(first.x), cell_number(first.y),
                                 size_in_cells(first.x, second.x),
                                 size_in_cells(first.y, second.y)};
        return abut_map_tiles_in_range(map, wanted->layer, range, tiles, room, desc);
    }
    case ON_LINE:
        return abut_map_tiles_on_line(map, wanted->layer, first, second, tiles, room, desc);
    default:
        return abut_map_tiles_under(map, wanted->layer, &wanted->shape.shape, wanted->shape.pose,
                                    tiles, room, desc);
    }
}

static bool write_tiles(const request *asked, const selection *wanted, answer_writer *out) {
    abut_listed counted = list_tiles(asked->map, wanted, NULL, 0);
    if (counted.status == ABUT_OVER_LIMIT || counted.dropped > MOST_TILES) {
        refuse(wanted->place, "more than the limit of %d tiles; ask for less, or add a filter",
               MOST_TILES);
        return false;
    }
    size_t room = (size_t)counted.dropped;
    abut_tile *tiles = allocate_for(wanted->place, room, sizeof *tiles);
    if (!tiles) {
        return false;
    }
    abut_listed listed = list_tiles(asked->map, wanted, tiles, room);
    bool good = check_status(wanted->place, counted.status ? counted.status : listed.status, NULL);
    if (good) {
        open_list(out, "tiles");
        for (size_t i = 0; i < listed.count; i++) {
            write_tile(out, NULL, &tiles[i]);
        }
        close_list(out);
    }
    free(tiles);
    return good;
}

static bool answer_tiles(const request *asked, answer_writer *out) {
    selection wanted = {.shape.shape = abut_point()};
    bool good = request_layer(asked, &wanted.layer) && read_place(asked, &wanted) &&
                read_options(asked, &wanted) && write_tiles(asked, &wanted, out);
    abut_shape_release(&wanted.shape.shape);
    return good;
}

const operation world_to_tile_operation = {"world_to_tile", KEYS("op", "point", "snap", "layer"),
                                           answer_world_to_tile};
const operation tile_to_world_operation = {"tile_to_world", KEYS("op", "cell", "layer"),
                                           answer_tile_to_world};
const operation tile_at_operation = {"tile_at", KEYS("op", "point", "cell", "layer"),
                                     answer_tile_at};
const operation tiles_operation = {
    "tiles", KEYS("op", "rect", "cells", "line", "shape", "layer", "filter", "filled"),
    answer_tiles};
