// Rays through a map.
//
// The quick route crosses one row of cells at a step, and tests all the cells that the ray meets
// there with one mask. It errs towards meeting too many. If the first is a full cell that the ray
// enters well clear of its corners, that is the hit; anything else goes to the general cast.
#include "tiles/query/ray.h"

#include "base/bits.h"
#include "tiles/coordinates.h"
#include "tiles/query/map_solids.h"
#include "tiles/storage/near_layers.h"

// In cells. The general cast is better at skipping long stretches of empty space.
enum { LONGEST_QUICK_RAY = 4096 };

// Among many layers, a ray looks for them a stretch at a time, so it never asks for those beyond
// its hit or far to its side. A stretch is at least this many cells.
enum { SHORTEST_STRETCH = 64, MOST_STRETCHES = 64 };

// Positions are fixed-point numbers of cells, made positive by this many cells.
#define ONE 0x1p32
#define BIAS 0x1p30

// A ray is walked in legs of at most this many cells each way: with its margins, less than a chunk.
#define LONGEST_LEG (CHUNK_SIDE - 4 * MARGIN)

typedef enum outcome { RAY_MISSES, RAY_HITS, RAY_UNSURE } outcome;

typedef struct line_of_ray {
    abut_vec from, delta;
} line_of_ray;

typedef struct found_cell {
    const ab_chunk *chunk;
    uint32_t column, row; // With the bias.
} found_cell;

AB_INLINE int64_t fixed(double cells) { return (int64_t)(cells * ONE); }
AB_INLINE int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }
AB_INLINE int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }
AB_INLINE uint32_t cell_at(int64_t position) { return (uint32_t)(position >> 32); }

// For a cell with the bias.
AB_INLINE const ab_chunk *chunk_around(const ab_layer *layer, uint32_t column, uint32_t row) {
    const int32_t bias = (int32_t)BIAS >> CHUNK_SHIFT;
    const ab_chunk *chunk = chunk_find(&layer->chunks, (int32_t)(column >> CHUNK_SHIFT) - bias,
                                       (int32_t)(row >> CHUNK_SHIFT) - bias);
    return chunk_or_none(chunk);
}

// A leg lies within two chunks each way, so its part of a row is one word. No branch depends on
// which way it goes or where it changes chunk, as those cannot be predicted.
AB_INLINE bool first_on_leg(const ab_layer *layer, abut_vec start, abut_vec run,
                            found_cell *found) {
    int64_t x = fixed(start.x) + fixed(BIAS), y = fixed(start.y) + fixed(BIAS);
    int64_t end_x = x + fixed(run.x), end_y = y + fixed(run.y);
    int64_t left = smaller(x, end_x) - fixed(MARGIN), right = larger(x, end_x) + fixed(MARGIN);
    int64_t step = signbit(run.y) ? -1 : 1;
    uint32_t first_row = cell_at(y - step * fixed(MARGIN)),
             last_row = cell_at(end_y + step * fixed(MARGIN));
    const ab_chunk *chunks[2][2] = {{chunk_around(layer, cell_at(left), first_row),
                                     chunk_around(layer, cell_at(right), first_row)},
                                    {chunk_around(layer, cell_at(left), last_row),
                                     chunk_around(layer, cell_at(right), last_row)}};

    // From here on, columns count from the left chunks' edge.
    uint32_t origin = cell_at(left) & ~(uint32_t)CHUNK_MASK;
    x -= (int64_t)origin << 32;
    left -= (int64_t)origin << 32;
    right -= (int64_t)origin << 32;
    // A flat leg is tested at its full width in both its rows.
    int64_t low = left, high = right, stride = 0;
    if (fabs(run.x) < FLATTEST * fabs(run.y)) {
        double slope = run.x / run.y, reach = fabs(slope) * (0.5 + 2 * MARGIN) + MARGIN;
        double middle = ((double)first_row - BIAS + 0.5 - start.y) * slope;
        low = x + fixed(middle - reach);
        high = x + fixed(middle + reach);
        stride = step * fixed(slope);
    }
    for (uint32_t row = first_row;; row += (uint32_t)step, low += stride, high += stride) {
        const ab_chunk *const *pair = chunks[(row ^ first_row) >> CHUNK_SHIFT & 1];
        uint64_t bits = pair[0]->solid[row & CHUNK_MASK] |
                        (uint64_t)pair[1]->solid[row & CHUNK_MASK] << CHUNK_SIDE;
        bits &= UINT64_MAX << (cell_at(larger(low, left)) & 63);
        bits &= UINT64_MAX >> (~cell_at(smaller(high, right)) & 63);
        if (bits) {
            const int ends[] = {lowest_bit_64(bits), highest_bit_64(bits)};
            uint32_t column = (uint32_t)ends[run.x < 0];
            *found = (found_cell){pair[column >> CHUNK_SHIFT], origin + column, row};
            return true;
        }
        if (row == last_row) {
            return false;
        }
    }
}

