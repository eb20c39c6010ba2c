// Reads how the shapes of a cast move and turn.
#ifndef CLI_QUERY_CAST_MOTION_H
#define CLI_QUERY_CAST_MOTION_H

#include "cli/query/operation.h"

typedef struct cast_motion {
    abut_vec delta;
    bool turns;
    abut_pose end;
} cast_motion;

// Reads "delta" and "turn", of which the request must have at least one.
bool read_motion_of_a(const request *asked, cast_motion *result);

// Reads "delta_b" and "turn_b", which are both optional.
bool read_motion_of_b(const request *asked, cast_motion *result);

#endif
