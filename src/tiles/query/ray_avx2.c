// Traces a short, slanted ray with the row masks of ray_by_rows.c, but tests all 32 rows that the
// ray could cross, eight at a time. That costs less than the one mispredicted branch at the end of
// a loop over rows.
#include "tiles/query/ray_avx2.h"

#if AB_HAS_X86
#include "base/bits.h"
#include "base/hints.h"
#include "tiles/query/ray_by_rows.h"
#include "tiles/storage/near_layers.h"
#include "tiles/storage/row_avx2.h"

// The limit on a ray's length on each axis, in cells. With its margins, such a ray covers no more
// rows or columns than a chunk has.
#define LONGEST_AVX2_RAY (CHUNK_SIDE - 1 - 4 * RAY_MARGIN)

// The limit on a ray's coordinates, in lengths of a cell's shorter side. Within this limit, and
// with a slope between 1 / FLATTEST_RAY_SLOPE and FLATTEST_RAY_SLOPE, a ray that hits a face well
// away from its ends also passes its corners by more than rounding. So this route can do without
// ray_clears_corners() of ray_by_rows.c. A change to RAY_MARGIN, FLATTEST_RAY_SLOPE or
// rounding_error() must keep that function true for every such ray.
#define FARTHEST_AVX2_RAY 0x1p23

// The cells that a ray may meet.
typedef struct ray_footprint {
    ab_span span;
    const ab_chunk *chunks[4]; // The chunks at the four corners of the span, row by row.
    // In row n of the span, the ray meets the columns from `low + n * slope` to `high + n * slope`,
    // counted from the span's first column.
    float low, high, slope;
} ray_footprint;

LANES_INLINE __m128d m128d_of(double x, double y) { return _mm_set_pd(y, x); }
LANES_INLINE __m128d m128d_abs(__m128d a) { return _mm_andnot_pd(_mm_set1_pd(-0.0), a); }
LANES_INLINE __m128d m128d_at_most(__m128d a, double most) {
    return _mm_cmple_pd(a, _mm_set1_pd(most));
}

// The index of the lowest set bit, or of the highest if `backward` is 1, without a branch.
AB_INLINE int32_t first_bit_along_ray(uint32_t bits, int backward) {
    int low = lowest_bit(bits);
    return low + ((highest_bit(bits) - low) & -backward);
}

// Fills in the footprint's chunks. Returns false if the ray may meet the solid beyond the layer's
// edges.
AB_INLINE bool find_footprint_chunks(const ab_layer *layer, ray_footprint *footprint) {
    const ab_chunks *chunks = &layer->chunks;
    const ab_span span = footprint->span;
    if (!AB_RARELY(!chunks->grid || (span.first.x | span.first.y) < 0 ||
                   span.last.x > layer->limits.last.x || span.last.y > layer->limits.last.y)) {
        ab_chunk *const *top =
            chunks->grid + (size_t)((uint32_t)span.first.y >> CHUNK_SHIFT) * chunks->columns;
        ab_chunk *const *bottom =
            chunks->grid + (size_t)((uint32_t)span.last.y >> CHUNK_SHIFT) * chunks->columns;
        uint32_t left = (uint32_t)span.first.x >> CHUNK_SHIFT,
                 right = (uint32_t)span.last.x >> CHUNK_SHIFT;
        footprint->chunks[0] = chunk_or_none(top[left]);
        footprint->chunks[1] = chunk_or_none(top[right]);
        footprint->chunks[2] = chunk_or_none(bottom[left]);
        footprint->chunks[3] = chunk_or_none(bottom[right]);
        return true;
    }
    for (int i = 0; i < 4; i++) {
        footprint->chunks[i] =
            chunk_or_none(chunk_find(chunks, chunk_of(i & 1 ? span.last.x : span.first.x),
                                     chunk_of(i & 2 ? span.last.y : span.first.y)));
    }
    return !layer->solid_beyond ||
           (span_holds(layer->limits, span.first) && span_holds(layer->limits, span.last));
}

// Loads eight rows of solid bits from the left (`side` 0) or right (`side` 1) chunks. A lane comes
// from the lower chunk where `below` is negative, and otherwise from the upper chunk.
LANES_INLINE __m256i load_solid_rows(const ray_footprint *footprint, size_t side, size_t row,
                                     __m256i below) {
    return (__m256i)_mm256_blendv_ps(
        (lanes)_mm256_loadu_si256((const void *)&footprint->chunks[side]->solid[row]),
        (lanes)_mm256_loadu_si256((const void *)&footprint->chunks[2 + side]->solid[row]),
        (lanes)below);
}

