// Calls the owner's push hook, but never for ground, and never twice in a row for the same body:
// one that is still in the way after a push can go no farther.
#include "motion/push_response.h"

bool ab_try_push(ab_move *move, const ab_move_contact *contact, abut_vec rest) {
    bool again = contact->source.owner == move->last_pushed;
    move->last_pushed = contact->source.owner;
    if (again || is_ground(move->scene->settings, contact->normal) ||
        !move->hooks->push(move->owner, contact, move->at, rest)) {
        return false;
    }
    move_report_hit(move, contact, ABUT_PUSH);
    return true;
}
