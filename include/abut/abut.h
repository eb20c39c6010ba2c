/** @file
 * Includes every header of the core library. The map loader is a separate library: see load.h.
 */

/** @mainpage
 * Include `<abut/abut.h>`. The rules that all calls share are at the top of base.h.
 *
 * | Header | What it holds |
 * |---|---|
 * | base.h | Vectors, poses, errors, allocation and trigonometry |
 * | shape.h | Building shapes |
 * | narrow.h | Overlap, contact, distance and casts between two shapes |
 * | tiles.h | Tile maps |
 * | pixels.h | Shapes from sprites and tilesets |
 * | mover.h | Moving characters and platforms |
 * | world.h | Bodies, contacts, events and separation |
 * | world_query.h | Points, areas, rays and casts in a world |
 * | sight.h | The region that is visible from a point |
 * | snapshot.h | Saving and restoring a world |
 * | broad.h | Pairs among many bounds, and the job system |
 * | level.h | Levels, and their baked form |
 * | load.h | Loading editors' files. It is a separate library, which abut.h does not include |
 * | draw.h | Debug drawing |
 */
#ifndef ABUT_H
#define ABUT_H

#include "base.h"
#include "broad.h"
#include "draw.h"
#include "level.h"
#include "mover.h"
#include "narrow.h"
#include "pixels.h"
#include "shape.h"
#include "sight.h"
#include "snapshot.h"
#include "terrain.h"
#include "tiles.h"
#include "world.h"
#include "world_query.h"

#endif
