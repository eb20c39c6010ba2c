// Chooses which of two collinear contacts to name when a body of the world is involved. Lengths
// that differ only by rounding count as equal.
#include "motion/scene/move_contact.h"

double ab_body_contact_precedence(const ab_move_contact *a, const ab_move_contact *b) {
    double longer_contact = a->length - b->length,
           longer_face = contact_face_length(a) - contact_face_length(b);
    double noise = AB_FIRM_SLACKS * (a->slack + b->slack);
    if (fabs(longer_contact) > noise) {
        return longer_contact;
    }
    if (source_is_body(&a->source) && source_is_body(&b->source) && fabs(longer_face) > noise) {
        return longer_face;
    }
    return source_before(&a->source, &b->source) ? 1 : -1; // The map sorts before any body.
}
