// The operations of abut query. To add one, define it in an op_*.c file, and list it here and in
// query.c.
#ifndef CLI_QUERY_OPERATION_H
#define CLI_QUERY_OPERATION_H

#include "cli/query/answer_writer.h"
#include "cli/query/read_shapes.h"

#include <abut/load.h>

typedef struct request {
    field fields;
    placed_shape a, b;       // The shapes "a" and "b", if the operation has those keys.
    const abut_level *level; // Null if no MAP was given.
    abut_map *map;           // Null if there is no MAP and no layer has been added.
    abut_map *own_map;       // Without a MAP, the map that takes added layers.
} request;

typedef struct operation {
    const char *name;
    const char *const *keys; // Every key that a request may have, and then null.
    // Writes the members of the answer, or refuses the request before it writes any.
    bool (*run)(const request *asked, answer_writer *out);
} operation;

extern const operation overlap_operation, touch_operation, collide_operation, distance_operation,
    cast_operation, contains_operation, minkowski_operation, pairs_operation,
    world_to_tile_operation, tile_to_world_operation, tile_at_operation, tiles_operation,
    move_operation, mask_layer_operation, carve_operation, fill_operation, smooth_normal_operation,
    visible_operation, free_place_operation;

// These replace the operations of the same names if there is a MAP and the request has no `b`.
extern const operation map_overlap_operation, map_collide_operation, map_cast_operation,
    map_move_operation;

#endif
