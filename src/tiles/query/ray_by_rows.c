// Traces a ray through a map with a fixed-point DDA that advances one row of cells at a time. All
// the cells that the ray meets in a row are tested against the `solid` bitset with one mask.
//
//     row 0   ##......     `#` marks the mask of each row.
//     row 1   .####...
//     row 2   ....####
//
// The masks err towards too many cells. If the first solid cell is full, and the ray enters it well
// clear of its corners, that is the hit. Any other solid cell sends the ray to a slower route.
#include "tiles/query/ray_by_rows.h"

#include "base/bits.h"
#include "narrow/union/overlap.h"
#include "narrow/union/sweep.h"
#include "tiles/coordinates.h"
#include "tiles/query/map_solids.h"
#include "tiles/query/ray_inside_wall.h"
#include "tiles/storage/near_layers.h"

// The limit on how far from the origin a ray may start, in cells and summed over both axes. The
// limit keeps biased positions positive, and keeps rounding far below RAY_MARGIN.
enum { FARTHEST_QUICK_START = 1 << 29 };

// The limit on a ray's length, in cells. The general cast is better at skipping long distances of
// empty space.
enum { LONGEST_QUICK_RAY = 4096 };

// In a map of many layers, a long ray looks for layers one section at a time, so that it never
// finds layers beyond its hit or far to one side. A section is at least about half of
// SHORTEST_RAY_SECTION cells long.
enum { SHORTEST_RAY_SECTION = 64, MOST_RAY_SECTIONS = 64 };

// Positions are numbers of cells with 32 fractional bits. RAY_CELL_BIAS cells are added to make
// them positive.
#define RAY_FIXED_ONE 0x1p32
#define RAY_CELL_BIAS 0x1p30

// A ray is traced in segments of at most this many cells on each axis. With its margins, a segment
// is then shorter than a chunk.
#define LONGEST_RAY_SEGMENT (CHUNK_SIDE - 4 * RAY_MARGIN)

typedef enum quick_ray_outcome {
    QUICK_RAY_MISSES,
    QUICK_RAY_HITS,
    QUICK_RAY_UNSURE
} quick_ray_outcome;

typedef struct map_ray {
    abut_vec from, delta;
} map_ray;

typedef struct ray_cell {
    const ab_chunk *chunk;
    uint32_t column, row; // Both include RAY_CELL_BIAS.
} ray_cell;

AB_INLINE int64_t to_fixed_cells(double cells) { return (int64_t)(cells * RAY_FIXED_ONE); }
AB_INLINE int64_t lesser_fixed(int64_t a, int64_t b) { return a < b ? a : b; }
AB_INLINE int64_t greater_fixed(int64_t a, int64_t b) { return a > b ? a : b; }
AB_INLINE uint32_t cell_of_fixed(int64_t position) { return (uint32_t)(position >> 32); }

// The chunk that holds a cell, or an empty chunk. `column` and `row` include RAY_CELL_BIAS.
AB_INLINE const ab_chunk *chunk_of_biased_cell(const ab_layer *layer, uint32_t column,
                                               uint32_t row) {
    const int32_t bias = (int32_t)RAY_CELL_BIAS >> CHUNK_SHIFT;
    const ab_chunk *chunk = chunk_find(&layer->chunks, (int32_t)(column >> CHUNK_SHIFT) - bias,
                                       (int32_t)(row >> CHUNK_SHIFT) - bias);
    return chunk_or_none(chunk);
}

