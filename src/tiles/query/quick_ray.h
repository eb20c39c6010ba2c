// The types, tolerances and helpers that the quick routes for rays share. ray.c lists the routes.
#ifndef ABUT_TILES_QUERY_QUICK_RAY_H
#define ABUT_TILES_QUERY_QUICK_RAY_H

#include "tiles/map.h"

// A quick route treats a cell as met if the ray passes within this many cells of it. The margin is
// far above the rounding of the ray's start, and above the errors that fixed-point or float
// arithmetic gathers along one segment of the ray.
#define RAY_MARGIN 0x1p-15

// A slope, in columns for each row. A segment that is flatter than this spans at most two rows.
#define FLATTEST_RAY_SLOPE 0x1p12

typedef struct quick_ray_hit {
    double t;
    bool on_side;          // The ray hit the left or right face, and not the top or bottom.
    const ab_layer *layer; // Null for a miss.
    abut_cell cell;
    uint32_t id;
} quick_ray_hit;

// Whether the layer's cells are axis-aligned rectangles, and no tile extends outside its cell.
AB_INLINE bool has_boxed_tiles(const ab_layer *layer) {
    return layer->grid.orthogonal && !layer->overhangs;
}

// Replaces `first` with `hit` if `hit` is earlier. At equal times the layer with the lower number
// wins, as in the general cast.
AB_INLINE void keep_earlier_ray_hit(quick_ray_hit *first, const quick_ray_hit *hit) {
    if (hit->t < first->t || (hit->t == first->t && first->layer && hit->layer < first->layer)) {
        *first = *hit;
    }
}

// Whether a point is on a cell's edge and well away from both ends of that edge. The arguments are
// the point's distances from the cell's centre, in cells: one must be a half, and the other clearly
// less.
AB_INLINE bool is_mid_edge(double off_x, double off_y) {
    return lesser(off_x, off_y) <= 0.5 - 4 * RAY_MARGIN &&
           greater(off_x, off_y) <= 0.5 + RAY_MARGIN;
}

AB_INLINE abut_map_hit describe_quick_hit(quick_ray_hit first, abut_vec from, abut_vec delta) {
    // The fields are set one by one, because compilers clear a struct of this size with a slow
    // string instruction.
    abut_map_hit hit;
    hit.status = ABUT_OK;
    hit.hit = first.layer != NULL;
    hit.inside = false;
    hit.t = first.t;
    hit.normal = hit.point = vec(0, 0);
    hit.tile = (abut_tile_ref){0};
    hit.part = hit.reserved[0] = hit.reserved[1] = hit.reserved[2] = 0;
    if (first.layer) {
        static const abut_vec normals[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
        int backward = (first.on_side & (delta.x < 0)) | (!first.on_side & (delta.y < 0));
        const ab_kind *kind = layer_run(first.layer, first.id)->kind;
        hit.normal = normals[2 * first.on_side + backward];
        hit.point = vec_along(from, delta, first.t);
        hit.tile = (abut_tile_ref){first.layer->number, first.cell, first.id,
                                   kind->category,      0,          kind->user};
    }
    return hit;
}

// The parameters of abut_map_ray(), with each vector split into two numbers. Given a vector, GCC
// stores its halves separately and then loads them as one, which stalls the processor.
#define AB_RAY_PARAMETERS                                                                          \
    const abut_map *map, double x, double y, double dx, double dy, const abut_map_query *query

#endif
