// Checks where bodies ended, without the map's own overlap query, which the mover relies on.
#ifndef CLI_RUN_AUDIT_H
#define CLI_RUN_AUDIT_H

#include "cli/run/crowd.h"

// Counts the bodies that overlap a solid tile or reach outside the arena.
bool count_inside_walls(const crowd *bodies, size_t *count);

#endif
