// The public lists of tiles: in a range of cells, in a rectangle, on a line and under a shape. Each
// finds a span of cells, and gives list_writer.h callbacks that narrow its rows and test its cells.
#include "base/exact.h"
#include "narrow/convex/signed_distance.h"
#include "narrow/union/overlap.h"
#include "tiles/coordinates.h"
#include "tiles/query/list_writer.h"
#include "tiles/query/scan_cells.h"

// The bounds of a cell's outline, measured from the cell's origin.
static abut_bounds cell_outline_bounds(const ab_grid_transform *grid) {
    return bounds_of(grid->corners, grid->corner_count);
}

static bool convexes_overlap_or_touch(const ab_convex *a, const ab_convex *b) {
    ab_signed_distance gap;
    ab_measure_signed_distance(a, b, &gap);
    return gap.overlap || gap.touch;
}

abut_listed abut_map_tiles_in_range(const abut_map *map, abut_layer layer, abut_cell_range range,
                                    abut_tile *tiles, size_t capacity, const abut_list_desc *desc) {
    ab_tile_listing listing;
    abut_status status = range.width < 0 || range.height < 0 ? ABUT_NEGATIVE_SIZE : ABUT_OK;
    if (!ab_tile_listing_begin(&listing, map, layer, tiles, capacity, desc, status)) {
        return listing.result;
    }
    abut_vec last = vec((double)range.x + range.width - 1, (double)range.y + range.height - 1);
    return ab_list_span(&listing, span_within((abut_bounds){{range.x, range.y}, last}));
}

// A world rectangle that is tested against a layer that is not orthogonal.
typedef struct tile_list_rectangle {
    ab_convex convex;
    // Holds the origins of the cells that the rectangle may meet, measured from the layer's offset.
    abut_bounds origins;
} tile_list_rectangle;

static bool cell_overlaps_rectangle(ab_tile_listing *listing, abut_cell cell, uint32_t value) {
    (void)value;
    ab_convex outline = cell_outline_convex(&listing->layer->grid, cell);
    return ab_convex_overlap(&((const tile_list_rectangle *)listing->query_shape)->convex,
                             &outline);
}

// Narrows a row to the columns near the rectangle. In cell space the rectangle is a parallelogram,
// which may fill little of the span around it.
static void columns_near_rectangle(const ab_tile_listing *listing, ab_span *row) {
    const ab_basis *basis = &listing->layer->grid.basis;
    abut_bounds origins = bounds_moved(((const tile_list_rectangle *)listing->query_shape)->origins,
                                       vec_scale(basis->y, -row->first.y));
    double first = row->first.x, last = row->last.x;
    clip_times(origins.min.x, origins.max.x, basis->x.x, &first, &last);
    clip_times(origins.min.y, origins.max.y, basis->x.y, &first, &last);
    row->first.x = cell_ceil(first);
    row->last.x = cell_floor(last);
}

static abut_listed list_skewed_rectangle(ab_tile_listing *listing, abut_bounds rect) {
    const ab_grid_transform *grid = &listing->layer->grid;
    abut_vec corners[4] = {rect.min, rect.max};
    bool has_area = rect.min.x < rect.max.x && rect.min.y < rect.max.y;
    abut_bounds reach = cell_outline_bounds(grid),
                nearby = bounds_moved(rect, vec_neg(grid->offset));
    nearby.min = vec_sub(nearby.min, vec_add(reach.max, grid->stagger_shift));
    nearby.max = vec_sub(nearby.max, reach.min);
    double rounding = rounding_error(0, bounds_magnitude(nearby) + vec_largest(grid->offset));
    tile_list_rectangle query = {
        has_area ? convex_of_box(rect, corners)
                 : convex_in_place(corners, vec_equal(rect.min, rect.max) ? 1 : 2, 0),
        bounds_grown(nearby, rounding)};
    listing->query_shape = &query;
    listing->narrow_row = columns_near_rectangle;
    listing->accepts = cell_overlaps_rectangle;
    return ab_list_span(listing, span_within(tile_cells_near(grid, rect, reach)));
}

// The last column or row that begins strictly before `x`.
static double last_cell_before(ab_cell_axis grid_axis, double x) {
    double cell = axis_cell_at(grid_axis, x);
    return cell - (axis_cell_edge(grid_axis, cell) == x);
}

