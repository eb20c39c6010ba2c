// On an orthogonal grid, each row is a band of y, and the piece's extent in that band is its run.
// On any other grid, the cells near the piece are tested one by one.
#include "tiles/scan_convert.h"

#include "narrow/convex/signed_distance.h"
#include "tiles/place_tile.h"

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

static void mark_rows_of_piece(const ab_scan_conversion *scan, const ab_convex *piece, ab_span span,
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
            scan->mark(scan->context, y,
                       cell_ceil((across.min - half.x - corner.x) * per_cell - 0.5),
                       cell_floor((across.max + half.x - corner.x) * per_cell - 0.5));
        }
    }
}

static bool overlaps_cell_outline(const ab_convex *piece, const ab_convex *cell, double slack) {
    return convex_has_area(piece) ? measure_penetration_depth(piece, cell) > slack
                                  : ab_convex_overlap(piece, cell);
}

static void mark_cells_of_piece(const ab_scan_conversion *scan, const ab_convex *piece,
                                ab_span span, double slack) {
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
            if (scan->overlapped ? overlaps_cell_outline(piece, &cell, slack)
                                 : measure_penetration_depth(piece, &centre) >= -slack) {
                scan->mark(scan->context, y, x, x);
            }
        }
    }
}

void ab_scan_convert(const ab_scan_conversion *scan, const ab_convex *piece, double slack) {
    const ab_grid_transform *grid = scan->grid;
    ab_span span = span_common(cells_around(grid, convex_bounds(piece)), scan->within);
    slack = lesser(slack, lesser(grid->size.x, grid->size.y) / 4);
    if (!span_is_empty(span)) {
        (grid->orthogonal ? mark_rows_of_piece : mark_cells_of_piece)(scan, piece, span, slack);
    }
}
