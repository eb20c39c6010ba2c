// Keeps a solid without area (a point or a segment) out of the seams between the convex pieces of a
// concave body.
//
// The obstacles of two adjoining pieces overlap by the width of the solid, so normally no path
// leads between them. A point or a segment has no width, and could slip along the seam.
//
//      +---+---+
//      |   |   |   the body, in two pieces
//      +---+---+
//          |       a segment
#ifndef ABUT_MOTION_CONTACTS_BODY_INTERNAL_EDGES_H
#define ABUT_MOTION_CONTACTS_BODY_INTERNAL_EDGES_H

#include "motion/scene/scene.h"

// The fraction of `delta` at which a point or a segment would enter a seam of the body, or `t` if
// that is sooner.
double ab_sweep_body_seams(const ab_scene *scene, abut_vec from, abut_vec delta, double t);

// Where two collinear faces end at the same point of contact, extends each over the other. They
// then block a move as one unbroken face does.
void ab_close_body_seams(ab_move_contacts *contacts, double tolerance);

#endif
