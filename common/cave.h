// Generates a seeded cave for the command and the benchmark: about 30% rock, a solid border, and
// open cells that all connect. It uses only integers, so it is the same on every machine.
//
// Random heights are smoothed by a box blur, the highest cells become rock, and a flood fill finds
// the largest open region.
#ifndef ABUT_COMMON_CAVE_H
#define ABUT_COMMON_CAVE_H

#include "random.h"

#include <stdbool.h>
#include <stdlib.h>

enum {
    CAVE_ROCK = 1, // The value of a solid cell. An open one is 0.
    CAVE_ROCK_PERCENT = 30,
    CAVE_PEAK = 65535,
    // The height beyond the grid. It is a little above the mean, so the border is ragged.
    CAVE_OUTSIDE = 38000,
    CAVE_BLUR_RADIUS = 2,
    CAVE_BLUR_PASSES = 3
};

typedef struct cave_grid {
    uint32_t *cells;
    uint32_t *scratch; // As large as `cells`.
    size_t width, height;
} cave_grid;

// Blurs each row and writes it as a column, so that a second call blurs the other way.
static inline void cave_blur_rows(const uint32_t *from, uint32_t *to, size_t width, size_t height) {
    const size_t span = 2 * (size_t)CAVE_BLUR_RADIUS + 1;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            size_t sum = 0;
            for (size_t i = 0; i < span; i++) {
                size_t column = x + i - CAVE_BLUR_RADIUS; // Wraps past `width` when negative.
                sum += column < width ? from[y * width + column] : CAVE_OUTSIDE;
            }
            to[x * height + y] = (uint32_t)(sum / span);
        }
    }
}

// Turns heights into rock and open cells. A binary search finds the height that CAVE_ROCK_PERCENT
// of the cells reach.
static inline void cave_carve(cave_grid cave) {
    size_t count = cave.width * cave.height;
    uint32_t threshold = 0;
    for (uint32_t bit = (CAVE_PEAK + 1) / 2; bit > 0; bit /= 2) {
        size_t above = 0;
        for (size_t i = 0; i < count; i++) {
            above += cave.cells[i] >= (threshold | bit);
        }
        threshold |= above >= (uint64_t)count * CAVE_ROCK_PERCENT / 100 ? bit : 0;
    }
    for (size_t y = 0; y < cave.height; y++) {
        for (size_t x = 0; x < cave.width; x++) {
            bool border = x == 0 || y == 0 || x == cave.width - 1 || y == cave.height - 1;
            uint32_t *cell = &cave.cells[y * cave.width + x];
            *cell = border || *cell >= threshold ? CAVE_ROCK : 0;
        }
    }
}

// Flood fill: sets the open cells that connect to `start` to `mark`, and returns their number. It
// needs no bounds checks, because the border is solid.
static inline size_t cave_flood(cave_grid cave, size_t start, uint32_t mark) {
    size_t count = 0;
    cave.cells[start] = mark;
    cave.scratch[count++] = (uint32_t)start;
    for (size_t next = 0; next < count; next++) {
        size_t at = cave.scratch[next];
        const size_t beside[] = {at - 1, at + 1, at - cave.width, at + cave.width};
        for (size_t i = 0; i < 4; i++) {
            if (cave.cells[beside[i]] == 0) {
                cave.cells[beside[i]] = mark;
                cave.scratch[count++] = (uint32_t)beside[i];
            }
        }
    }
    return count;
}

// Fills every open region but the largest with rock.
static inline void cave_fill_pockets(cave_grid cave) {
    size_t count = cave.width * cave.height;
    size_t largest = 0;
    uint32_t kept = 0;
    uint32_t mark = CAVE_ROCK;
    for (size_t i = 0; i < count; i++) {
        size_t size = cave.cells[i] == 0 ? cave_flood(cave, i, ++mark) : 0;
        if (size > largest) {
            largest = size;
            kept = mark;
        }
    }
    for (size_t i = 0; i < count; i++) {
        cave.cells[i] = cave.cells[i] == kept ? 0 : CAVE_ROCK;
    }
}

// Returns `width * height` cells, row by row, which the caller frees. Returns null if memory ran
// out, or if a side is not from 1 to 65,535.
static inline uint32_t *cave_generate(int32_t width, int32_t height, uint64_t seed) {
    if (width < 1 || height < 1 || width > UINT16_MAX || height > UINT16_MAX) {
        return NULL;
    }
    size_t count = (size_t)width * (size_t)height;
    cave_grid cave = {calloc(count, sizeof(uint32_t)), calloc(count, sizeof(uint32_t)),
                      (size_t)width, (size_t)height};
    if (!cave.cells || !cave.scratch) {
        free(cave.cells);
        free(cave.scratch);
        return NULL;
    }
    rng random = {seed};
    for (size_t i = 0; i < count; i++) {
        cave.cells[i] = (uint32_t)random_int(&random, 0, CAVE_PEAK);
    }
    for (int pass = 0; pass < CAVE_BLUR_PASSES; pass++) {
        cave_blur_rows(cave.cells, cave.scratch, cave.width, cave.height);
        cave_blur_rows(cave.scratch, cave.cells, cave.height, cave.width);
    }
    cave_carve(cave);
    cave_fill_pockets(cave);
    free(cave.scratch);
    return cave.cells;
}

#endif