// When a ray enters a layer's bounds, or infinity.
AB_INLINE double time_to_layer(const ab_layer *layer, abut_vec from, abut_vec delta) {
    return sweep_meets(bounds_at(from), delta, &(ab_reach){.limit = 1}, layer->bounds);
}

// `start` and `run` are the ray in cells. Only the legs that lie over the layer are walked.
AB_INLINE bool first_solid_cell(const ab_layer *layer, abut_vec from, abut_vec delta,
                                abut_vec start, abut_vec run, found_cell *found) {
    int leg = 0, last_leg = 0;
    abut_vec at = start;
    if (vec_largest(run) > LONGEST_LEG) {
        int legs = 1 + (int)(vec_largest(run) / LONGEST_LEG);
        abut_bounds around = bounds_moved(layer->bounds, vec_neg(from));
        double enters = 0, leaves = 1;
        clip_times(around.min.x, around.max.x, delta.x, &enters, &leaves);
        clip_times(around.min.y, around.max.y, delta.y, &enters, &leaves);
        if (!(enters <= leaves)) {
            return false;
        }
        leg = lower((int)(enters * legs), legs - 1);
        last_leg = lower((int)(leaves * legs), legs - 1);
        run = vec(run.x / legs, run.y / legs);
        at = vec_along(start, run, leg);
    }
    while (!first_on_leg(layer, at, run, found)) {
        if (leg == last_leg) {
            return false;
        }
        at = vec_along(start, run, ++leg);
    }
    return true;
}

// When the ray comes to a cell's near edge on one axis. It is before the start if it never does.
AB_INLINE double entry_time(ab_ruler ruler, int32_t cell, double from, double delta) {
    return delta != 0 ? (ruler_edge(ruler, cell + (delta < 0)) - from) / delta : -1;
}

AB_INLINE outcome enter_cell(const ab_layer *layer, found_cell found, abut_vec from, abut_vec delta,
                             abut_vec start, abut_vec run, quick_hit *hit) {
    uint32_t row = found.row & CHUNK_MASK, column = found.column & CHUNK_MASK;
    abut_cell cell = {(int32_t)found.column - (int32_t)BIAS, (int32_t)found.row - (int32_t)BIAS};
    double to_side = entry_time(ruler_x(&layer->grid), cell.x, from.x, delta.x);
    double to_top = entry_time(ruler_y(&layer->grid), cell.y, from.y, delta.y);
    double t = greater(to_side, to_top);
    double off_x = fabs(start.x + run.x * t - (cell.x + 0.5)),
           off_y = fabs(start.y + run.y * t - (cell.y + 0.5));
    if (!(solids_are_full(layer) || (found.chunk->full[row] >> column & 1)) || !(t > 0 && t < 1) ||
        !is_amid_an_edge(off_x, off_y)) {
        return RAY_UNSURE;
    }
    *hit = (quick_hit){t, to_side > to_top, layer, cell, chunk_id(found.chunk, row, column)};
    return RAY_HITS;
}

AB_INLINE bool is_well_within(const ab_layer *layer, abut_vec cells) {
    return lesser(cells.x, cells.y) > MARGIN && cells.x < layer->limits.last.x + (1 - MARGIN) &&
           cells.y < layer->limits.last.y + (1 - MARGIN);
}

