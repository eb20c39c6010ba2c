// Carves or fills the cells that lie in a shape. Each convex piece is scan-converted into a stencil
// (storage/stencil.h): on an orthogonal grid a row at a time, and on any other a cell at a time.
#include "narrow/convex/signed_distance.h"
#include "narrow/union/piece_search.h"
#include "tiles/place_tile.h"
#include "tiles/storage/stencil.h"

// A cell's row or column is sampled at its middle, or with `overlapped` from edge to edge.
typedef struct scan_conversion {
    const ab_grid_transform *grid;
    const ab_stencil *stencil;
    bool overlapped;
} scan_conversion;

AB_INLINE void widen_interval(abut_interval *interval, double low, double high) {
    *interval = (abut_interval){lesser(interval->min, low), greater(interval->max, high)};
}

// Widens `across` to the part of a segment that lies within a band of y.
static void add_segment_in_band(abut_interval *across, abut_vec from, abut_vec along,
                                abut_interval band) {
    double first = 0, last = 1;
    clip_times(band.min - from.y, band.max - from.y, along.y, &first, &last);
    if (first <= last) {
        double a = from.x + first * along.x, b = from.x + last * along.x;
        widen_interval(across, lesser(a, b), greater(a, b));
    }
}

// The range of x that a piece covers within a band of y, both measured from the piece's position.
// Its ends lie on the piece's edges or on the circles round its vertices.
static abut_interval piece_in_band(const ab_convex *piece, double radius, abut_interval band) {
    abut_interval across = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < piece->count; i++) {
        abut_vec vertex = convex_vertex(piece, i);
        double off = greater(greater(band.min - vertex.y, vertex.y - band.max), 0);
        if (off <= radius) {
            double half = sqrt((radius - off) * (radius + off));
            widen_interval(&across, vertex.x - half, vertex.x + half);
        }
        abut_vec edge = piece->count > 1 ? convex_edge(piece, i) : vec(0, 0);
        if (edge.y != 0 && off <= radius + fabs(edge.y)) {
            abut_vec normal = radius > 0 ? vec_unit(vec_outward(edge)) : vec(0, 0);
            add_segment_in_band(&across, vec_along(vertex, normal, radius), edge, band);
        }
    }
    return across;
}

// A centre within `slack` of the piece counts as in it, and a cell that it overlaps by no more than
// `slack` only touches it.
static void mark_rows_of_piece(const scan_conversion *scan, const ab_convex *piece, ab_span span,
                               double slack) {
    const ab_grid_transform *grid = scan->grid;
    abut_vec corner = vec_sub(grid->offset, piece->at);
    double per_cell = grid->inverse.x.x;
    // How far the sampled part of a cell reaches from its centre, on each axis.
    abut_vec half = scan->overlapped ? vec_sub(vec_scale(grid->size, 0.5), vec(slack, slack))
                                     : vec(slack, slack);
    for (int32_t y = span.first.y; y <= span.last.y; y++) {
        double middle = corner.y + grid->size.y * (y + 0.5);
        abut_interval across =
            piece_in_band(piece, piece->radius, (abut_interval){middle - half.y, middle + half.y});
        if (across.min <= across.max) {
            stencil_mark(scan->stencil, y,
                         cell_ceil((across.min - half.x - corner.x) * per_cell - 0.5),
                         cell_floor((across.max + half.x - corner.x) * per_cell - 0.5));
        }
    }
}

static void mark_cells_of_piece(const scan_conversion *scan, const ab_convex *piece, ab_span span,
                                double slack) {
    const ab_grid_transform *grid = scan->grid;
    abut_vec middle = vec_scale(grid->size, 0.5);
    // Only the cells within `margin` of the piece's core, in cell space, are tested.
    ab_convex core = *piece;
    core.basis = (ab_basis){basis_apply(&grid->inverse, piece->basis.x),
                            basis_apply(&grid->inverse, piece->basis.y)};
    core.at = basis_apply(&grid->inverse, vec_sub(piece->at, grid->offset));
    abut_vec margin =
        basis_bounds(&grid->inverse, bounds_grown(bounds_at(vec(0, 0)),
                                                  piece->radius + 2 * vec_largest(grid->size)))
            .max;
    for (int32_t y = span.first.y; y <= span.last.y; y++) {
        abut_interval across = piece_in_band(
            &core, 0, (abut_interval){y - core.at.y - margin.y, y - core.at.y + margin.y});
        int32_t first = greater_int32(span.first.x, cell_ceil(core.at.x + across.min - margin.x));
        int32_t last = lesser_int32(span.last.x, cell_floor(core.at.x + across.max + margin.x));
        for (int32_t x = first; x <= last; x++) {
            ab_convex cell = cell_outline_convex(scan->grid, (abut_cell){x, y});
            ab_convex centre = convex_in_place(&middle, 1, 0);
            centre.at = tile_cell_origin(scan->grid, (abut_cell){x, y});
            if (scan->overlapped ? ab_convex_overlap(piece, &cell)
                                 : measure_penetration_depth(piece, &centre) >= -slack) {
                stencil_mark(scan->stencil, y, x, x);
            }
        }
    }
}

