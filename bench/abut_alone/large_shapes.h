// Abut alone: how the times of building and querying grow with the size of a chain, an outline or a
// mesh, and with the size of two concave shapes that overlap.
#ifndef BENCH_ABUT_ALONE_LARGE_SHAPES_H
#define BENCH_ABUT_ALONE_LARGE_SHAPES_H

#include <stdbool.h>
#include <stddef.h>

enum { LARGE_ROWS = 10, LARGE_QUERIES = 4 };

// Each time is that of the best round.
typedef struct large_result {
    const char *shape;
    size_t edges, hits;
    double build_ms, query_ns[LARGE_QUERIES];
    bool agree; // Whether every query found the same bodies to overlap.
} large_result;

const char *large_query_name(size_t query);

// Runs one round to warm up, then `rounds` more.
large_result measure_large_shape(size_t row, size_t rounds);

#endif
