// The tiles in a rectangle, in a range, on a line and under a shape.
#include "base/exact.h"
#include "narrow/convex/signed_distance.h"
#include "tiles/coordinates.h"
#include "tiles/query/list_writer.h"
#include "tiles/query/scan_cells.h"

static abut_bounds cell_reach(const ab_lattice *grid) {
    return bounds_of(grid->corners, grid->corner_count);
}

static ab_convex cell_outline(const ab_lattice *grid, abut_cell cell) {
    ab_convex outline = convex_in_place(grid->corners, grid->corner_count, 0);
    outline.at = lattice_origin(grid, cell);
    return outline;
}

static bool convex_touch(const ab_convex *a, const ab_convex *b) {
    ab_gap gap;
    ab_measure_gap(a, b, &gap);
    return gap.overlap || gap.touch;
}

abut_listed abut_map_tiles_in_range(const abut_map *map, abut_layer layer, abut_cell_range range,
                                    abut_tile *tiles, size_t capacity, const abut_list_desc *desc) {
    ab_listing listing;
    abut_status status = range.width < 0 || range.height < 0 ? ABUT_NEGATIVE_SIZE : ABUT_OK;
    if (!ab_listing_begin(&listing, map, layer, tiles, capacity, desc, status)) {
        return listing.result;
    }
    abut_vec last = vec((double)range.x + range.width - 1, (double)range.y + range.height - 1);
    return ab_list_span(&listing, span_within((abut_bounds){{range.x, range.y}, last}));
}

// A rectangle on a layer that is not orthogonal.
typedef struct rectangle {
    ab_convex convex;
    abut_bounds origins; // From the layer's offset: where the cells that it may meet begin.
} rectangle;

static bool cell_overlaps(ab_listing *listing, abut_cell cell, uint32_t value) {
    (void)value;
    ab_convex outline = cell_outline(&listing->layer->grid, cell);
    return ab_convex_overlap(&((const rectangle *)listing->question)->convex, &outline);
}

// In cell space a rectangle is a parallelogram, which may fill little of the block around it.
static void columns_near_rectangle(const ab_listing *listing, ab_span *row) {
    const ab_frame *basis = &listing->layer->grid.basis;
    abut_bounds origins = bounds_moved(((const rectangle *)listing->question)->origins,
                                       vec_scale(basis->y, -row->first.y));
    double first = row->first.x, last = row->last.x;
    clip_times(origins.min.x, origins.max.x, basis->x.x, &first, &last);
    clip_times(origins.min.y, origins.max.y, basis->x.y, &first, &last);
    row->first.x = cell_ceil(first);
    row->last.x = cell_floor(last);
}

static abut_listed list_skewed_rectangle(ab_listing *listing, abut_bounds rect) {
    const ab_lattice *grid = &listing->layer->grid;
    abut_vec corners[4] = {rect.min, rect.max};
    bool has_area = rect.min.x < rect.max.x && rect.min.y < rect.max.y;
    abut_bounds reach = cell_reach(grid), near = bounds_moved(rect, vec_neg(grid->offset));
    near.min = vec_sub(near.min, vec_add(reach.max, grid->stagger_shift));
    near.max = vec_sub(near.max, reach.min);
    double rounding = rounding_error(0, bounds_magnitude(near) + vec_largest(grid->offset));
    rectangle asked = {has_area
                           ? convex_of_box(rect, corners)
                           : convex_in_place(corners, vec_equal(rect.min, rect.max) ? 1 : 2, 0),
                       bounds_grown(near, rounding)};
    listing->question = &asked;
    listing->narrow = columns_near_rectangle;
    listing->accepts = cell_overlaps;
    return ab_list_span(listing, span_within(lattice_cells_near(grid, rect, reach)));
}

// The last cell that begins before `x`.
static double cell_before(ab_ruler ruler, double x) {
    double cell = ruler_cell(ruler, x);
    return cell - (ruler_edge(ruler, cell) == x);
}

