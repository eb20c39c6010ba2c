// A contact: one surface that the moving body touches, as contacts.h lists them.
//
// The body is a point, and each solid is grown by the body's shape into an obstacle (obstacle.h).
// So "face", "arc" and "vertex" mean parts of the obstacle, and "corner" means a corner of the
// solid itself.
//
// The "slack" is the depth to which the body may be inside an obstacle and still only touch it. It
// allows for rounding.
#ifndef ABUT_MOTION_SCENE_MOVE_CONTACT_H
#define ABUT_MOTION_SCENE_MOVE_CONTACT_H

#include "base/hints.h"
#include "narrow/union/solids.h"

// A contact is "firm" if the surface is within this many slacks of the body. Only a firm contact
// stops a move. Rounding leaves a sweep within this distance of what it hits, on either side.
enum { AB_FIRM_SLACKS = 3 };

typedef struct ab_move_contact {
    abut_vec normal; // Of unit length, from the surface towards the body.
    abut_vec flush;  // The nearest position at which the body is exactly on the surface.
    abut_vec point;  // Where the body and the solid meet.
    // The distance from the body to each end of the face: [0] against vec_tangent(normal), and [1]
    // along it. Both are zero on an arc.
    double to_end[2];
    double distance;      // The signed distance to the surface: negative if sunk into it.
    double length;        // The length over which the body lies flat against the solid.
    double radius, slack; // The obstacle's own, as are `source` and `cell_count`.
    ab_source source;
    uint32_t cell_count;
    bool one_way;
    bool curved;    // The body is on an arc of the obstacle, and not on a face.
    bool at_vertex; // The body is at a sharp vertex of the obstacle, where this face ends.
    bool on_corner; // The part of the solid that the body touches is a sharp corner.
    bool covered;   // The surface lies inside another obstacle: see internal_edges.h.
    // The body is on the end of a one-way solid, with a normal so far from the open side that the
    // end is too steep to be a floor.
    bool glancing;
    bool merged;            // Several collinear faces were merged into this contact.
    double own_face_length; // With `merged`: the length of the face that `source` gives.
    abut_vec next_normal;   // With `at_vertex`: the normal of the vertex's other face.
} ab_move_contact;

AB_INLINE bool contact_is_firm(const ab_move_contact *contact) {
    return contact->distance <= AB_FIRM_SLACKS * contact->slack;
}

// The length of the face that the contact's own solid gives, without any that were merged with it.
AB_INLINE double contact_face_length(const ab_move_contact *contact) {
    return contact->merged ? contact->own_face_length : contact->to_end[0] + contact->to_end[1];
}

// contact_precedence() for when either contact is with a body of the world.
double ab_body_contact_precedence(const ab_move_contact *a, const ab_move_contact *b);

// Chooses which of two collinear contacts a result names: above zero for `a`, below for `b`. The
// longer contact wins. Of equals, the map wins, and else the body with the longer face. So a
// character that is half on a floor and half on a moving platform stands on the floor.
AB_INLINE double contact_precedence(const ab_move_contact *a, const ab_move_contact *b) {
    return AB_RARELY(source_is_body(&a->source) || source_is_body(&b->source))
               ? ab_body_contact_precedence(a, b)
               : a->length - b->length;
}

// Whether `direction` leads into the obstacle by more than `noise`. At a vertex it must lead behind
// both faces.
AB_INLINE bool contact_blocks(const ab_move_contact *contact, abut_vec direction, double noise) {
    return vec_dot(contact->normal, direction) < -noise &&
           (!contact->at_vertex || vec_dot(contact->next_normal, direction) < -noise);
}

// Whether the surface would stop the body if the body pressed straight into it. An internal edge
// would not, and neither would a box that the body meets only corner to corner.
AB_INLINE bool contact_resists_pressing(const ab_move_contact *contact) {
    return !contact->covered && contact_blocks(contact, vec_neg(contact->normal), AB_ANGLE_NOISE);
}

// The position from which to start a move along the surface. That is `at`, unless rounding has let
// the body sink in by over a quarter of the slack: then the body is put back on the surface.
AB_INLINE abut_vec contact_slide_start(const ab_move_contact *contact, abut_vec at) {
    return contact->distance < -contact->slack / 4 ? contact->flush : at;
}

#endif
