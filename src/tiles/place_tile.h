// Places a tile in its cell: applies the cell's flips and the tile's shift to the tile's convex
// pieces, and moves them into world coordinates. Placed pieces are never stored.
#ifndef ABUT_TILES_PLACE_TILE_H
#define ABUT_TILES_PLACE_TILE_H

#include "narrow/union/solids.h"
#include "tiles/layer.h"

// A tile in its cell. The tile's kind must have a shape.
typedef struct ab_placed_tile {
    const ab_layer *layer;
    const ab_kind *kind;
    abut_cell cell;
    uint32_t value;
} ab_placed_tile;

// Visits the tile's convex pieces in world coordinates. Unless `region` is null, pieces whose
// bounds miss the region may be skipped. With `one_way`, the pieces of a one-way tile are marked
// with the faces that block, and a tile with every face off has no pieces. Without `one_way`, all
// faces block. Returns false if the visitor ended the search.
bool ab_place_tile(const ab_placed_tile *tile, const ab_region *region, bool one_way,
                   ab_solid_visitor visit, void *context);

// The abut_side bits of the tile's faces that let bodies through, after the cell's flips.
uint32_t ab_faces_off(const ab_placed_tile *tile);

abut_bounds ab_tile_bounds(const ab_placed_tile *tile);

// The bounds of a kind's pieces, measured from a cell's origin. With `flips`, the bounds cover
// every combination of flips and turns.
abut_bounds ab_kind_reach(const ab_layer *layer, const ab_kind *kind, bool flips);

// The abut_side that a normal mostly points to. A slope of 45 degrees counts as a top or a bottom.
AB_INLINE uint32_t tile_side_facing(abut_vec normal) {
    if (fabs(normal.y) >= fabs(normal.x)) {
        return normal.y < 0 ? ABUT_TOP : ABUT_BOTTOM;
    }
    return normal.x < 0 ? ABUT_LEFT : ABUT_RIGHT;
}

// Returns a box as a convex shape. The shape points into `corners`, which this function fills.
AB_INLINE ab_convex convex_of_box(abut_bounds box, abut_vec corners[4]) {
    corners[0] = box.min;
    corners[1] = vec(box.max.x, box.min.y);
    corners[2] = box.max;
    corners[3] = vec(box.min.x, box.max.y);
    return (ab_convex){
        .vertices = corners, .count = 4, .box = true, .core = box, .basis = basis_identity()};
}

AB_INLINE ab_convex cell_outline_convex(const ab_grid_transform *grid, abut_cell cell) {
    ab_convex outline = convex_in_place(grid->corners, grid->corner_count, 0);
    outline.at = tile_cell_origin(grid, cell);
    return outline;
}

// The outward normal of the abut_side whose value is `1 << bit`.
AB_INLINE abut_vec side_normal(uint32_t bit) {
    static const abut_vec normals[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    return normals[bit];
}

// Makes a solid one-way: stores the normals of the faces that still block, turned and mirrored by
// `pose`. At least one face must be off, since a solid has room for three normals.
AB_INLINE void set_one_way_faces(ab_solid *solid, uint32_t faces_off, const abut_pose *pose) {
    ab_basis basis = basis_of(pose);
    solid->open_count = 0;
    for (uint32_t i = 0; i < 4; i++) {
        if (!(faces_off >> i & 1)) {
            solid->open[solid->open_count++] =
                vec_add(basis_apply(&basis, side_normal(i)), vec(0, 0));
        }
    }
}

#endif
