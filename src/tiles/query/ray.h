// What the quick routes for rays share.
#ifndef ABUT_TILES_QUERY_RAY_H
#define ABUT_TILES_QUERY_RAY_H

#include "base/simd/widths.h"
#include "tiles/map.h"

// In cells, and summed over both axes.
enum { FARTHEST_QUICK_START = 1 << 29 };

// How near a cell, in cells, the ray may be thought to meet it. Far above the rounding of a start,
// and what the fixed-point steps or the floats of a leg add up to.
#define MARGIN 0x1p-15

// In columns a row. A flatter leg is in two rows at most.
#define FLATTEST 0x1p12

typedef struct quick_hit {
    double t;
    bool on_side;          // Otherwise on the top or the bottom.
    const ab_layer *layer; // Null for a miss.
    abut_cell cell;
    uint32_t id;
} quick_hit;

// Whether every tile lies within an upright cell.
AB_INLINE bool has_boxed_tiles(const ab_layer *layer) {
    return layer->grid.orthogonal && !layer->overhangs;
}

// Equal times go to the layer with the lower number, as in the general cast.
AB_INLINE void keep_earlier(quick_hit *first, const quick_hit *hit) {
    if (hit->t < first->t || (hit->t == first->t && first->layer && hit->layer < first->layer)) {
        *first = *hit;
    }
}

// Whether a point is on a cell's edge and well clear of its corners, by how far it is from the
// centre in cells: one of those is a half, and the other must be clearly less.
AB_INLINE bool is_amid_an_edge(double off_x, double off_y) {
    return lesser(off_x, off_y) <= 0.5 - 4 * MARGIN && greater(off_x, off_y) <= 0.5 + MARGIN;
}

AB_INLINE abut_map_hit describe_quick_hit(quick_hit first, abut_vec from, abut_vec delta) {
    // Field by field: compilers clear a struct of this size with a slow string instruction.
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

// abut_map_ray() for a start in a full cell, with good arguments. Returns whether `hit` is the
// answer.
bool ab_ray_from_inside(const abut_map *map, abut_vec from, abut_vec delta,
                        const abut_map_query *query, abut_map_hit *hit);

// abut_map_ray() and abut_map_ray_any(). These take a ray number by number: GCC would store the
// halves of a vector and load it whole, which stalls the processor.
#define AB_RAY_PARAMETERS                                                                          \
    const abut_map *map, double x, double y, double dx, double dy, const abut_map_query *query

abut_map_hit ab_ray_by_rows(AB_RAY_PARAMETERS);
abut_verdict ab_ray_any_by_rows(AB_RAY_PARAMETERS);

#if AB_HAS_X86
abut_map_hit ab_ray_avx2(AB_RAY_PARAMETERS);
abut_verdict ab_ray_any_avx2(AB_RAY_PARAMETERS);
#endif

#endif
