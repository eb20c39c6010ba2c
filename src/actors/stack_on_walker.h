// Lets a walking body move while other bodies (its "stack") rest on it. The stack is lifted
// straight up before the move, as far as ceilings allow, and lowered after it. So the stack does
// not block the walker at a ramp or a step, and is never forced into a solid.
//
//                      [stack ]                  [stack ]
//     [stack ]                                   [walker]
//     [walker]####     [walker]####              ########
//     ############     ############     #################
//        before           lifted        moved and set down
#ifndef ABUT_ACTORS_STACK_ON_WALKER_H
#define ABUT_ACTORS_STACK_ON_WALKER_H

#include "actors/actor.h"

// The slot of a movable body that touches the walker from above when the walker is at `at`, or
// AB_NO_SLOT if there is none.
uint32_t ab_body_overhead(ab_actor *walker, abut_vec at);

// Lifts the stack high enough for a move by `delta`. The body in `extra_slot`, unless that is
// AB_NO_SLOT, counts as part of the stack. With `riders_only`, bodies that rest on the walker but
// ride something else are not lifted.
void ab_lift_stack(ab_actor *walker, abut_vec delta, uint32_t extra_slot, bool riders_only);

// Lowers the stack after the move. With `carry_riders`, the walker's riders also follow the walker.
// Returns false if a body that is not one of those riders stays higher than the walker has risen.
// The walker has then walked in under that body, and the move must be redone with `riders_only`.
bool ab_set_stack_down(ab_actor *walker);

#endif