abut_listed abut_map_tiles_in_rect(const abut_map *map, abut_layer layer, abut_bounds rect,
                                   abut_tile *tiles, size_t capacity, const abut_list_desc *desc) {
    ab_listing listing;
    abut_status status = first_failure(check_vec(rect.min), check_vec(rect.max));
    if (rect.max.x < rect.min.x || rect.max.y < rect.min.y) {
        status = first_failure(status, ABUT_NEGATIVE_SIZE);
    }
    if (!ab_listing_begin(&listing, map, layer, tiles, capacity, desc, status)) {
        return listing.result;
    }
    const ab_lattice *grid = &listing.layer->grid;
    if (!grid->orthogonal) {
        return list_skewed_rectangle(&listing, rect);
    }
    abut_bounds cells = {
        {ruler_cell(ruler_x(grid), rect.min.x), ruler_cell(ruler_y(grid), rect.min.y)},
        {cell_before(ruler_x(grid), rect.max.x), cell_before(ruler_y(grid), rect.max.y)}};
    return ab_list_span(&listing, span_within(cells));
}

// A line, from its upper end down.
typedef struct line {
    abut_vec ends[2];
    ab_convex convex;
    abut_bounds cells; // In cell space: the cells that its upper end may meet,
    abut_vec delta;    // and how those move to its lower end.
} line;

// The column in which the line crosses the height `y`, exactly. With `just_above`, the one that it
// is in as it arrives there.
static double crossing_column(const line *asked, ab_ruler columns, double y, bool just_above) {
    abut_vec from = asked->ends[0], to = asked->ends[1];
    int32_t guess = cell_floor(
        ruler_cell(columns, from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y))));
    int least = just_above && to.x > from.x ? 1 : 0;
    // The guess is nearly always right. A very long line can put it many cells off: then bisect.
    int64_t reached = -ABUT_MAX_CELL, beyond = ABUT_MAX_CELL + 1, column = guess;
    while (beyond - reached > 1) {
        // Positive where a point is to the left of the line.
        bool past = ab_orient(from, to, vec(ruler_edge(columns, (double)column), y)) >= least;
        reached = past ? column : reached;
        beyond = past ? beyond : column;
        column = column == guess ? column + (past ? 1 : -1) : (reached + beyond) / 2;
    }
    return (double)reached;
}

static void owned_columns(const ab_listing *listing, ab_span *row) {
    const line *asked = listing->question;
    ab_ruler columns = ruler_x(&listing->layer->grid), rows = ruler_y(&listing->layer->grid);
    double top = ruler_edge(rows, row->first.y), bottom = ruler_edge(rows, row->first.y + 1.0);
    if (asked->ends[1].y < top || asked->ends[0].y >= bottom) {
        *row = AB_NO_CELLS;
        return;
    }
    double upper = asked->ends[0].y >= top ? ruler_cell(columns, asked->ends[0].x)
                                           : crossing_column(asked, columns, top, false);
    double lower = asked->ends[1].y < bottom ? ruler_cell(columns, asked->ends[1].x)
                                             : crossing_column(asked, columns, bottom, true);
    row->first.x = cell_floor(lesser(upper, lower));
    row->last.x = cell_floor(greater(upper, lower));
}

static void nearby_columns(const ab_listing *listing, ab_span *row) {
    const line *asked = listing->question;
    *row = ab_swept_columns(asked->cells, asked->delta, 1, *row);
}

static abut_vec transposed(abut_vec v) { return vec(v.y, v.x); }

// The cells around a line, less the rows in which it runs beside the columns of `within`.
static ab_span cells_around(const line *asked, ab_span within) {
    ab_span span = span_common(span_within(bounds_swept(asked->cells, asked->delta)), within);
    ab_span rows =
        ab_swept_columns((abut_bounds){transposed(asked->cells.min), transposed(asked->cells.max)},
                         transposed(asked->delta), 1,
                         (ab_span){{span.first.y, span.first.x}, {span.last.y, span.last.x}});
    return (ab_span){{rows.first.y, rows.first.x}, {rows.last.y, rows.last.x}};
}

static bool misses_line(void *context, const ab_solid *piece) {
    return !convex_touch(context, &piece->convex);
}

