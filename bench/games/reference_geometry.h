// Slow, simple geometry of a scene, which the checks use as their reference. No contender shares
// this code.
#ifndef BENCH_GAMES_REFERENCE_GEOMETRY_H
#define BENCH_GAMES_REFERENCE_GEOMETRY_H

#include "game_scene.h"

// The signed distance from a shape at `at` to one of the scene's bodies. Negative if they overlap.
double distance_to_body(const game_scene *data, rounded_box shape, abut_vec at, size_t body);

// These two allow for rounding, so a shape that rests flush is not inside. A plank does not count
// as a wall.
bool is_in_body(const game_scene *data, rounded_box shape, abut_vec at);
bool is_in_wall(const tile_map *map, rounded_box shape, abut_vec at);

// The fraction of the path that a circle travels before it meets a body or a cell, or 1. The radius
// must be under a cell. With a negative radius, the centre must go that deep to count as a hit.
double fraction_before_hit(const game_scene *data, ray path, double radius);

#endif
