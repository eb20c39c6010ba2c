// Finds each tile's shape from its pixels. The tile is traced into boxes, and those tell its form:
// one box is full or has gaps, and boxes that rest on the bottom are columns, or perhaps a slope.
#include "base/mask.h"
#include "tiles/define_tiles.h"
#include "tiles/storage/edit.h"

#include <abut/pixels.h>

enum { SLOPE_SEARCH = 2 }; // How far each end of a slope is tried from its estimate, in pixels.

// Sets the height of each column. Returns false if any has an empty pixel below a filled one.
static bool measure_tile_columns(const abut_mask *tile, double *heights) {
    for (int32_t x = 0; x < tile->width; x++) {
        int32_t height = 0;
        for (int32_t y = 0; y < tile->height; y++) {
            bool filled = mask_bits(tile, x, y, 1);
            if (!filled && height > 0) {
                return false;
            }
            height += filled;
        }
        heights[x] = height;
    }
    return true;
}

// The greatest difference between a column's height and that of a slope at the column's middle.
// A slope's `ends` are its heights at the left (x) and the right (y) of the tile.
static double slope_misfit(const double *heights, int32_t width, abut_vec ends) {
    double most = 0;
    for (int32_t x = 0; x < width; x++) {
        most = greater(most, fabs(ends.x + (ends.y - ends.x) * (x + 0.5) / width - heights[x]));
    }
    return most;
}