abut_listed abut_map_tiles_in_rect(const abut_map *map, abut_layer layer, abut_bounds rect,
                                   abut_tile *tiles, size_t capacity, const abut_list_desc *desc) {
    ab_tile_listing listing;
    if (!ab_tile_listing_begin(&listing, map, layer, tiles, capacity, desc,
                               check_map_region(rect))) {
        return listing.result;
    }
    const ab_grid_transform *grid = &listing.layer->grid;
    if (!grid->orthogonal) {
        return list_skewed_rectangle(&listing, rect);
    }
    abut_bounds cells = {
        {axis_cell_at(cell_axis_x(grid), rect.min.x), axis_cell_at(cell_axis_y(grid), rect.min.y)},
        {last_cell_before(cell_axis_x(grid), rect.max.x),
         last_cell_before(cell_axis_y(grid), rect.max.y)}};
    return ab_list_span(&listing, span_within(cells));
}

// A line segment, with its upper end first.
typedef struct tile_list_line {
    abut_vec ends[2];
    ab_convex convex;
    abut_bounds cells; // A box in cell space that holds the cells that the upper end may meet.
    abut_vec delta;    // From the upper end to the lower end, in cell space.
} tile_list_line;

// The column in which the line crosses the height `y`, decided by exact orientation tests. With
// `just_above`, the column that the line is in just before it reaches that height.
static double crossing_column(const tile_list_line *query, ab_cell_axis columns, double y,
                              bool just_above) {
    abut_vec from = query->ends[0], to = query->ends[1];
    int32_t guess = cell_floor(
        axis_cell_at(columns, from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y))));
    int least = just_above && to.x > from.x ? 1 : 0;
    // The guess is nearly always right, and one more test confirms it. For a very long line the
    // guess can be many cells off, and the loop then bisects.
    int64_t reached = -ABUT_MAX_CELL, beyond = ABUT_MAX_CELL + 1, column = guess;
    while (beyond - reached > 1) {
        // ab_orient() is positive for a point to the left of the line.
        bool past = ab_orient(from, to, vec(axis_cell_edge(columns, (double)column), y)) >= least;
        reached = past ? column : reached;
        beyond = past ? beyond : column;
        column = column == guess ? column + (past ? 1 : -1) : (reached + beyond) / 2;
    }
    return (double)reached;
}

// Narrows a row of an orthogonal layer to exactly the cells that own a point of the line.
static void columns_owning_line(const ab_tile_listing *listing, ab_span *row) {
    const tile_list_line *query = listing->query_shape;
    ab_cell_axis columns = cell_axis_x(&listing->layer->grid),
                 rows = cell_axis_y(&listing->layer->grid);
    double top = axis_cell_edge(rows, row->first.y),
           bottom = axis_cell_edge(rows, row->first.y + 1.0);
    if (query->ends[1].y < top || query->ends[0].y >= bottom) {
        *row = AB_NO_CELLS;
        return;
    }
    double upper_column = query->ends[0].y >= top ? axis_cell_at(columns, query->ends[0].x)
                                                  : crossing_column(query, columns, top, false);
    double lower_column = query->ends[1].y < bottom ? axis_cell_at(columns, query->ends[1].x)
                                                    : crossing_column(query, columns, bottom, true);
    row->first.x = cell_floor(lesser(upper_column, lower_column));
    row->last.x = cell_floor(greater(upper_column, lower_column));
}

static void columns_near_line(const ab_tile_listing *listing, ab_span *row) {
    const tile_list_line *query = listing->query_shape;
    *row = ab_swept_columns(query->cells, query->delta, 1, *row);
}

static abut_vec with_axes_swapped(abut_vec v) { return vec(v.y, v.x); }

// The part of `within` that the line's bounding box covers, without the rows in which the line is
// to the left or right of `within`. The axes are swapped so that ab_swept_columns() narrows rows.
static ab_span cells_around_line(const tile_list_line *query, ab_span within) {
    ab_span span = span_common(span_within(bounds_swept(query->cells, query->delta)), within);
    ab_span rows = ab_swept_columns(
        (abut_bounds){with_axes_swapped(query->cells.min), with_axes_swapped(query->cells.max)},
        with_axes_swapped(query->delta), 1,
        (ab_span){{span.first.y, span.first.x}, {span.last.y, span.last.x}});
    return (ab_span){{rows.first.y, rows.first.x}, {rows.last.y, rows.last.x}};
}

static bool piece_misses_line(void *context, const ab_solid *piece) {
    return !convexes_overlap_or_touch(context, &piece->convex);
}

