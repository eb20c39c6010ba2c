// Reads how the shapes of a cast move and turn.
#ifndef CLI_QUERY_TRAVEL_H
#define CLI_QUERY_TRAVEL_H

#include "cli/query/operation.h"

typedef struct travel {
    abut_vec delta;
    bool turns;
    abut_pose end;
} travel;

// From `delta` and `turn`, of which the request must have at least one.
bool read_travel_of_a(const request *asked, travel *result);

// From `delta_b` and `turn_b`, if it has them.
bool read_travel_of_b(const request *asked, travel *result);

#endif