static bool is_on_line(ab_listing *listing, abut_cell cell, uint32_t value) {
    const ab_layer *layer = listing->layer;
    ab_convex convex = ((const line *)listing->question)->convex;
    if (!listing->desc.filled_part) {
        ab_convex outline = cell_outline(&layer->grid, cell);
        return convex_touch(&convex, &outline);
    }
    ab_placed tile = {layer, layer_run(layer, value)->kind, cell, value};
    abut_bounds near = convex_bounds(&convex);
    double magnitude = bounds_magnitude(near) + bounds_magnitude(layer->reach);
    ab_region region = {bounds_grown(near, 16 * rounding_error(magnitude, magnitude)),
                        &(ab_reach){.limit = 0}};
    if (!tile.kind->has_shape || ab_place_tile(&tile, &region, false, misses_line, &convex)) {
        return false;
    }
    if (!layer->grid.orthogonal) {
        return true;
    }
    // A tile within its cell is found only with the cell, which does not own two of its edges.
    ab_span row = {cell, cell};
    abut_bounds box = lattice_box(&layer->grid, cell),
                all = bounds_join(box, ab_tile_bounds(&tile));
    owned_columns(listing, &row);
    return span_holds(row, cell) || !vec_equal(all.min, box.min) || !vec_equal(all.max, box.max);
}

abut_listed abut_map_tiles_on_line(const abut_map *map, abut_layer layer, abut_vec from,
                                   abut_vec to, abut_tile *tiles, size_t capacity,
                                   const abut_list_desc *desc) {
    ab_listing listing;
    abut_shape segment = abut_segment(from, to);
    if (!ab_listing_begin(&listing, map, layer, tiles, capacity, desc, segment.status)) {
        return listing.result;
    }
    const ab_lattice *grid = &listing.layer->grid;
    bool filled = listing.desc.filled_part;
    line asked = {.ends = {from.y <= to.y ? from : to, from.y <= to.y ? to : from},
                  .convex = convex_in_place(segment.vertices, segment.count, 0)};
    abut_vec delta = vec_sub(asked.ends[1], asked.ends[0]);
    abut_bounds start =
        bounds_grown(bounds_at(asked.ends[0]), rounding_error(0, vec_largest(delta)));
    asked.cells = lattice_cells_near(grid, start, filled ? listing.layer->reach : cell_reach(grid));
    asked.delta = frame_apply(&grid->inverse, delta);
    listing.question = &asked;
    listing.narrow = grid->orthogonal && !filled ? owned_columns : nearby_columns;
    listing.accepts = grid->orthogonal && !filled ? NULL : is_on_line;
    if (filled && listing.desc.keep == ABUT_KEEP_ALL) {
        listing.desc.keep = ABUT_KEEP_NOT_EMPTY;
    }
    bool all = listing.desc.keep == ABUT_KEEP_ALL;
    return ab_list_span(&listing,
                        cells_around(&asked, all ? listing.layer->limits : listing.layer->extent));
}

// One tile's pieces, with every face on.
typedef struct lone_tile {
    ab_solids solids;
    ab_placed tile;
} lone_tile;

static bool search_tile(const ab_solids *solids, const ab_region *region, ab_solid_visitor visit,
                        void *context) {
    return ab_place_tile(&((const lone_tile *)solids)->tile, region, false, visit, context);
}

static bool is_under_shape(ab_listing *listing, abut_cell cell, uint32_t value) {
    lone_tile lone = {
        .solids = listing->view.solids,
        .tile = {listing->layer, layer_run(listing->layer, value)->kind, cell, value}};
    if (!lone.tile.kind->has_shape) {
        return false;
    }
    lone.solids.search = search_tile;
    lone.solids.bounds = ab_tile_bounds(&lone.tile);
    abut_verdict verdict = ab_solids_overlap(listing->question, &lone.solids);
    listing->result.status = first_failure(listing->result.status, verdict.status);
    return verdict.hit;
}

abut_listed abut_map_tiles_under(const abut_map *map, abut_layer layer, const abut_shape *shape,
                                 abut_pose pose, abut_tile *tiles, size_t capacity,
                                 const abut_list_desc *desc) {
    ab_listing listing;
    if (!ab_listing_begin(&listing, map, layer, tiles, capacity, desc, check_posed(shape, &pose))) {
        return listing.result;
    }
    ab_posed posed = ab_pose_shape(shape, &pose);
    listing.question = &posed;
    listing.accepts = is_under_shape;
    if (listing.desc.keep == ABUT_KEEP_ALL) {
        listing.desc.keep = ABUT_KEEP_NOT_EMPTY;
    }
    abut_bounds cells =
        lattice_cells_near(&listing.layer->grid, posed.solids.bounds, listing.layer->reach);
    return ab_list_span(&listing, span_within(cells));
}