// Finds the first solid cell that the segment from `start` along `run`, both in cells, may meet. A
// segment lies within two chunks on each axis, so its part of a row fits in a 64-bit word. No
// branch depends on the segment's direction or on where it changes chunk, as neither can be
// predicted.
AB_INLINE bool first_solid_on_segment(const ab_layer *layer, abut_vec start, abut_vec run,
                                      ray_cell *found) {
    int64_t x = to_fixed_cells(start.x) + to_fixed_cells(RAY_CELL_BIAS),
            y = to_fixed_cells(start.y) + to_fixed_cells(RAY_CELL_BIAS);
    int64_t end_x = x + to_fixed_cells(run.x), end_y = y + to_fixed_cells(run.y);
    int64_t left = lesser_fixed(x, end_x) - to_fixed_cells(RAY_MARGIN),
            right = greater_fixed(x, end_x) + to_fixed_cells(RAY_MARGIN);
    int64_t direction = signbit(run.y) ? -1 : 1;
    uint32_t first_row = cell_of_fixed(y - direction * to_fixed_cells(RAY_MARGIN)),
             last_row = cell_of_fixed(end_y + direction * to_fixed_cells(RAY_MARGIN));
    const ab_chunk *chunks[2][2] = {{chunk_of_biased_cell(layer, cell_of_fixed(left), first_row),
                                     chunk_of_biased_cell(layer, cell_of_fixed(right), first_row)},
                                    {chunk_of_biased_cell(layer, cell_of_fixed(left), last_row),
                                     chunk_of_biased_cell(layer, cell_of_fixed(right), last_row)}};

    // From here on, columns are counted from the left edge of the left chunks.
    uint32_t origin = cell_of_fixed(left) & ~(uint32_t)CHUNK_MASK;
    x -= (int64_t)origin << 32;
    left -= (int64_t)origin << 32;
    right -= (int64_t)origin << 32;
    // The mask of a row runs from `low` to `high`, and moves by `stride` for each row. A very flat
    // segment keeps these first values, and is tested at its full width in both of its rows.
    int64_t low = left, high = right, stride = 0;
    if (fabs(run.x) < FLATTEST_RAY_SLOPE * fabs(run.y)) {
        double slope = run.x / run.y, reach = fabs(slope) * (0.5 + 2 * RAY_MARGIN) + RAY_MARGIN;
        double middle = ((double)first_row - RAY_CELL_BIAS + 0.5 - start.y) * slope;
        low = x + to_fixed_cells(middle - reach);
        high = x + to_fixed_cells(middle + reach);
        stride = direction * to_fixed_cells(slope);
    }
    for (uint32_t row = first_row;; row += (uint32_t)direction, low += stride, high += stride) {
        const ab_chunk *const *pair = chunks[(row ^ first_row) >> CHUNK_SHIFT & 1];
        uint64_t bits = pair[0]->solid[row & CHUNK_MASK] |
                        (uint64_t)pair[1]->solid[row & CHUNK_MASK] << CHUNK_SIDE;
        bits &= UINT64_MAX << (cell_of_fixed(greater_fixed(low, left)) & 63);
        bits &= UINT64_MAX >> (~cell_of_fixed(lesser_fixed(high, right)) & 63);
        if (bits) {
            const int ends[] = {lowest_bit_64(bits), highest_bit_64(bits)};
            uint32_t column = (uint32_t)ends[run.x < 0];
            *found = (ray_cell){pair[column >> CHUNK_SHIFT], origin + column, row};
            return true;
        }
        if (row == last_row) {
            return false;
        }
    }
}

// The time at which a ray enters a layer's bounds, or infinity.
AB_INLINE double time_to_layer(const ab_layer *layer, abut_vec from, abut_vec delta) {
    return sweep_entry_time(bounds_at(from), delta, &(ab_reach){.limit = 1}, layer->bounds);
}