// Returns a bit for each row of the span in which the ray meets a solid cell. Also writes a bit for
// each such cell to `met`, which is indexed by the row's number within its chunk.
LANES_INLINE uint32_t find_rows_with_hits(const ray_footprint *footprint,
                                          uint32_t met[CHUNK_SIDE]) {
    const ab_span span = footprint->span;
    const uint32_t top = within_chunk(span.first.y);
    const __m256i to_right = _mm256_set1_epi32((int)within_chunk(span.first.x));
    const __m256i to_left = _mm256_sub_epi32(_mm256_set1_epi32(CHUNK_SIDE), to_right);
    const lanes width = lanes_all((float)(span.last.x - span.first.x));
    __m256i rows =
        _mm256_sub_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32((int)top));
    __m256i clear[4];
    for (size_t i = 0; i < 4; i++, rows = _mm256_add_epi32(rows, _mm256_set1_epi32(8))) {
        __m256i solid = _mm256_srlv_epi32(load_solid_rows(footprint, 0, 8 * i, rows), to_right) |
                        _mm256_sllv_epi32(load_solid_rows(footprint, 1, 8 * i, rows), to_left);
        lanes shift =
            _mm256_cvtepi32_ps(rows & _mm256_set1_epi32(CHUNK_MASK)) * lanes_all(footprint->slope);
        __m256i low =
            _mm256_cvttps_epi32(lanes_max(lanes_all(footprint->low) + shift, lanes_all(0)));
        __m256i high = _mm256_cvttps_epi32(lanes_min(lanes_all(footprint->high) + shift, width));
        solid &= _mm256_andnot_si256(_mm256_sllv_epi32(_mm256_set1_epi32(-2), high),
                                     _mm256_sllv_epi32(_mm256_set1_epi32(-1), low));
        _mm256_storeu_si256((void *)&met[8 * i], solid);
        clear[i] = _mm256_cmpeq_epi32(solid, _mm256_setzero_si256());
    }
    uint32_t found = ~row_of_masks(clear);
    return (found >> top | found << (-top & CHUNK_MASK)) &
           ((2U << (span.last.y - span.first.y)) - 1);
}

// Traces a ray through one layer. Returns whether `hit` is the answer.
LANES_INLINE bool trace_layer_avx2(const ab_layer *layer, __m128d from, __m128d delta,
                                   quick_ray_hit *hit) {
    const ab_grid_transform *grid = &layer->grid;
    const __m128d scale = m128d_of(grid->inverse.x.x, grid->inverse.y.y),
                  offset = _mm_loadu_pd(&grid->offset.x);
    const __m128d start = (from - offset) * scale, run = delta * scale, length = m128d_abs(run);
    const __m128d size = _mm_loadu_pd(&grid->size.x),
                  magnitude = m128d_abs(from) + m128d_abs(delta);
    const __m128d finest_scale = _mm_max_pd(scale, _mm_permute_pd(scale, 1));
    // Each of these comparisons is false for NaN too.
    // The factor of 16 counts the rounding that comes from a cell's own size.
    __m128d suits = _mm_and_pd(
        _mm_and_pd(m128d_at_most(length, LONGEST_AVX2_RAY),
                   _mm_cmplt_pd(_mm_permute_pd(length, 1), length * FLATTEST_RAY_SLOPE)),
        _mm_and_pd(m128d_at_most(m128d_abs(start) + (magnitude + size * 16) * finest_scale,
                                 FARTHEST_AVX2_RAY),
                   m128d_at_most(magnitude, AB_MAX_COORDINATE / 2)));
    if (AB_RARELY(_mm_movemask_pd(suits) != 3)) {
        return false;
    }
    const __m128d corner = _mm_floor_pd(_mm_min_pd(start, start + run) - RAY_MARGIN);
    const __m128i first = _mm_cvttpd_epi32(corner);
    const __m128i last =
        _mm_cvttpd_epi32(_mm_floor_pd(_mm_max_pd(start, start + run) + RAY_MARGIN));
    const __m128d within = start - corner;
    const double slope = run[0] / run[1], middle = within[0] + (0.5 - within[1]) * slope;
    const double spread = fabs(slope) * (0.5 + 2 * RAY_MARGIN) + RAY_MARGIN;
    ray_footprint footprint = {.span = {{_mm_cvtsi128_si32(first), _mm_extract_epi32(first, 1)},
                                        {_mm_cvtsi128_si32(last), _mm_extract_epi32(last, 1)}},
                               .low = (float)(middle - spread),
                               .high = (float)(middle + spread),
                               .slope = (float)slope};
    if (!find_footprint_chunks(layer, &footprint)) {
        return false;
    }
    uint32_t met[CHUNK_SIDE], rows = find_rows_with_hits(&footprint, met);
    if (!rows) {
        *hit = (quick_ray_hit){.t = 1};
        return true;
    }
    const int signs = _mm_movemask_pd(delta);
    int32_t y = footprint.span.first.y + first_bit_along_ray(rows, signs >> 1);
    int32_t x = footprint.span.first.x + first_bit_along_ray(met[within_chunk(y)], signs & 1);
    const ab_chunk *chunk =
        footprint.chunks[((uint32_t)(x ^ footprint.span.first.x) >> CHUNK_SHIFT & 1) +
                         2 * ((uint32_t)(y ^ footprint.span.first.y) >> CHUNK_SHIFT & 1)];
    const __m128d cell = m128d_of(x, y), entry_edges = _mm_blendv_pd(cell, cell + 1, delta);
    const __m128d times = ((offset + size * entry_edges) - from) / delta;
    const double t = greater(times[0], times[1]);
    const __m128d off = m128d_abs(start + run * t - (cell + 0.5));
    *hit = (quick_ray_hit){
        t, times[0] > times[1], layer, {x, y}, chunk_id(chunk, within_chunk(y), within_chunk(x))};
    return t > 0 && t < 1 && is_mid_edge(off[0], off[1]) &&
           (solids_are_full(layer) || (chunk->full[within_chunk(y)] >> within_chunk(x) & 1));
}

