// The quick way to rebuild a grid of one subgrid: keep the last cell size, and check that every
// item still suits it.
//
// One pass quantizes the bounds, computes their slots and checks their sizes, four items at a time
// with SSE2.
#include "broad/grid/reuse_cell_size.h"

#include "base/tasks/parallel_for.h"

#include <stdatomic.h>

// An item suits the cell size if it is narrower and lower than a cell, its width plus its height is
// at least FIT_LEAST_QUANTA, and it lies in a range of FIT_RANGE quanta about the origin, well
// within AB_MAX_QUANTA.
enum { FIT_LEAST_QUANTA = AB_CELL_QUANTA / 4 };
#define FIT_RANGE ((uint64_t)1 << 46)

typedef struct requantize_job {
    const ab_grid *grid;
    const abut_bounds *bounds;
    atomic_bool misfit;
} requantize_job;

#if AB_HAS_X86
// Quantizes two points, and returns both x and then both y. A value beyond 32 bits becomes
// INT32_MIN.
AB_INLINE __m128i quantize_two_points(const abut_vec *one, const abut_vec *next, double scale) {
    return _mm_unpacklo_epi32(_mm_cvtpd_epi32(_mm_loadu_pd(&one->x) * scale),
                              _mm_cvtpd_epi32(_mm_loadu_pd(&next->x) * scale));
}

// Does the work of requantize_task() for four items, in 32-bit integers. Returns false if one of
// them is too far out for that, or does not suit the cell size.
AB_INLINE bool requantize_four(const ab_subgrid *subgrid, const abut_bounds *four, uint32_t *keys,
                               ab_packed_bounds *packed) {
    typedef int32_t quantized __attribute__((vector_size(16)));
    typedef uint32_t bits __attribute__((vector_size(16)));
    __m128i mins[] = {quantize_two_points(&four[0].min, &four[1].min, subgrid->scale),
                      quantize_two_points(&four[2].min, &four[3].min, subgrid->scale)};
    __m128i maxes[] = {quantize_two_points(&four[0].max, &four[1].max, subgrid->scale),
                       quantize_two_points(&four[2].max, &four[3].max, subgrid->scale)};
    bits left = (bits)_mm_unpacklo_epi64(mins[0], mins[1]);
    bits top = (bits)_mm_unpackhi_epi64(mins[0], mins[1]);
    bits right = (bits)_mm_unpacklo_epi64(maxes[0], maxes[1]);
    bits bottom = (bits)_mm_unpackhi_epi64(maxes[0], maxes[1]);
    bits width = right - left, height = bottom - top;
    bits spans = width | height | (width + height - FIT_LEAST_QUANTA) / 2;
    bits faults = spans >> AB_CELL_BITS | ((left + (1U << 30)) | (top + (1U << 30))) >> 31;
    bits slots = ((bits)((quantized)left >> AB_CELL_BITS) +
                  (bits)((quantized)top >> AB_CELL_BITS) * subgrid->row_step) &
                 subgrid->slot_mask;
    __m128i low = (__m128i)((left & 0xFFFF) | top << 16);
    __m128i high = (__m128i) ~((right & 0xFFFF) | bottom << 16);
    _mm_storeu_si128((__m128i *)keys, (__m128i)slots);
    _mm_storeu_si128((__m128i *)packed, _mm_unpacklo_epi32(low, high));
    _mm_storeu_si128((__m128i *)packed + 1, _mm_unpackhi_epi32(low, high));
    return _mm_movemask_epi8((__m128i)(faults == 0)) == 0xFFFF;
}
#endif

// Packs each item's bounds and computes its slot, and sets `misfit` if an item does not suit the
// cell size.
static void requantize_task(void *data, ab_task_range range) {
    requantize_job *job = data;
    const abut_bounds *bounds = job->bounds;
    uint32_t *keys = job->grid->keys.items;
    ab_packed_bounds *packed = job->grid->unsorted_packed.items;
    ab_subgrid subgrid = job->grid->subgrids[0];
    uint64_t origin = quantize_bounds(&subgrid, &(abut_bounds){{0, 0}, {0, 0}}).left;
    uint64_t lowest = origin - FIT_RANGE / 2, places = 0, spans = 0;
    size_t i = range.begin;
#if AB_HAS_X86
    while (i + 4 <= range.end && requantize_four(&subgrid, bounds + i, keys + i, packed + i)) {
        i += 4;
    }
#endif
    for (; i < range.end; i++) {
        ab_quantized_bounds quantized = quantize_bounds(&subgrid, &bounds[i]);
        uint64_t width = quantized.right - quantized.left,
                 height = quantized.bottom - quantized.top;
        // An item that is too small makes the subtraction wrap, which sets the high bits too.
        spans |= width | height | (width + height - FIT_LEAST_QUANTA) / 2;
        places |= (quantized.left - lowest) | (quantized.top - lowest);
        packed[i] = quantized.packed;
        keys[i] =
            subgrid_slot(&subgrid, quantized.left >> AB_CELL_BITS, quantized.top >> AB_CELL_BITS);
    }
    if (spans >= AB_CELL_QUANTA || places >= FIT_RANGE) {
        atomic_store(&job->misfit, true);
    }
}

bool ab_grid_reuse_cell_size(ab_grid *grid, const abut_tasks *tasks, const abut_bounds *bounds,
                             uint32_t count) {
    requantize_job job = {grid, bounds, false};
    ab_parallel_for(tasks, count, AB_ITEMS_PER_TASK, requantize_task, &job);
    return !atomic_load(&job.misfit);
}