// Finds the first solid cell that a ray may meet. `start` and `run` are `from` and `delta` in cell
// space. Only the segments that lie over the layer's bounds are traced.
AB_INLINE bool first_solid_cell(const ab_layer *layer, abut_vec from, abut_vec delta,
                                abut_vec start, abut_vec run, ray_cell *found) {
    int segment = 0, last_segment = 0;
    abut_vec at = start;
    if (vec_largest(run) > LONGEST_RAY_SEGMENT) {
        int segments = 1 + (int)(vec_largest(run) / LONGEST_RAY_SEGMENT);
        abut_bounds around = bounds_moved(layer->bounds, vec_neg(from));
        double enters = 0, leaves = 1;
        clip_times(around.min.x, around.max.x, delta.x, &enters, &leaves);
        clip_times(around.min.y, around.max.y, delta.y, &enters, &leaves);
        if (!(enters <= leaves)) {
            return false;
        }
        segment = lesser_int32((int)(enters * segments), segments - 1);
        last_segment = lesser_int32((int)(leaves * segments), segments - 1);
        run = vec(run.x / segments, run.y / segments);
        at = vec_along(start, run, segment);
    }
    while (!first_solid_on_segment(layer, at, run, found)) {
        if (segment == last_segment) {
            return false;
        }
        at = vec_along(start, run, ++segment);
    }
    return true;
}

// The time at which the ray crosses the nearer edge of a column or row. The result is negative if
// the ray does not move on this axis.
AB_INLINE double cell_entry_time(ab_cell_axis grid_axis, int32_t cell, double from, double delta) {
    return delta != 0 ? (axis_cell_edge(grid_axis, cell + (delta < 0)) - from) / delta : -1;
}

// Whether a ray that enters a cell at least 4 * RAY_MARGIN from the ends of a face also passes
// those two corners by more than 4 roundings. At a shallow angle the ray may pass much nearer, and
// the general cast treats a corner that is within rounding of the ray as met.
//
//     ray ---...___
//         +--------```*------+   The hit `*` is far from the left corner, but the ray is not.
AB_INLINE bool ray_clears_corners(const ab_grid_transform *grid, abut_vec from, abut_vec delta,
                                  bool on_side) {
    // Indexing by `on_side` avoids a branch that cannot be predicted.
    const double across[] = {grid->size.x * delta.y, grid->size.y * delta.x};
    double length = fabs(delta.x) + fabs(delta.y);
    double rounding =
        rounding_error(fabs(from.x) + fabs(from.y) + length, grid->size.x + grid->size.y);
    return RAY_MARGIN * fabs(across[on_side]) > rounding * length;
}

// Computes where the ray enters the cell that was found. The result is unsure unless the cell is
// full, and the ray enters at a time strictly between 0 and 1 and well clear of the corners.
AB_INLINE quick_ray_outcome hit_ray_cell(const ab_layer *layer, ray_cell found, abut_vec from,
                                         abut_vec delta, abut_vec start, abut_vec run,
                                         quick_ray_hit *hit) {
    uint32_t row = found.row & CHUNK_MASK, column = found.column & CHUNK_MASK;
    abut_cell cell = {(int32_t)found.column - (int32_t)RAY_CELL_BIAS,
                      (int32_t)found.row - (int32_t)RAY_CELL_BIAS};
    double to_side = cell_entry_time(cell_axis_x(&layer->grid), cell.x, from.x, delta.x);
    double to_top = cell_entry_time(cell_axis_y(&layer->grid), cell.y, from.y, delta.y);
    double t = greater(to_side, to_top);
    double off_x = fabs(start.x + run.x * t - (cell.x + 0.5)),
           off_y = fabs(start.y + run.y * t - (cell.y + 0.5));
    if (!(solids_are_full(layer) || (found.chunk->full[row] >> column & 1)) || !(t > 0 && t < 1) ||
        !is_mid_edge(off_x, off_y) ||
        !ray_clears_corners(&layer->grid, from, delta, to_side > to_top)) {
        return QUICK_RAY_UNSURE;
    }
    *hit = (quick_ray_hit){t, to_side > to_top, layer, cell, chunk_id(found.chunk, row, column)};
    return QUICK_RAY_HITS;
}

// Whether a point in cell space is inside a finite layer by more than RAY_MARGIN.
AB_INLINE bool is_well_within_layer(const ab_layer *layer, abut_vec cells) {
    return lesser(cells.x, cells.y) > RAY_MARGIN &&
           cells.x < layer->limits.last.x + (1 - RAY_MARGIN) &&
           cells.y < layer->limits.last.y + (1 - RAY_MARGIN);
}

