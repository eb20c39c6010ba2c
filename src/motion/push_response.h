// The push response: a move that hits a pushable body asks its owner to move that body out of the
// way. The pushing itself is in src/actors.
#ifndef ABUT_MOTION_PUSH_RESPONSE_H
#define ABUT_MOTION_PUSH_RESPONSE_H

#include "motion/move_state.h"

// Tries to push the body of `contact` to make room for `rest`, and reports the hit if that body
// moved. `contact` must be a copy, because the push overwrites the scene's cache.
bool ab_try_push(ab_move *move, const ab_move_contact *contact, abut_vec rest);

#endif