// The cells whose boxes may meet some bounds.
static ab_span cells_around(const ab_grid_transform *grid, abut_bounds bounds) {
    return span_within(tile_cells_near(grid, bounds, (abut_bounds){{0, 0}, grid->size}));
}

static void mark_piece(const scan_conversion *scan, const ab_convex *piece) {
    const ab_grid_transform *grid = scan->grid;
    ab_span span = span_common(cells_around(grid, convex_bounds(piece)), scan->stencil->edit.span);
    double slack = touch_tolerance(convex_magnitude(piece) + vec_largest(grid->offset),
                                   convex_size(piece), vec_largest(grid->size));
    slack = lesser(slack, lesser(grid->size.x, grid->size.y) / 4);
    if (!span_is_empty(span)) {
        (grid->orthogonal ? mark_rows_of_piece : mark_cells_of_piece)(scan, piece, span, slack);
    }
}

// The part of a span that carving can change. The layer's extent never shrinks, so a span that may
// be over the limit is narrowed by the tiles that are there now.
static ab_span narrowed_to_tiles(const ab_layer *layer, ab_span span) {
    span = span_common(span, layer->extent);
    abut_cell_range range = span_to_range(span);
    if ((int64_t)(range.width / CHUNK_SIDE + 2) * (range.height / CHUNK_SIDE + 2) <=
        ABUT_MAX_EDITED_BLOCKS) {
        return span;
    }
    ab_span used = AB_NO_CELLS;
    for (size_t i = 0; i < layer->chunks.sorted.count; i++) {
        const ab_chunk *chunk = chunk_at(&layer->chunks, i);
        ab_span part = span_common(span, chunk_span(chunk->x, chunk->y));
        used = span_is_empty(part) || chunk_is_empty(chunk) ? used : span_join(used, part);
    }
    return used;
}

abut_edited abut_map_fill(abut_map *map, abut_layer layer, const abut_shape *shape, abut_pose pose,
                          uint32_t value, const abut_edit_desc *desc, abut_error *error) {
    ab_layer *found = ab_require_layer(map, layer, error);
    if (!found) {
        return (abut_edited){.status = missing_layer_status(map)};
    }
    abut_status status = check_posed(shape, &pose);
    status = status == ABUT_OK ? ab_check_cell_value(found, value, "value", error)
                               : ab_blame(error, status, "shape or pose");
    if (status != ABUT_OK) {
        return (abut_edited){.status = status};
    }
    value = value & ABUT_CELL_ID ? value : 0;
    ab_posed posed = ab_pose_shape(shape, &pose);
    ab_span span = span_common(cells_around(&found->grid, posed.solids.bounds), found->limits);
    span = value ? span : narrowed_to_tiles(found, span);
    ab_stencil stencil;
    status = span_is_empty(span) ? ABUT_OK : ab_stencil_begin(&stencil, map, span, error);
    if (span_is_empty(span) || status != ABUT_OK) {
        return (abut_edited){.status = status};
    }
    scan_conversion scan = {&found->grid, &stencil, desc && desc->overlapped};
    for (uint32_t i = 0; i < posed_piece_count(&posed); i++) {
        ab_convex piece = ab_shape_piece(shape, &pose, i);
        mark_piece(&scan, &piece);
    }
    return ab_apply_stencil(&stencil, map, found, value, desc, error);
}

abut_edited abut_map_carve(abut_map *map, abut_layer layer, const abut_shape *shape, abut_pose pose,
                           const abut_edit_desc *desc, abut_error *error) {
    return abut_map_fill(map, layer, shape, pose, 0, desc, error);
}
