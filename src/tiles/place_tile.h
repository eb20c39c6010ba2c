// Placing a tile in its cell: flipped, shifted, and in world coordinates.
#ifndef ABUT_TILES_PLACE_TILE_H
#define ABUT_TILES_PLACE_TILE_H

#include "narrow/union/solids.h"
#include "tiles/map.h"

// A tile in its cell. It must have a shape.
typedef struct ab_placed {
    const ab_layer *layer;
    const ab_kind *kind;
    abut_cell cell;
    uint32_t value;
} ab_placed;

// Visits each convex piece of the tile, whose bounds meet `region` unless that is null.
// A tile with every face off has none that could be met, so `one_way` must be false to see them.
bool ab_place_tile(const ab_placed *tile, const ab_region *region, bool one_way,
                   ab_solid_visitor visit, void *context);

// The #abut_side bits of the faces that are off, after flips.
uint32_t ab_faces_off(const ab_placed *tile);

abut_bounds ab_tile_bounds(const ab_placed *tile);

// Bounds that hold a kind, with `flips` under every flip, from the cell's origin.
abut_bounds ab_kind_reach(const ab_layer *layer, const ab_kind *kind, bool flips);

// The side that a normal mostly points to. A slope of 45 degrees counts as a top or a bottom.
AB_INLINE uint32_t side_of(abut_vec normal) {
    if (fabs(normal.y) >= fabs(normal.x)) {
        return normal.y < 0 ? ABUT_TOP : ABUT_BOTTOM;
    }
    return normal.x < 0 ? ABUT_LEFT : ABUT_RIGHT;
}

// A box as a convex shape, with its four corners written to `corners`.
AB_INLINE ab_convex convex_of_box(abut_bounds box, abut_vec corners[4]) {
    corners[0] = box.min;
    corners[1] = vec(box.max.x, box.min.y);
    corners[2] = box.max;
    corners[3] = vec(box.min.x, box.max.y);
    return (ab_convex){
        .vertices = corners, .count = 4, .box = true, .core = box, .frame = frame_plain()};
}

// Of the abut_side that is this bit.
AB_INLINE abut_vec side_normal(uint32_t bit) {
    static const abut_vec normals[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    return normals[bit];
}

// Makes a solid one-way, with the faces that are left on as a pose turns them. One must be off.
AB_INLINE void set_open_faces(ab_solid *solid, uint32_t faces_off, const abut_pose *pose) {
    ab_frame frame = frame_of(pose);
    solid->open_count = 0;
    for (uint32_t i = 0; i < 4; i++) {
        if (!(faces_off >> i & 1)) {
            solid->open[solid->open_count++] =
                vec_add(frame_apply(&frame, side_normal(i)), vec(0, 0));
        }
    }
}

#endif