AB_INLINE quick_ray_outcome first_hit_in_layer(const ab_layer *layer, abut_vec from, abut_vec delta,
                                               quick_ray_hit *hit) {
    const ab_grid_transform *grid = &layer->grid;
    abut_vec scale = vec(grid->inverse.x.x, grid->inverse.y.y), local = vec_sub(from, grid->offset);
    abut_vec start = vec(local.x * scale.x, local.y * scale.y),
             run = vec(delta.x * scale.x, delta.y * scale.y);
    // The comparisons are negated so that NaN counts as unsure too.
    if (!(fabs(run.x) + fabs(run.y) <= LONGEST_QUICK_RAY) ||
        !(fabs(start.x) + fabs(start.y) + fabs(from.x * scale.x) + fabs(from.y * scale.y) <=
          FARTHEST_QUICK_START) ||
        !has_boxed_tiles(layer)) {
        return QUICK_RAY_UNSURE;
    }
    ray_cell found;
    quick_ray_outcome result = QUICK_RAY_MISSES;
    if (first_solid_cell(layer, from, delta, start, run, &found)) {
        result = hit_ray_cell(layer, found, from, delta, start, run, hit);
    }
    if (layer->solid_beyond &&
        !(is_well_within_layer(layer, start) &&
          (result == QUICK_RAY_HITS || is_well_within_layer(layer, vec_add(start, run))))) {
        return QUICK_RAY_UNSURE;
    }
    return result;
}

static bool stop_at_piece(void *context, const ab_solid *solid) {
    (void)context;
    (void)solid;
    return false;
}

// Whether a ray stays well away from the bounds of every piece of a layer's solid tiles.
static AB_NOINLINE bool passes_all_pieces(const ab_layer *layer, abut_vec from, abut_vec delta) {
    double magnitude = vec_largest(from) + vec_largest(delta) + bounds_magnitude(layer->reach);
    ab_region region = {
        bounds_grown(bounds_at(from), 4 * contact_tolerance_at(magnitude, magnitude)),
        &(ab_reach){.delta = delta, .limit = 1}};
    return ab_search_layer(layer, (abut_filter){0}, &region, stop_at_piece, NULL);
}

// Traces a ray through one layer, and replaces `first` if the layer has an earlier hit. Returns
// false if this route is unsure.
AB_INLINE bool trace_ray_layer(const ab_layer *layer, abut_vec from, abut_vec delta,
                               abut_filter filter, quick_ray_hit *first) {
    if (filter.sense & layer->categories) {
        return false;
    }
    if (!holds_solids(layer)) {
        return true;
    }
    quick_ray_hit hit;
    quick_ray_outcome result = first_hit_in_layer(layer, from, delta, &hit);
    if (result != QUICK_RAY_HITS) {
        return result == QUICK_RAY_MISSES ||
               (has_long_reach(layer) &&
                passes_all_pieces(layer, from, vec_scale(delta, first->t)));
    }
    keep_earlier_ray_hit(first, &hit);
    return !(filter.ignore & layer->categories) ||
           !(layer_run(layer, hit.id)->kind->category & filter.ignore);
}

// Calls trace_ray_layer() for each layer along the ray. With `any`, stops at the first layer that
// is hit. Returns false if this route is unsure.
static AB_NOINLINE bool trace_ray_layers(const abut_map *map, const map_ray *ray,
                                         abut_filter filter, bool any, quick_ray_hit *first) {
    const abut_vec from = ray->from, delta = ray->delta;
    double length = vec_largest(delta), shortest = SHORTEST_RAY_SECTION * map->grain;
    int sections = map->layers.count > FEW_LAYERS && length > shortest
                       ? (int)lesser(length / shortest + 1, MOST_RAY_SECTIONS)
                       : 1;
    double begin = 0;
    for (int i = 1; i <= sections && begin <= first->t; i++) {
        double end = i < sections ? (double)i / sections : 1;
        ab_near_layers nearby;
        layers_on_ray(&nearby, map, duo_from(from), duo_from(delta), begin, end);
        for (const ab_layer *layer; (layer = next_layer_in_box(&nearby));) {
            // Each layer is traced once, in the section where the ray enters its bounds.
            double enters = sections > 1 ? time_to_layer(layer, from, delta) : 0;
            if (enters >= begin && (enters < end || end == 1) && enters <= first->t &&
                !trace_ray_layer(layer, from, delta, filter, first)) {
                return false;
            }
            if (any && first->layer) {
                return true;
            }
        }
        begin = end;
    }
    return true;
}