AB_INLINE outcome ray_in_layer(const ab_layer *layer, abut_vec from, abut_vec delta,
                               quick_hit *hit) {
    const ab_lattice *grid = &layer->grid;
    abut_vec scale = vec(grid->inverse.x.x, grid->inverse.y.y), local = vec_sub(from, grid->offset);
    abut_vec start = vec(local.x * scale.x, local.y * scale.y),
             run = vec(delta.x * scale.x, delta.y * scale.y);
    // These fail for NaN too.
    if (!(fabs(run.x) + fabs(run.y) <= LONGEST_QUICK_RAY) ||
        !(fabs(start.x) + fabs(start.y) + fabs(from.x * scale.x) + fabs(from.y * scale.y) <=
          FARTHEST_QUICK_START) ||
        !has_boxed_tiles(layer)) {
        return RAY_UNSURE;
    }
    found_cell found;
    outcome result = RAY_MISSES;
    if (first_solid_cell(layer, from, delta, start, run, &found)) {
        result = enter_cell(layer, found, from, delta, start, run, hit);
    }
    if (layer->solid_beyond &&
        !(is_well_within(layer, start) &&
          (result == RAY_HITS || is_well_within(layer, vec_add(start, run))))) {
        return RAY_UNSURE;
    }
    return result;
}

static bool stop_at_piece(void *context, const ab_solid *solid) {
    (void)context;
    (void)solid;
    return false;
}

// Whether a ray keeps well away from the bounds of every piece of a layer's solid tiles.
static AB_NOINLINE bool passes_all_pieces(const ab_layer *layer, abut_vec from, abut_vec delta) {
    double magnitude = vec_largest(from) + vec_largest(delta) + bounds_magnitude(layer->reach);
    ab_region region = {bounds_grown(bounds_at(from), 4 * resting_band_at(magnitude, magnitude)),
                        &(ab_reach){.delta = delta, .limit = 1}};
    return ab_search_layer(layer, (abut_filter){0}, &region, stop_at_piece, NULL);
}

// Keeps a layer's hit if it comes before `first`. False if the quick route is unsure.
AB_INLINE bool try_layer(const ab_layer *layer, abut_vec from, abut_vec delta, abut_filter filter,
                         quick_hit *first) {
    if (filter.sense & layer->categories) {
        return false;
    }
    if (!holds_solids(layer)) {
        return true;
    }
    quick_hit hit;
    outcome result = ray_in_layer(layer, from, delta, &hit);
    if (result != RAY_HITS) {
        return result == RAY_MISSES ||
               (layer_sprawls(layer) && passes_all_pieces(layer, from, vec_scale(delta, first->t)));
    }
    keep_earlier(first, &hit);
    return !(filter.ignore & layer->categories) ||
           !(layer_run(layer, hit.id)->kind->category & filter.ignore);
}

