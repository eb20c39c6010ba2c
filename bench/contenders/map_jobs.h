// Implements the three map jobs once, on top of the four functions that each contender provides.
#ifndef BENCH_CONTENDERS_MAP_JOBS_H
#define BENCH_CONTENDERS_MAP_JOBS_H

#include "answers.h"
#include "scene.h"

typedef struct map_library {
    // Builds the map. With `optimize`, it may take longer so as to make later queries quicker.
    void *(*build)(const cave_scene *cave, bool optimize);
    // Casts the rays from `first` up to `end`. For each hit it adds the fraction of the ray that is
    // left.
    void (*cast)(void *map, const cave_scene *cave, size_t first, size_t end, answers *found);
    // Slides each walker from its position by its stride.
    void (*move)(void *map, const cave_scene *cave, abut_vec *positions);
    void (*destroy)(void *map);
} map_library;

// A contender's `prepare` for any map job calls this with its own functions.
void *prepare_map(const map_library *library, const scene *data);
void run_map_rays(void *state, const scene *data, answers *found);
void release_map(void *state);

// Each contender's walkers go on from where it left them. collect_map_moves() lists the moves that
// a wall cut short.
void run_map_moves(void *state, const scene *data, answers *found);
void collect_map_moves(void *state, answers *found);

// run_map_build() builds a map and casts one ray. collect_map_build() casts the other rays, to
// check the map, and frees it.
void run_map_build(void *state, const scene *data, answers *found);
void collect_map_build(void *state, answers *found);

#endif
