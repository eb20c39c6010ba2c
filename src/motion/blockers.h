// Measures how far the solids that block the body reach in some direction, by their support points.
// Step-up finds the top of a wall with this, and corner correction finds the side of a corner.
#ifndef ABUT_MOTION_BLOCKERS_H
#define ABUT_MOTION_BLOCKERS_H

#include "motion/scene/scene.h"

// Finds the solids that keep a body at `at` from starting to move along `path`, and takes the
// support point of each along the unit vector `direction`. `point` gets the highest of those points
// along `up`. `position` gets the farthest support point of their obstacles, which is a position of
// the body that clears them all. Returns false if nothing blocks the path.
bool ab_blockers_support(ab_scene *scene, abut_vec at, abut_vec path, abut_vec direction,
                         abut_vec *point, abut_vec *position);

#endif
