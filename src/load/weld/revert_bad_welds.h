// The last part of the weld: undoing any moves that have damaged an outline.
#ifndef ABUT_LOAD_WELD_REVERT_BAD_WELDS_H
#define ABUT_LOAD_WELD_REVERT_BAD_WELDS_H

#include "load/weld/snap_coordinates.h"

// Restores each damaged outline on one axis or on both. Adds the number of vertices that remain
// moved to `weld->info->welded`.
void ab_revert_bad_welds(welder *weld);

#endif
