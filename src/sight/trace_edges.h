// Turns the spans of a finished look into the edges of the visible polygon.
#ifndef ABUT_SIGHT_TRACE_EDGES_H
#define ABUT_SIGHT_TRACE_EDGES_H

#include "sight/sight.h"

// Fills abut_sight::edges, or sets ab_look::out_of_memory.
void ab_trace_sight_edges(ab_look *look);

#endif
