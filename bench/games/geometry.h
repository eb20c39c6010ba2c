// Slow and simple measures of a stage, for the checks. No contender shares this arithmetic.
#ifndef BENCH_GAMES_GEOMETRY_H
#define BENCH_GAMES_GEOMETRY_H

#include "stage.h"

// The distance from a shape to one of the stage's bodies. Negative if they overlap.
double distance_to_body(const stage *data, rounded_box shape, abut_vec at, size_t body);

// These two allow for rounding: a shape that rests flush is in nothing. A plank is no wall.
bool is_in_body(const stage *data, rounded_box shape, abut_vec at);
bool is_in_wall(const tile_map *map, rounded_box shape, abut_vec at);

// The share of the path that a circle travels before it meets a body or a cell, or 1. The radius
// is under a cell. If it is negative, the path's point must go that deep.
double share_before_hit(const stage *data, ray path, double radius);

#endif
