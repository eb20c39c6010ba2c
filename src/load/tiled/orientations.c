// Computes each orientation's grid transform, projection and bounds, rounding as Tiled's renderers
// do. In this file, `count` is the map's size in cells.
#include "load/tiled/orientations.h"

#include "load/common/errors.h"
#include "load/common/text.h"
#include "load/parse/number_attributes.h"

static abut_orientation read_orientation(load_state *load, const doc_node *map) {
    const char *name = ab_doc_text(map, "orientation", "orthogonal");
    for (abut_orientation found = ABUT_ORTHOGONAL; abut_orientation_name(found); found++) {
        if (ab_text_matches_word(name, abut_orientation_name(found))) {
            return found;
        }
    }
    ab_load_fail(load, map, ABUT_BAD_DATA, "unknown orientation \"%.40s\"", name);
    return ABUT_ORTHOGONAL;
}

// Reads an attribute that has two allowed values, and returns whether it is `other`. A missing or
// empty attribute means `usual`.
static bool read_choice(load_state *load, const doc_node *map, const char *name, const char *usual,
                        const char *other) {
    const char *text = ab_doc_text(map, name, usual);
    if (*text && !ab_text_matches_word(text, usual) && !ab_text_matches_word(text, other)) {
        ab_load_fail(load, map, ABUT_BAD_DATA, "%s \"%.40s\" is neither %s nor %s", name, text,
                     usual, other);
    }
    return ab_text_matches_word(text, other);
}

tiled_projection ab_tiled_isometric_projection(abut_vec tile_size, double rows) {
    double across = tile_size.x / tile_size.y / 2;
    return (tiled_projection){{{across, 0.5}, {-across, 0.5}}, {floor(rows * tile_size.x / 2), 0}};
}

static void lay_out_isometric(tiled_grid *grid, abut_vec count) {
    abut_vec half = vec_scale(grid->tile_size, 0.5);
    grid->projection = ab_tiled_isometric_projection(grid->tile_size, count.y);
    grid->transform.basis_x = half;
    grid->transform.basis_y = vec(-half.x, half.y);
    grid->transform.offset.x = grid->projection.origin.x - half.x;
    grid->bounds.min.x = grid->projection.origin.x - count.y * half.x;
    grid->bounds.max = vec_along(grid->bounds.min, half, count.x + count.y);
}

// An oblique cell is a parallelogram. Tiled does not skew a tile's image, but draws it upright on
// the parallelogram's bottom-left corner.
static void lay_out_oblique(load_state *load, const doc_node *map, tiled_grid *grid,
                            abut_vec count) {
    abut_vec size = grid->tile_size, skew;
    skew.x = ab_doc_number(load, map, "skewx", 0);
    skew.y = ab_doc_number(load, map, "skewy", 0);
    if (skew.x * skew.y == size.x * size.y) {
        ab_load_fail(load, map, ABUT_BAD_DATA, "skewx %g and skewy %g leave a cell no area", skew.x,
                     skew.y);
    }
    ab_basis basis = {{size.x, skew.y}, {skew.x, size.y}};
    abut_bounds box = basis_bounds(&basis, (abut_bounds){{0, 0}, {1, 1}});
    grid->transform = (abut_layer_desc){.cell_size = vec_sub(box.max, box.min),
                                        .offset = box.min,
                                        .basis_x = basis.x,
                                        .basis_y = basis.y};
    grid->image_shift = vec_sub(basis.y, vec(box.min.x, box.max.y));
    grid->projection.basis = (ab_basis){{1, skew.y / size.x}, {skew.x / size.y, 1}};
    grid->bounds = basis_bounds(&basis, (abut_bounds){{0, 0}, count});
}

static abut_vec swapped_if(bool swap, abut_vec v) { return swap ? vec(v.y, v.x) : v; }

