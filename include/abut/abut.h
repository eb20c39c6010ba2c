/** @file
 * All of the core library. The map loader is a library of its own, with load.h.
 */
#ifndef ABUT_H
#define ABUT_H

#include "base.h"
#include "broad.h"
#include "draw.h"
#include "level.h"
#include "mover.h"
#include "narrow.h"
#include "shape.h"
#include "snapshot.h"
#include "tiles.h"
#include "world.h"
#include "world_query.h"

#endif
