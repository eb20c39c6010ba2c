// Finds spawn points that put the body inside a solid.
#ifndef CLI_CHECK_BURIED_SPAWNS_H
#define CLI_CHECK_BURIED_SPAWNS_H

#include "cli/check/fault_search.h"

// Checks the objects whose name or class is one of `names`. With no names, it checks the objects
// that look like the player's start. Returns a name that no object has, or null.
const char *find_buried_spawns(fault_search *self, const text_list *names);

#endif