// As try_layer(), for each layer along the ray. With `any`, the first that is hit settles it.
static AB_NOINLINE bool try_layers(const abut_map *map, const line_of_ray *ray, abut_filter filter,
                                   bool any, quick_hit *first) {
    const abut_vec from = ray->from, delta = ray->delta;
    double length = vec_largest(delta), shortest = SHORTEST_STRETCH * map->grain;
    int stretches = map->layers.count > FEW_LAYERS && length > shortest
                        ? (int)lesser(length / shortest + 1, MOST_STRETCHES)
                        : 1;
    double begin = 0;
    for (int i = 1; i <= stretches && begin <= first->t; i++) {
        double end = i < stretches ? (double)i / stretches : 1;
        ab_near_layers near;
        layers_on_ray(&near, map, duo_from(from), duo_from(delta), begin, end);
        for (const ab_layer *layer; (layer = next_layer_in_box(&near));) {
            // A layer belongs to the stretch in which the ray enters it.
            double enters = stretches > 1 ? time_to_layer(layer, from, delta) : 0;
            if (enters >= begin && (enters < end || end == 1) && enters <= first->t &&
                !try_layer(layer, from, delta, filter, first)) {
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

// Whether the arguments are good, and leave the quick routes' sums finite.
AB_INLINE bool suits_quick_routes(const abut_map *map, abut_vec from, abut_vec delta,
                                  const abut_map_query *query) {
    double size =
        fabs(from.x) + fabs(from.y) + fabs(delta.x) + fabs(delta.y) + fabs(query->max_depth);
    return map && size <= AB_MAX_COORDINATE && query->max_depth >= 0 &&
           (!query->layer || ab_find_layer(map, query->layer));
}

// Returns whether `first` is the answer.
AB_INLINE bool quick_ray(const abut_map *map, abut_vec from, abut_vec delta,
                         const abut_map_query *query, bool any, quick_hit *first) {
    *first = (quick_hit){.t = 1};
    if (!query->layer && map->layers.count != 1) {
        return try_layers(map, &(line_of_ray){from, delta}, query->filter, any, first);
    }
    const ab_layer *only = query->layer ? ab_find_layer(map, query->layer) : map_layers(map);
    return try_layer(only, from, delta, query->filter, first);
}

static const abut_map_query plain_query = {.layer = 0};

AB_NOINLINE abut_map_hit ab_ray_by_rows(AB_RAY_PARAMETERS) {
    const abut_vec from = {x, y}, delta = {dx, dy};
    query = query ? query : &plain_query;
    quick_hit first;
    bool suits = suits_quick_routes(map, from, delta, query);
    if (suits && quick_ray(map, from, delta, query, false, &first)) {
        return describe_quick_hit(first, from, delta);
    }
    abut_map_hit hit;
    if (suits && ab_ray_from_inside(map, from, delta, query, &hit)) {
        return hit;
    }
    return abut_map_cast(map, &ab_origin, (abut_pose){.at = from}, delta, query);
}

static AB_NOINLINE abut_verdict meets_anything(const abut_map *map, abut_vec from, abut_vec delta,
                                               const abut_map_query *query) {
    ab_map_solids view;
    abut_status status = first_failure(check_vec(from), check_vec(delta));
    status = first_failure(status, ab_map_solids_begin(&view, map, query));
    if (status != ABUT_OK) {
        return (abut_verdict){.status = status};
    }
    ab_posed point = ab_pose_shape(&ab_origin, &(abut_pose){.at = from});
    abut_verdict start = ab_solids_overlap(&point, &view.solids);
    if (start.hit || start.status != ABUT_OK || is_standstill(delta)) {
        return start;
    }
    ab_strike strike = ab_solids_sweep(&point, delta, &view.solids);
    return (abut_verdict){strike.status, strike.hit && strike.status == ABUT_OK};
}

AB_NOINLINE abut_verdict ab_ray_any_by_rows(AB_RAY_PARAMETERS) {
    const abut_vec from = {x, y}, delta = {dx, dy};
    query = query ? query : &plain_query;
    quick_hit first;
    if (suits_quick_routes(map, from, delta, query) &&
        quick_ray(map, from, delta, query, true, &first)) {
        return (abut_verdict){.hit = first.layer != NULL};
    }
    return meets_anything(map, from, delta, query);
}

abut_map_hit abut_map_ray(const abut_map *map, abut_vec from, abut_vec delta,
                          const abut_map_query *query) {
#if AB_HAS_X86
    if (simd_best() == ABUT_SIMD_AVX2) {
        return ab_ray_avx2(map, from.x, from.y, delta.x, delta.y, query);
    }
#endif
    return ab_ray_by_rows(map, from.x, from.y, delta.x, delta.y, query);
}

abut_verdict abut_map_ray_any(const abut_map *map, abut_vec from, abut_vec delta,
                              const abut_map_query *query) {
#if AB_HAS_X86
    if (simd_best() == ABUT_SIMD_AVX2) {
        return ab_ray_any_avx2(map, from.x, from.y, delta.x, delta.y, query);
    }
#endif
    return ab_ray_any_by_rows(map, from.x, from.y, delta.x, delta.y, query);
}
