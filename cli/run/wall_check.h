// Checks that no body ended in a wall. It avoids the map's own overlap query, so that a fault in
// the map's code cannot hide itself.
#ifndef CLI_RUN_WALL_CHECK_H
#define CLI_RUN_WALL_CHECK_H

#include "cli/run/crowd.h"

// Counts the bodies that overlap a solid tile or reach outside the arena.
bool count_inside_walls(const crowd *bodies, size_t *count);

#endif
