// The operations. To add one, define it in a file of its own and list it here and in query.c.
#ifndef CLI_QUERY_OPERATION_H
#define CLI_QUERY_OPERATION_H

#include "cli/query/answer.h"
#include "cli/query/shapes.h"

#include <abut/load.h>

typedef struct request {
    field fields;
    placed_shape a, b;       // Read already, if they are among the operation's keys.
    const abut_level *level; // Null if no MAP was given.
    const abut_map *map;     // The level's.
} request;

typedef struct operation {
    const char *name;
    const char *const *keys; // All that a request may have, then null.
    // Writes the members of the answer, or refuses the request before it writes any.
    bool (*answer)(const request *asked, answer *out);
} operation;

extern const operation overlap_operation, touch_operation, collide_operation, distance_operation,
    cast_operation, contains_operation, minkowski_operation, pairs_operation,
    world_to_tile_operation, tile_to_world_operation, tile_at_operation, tiles_operation,
    move_operation;

// These stand in for their namesakes if there is a MAP and the request has no `b`.
extern const operation map_overlap_operation, map_collide_operation, map_cast_operation,
    map_move_operation;

#endif
