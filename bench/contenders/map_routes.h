// The jobs on a map, made of what a contender does to build one, use it and free it.
#ifndef BENCH_MAP_ROUTES_H
#define BENCH_MAP_ROUTES_H

#include "answers.h"
#include "scene.h"

typedef struct map_library {
    // With `polish` it may take longer, to make later rays quicker.
    void *(*build)(const cavern *cave, bool polish);
    // For each ray from `first` up to `end`, offers the share that is left when it hits.
    void (*cast)(void *map, const cavern *cave, size_t first, size_t end, answers *found);
    // Slides each of the cave's boxes from its position by its stride.
    void (*move)(void *map, const cavern *cave, abut_vec *positions);
    void (*destroy)(void *map);
} map_library;

// A contender's `prepare` for any of these jobs passes its own functions to this.
void *prepare_map(const map_library *library, const scene *data);
void run_map_rays(void *state, const scene *data, answers *found);
void release_map(void *state);

// Each contender's boxes go on from where it left them. Collecting lists the moves that a wall cut.
void run_map_moves(void *state, const scene *data, answers *found);
void collect_map_moves(void *state, answers *found);

// Builds a map and casts one ray. Collecting casts the others, to check the map, and frees it.
void run_map_build(void *state, const scene *data, answers *found);
void collect_map_build(void *state, answers *found);

#endif
