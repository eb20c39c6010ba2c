// A tile kind is what a tile id stands for: a shape made of convex pieces, and its properties.
#ifndef ABUT_TILES_TILE_KIND_H
#define ABUT_TILES_TILE_KIND_H

#include "shape/builder.h"
#include "tiles/grid_transform.h"

// A kind never changes once it is made. It is reference counted, and shared by the runs of ids that
// stand for it in any map or snapshot.
typedef struct ab_kind {
    atomic_size_t references;
    abut_allocator allocator;
    bool full;      // The shape is exactly the cell's outline, under every flip.
    bool has_shape; // False for a shapeless tile, such as a decoration.
    // `size` came from the tile's descriptor. Otherwise `size` is the cell's size.
    bool own_size;
    uint32_t faces_off, category;
    uint64_t user;
    abut_vec size, shift;
    // Measured from the tile's top-left corner. No piece has more than ABUT_INLINE_VERTICES
    // vertices. A full kind may have no pieces.
    abut_shape shape;
} ab_kind;

// Returns a new kind with one reference, or null on failure.
ab_kind *ab_kind_create(const abut_tile_desc *desc, const ab_grid_transform *grid,
                        const abut_allocator *allocator, abut_error *error);

// As ab_kind_create(), but if `pieces` is not null the kind takes that shape in place of the one
// that the descriptor gives.
ab_kind *ab_kind_of_pieces(const abut_tile_desc *desc, const abut_shape *pieces,
                           const ab_grid_transform *grid, const abut_allocator *allocator,
                           abut_error *error);

// Adds a ramp with these heights at its sides, in a tile of this size.
void ab_add_slope_piece(ab_builder *builder, double left, double right, abut_vec size);

// Adds a box for each run of equal heights, in a tile of this size.
void ab_add_height_columns(ab_builder *builder, const double *heights, size_t count, abut_vec size);

void ab_kind_release(ab_kind *kind);

// Whether two kinds have the same shape and properties.
bool ab_kind_equal(const ab_kind *a, const ab_kind *b);

#endif
