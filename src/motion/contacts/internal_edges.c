// Tests each contact against every other one at the same position. Nothing about seams is stored.
#include "motion/contacts/internal_edges.h"

#include "motion/contacts/body_internal_edges.h"

bool ab_is_covered_by(const ab_move_contact *contact, const ab_move_contact *other) {
    double firm = AB_FIRM_SLACKS * greater(contact->slack, other->slack);
    if (contact->curved) {
        // An arc is covered if its whole circle lies behind the other contact's face.
        double stands_out = other->distance - contact->distance +
                            contact->radius * (1 - vec_dot(contact->normal, other->normal));
        return !other->curved && !other->at_vertex && vec_dot(contact->normal, other->normal) > 0 &&
               stands_out <= firm;
    }
    // A face is covered if it leads from the vertex that the body is at into the other obstacle.
    abut_vec along =
        vec_scale(vec_tangent(contact->normal), contact->to_end[1] > contact->to_end[0] ? 1 : -1);
    return contact->at_vertex && other->distance <= greater(contact->distance, 0) + firm &&
           contact_blocks(other, along,
                          AB_ANGLE_NOISE + firm / greater(contact->to_end[0], contact->to_end[1]));
}

AB_NOINLINE void ab_mark_internal_edges(const ab_scene *scene, ab_move_contacts *contacts) {
    if (scene->guards_body_seams) {
        ab_close_body_seams(contacts, scene->contact_tolerance);
    }
    bool all = true;
    for (ab_move_contact *contact = contacts->items; contact < contacts->items + contacts->count;
         contact++) {
        FOR_EACH_CONTACT(other, contacts) { contact->covered |= ab_is_covered_by(contact, other); }
        all &= contact->covered;
    }
    // In the very tip of a notch each face covers the other. Something must hold the body there, so
    // if all contacts are covered, none is marked.
    for (uint32_t i = 0; all && i < contacts->count; i++) {
        contacts->items[i].covered = false;
    }
}
