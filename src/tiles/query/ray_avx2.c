// A short, slanted ray through a map. In each layer it tests every row that the ray may
// cross, eight at a time, which costs less than one wrong guess at where a loop will end. What it
// has no sure answer for goes on to ray.c.
#include "tiles/query/ray.h"

#if AB_HAS_X86
#include "base/bits.h"
#include "base/hints.h"
#include "tiles/storage/near_layers.h"
#include "tiles/storage/row_avx2.h"

// In cells, each way. With its margins, a ray reaches no more rows or columns than a chunk has.
#define LONGEST_RUN (CHUNK_SIDE - 1 - 4 * MARGIN)

// The cells that a ray may meet.
typedef struct ray_band {
    ab_span span;
    const ab_chunk *chunks[4]; // At the corners of the span, row by row.
    // In columns from its left, row n of the span is met from `low + n * slope` to `high + n *
    // slope`.
    float low, high, slope;
} ray_band;

LANES_INLINE __m128d pair_of(double x, double y) { return _mm_set_pd(y, x); }
LANES_INLINE __m128d pair_abs(__m128d a) { return _mm_andnot_pd(_mm_set1_pd(-0.0), a); }
LANES_INLINE __m128d pair_at_most(__m128d a, double most) {
    return _mm_cmple_pd(a, _mm_set1_pd(most));
}

AB_INLINE int32_t first_bit(uint32_t bits, int backward) {
    int low = lowest_bit(bits);
    return low + ((highest_bit(bits) - low) & -backward);
}

// False if the ray may meet what is beyond the layer's edges.
AB_INLINE bool find_chunks(const ab_layer *layer, ray_band *band) {
    const ab_chunks *chunks = &layer->chunks;
    const ab_span span = band->span;
    if (!AB_RARELY(!chunks->grid || (span.first.x | span.first.y) < 0 ||
                   span.last.x > layer->limits.last.x || span.last.y > layer->limits.last.y)) {
        ab_chunk *const *top =
            chunks->grid + (size_t)((uint32_t)span.first.y >> CHUNK_SHIFT) * chunks->columns;
        ab_chunk *const *bottom =
            chunks->grid + (size_t)((uint32_t)span.last.y >> CHUNK_SHIFT) * chunks->columns;
        uint32_t left = (uint32_t)span.first.x >> CHUNK_SHIFT,
                 right = (uint32_t)span.last.x >> CHUNK_SHIFT;
        band->chunks[0] = chunk_or_none(top[left]);
        band->chunks[1] = chunk_or_none(top[right]);
        band->chunks[2] = chunk_or_none(bottom[left]);
        band->chunks[3] = chunk_or_none(bottom[right]);
        return true;
    }
    for (int i = 0; i < 4; i++) {
        band->chunks[i] =
            chunk_or_none(chunk_find(chunks, chunk_of(i & 1 ? span.last.x : span.first.x),
                                     chunk_of(i & 2 ? span.last.y : span.first.y)));
    }
    return !layer->solid_beyond ||
           (span_holds(layer->limits, span.first) && span_holds(layer->limits, span.last));
}

// Eight rows from one side of the band: those of the lower chunk where `below` is negative.
LANES_INLINE __m256i solid_rows(const ray_band *band, size_t side, size_t row, __m256i below) {
    return (__m256i)_mm256_blendv_ps(
        (lanes)_mm256_loadu_si256((const void *)&band->chunks[side]->solid[row]),
        (lanes)_mm256_loadu_si256((const void *)&band->chunks[2 + side]->solid[row]), (lanes)below);
}

// Returns a bit for each row of the span in which the ray meets solid cells. Their columns go to
// `met`, at the row's place in its chunk.
LANES_INLINE uint32_t meet_rows(const ray_band *band, uint32_t met[CHUNK_SIDE]) {
    const ab_span span = band->span;
    const uint32_t top = within_chunk(span.first.y);
    const __m256i to_right = _mm256_set1_epi32((int)within_chunk(span.first.x));
    const __m256i to_left = _mm256_sub_epi32(_mm256_set1_epi32(CHUNK_SIDE), to_right);
    const lanes width = lanes_all((float)(span.last.x - span.first.x));
    __m256i rows =
        _mm256_sub_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32((int)top));
    __m256i clear[4];
    for (size_t i = 0; i < 4; i++, rows = _mm256_add_epi32(rows, _mm256_set1_epi32(8))) {
        __m256i solid = _mm256_srlv_epi32(solid_rows(band, 0, 8 * i, rows), to_right) |
                        _mm256_sllv_epi32(solid_rows(band, 1, 8 * i, rows), to_left);
        lanes shift =
            _mm256_cvtepi32_ps(rows & _mm256_set1_epi32(CHUNK_MASK)) * lanes_all(band->slope);
        __m256i low = _mm256_cvttps_epi32(lanes_max(lanes_all(band->low) + shift, lanes_all(0)));
        __m256i high = _mm256_cvttps_epi32(lanes_min(lanes_all(band->high) + shift, width));
        solid &= _mm256_andnot_si256(_mm256_sllv_epi32(_mm256_set1_epi32(-2), high),
                                     _mm256_sllv_epi32(_mm256_set1_epi32(-1), low));
        _mm256_storeu_si256((void *)&met[8 * i], solid);
        clear[i] = _mm256_cmpeq_epi32(solid, _mm256_setzero_si256());
    }
    uint32_t found = ~row_of_masks(clear);
    return (found >> top | found << (-top & CHUNK_MASK)) &
           ((2U << (span.last.y - span.first.y)) - 1);
}