// Whether the arguments are valid, and small enough that the quick routes' sums stay finite.
AB_INLINE bool suits_quick_routes(const abut_map *map, abut_vec from, abut_vec delta,
                                  const abut_map_query *query) {
    double size =
        fabs(from.x) + fabs(from.y) + fabs(delta.x) + fabs(delta.y) + fabs(query->max_depth);
    return map && size <= AB_MAX_COORDINATE && query->max_depth >= 0 &&
           (!query->layer || ab_find_layer(map, query->layer));
}

// Traces a ray through the layers that the query asks for. Returns whether `first` is the answer.
AB_INLINE bool trace_ray_by_rows(const abut_map *map, abut_vec from, abut_vec delta,
                                 const abut_map_query *query, bool any, quick_ray_hit *first) {
    *first = (quick_ray_hit){.t = 1};
    if (!query->layer && map->layers.count != 1) {
        return trace_ray_layers(map, &(map_ray){from, delta}, query->filter, any, first);
    }
    const ab_layer *only = query->layer ? ab_find_layer(map, query->layer) : map_layers(map);
    return trace_ray_layer(only, from, delta, query->filter, first);
}

static const abut_map_query default_map_query = {.layer = 0};

AB_NOINLINE abut_map_hit ab_ray_by_rows(AB_RAY_PARAMETERS) {
    const abut_vec from = {x, y}, delta = {dx, dy};
    query = query ? query : &default_map_query;
    quick_ray_hit first;
    bool suits = suits_quick_routes(map, from, delta, query);
    if (suits && trace_ray_by_rows(map, from, delta, query, false, &first)) {
        return describe_quick_hit(first, from, delta);
    }
    abut_map_hit hit;
    if (suits && ab_ray_from_inside(map, from, delta, query, &hit)) {
        return hit;
    }
    return abut_map_cast(map, &ab_point_shape, (abut_pose){.at = from}, delta, query);
}

// The general route for abut_map_ray_any(). Unlike a cast, it does not search for the push-out of a
// ray that starts inside a solid.
static AB_NOINLINE abut_verdict general_ray_hits_map(const abut_map *map, abut_vec from,
                                                     abut_vec delta, const abut_map_query *query) {
    ab_map_solids view;
    abut_status status = first_failure(check_vec(from), check_vec(delta));
    status = first_failure(status, ab_map_solids_begin(&view, map, query));
    if (status != ABUT_OK) {
        return (abut_verdict){.status = status};
    }
    ab_posed point = ab_pose_shape(&ab_point_shape, &(abut_pose){.at = from});
    abut_verdict start = ab_solids_overlap(&point, &view.solids);
    if (start.hit || start.status != ABUT_OK || is_standstill(delta)) {
        return start;
    }
    ab_solids_hit sweep_hit = ab_solids_sweep(&point, delta, &view.solids);
    return (abut_verdict){sweep_hit.status, sweep_hit.hit && sweep_hit.status == ABUT_OK};
}

AB_NOINLINE abut_verdict ab_ray_any_by_rows(AB_RAY_PARAMETERS) {
    const abut_vec from = {x, y}, delta = {dx, dy};
    query = query ? query : &default_map_query;
    quick_ray_hit first;
    if (suits_quick_routes(map, from, delta, query) &&
        trace_ray_by_rows(map, from, delta, query, true, &first)) {
        return (abut_verdict){.hit = first.layer != NULL};
    }
    return general_ray_hits_map(map, from, delta, query);
}
