#include "broad/grid/reuse_cell_size.h"

#include "base/tasks/parallel_for.h"

#include <stdatomic.h>

// An item suits a level that is kept if its width and height come to this many ticks, as they do
// in a fresh level, and it lies in a range of FIT_RANGE ticks, well within AB_MAX_TICKS.
enum { FIT_LEAST_TICKS = AB_CELL_TICKS / 4 };
#define FIT_RANGE ((uint64_t)1 << 46)

typedef struct refit_job {
    const ab_grid *grid;
    const abut_bounds *bounds;
    atomic_bool misfit;
} refit_job;

#if AB_HAS_X86
// One corner of two bounds in ticks: both x, then both y. What is out of range becomes INT32_MIN.
AB_INLINE __m128i two_corners(const abut_vec *one, const abut_vec *next, double scale) {
    return _mm_unpacklo_epi32(_mm_cvtpd_epi32(_mm_loadu_pd(&one->x) * scale),
                              _mm_cvtpd_epi32(_mm_loadu_pd(&next->x) * scale));
}

// refit_share() for four items, in 32 bits. False if one of them is too far out, or a misfit.
AB_INLINE bool refit_four(const ab_level *level, const abut_bounds *four, uint32_t *keys,
                          ab_stamp *stamps) {
    typedef int32_t ticks __attribute__((vector_size(16)));
    typedef uint32_t bits __attribute__((vector_size(16)));
    __m128i mins[] = {two_corners(&four[0].min, &four[1].min, level->scale),
                      two_corners(&four[2].min, &four[3].min, level->scale)};
    __m128i maxes[] = {two_corners(&four[0].max, &four[1].max, level->scale),
                       two_corners(&four[2].max, &four[3].max, level->scale)};
    bits left = (bits)_mm_unpacklo_epi64(mins[0], mins[1]);
    bits top = (bits)_mm_unpackhi_epi64(mins[0], mins[1]);
    bits right = (bits)_mm_unpacklo_epi64(maxes[0], maxes[1]);
    bits bottom = (bits)_mm_unpackhi_epi64(maxes[0], maxes[1]);
    bits width = right - left, height = bottom - top;
    bits spans = width | height | (width + height - FIT_LEAST_TICKS) / 2;
    bits faults = spans >> AB_CELL_BITS | ((left + (1U << 30)) | (top + (1U << 30))) >> 31;
    bits slots = ((bits)((ticks)left >> AB_CELL_BITS) +
                  (bits)((ticks)top >> AB_CELL_BITS) * level->row_step) &
                 level->slot_mask;
    __m128i low = (__m128i)((left & 0xFFFF) | top << 16);
    __m128i high = (__m128i) ~((right & 0xFFFF) | bottom << 16);
    _mm_storeu_si128((__m128i *)keys, (__m128i)slots);
    _mm_storeu_si128((__m128i *)stamps, _mm_unpacklo_epi32(low, high));
    _mm_storeu_si128((__m128i *)stamps + 1, _mm_unpackhi_epi32(low, high));
    return _mm_movemask_epi8((__m128i)(faults == 0)) == 0xFFFF;
}
#endif

// Stamps and keys each item for the first level, and notes whether all of them suit it.
static void refit_share(void *data, ab_share share) {
    refit_job *job = data;
    const abut_bounds *bounds = job->bounds;
    uint32_t *keys = job->grid->keys.items;
    ab_stamp *stamps = job->grid->loose_stamps.items;
    ab_level level = job->grid->levels[0];
    uint64_t origin = level_ticks(&level, &(abut_bounds){{0, 0}, {0, 0}}).left;
    uint64_t lowest = origin - FIT_RANGE / 2, places = 0, spans = 0;
    size_t i = share.begin;
#if AB_HAS_X86
    while (i + 4 <= share.end && refit_four(&level, bounds + i, keys + i, stamps + i)) {
        i += 4;
    }
#endif
    for (; i < share.end; i++) {
        ab_ticks ticks = level_ticks(&level, &bounds[i]);
        uint64_t width = ticks.right - ticks.left, height = ticks.bottom - ticks.top;
        // A difference that would be negative sets the high bits.
        spans |= width | height | (width + height - FIT_LEAST_TICKS) / 2;
        places |= (ticks.left - lowest) | (ticks.top - lowest);
        stamps[i] = ticks.stamp;
        keys[i] = level_slot(&level, ticks.left >> AB_CELL_BITS, ticks.top >> AB_CELL_BITS);
    }
    if (spans >= AB_CELL_TICKS || places >= FIT_RANGE) {
        atomic_store(&job->misfit, true);
    }
}

bool ab_grid_refit(ab_grid *grid, const abut_tasks *tasks, const abut_bounds *bounds,
                   uint32_t count) {
    refit_job job = {grid, bounds, false};
    ab_share_out(tasks, count, AB_ITEMS_PER_SHARE, refit_share, &job);
    return !atomic_load(&job.misfit);
}