// Calls trace_layer_avx2() for each layer near the ray that has solids. Returns whether `first` is
// the answer. Only trace_layer_avx2() checks the ray's numbers, so the result is false if no layer
// was traced.
static LANES_FUNCTION AB_NOINLINE bool trace_layers_avx2(const abut_map *map, __m128d from,
                                                         __m128d delta, quick_ray_hit *first) {
    bool traced = false;
    *first = (quick_ray_hit){.t = 1};
    ab_near_layers nearby;
    layers_on_ray(&nearby, map, from, delta, 0, 1);
    for (const ab_layer *layer; (layer = next_layer_in_box(&nearby));) {
        quick_ray_hit hit;
        if (holds_solids(layer)) {
            if (!has_boxed_tiles(layer) || !trace_layer_avx2(layer, from, delta, &hit)) {
                return false;
            }
            keep_earlier_ray_hit(first, &hit);
            traced = true;
        }
    }
    return traced;
}

// Returns the map's only layer, or else its only layer with solids. Returns null if there is no
// single such layer, or if the map has more than FEW_LAYERS layers.
AB_INLINE const ab_layer *only_solid_layer(const abut_map *map) {
    const ab_layer *found = map_layers(map);
    size_t count = 1;
    if (AB_RARELY(map->layers.count != 1)) {
        count = 0;
        for (size_t i = 0; map->layers.count <= FEW_LAYERS && i < map->layers.count; i++) {
            if (holds_solids(&map_layers(map)[i])) {
                found = &map_layers(map)[i];
                count++;
            }
        }
    }
    return count == 1 ? found : NULL;
}

// Traces a ray through a map, if the query has only default options. Returns whether `hit` is the
// answer.
LANES_INLINE bool trace_map_avx2(AB_RAY_PARAMETERS, quick_ray_hit *hit) {
    if (!map || (query && (query->layer || query->filter.ignore || query->filter.sense ||
                           query->max_depth != 0))) {
        return false;
    }
    const ab_layer *layer = only_solid_layer(map);
    if (AB_RARELY(!layer)) {
        // Passing `hit` itself would force it into memory for the one-layer case too.
        quick_ray_hit first;
        bool sure = trace_layers_avx2(map, m128d_of(x, y), m128d_of(dx, dy), &first);
        *hit = first;
        return sure;
    }
    return has_boxed_tiles(layer) && trace_layer_avx2(layer, m128d_of(x, y), m128d_of(dx, dy), hit);
}

LANES_FUNCTION abut_map_hit ab_ray_avx2(AB_RAY_PARAMETERS) {
    quick_ray_hit hit;
    if (AB_RARELY(!trace_map_avx2(map, x, y, dx, dy, query, &hit))) {
        return ab_ray_by_rows(map, x, y, dx, dy, query);
    }
    return describe_quick_hit(hit, vec(x, y), vec(dx, dy));
}

LANES_FUNCTION abut_verdict ab_ray_any_avx2(AB_RAY_PARAMETERS) {
    quick_ray_hit hit;
    if (AB_RARELY(!trace_map_avx2(map, x, y, dx, dy, query, &hit))) {
        return ab_ray_any_by_rows(map, x, y, dx, dy, query);
    }
    return (abut_verdict){.hit = hit.layer != NULL};
}
#endif
