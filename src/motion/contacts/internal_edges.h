// Finds the contacts that are internal edges: faces or arcs of one obstacle that lie inside
// another. A move ignores them, so that a body does not catch on the seam between two flush solids.
//
//     ---------*---------     * the body, on a floor of two tiles. The sides of both tiles end
//        A     |     B          at the body, but each leads down into the other tile.
#ifndef ABUT_MOTION_CONTACTS_INTERNAL_EDGES_H
#define ABUT_MOTION_CONTACTS_INTERNAL_EDGES_H

#include "motion/scene/scene.h"

// Whether the surface of `contact` lies inside the obstacle of `other`.
bool ab_is_covered_by(const ab_move_contact *contact, const ab_move_contact *other);

// Sets `covered` on each internal edge in a list of contacts.
void ab_mark_internal_edges(const ab_scene *scene, ab_move_contacts *contacts);

#endif