// Returns whether `hit` is the answer.
LANES_INLINE bool trace(const ab_layer *layer, __m128d from, __m128d delta, quick_hit *hit) {
    const ab_lattice *grid = &layer->grid;
    const __m128d scale = pair_of(grid->inverse.x.x, grid->inverse.y.y),
                  offset = _mm_loadu_pd(&grid->offset.x);
    const __m128d start = (from - offset) * scale, run = delta * scale, length = pair_abs(run);
    // These fail for NaN too.
    __m128d suits = _mm_and_pd(
        _mm_and_pd(pair_at_most(length, LONGEST_RUN),
                   _mm_cmplt_pd(_mm_permute_pd(length, 1), length * FLATTEST)),
        _mm_and_pd(
            pair_at_most(pair_abs(start) + pair_abs(from * scale), FARTHEST_QUICK_START / 2.0),
            pair_at_most(pair_abs(from) + pair_abs(delta), AB_MAX_COORDINATE / 2)));
    if (AB_RARELY(_mm_movemask_pd(suits) != 3)) {
        return false;
    }
    const __m128d corner = _mm_floor_pd(_mm_min_pd(start, start + run) - MARGIN);
    const __m128i first = _mm_cvttpd_epi32(corner);
    const __m128i last = _mm_cvttpd_epi32(_mm_floor_pd(_mm_max_pd(start, start + run) + MARGIN));
    const __m128d within = start - corner;
    const double slope = run[0] / run[1], middle = within[0] + (0.5 - within[1]) * slope;
    const double spread = fabs(slope) * (0.5 + 2 * MARGIN) + MARGIN;
    ray_band band = {.span = {{_mm_cvtsi128_si32(first), _mm_extract_epi32(first, 1)},
                              {_mm_cvtsi128_si32(last), _mm_extract_epi32(last, 1)}},
                     .low = (float)(middle - spread),
                     .high = (float)(middle + spread),
                     .slope = (float)slope};
    if (!find_chunks(layer, &band)) {
        return false;
    }
    uint32_t met[CHUNK_SIDE], rows = meet_rows(&band, met);
    if (!rows) {
        *hit = (quick_hit){.t = 1};
        return true;
    }
    const int signs = _mm_movemask_pd(delta);
    int32_t y = band.span.first.y + first_bit(rows, signs >> 1);
    int32_t x = band.span.first.x + first_bit(met[within_chunk(y)], signs & 1);
    const ab_chunk *chunk = band.chunks[((uint32_t)(x ^ band.span.first.x) >> CHUNK_SHIFT & 1) +
                                        2 * ((uint32_t)(y ^ band.span.first.y) >> CHUNK_SHIFT & 1)];
    const __m128d cell = pair_of(x, y), near = _mm_blendv_pd(cell, cell + 1, delta);
    const __m128d times = ((offset + _mm_loadu_pd(&grid->size.x) * near) - from) / delta;
    const double t = greater(times[0], times[1]);
    const __m128d off = pair_abs(start + run * t - (cell + 0.5));
    *hit = (quick_hit){
        t, times[0] > times[1], layer, {x, y}, chunk_id(chunk, within_chunk(y), within_chunk(x))};
    return t > 0 && t < 1 && is_amid_an_edge(off[0], off[1]) &&
           (solids_are_full(layer) || (chunk->full[within_chunk(y)] >> within_chunk(x) & 1));
}

// As trace(), for the solid layers near the ray. It is trace() that checks the ray's numbers, so
// there must be one.
static LANES_FUNCTION AB_NOINLINE bool trace_layers(const abut_map *map, __m128d from,
                                                    __m128d delta, quick_hit *first) {
    bool traced = false;
    *first = (quick_hit){.t = 1};
    ab_near_layers near;
    layers_on_ray(&near, map, from, delta, 0, 1);
    for (const ab_layer *layer; (layer = next_layer_in_box(&near));) {
        quick_hit hit;
        if (holds_solids(layer)) {
            if (!has_boxed_tiles(layer) || !trace(layer, from, delta, &hit)) {
                return false;
            }
            keep_earlier(first, &hit);
            traced = true;
        }
    }
    return traced;
}

// The one layer with anything to hit, in a map of a few. Otherwise null.
AB_INLINE const ab_layer *sole_layer(const abut_map *map) {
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

// As trace(), for a map.
LANES_INLINE bool trace_map(AB_RAY_PARAMETERS, quick_hit *hit) {
    if (!map || (query && (query->layer || query->filter.ignore || query->filter.sense ||
                           query->max_depth != 0))) {
        return false;
    }
    const ab_layer *layer = sole_layer(map);
    if (AB_RARELY(!layer)) {
        quick_hit first; // Keeps `hit` in registers on the other path.
        bool sure = trace_layers(map, pair_of(x, y), pair_of(dx, dy), &first);
        *hit = first;
        return sure;
    }
    return has_boxed_tiles(layer) && trace(layer, pair_of(x, y), pair_of(dx, dy), hit);
}

LANES_FUNCTION abut_map_hit ab_ray_avx2(AB_RAY_PARAMETERS) {
    quick_hit hit;
    if (AB_RARELY(!trace_map(map, x, y, dx, dy, query, &hit))) {
        return ab_ray_by_rows(map, x, y, dx, dy, query);
    }
    return describe_quick_hit(hit, vec(x, y), vec(dx, dy));
}

LANES_FUNCTION abut_verdict ab_ray_any_avx2(AB_RAY_PARAMETERS) {
    quick_hit hit;
    if (AB_RARELY(!trace_map(map, x, y, dx, dy, query, &hit))) {
        return ab_ray_any_by_rows(map, x, y, dx, dy, query);
    }
    return (abut_verdict){.hit = hit.layer != NULL};
}
#endif