static bool cell_is_on_line(ab_tile_listing *listing, abut_cell cell, uint32_t value) {
    const ab_layer *layer = listing->layer;
    ab_convex convex = ((const tile_list_line *)listing->query_shape)->convex;
    if (!listing->desc.filled_part) {
        ab_convex outline = cell_outline_convex(&layer->grid, cell);
        return convexes_overlap_or_touch(&convex, &outline);
    }
    ab_placed_tile tile = {layer, layer_run(layer, value)->kind, cell, value};
    abut_bounds nearby = convex_bounds(&convex);
    double magnitude = bounds_magnitude(nearby) + bounds_magnitude(layer->reach);
    ab_region region = {bounds_grown(nearby, 16 * rounding_error(magnitude, magnitude)),
                        &(ab_reach){.limit = 0}};
    if (!tile.kind->has_shape || ab_place_tile(&tile, &region, false, piece_misses_line, &convex)) {
        return false;
    }
    if (!layer->grid.orthogonal) {
        return true;
    }
    // A tile that stays within its cell is listed only if the cell owns a point of the line. The
    // cell does not own its right and bottom edges.
    ab_span row = {cell, cell};
    abut_bounds box = tile_cell_box(&layer->grid, cell),
                all = bounds_join(box, ab_tile_bounds(&tile));
    columns_owning_line(listing, &row);
    return span_holds(row, cell) || !vec_equal(all.min, box.min) || !vec_equal(all.max, box.max);
}

abut_listed abut_map_tiles_on_line(const abut_map *map, abut_layer layer, abut_vec from,
                                   abut_vec to, abut_tile *tiles, size_t capacity,
                                   const abut_list_desc *desc) {
    ab_tile_listing listing;
    abut_shape segment = abut_segment(from, to);
    if (!ab_tile_listing_begin(&listing, map, layer, tiles, capacity, desc, segment.status)) {
        return listing.result;
    }
    const ab_grid_transform *grid = &listing.layer->grid;
    bool filled = listing.desc.filled_part;
    tile_list_line query = {.ends = {from.y <= to.y ? from : to, from.y <= to.y ? to : from},
                            .convex = convex_in_place(segment.vertices, segment.count, 0)};
    abut_vec delta = vec_sub(query.ends[1], query.ends[0]);
    abut_bounds start =
        bounds_grown(bounds_at(query.ends[0]), rounding_error(0, vec_largest(delta)));
    query.cells =
        tile_cells_near(grid, start, filled ? listing.layer->reach : cell_outline_bounds(grid));
    query.delta = basis_apply(&grid->inverse, delta);
    listing.query_shape = &query;
    listing.narrow_row = grid->orthogonal && !filled ? columns_owning_line : columns_near_line;
    listing.accepts = grid->orthogonal && !filled ? NULL : cell_is_on_line;
    if (filled && listing.desc.keep == ABUT_KEEP_ALL) {
        listing.desc.keep = ABUT_KEEP_NOT_EMPTY;
    }
    bool all = listing.desc.keep == ABUT_KEEP_ALL;
    return ab_list_span(
        &listing, cells_around_line(&query, all ? listing.layer->limits : listing.layer->extent));
}

// One tile's pieces as an ab_solids. A one-way tile blocks from every side here.
typedef struct single_tile_solids {
    ab_solids solids;
    ab_placed_tile tile;
} single_tile_solids;

static bool search_single_tile(const ab_solids *solids, const ab_region *region,
                               ab_solid_visitor visit, void *context) {
    return ab_place_tile(&((const single_tile_solids *)solids)->tile, region, false, visit,
                         context);
}

static bool tile_is_under_shape(ab_tile_listing *listing, abut_cell cell, uint32_t value) {
    single_tile_solids single = {
        .solids = listing->view.solids,
        .tile = {listing->layer, layer_run(listing->layer, value)->kind, cell, value}};
    if (!single.tile.kind->has_shape) {
        return false;
    }
    single.solids.search = search_single_tile;
    single.solids.bounds = ab_tile_bounds(&single.tile);
    abut_verdict verdict = ab_solids_overlap(listing->query_shape, &single.solids);
    listing->result.status = first_failure(listing->result.status, verdict.status);
    return verdict.hit;
}

abut_listed abut_map_tiles_under(const abut_map *map, abut_layer layer, const abut_shape *shape,
                                 abut_pose pose, abut_tile *tiles, size_t capacity,
                                 const abut_list_desc *desc) {
    ab_tile_listing listing;
    if (!ab_tile_listing_begin(&listing, map, layer, tiles, capacity, desc,
                               check_posed(shape, &pose))) {
        return listing.result;
    }
    ab_posed posed = ab_pose_shape(shape, &pose);
    listing.query_shape = &posed;
    listing.accepts = tile_is_under_shape;
    if (listing.desc.keep == ABUT_KEEP_ALL) {
        listing.desc.keep = ABUT_KEEP_NOT_EMPTY;
    }
    abut_bounds cells =
        tile_cells_near(&listing.layer->grid, posed.solids.bounds, listing.layer->reach);
    return ab_list_span(&listing, span_within(cells));
}