// The denominator of `height / whole` in lowest terms, by Euclid's algorithm.
static int32_t height_denominator(double height, int32_t whole) {
    int32_t divisor = whole;
    for (int32_t rest = (int32_t)height; rest != 0;) {
        int32_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return whole / divisor;
}

// Finds a slope with whole ends that is less than a pixel from every column. Several usually are.
// The one whose ends are the simplest fractions of the tile's height wins, so that the tiles of a
// long ramp meet flush however the artist rounded its stairs. Of those, the closest wins.
static bool find_tile_slope(const abut_mask *tile, const double *heights, abut_vec *best) {
    double first = heights[0], last = heights[tile->width - 1], least = INFINITY;
    if (fabs(last - first) < 2) {
        return false;
    }
    double half_column = (last - first) / (tile->width - 1) / 2;
    abut_vec estimate = vec(floor(first - half_column + 0.5), floor(last + half_column + 0.5));
    for (int left = -SLOPE_SEARCH; left <= SLOPE_SEARCH; left++) {
        for (int right = -SLOPE_SEARCH; right <= SLOPE_SEARCH; right++) {
            abut_vec ends = vec(clamp(estimate.x + left, 0, tile->height),
                                clamp(estimate.y + right, 0, tile->height));
            double misfit = slope_misfit(heights, tile->width, ends);
            double score = height_denominator(ends.x, tile->height) +
                           height_denominator(ends.y, tile->height) + misfit;
            if (misfit < 1 && score < least) {
                least = score;
                *best = ends;
            }
        }
    }
    return least < INFINITY;
}

static abut_shape build_column_tile(const abut_mask *tile, const double *heights,
                                    const abut_trace_tile_desc *desc, abut_tile_form *form,
                                    abut_error *error) {
    abut_vec size = vec(tile->width, tile->height), ends = vec(0, 0);
    ab_builder builder;
    ab_builder_begin(&builder, &(abut_shape_desc){.allocator = desc->allocator}, error);
    builder.disjoint = true;
    if (!desc->no_slopes && find_tile_slope(tile, heights, &ends)) {
        *form = ABUT_TILE_SLOPE;
        ab_add_slope_piece(&builder, ends.x, ends.y, size);
    } else {
        *form = ABUT_TILE_HEIGHTS;
        ab_add_height_columns(&builder, heights, (size_t)tile->width, size);
    }
    return ab_builder_finish(&builder);
}

// Replaces a pixel-exact shape by a slope or by columns, if the tile is made of columns.
static void try_tile_columns(const abut_mask *tile, const abut_trace_tile_desc *desc,
                             abut_traced_tile *traced, abut_error *error) {
    double *heights = ab_allocate(&desc->allocator, (size_t)tile->width, sizeof *heights);
    if (!heights || measure_tile_columns(tile, heights)) {
        abut_shape_release(&traced->shape);
        traced->shape = heights
                            ? build_column_tile(tile, heights, desc, &traced->form, error)
                            : shape_failed(ab_blame(error, ABUT_OUT_OF_MEMORY, "tracing a tile"));
    }
    ab_release(&desc->allocator, heights, (size_t)tile->width, sizeof *heights);
}

abut_traced_tile abut_trace_tile(const abut_mask *mask, const abut_trace_tile_desc *desc,
                                 abut_error *error) {
    const abut_trace_tile_desc plain = {0};
    desc = desc ? desc : &plain;
    abut_mask tile;
    abut_status status = ab_check_mask(mask, &tile, error);
    if (status != ABUT_OK) {
        return (abut_traced_tile){.status = status, .shape = shape_failed(status)};
    }
    abut_error cause;
    abut_traced_tile traced = {
        .form = ABUT_TILE_PIXELS,
        .shape = abut_trace(&tile, &(abut_trace_desc){.allocator = desc->allocator}, &cause)};
    if (traced.shape.form == FORM_BOX) {
        bool full = vec_is_zero(traced.shape.core.min) &&
                    vec_equal(traced.shape.core.max, vec(tile.width, tile.height));
        traced.form = full ? ABUT_TILE_FULL : ABUT_TILE_GAPS;
    } else if (traced.shape.status == ABUT_OK) {
        try_tile_columns(&tile, desc, &traced, &cause);
    }
    status = traced.shape.status;
    traced.form = status == ABUT_OK ? traced.form : ABUT_TILE_EMPTY;
    if (status != ABUT_OK && status != ABUT_NO_AREA) {
        traced.status = ab_fail(error, status, "%s", cause.message);
    }
    return traced;
}

// Stretches a tile's shape from pixels to a cell. Dividing first puts the tile's far sides exactly
// on the cell's.
static abut_shape stretch_tile_to_cell(const abut_shape *shape, abut_vec pixels, abut_vec cell,
                                       const abut_allocator *allocator, abut_error *error) {
    ab_builder builder;
    ab_builder_begin(&builder, &(abut_shape_desc){.allocator = *allocator}, error);
    for (size_t i = 0; i < abut_shape_piece_count(shape); i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        abut_vec corners[ABUT_INLINE_VERTICES];
        for (size_t k = 0; k < piece.count; k++) {
            abut_vec corner = piece.vertices[k];
            corners[k] = vec(cell.x == pixels.x ? corner.x : corner.x / pixels.x * cell.x,
                             cell.y == pixels.y ? corner.y : corner.y / pixels.y * cell.y);
        }
        ab_builder_add(&builder, corners, piece.count, NULL, 0, 0);
    }
    return ab_builder_finish(&builder);
}

// Returns null on failure, and `error` says why.
static ab_kind *trace_tile_kind(const abut_map *map, const ab_layer *layer, const abut_mask *tile,
                                const abut_tileset_desc *desc, abut_error *error) {
    abut_traced_tile traced = abut_trace_tile(
        tile, &(abut_trace_tile_desc){.no_slopes = desc->no_slopes, .allocator = map->allocator},
        error);
    abut_tile_desc made = {.category = desc->category, .shapeless = traced.form == ABUT_TILE_EMPTY};
    if (traced.status != ABUT_OK) {
        return NULL;
    }
    if (made.shapeless) {
        return ab_kind_create(&made, &layer->grid, &map->allocator, error);
    }
    abut_shape shape = stretch_tile_to_cell(&traced.shape, vec(tile->width, tile->height),
                                            layer->grid.size, &map->allocator, error);
    ab_kind *kind = shape.status == ABUT_OK
                        ? ab_kind_of_pieces(&made, &shape, &layer->grid, &map->allocator, error)
                        : NULL;
    abut_shape_release(&traced.shape);
    abut_shape_release(&shape);
    return kind;
}

// How many whole tiles lie along one side of a tileset.
static uint32_t count_tiles_along(int32_t side, int32_t tile, const abut_tileset_desc *desc) {
    int64_t count =
        ((int64_t)side - desc->margin + desc->spacing) / ((int64_t)tile + desc->spacing);
    return count > 0 ? (uint32_t)count : 0;
}

static abut_status count_tileset_tiles(const abut_mask *sheet, const abut_tileset_desc *desc,
                                       uint32_t *count, abut_error *error) {
    if (desc->tile_width == 0 || desc->tile_height == 0) {
        return ab_fail(error, ABUT_NO_AREA, "tileset: give a tile_width and a tile_height");
    }
    if (desc->tile_width < 0 || desc->tile_height < 0 || desc->margin < 0 || desc->spacing < 0) {
        return ab_blame(error, ABUT_NEGATIVE_SIZE, "the tile's size, margin or spacing");
    }
    *count = count_tiles_along(sheet->width, desc->tile_width, desc) *
             count_tiles_along(sheet->height, desc->tile_height, desc);
    if (*count == 0) {
        return ab_fail(error, ABUT_NO_AREA, "a mask of %d x %d pixels holds no whole tile",
                       (int)sheet->width, (int)sheet->height);
    }
    return *count <= ABUT_MAX_TRACED_TILES
               ? ABUT_OK
               : ab_fail(error, ABUT_OVER_LIMIT, "%u tiles are more than the limit of %d", *count,
                         ABUT_MAX_TRACED_TILES);
}

static abut_mask tile_of_tileset(const abut_mask *sheet, const abut_tileset_desc *desc,
                                 uint32_t index) {
    uint32_t columns = count_tiles_along(sheet->width, desc->tile_width, desc);
    size_t margin = (size_t)desc->margin, spacing = (size_t)desc->spacing;
    abut_mask tile = *sheet;
    tile.alpha +=
        (margin + index / columns * ((size_t)desc->tile_height + spacing)) * sheet->stride +
        (margin + index % columns * ((size_t)desc->tile_width + spacing)) * sheet->step;
    tile.width = desc->tile_width;
    tile.height = desc->tile_height;
    return tile;
}

// Makes every kind before it defines any, so that a failure changes nothing.
static abut_status define_traced_tiles(abut_map *map, ab_layer *layer, const abut_mask *sheet,
                                       const abut_tileset_desc *desc, uint32_t first,
                                       uint32_t count, abut_error *error) {
    ab_kind **kinds = ab_allocate(&map->allocator, count, sizeof(ab_kind *));
    if (!kinds) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "defining tiles");
    }
    abut_error cause = {0};
    uint32_t made = 0;
    for (; made < count; made++) {
        abut_mask tile = tile_of_tileset(sheet, desc, made);
        kinds[made] = trace_tile_kind(map, layer, &tile, desc, &cause);
        if (!kinds[made]) {
            break;
        }
    }
    abut_status status =
        made < count ? ab_fail(error, cause.status, "tile %u: %s", first + made, cause.message)
                     : ab_define_each_tile(map, layer, first, first + count - 1, kinds, error);
    for (uint32_t i = 0; i < made; i++) {
        ab_kind_release(kinds[i]);
    }
    ab_release(&map->allocator, (void *)kinds, count, sizeof(ab_kind *));
    return status;
}

abut_status abut_map_trace_tiles(abut_map *map, abut_layer layer, const abut_mask *tileset,
                                 const abut_tileset_desc *desc, abut_error *error) {
    ab_layer *found = ab_require_layer(map, layer, error);
    if (!found) {
        return missing_layer_status(map);
    }
    const abut_tileset_desc options = desc ? *desc : (abut_tileset_desc){0};
    abut_mask sheet;
    uint32_t first = options.first_id ? options.first_id : 1, count = 0;
    abut_status status = ab_check_mask(tileset, &sheet, error);
    status = status != ABUT_OK ? status : count_tileset_tiles(&sheet, &options, &count, error);
    status = status != ABUT_OK ? status : ab_check_id_range(found, first, first + count - 1, error);
    return status != ABUT_OK
               ? status
               : define_traced_tiles(map, found, &sheet, &options, first, count, error);
}
