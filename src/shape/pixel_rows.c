// Checks that each piece lies on the pixel grid that starts at the top-left corner of their bounds,
// and then sets the bits under each.
#include "shape/pixel_rows.h"

#include <string.h>

// Multiples of 1 / EXACT_GRID_STEPS up to EXACT_GRID_MAGNITUDE add and subtract without rounding.
#define EXACT_GRID_STEPS 256.0
#define EXACT_GRID_MAGNITUDE 0x1p40

static abut_bounds bounds_of_pixel_pieces(const ab_piece *pieces, size_t count) {
    abut_bounds all = bounds_empty();
    for (size_t i = 0; i < count; i++) {
        all = bounds_join(all, pieces[i].core);
    }
    return all;
}

static abut_vec nearest_pixel_corner(abut_vec point, abut_vec grid) {
    return vec(floor(point.x - grid.x + 0.5), floor(point.y - grid.y + 0.5));
}

static double distance_off_pixel_grid(abut_vec point, abut_vec grid) {
    return vec_largest(vec_sub(vec_sub(point, grid), nearest_pixel_corner(point, grid)));
}

static bool adds_without_rounding(abut_vec point) {
    abut_vec steps = vec_scale(point, EXACT_GRID_STEPS);
    return vec_largest(point) < EXACT_GRID_MAGNITUDE && steps.x == floor(steps.x) &&
           steps.y == floor(steps.y);
}

// How far a side may be off the grid: a side and the grid's corner were each rounded, and so was
// their difference.
static double pixel_grid_allowance(abut_bounds all) {
    return 2 * DBL_EPSILON * bounds_magnitude(all);
}

static size_t words_in_strips(abut_vec size) {
    return ((size_t)size.x + STRIP_WIDTH - 1) / STRIP_WIDTH * ((size_t)size.y + 1) + 1;
}

// A few boxes that are large or far apart are quicker to test than their pixels, and get no rows.
enum { MOST_PIXELS_PER_BOX = 4096, SPARE_ROW_PIXELS = 256 * 256 };

enum { PIXEL_ROWS_HEADER = (sizeof(ab_pixel_rows) + 15) / 16 * 16 };

size_t ab_pixel_rows_size(const ab_piece *pieces, size_t count) {
    abut_bounds all = bounds_of_pixel_pieces(pieces, count);
    abut_vec size = nearest_pixel_corner(all.max, all.min);
    double allowance = pixel_grid_allowance(all);
    bool suits = size.x * size.y <= MOST_PIXELS_PER_BOX * (double)count + SPARE_ROW_PIXELS &&
                 vec_largest(size) <= ABUT_MAX_MASK_SIDE &&
                 size.x * size.y <= ABUT_MAX_MASK_PIXELS &&
                 bounds_magnitude(all) < EXACT_GRID_MAGNITUDE;
    for (const ab_piece *piece = pieces; suits && piece < pieces + count; piece++) {
        suits = piece->box && piece->count == 4 && piece->radius == 0 &&
                distance_off_pixel_grid(piece->core.min, all.min) <= allowance &&
                distance_off_pixel_grid(piece->core.max, all.min) <= allowance;
    }
    return suits ? PIXEL_ROWS_HEADER + 2 * words_in_strips(size) * sizeof(uint64_t) : 0;
}

// Sets the pixels from `min` up to `max`.
static void paint_pixel_box(ab_pixel_rows *rows, bool mirror, abut_vec min, abut_vec max) {
    for (int32_t x = (int32_t)min.x, count = 0; x < (int32_t)max.x; x += count) {
        int32_t room = STRIP_WIDTH - x % STRIP_WIDTH, left = (int32_t)max.x - x;
        count = left < room ? left : room;
        uint64_t bits = UINT64_MAX >> (STRIP_WIDTH - count) << x % STRIP_WIDTH;
        uint64_t *strip = pixel_strip(rows, mirror, x / STRIP_WIDTH);
        for (int32_t y = (int32_t)min.y; y < (int32_t)max.y; y++) {
            strip[y] |= bits;
        }
    }
}

const ab_pixel_rows *ab_paint_pixel_rows(void *block, const ab_piece *pieces, size_t count) {
    abut_bounds all = bounds_of_pixel_pieces(pieces, count);
    abut_vec size = nearest_pixel_corner(all.max, all.min);
    size_t word_count = words_in_strips(size);
    uint64_t *words = (void *)((char *)block + PIXEL_ROWS_HEADER);
    memset(words, 0, 2 * word_count * sizeof *words);
    ab_pixel_rows *rows = block;
    *rows = (ab_pixel_rows){.width = (int32_t)size.x,
                            .height = (int32_t)size.y,
                            .reach = vec(size.x + 1, size.y + 1),
                            .corners = {all.min, vec(-all.max.x, all.min.y)},
                            .strips = {words + 1, words + word_count + 1}};
    bool exact = true;
    for (const ab_piece *piece = pieces; piece < pieces + count; piece++) {
        abut_vec min = nearest_pixel_corner(piece->core.min, all.min);
        abut_vec max = nearest_pixel_corner(piece->core.max, all.min);
        paint_pixel_box(rows, false, min, max);
        paint_pixel_box(rows, true, vec(size.x - max.x, min.y), vec(size.x - min.x, max.y));
        exact = exact && adds_without_rounding(piece->core.min) &&
                adds_without_rounding(piece->core.max);
    }
    // Mirrored, the grid starts at the other side, so a side may be off it by two allowances.
    rows->slack = exact ? 0 : 4 * pixel_grid_allowance(all);
    return rows;
}
