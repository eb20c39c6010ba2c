// Where each orientation puts cells and objects, in the pixels of Tiled's view.
#include "load/tiled/tiled.h"

#include "load/io/text.h"

static abut_orientation read_orientation(load_state *load, const doc_node *map) {
    const char *name = ab_doc_text(map, "orientation", "orthogonal");
    for (abut_orientation found = ABUT_ORTHOGONAL; abut_orientation_name(found); found++) {
        if (ab_text_spells(name, abut_orientation_name(found))) {
            return found;
        }
    }
    ab_load_fail(load, map, ABUT_BAD_DATA, "unknown orientation \"%.40s\"", name);
    return ABUT_ORTHOGONAL;
}

// Whether an attribute, which may be missing, has the other of its two values.
static bool read_choice(load_state *load, const doc_node *map, const char *name, const char *usual,
                        const char *other) {
    const char *text = ab_doc_text(map, name, usual);
    if (*text && !ab_text_spells(text, usual) && !ab_text_spells(text, other)) {
        ab_load_fail(load, map, ABUT_BAD_DATA, "%s \"%.40s\" is neither %s nor %s", name, text,
                     usual, other);
    }
    return ab_text_spells(text, other);
}

tiled_projection ab_tiled_isometric(abut_vec tile_size, double rows) {
    double across = tile_size.x / tile_size.y / 2;
    return (tiled_projection){{{across, 0.5}, {-across, 0.5}}, {floor(rows * tile_size.x / 2), 0}};
}

static void lay_isometric(tiled_grid *grid, abut_vec count) {
    abut_vec half = vec_scale(grid->tile_size, 0.5);
    grid->projection = ab_tiled_isometric(grid->tile_size, count.y);
    grid->lattice.basis_x = half;
    grid->lattice.basis_y = vec(-half.x, half.y);
    grid->lattice.offset.x = grid->projection.origin.x - half.x;
    grid->bounds.min.x = grid->projection.origin.x - count.y * half.x;
    grid->bounds.max = vec_along(grid->bounds.min, half, count.x + count.y);
}

// Tiled leaves the images upright, on the bottom-left corner of each slanted cell.
static void lay_oblique(load_state *load, const doc_node *map, tiled_grid *grid, abut_vec count) {
    abut_vec size = grid->tile_size, skew;
    skew.x = ab_doc_number(load, map, "skewx", 0);
    skew.y = ab_doc_number(load, map, "skewy", 0);
    if (skew.x * skew.y == size.x * size.y) {
        ab_load_fail(load, map, ABUT_BAD_DATA, "skewx %g and skewy %g leave a cell no area", skew.x,
                     skew.y);
    }
    ab_frame basis = {{size.x, skew.y}, {skew.x, size.y}};
    abut_bounds box = frame_bounds(&basis, (abut_bounds){{0, 0}, {1, 1}});
    grid->lattice = (abut_layer_desc){.cell_size = vec_sub(box.max, box.min),
                                      .offset = box.min,
                                      .basis_x = basis.x,
                                      .basis_y = basis.y};
    grid->image_shift = vec_sub(basis.y, vec(box.min.x, box.max.y));
    grid->projection.slant = (ab_frame){{1, skew.y / size.x}, {skew.x / size.y, 1}};
    grid->bounds = frame_bounds(&basis, (abut_bounds){{0, 0}, count});
}

static abut_vec swapped_if(bool swap, abut_vec v) { return swap ? vec(v.y, v.x) : v; }

// Worked out for staggered rows; columns have x and y swapped. Tiled keeps every step whole, so a
// cell of an odd size loses a pixel.
static void lay_staggered(load_state *load, const doc_node *map, tiled_grid *grid, abut_vec count) {
    bool columns = read_choice(load, map, "staggeraxis", "y", "x");
    bool even = read_choice(load, map, "staggerindex", "odd", "even");
    bool hexagonal = grid->orientation == ABUT_HEXAGONAL;
    double side = hexagonal ? ab_doc_whole(load, map, "hexsidelength", 0, 0) : 0;
    abut_vec size = swapped_if(columns, grid->tile_size);
    double tip = trunc((size.y - side) / 2);
    abut_vec step = vec(2 * floor(size.x / 2), side + tip);
    if (lesser(step.x, step.y) < 1) {
        ab_load_fail(load, map, ABUT_BAD_DATA, "cells of %g x %g pixels are too small to stagger",
                     grid->tile_size.x, grid->tile_size.y);
    }
    // A side longer than the tile leaves bricks, with room to spare around each image.
    abut_layer_desc *lattice = &grid->lattice;
    lattice->cell_size = swapped_if(columns, vec(step.x, step.y + greater(tip, 0)));
    grid->image_shift.y = columns ? 0 : lesser(tip, 0);
    lattice->basis_x.x = swapped_if(columns, step).x;
    lattice->basis_y.y = swapped_if(columns, step).y;
    static const abut_stagger staggers[2][2] = {
        {ABUT_STAGGER_ODD_ROWS, ABUT_STAGGER_EVEN_ROWS},
        {ABUT_STAGGER_ODD_COLUMNS, ABUT_STAGGER_EVEN_COLUMNS}};
    lattice->stagger = staggers[columns][even];
    lattice->hex_turns = hexagonal;

    count = swapped_if(columns, count);
    double shift = count.y > 1 || even ? step.x / 2 : 0;
    grid->bounds.min = swapped_if(columns, vec(count.y > 1 ? 0 : shift, 0));
    grid->bounds.max = swapped_if(columns, vec(count.x * step.x + shift, count.y * step.y + tip));
}

tiled_grid ab_tiled_read_grid(load_state *load, const doc_node *map) {
    tiled_grid grid = {.orientation = read_orientation(load, map),
                       .projection.slant = frame_plain()};
    grid.tile_size.x = ab_doc_whole(load, map, "tilewidth", NAN, 1);
    grid.tile_size.y = ab_doc_whole(load, map, "tileheight", NAN, 1);
    grid.infinite = ab_text_truth(ab_doc_text(map, "infinite", NULL)) == TRUTH_YES;
    grid.lattice.cell_size = grid.tile_size;
    abut_vec count;
    count.x = ab_doc_whole(load, map, "width", 0, -ABUT_MAX_CELL);
    count.y = ab_doc_whole(load, map, "height", 0, -ABUT_MAX_CELL);
    if (!load_ok(load)) {
        return grid;
    }
    if (grid.orientation == ABUT_ORTHOGONAL) {
        grid.bounds.max = vec(count.x * grid.tile_size.x, count.y * grid.tile_size.y);
    } else if (grid.orientation == ABUT_ISOMETRIC) {
        lay_isometric(&grid, count);
    } else if (grid.orientation == ABUT_OBLIQUE) {
        lay_oblique(load, map, &grid, count);
    } else {
        lay_staggered(load, map, &grid, count);
    }
    if (grid.infinite || lesser(count.x, count.y) < 1) {
        grid.bounds = (abut_bounds){0};
    }
    return grid;
}