// Lays out a staggered or hexagonal grid. A staggered diamond is a hexagon whose `side` is 0.
//
//      /\     tip
//     |  |    side     The distance between rows, pitch.y, is side + tip.
//      \/     tip
//
// The arithmetic is for staggered rows, and x and y are swapped for staggered columns. Tiled rounds
// the tip and the half-width down to whole pixels, so a cell of an odd size loses a pixel.
static void lay_out_staggered(load_state *load, const doc_node *map, tiled_grid *grid,
                              abut_vec count) {
    bool columns = read_choice(load, map, "staggeraxis", "y", "x");
    bool even = read_choice(load, map, "staggerindex", "odd", "even");
    bool hexagonal = grid->orientation == ABUT_HEXAGONAL;
    double side = hexagonal ? ab_doc_integer(load, map, "hexsidelength", 0, 0) : 0;
    abut_vec size = swapped_if(columns, grid->tile_size);
    double tip = trunc((size.y - side) / 2);
    abut_vec pitch = vec(2 * floor(size.x / 2), side + tip);
    if (lesser(pitch.x, pitch.y) < 1) {
        ab_load_fail(load, map, ABUT_BAD_DATA, "cells of %g x %g pixels are too small to stagger",
                     grid->tile_size.x, grid->tile_size.y);
    }
    // If the side is longer than the tile, `tip` is negative. The cells are then rectangles, like
    // bricks, that are larger than their images.
    abut_layer_desc *transform = &grid->transform;
    transform->cell_size = swapped_if(columns, vec(pitch.x, pitch.y + greater(tip, 0)));
    grid->image_shift.y = columns ? 0 : lesser(tip, 0);
    transform->basis_x.x = swapped_if(columns, pitch).x;
    transform->basis_y.y = swapped_if(columns, pitch).y;
    static const abut_stagger staggers[2][2] = {
        {ABUT_STAGGER_ODD_ROWS, ABUT_STAGGER_EVEN_ROWS},
        {ABUT_STAGGER_ODD_COLUMNS, ABUT_STAGGER_EVEN_COLUMNS}};
    transform->stagger = staggers[columns][even];
    transform->hex_turns = hexagonal;

    count = swapped_if(columns, count);
    double shift = count.y > 1 || even ? pitch.x / 2 : 0;
    grid->bounds.min = swapped_if(columns, vec(count.y > 1 ? 0 : shift, 0));
    grid->bounds.max = swapped_if(columns, vec(count.x * pitch.x + shift, count.y * pitch.y + tip));
}

tiled_grid ab_tiled_read_grid(load_state *load, const doc_node *map) {
    tiled_grid grid = {.orientation = read_orientation(load, map),
                       .projection.basis = basis_identity()};
    grid.tile_size.x = ab_doc_integer(load, map, "tilewidth", NAN, 1);
    grid.tile_size.y = ab_doc_integer(load, map, "tileheight", NAN, 1);
    grid.infinite = ab_text_truth(ab_doc_text(map, "infinite", NULL)) == TRUTH_YES;
    grid.transform.cell_size = grid.tile_size;
    abut_vec count;
    count.x = ab_doc_integer(load, map, "width", 0, -ABUT_MAX_CELL);
    count.y = ab_doc_integer(load, map, "height", 0, -ABUT_MAX_CELL);
    if (!load_ok(load)) {
        return grid;
    }
    if (grid.orientation == ABUT_ORTHOGONAL) {
        grid.bounds.max = vec(count.x * grid.tile_size.x, count.y * grid.tile_size.y);
    } else if (grid.orientation == ABUT_ISOMETRIC) {
        lay_out_isometric(&grid, count);
    } else if (grid.orientation == ABUT_OBLIQUE) {
        lay_out_oblique(load, map, &grid, count);
    } else {
        lay_out_staggered(load, map, &grid, count);
    }
    if (grid.infinite || lesser(count.x, count.y) < 1) {
        grid.bounds = (abut_bounds){0};
    }
    return grid;
}
