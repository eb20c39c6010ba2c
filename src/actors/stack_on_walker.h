// The load of a body that walks: all that rests on it. That is lifted clear before the move, as far
// as ceilings allow, and set down after. So it is never in the way, and never goes into a solid.
#ifndef ABUT_ACTORS_STACK_ON_WALKER_H
#define ABUT_ACTORS_STACK_ON_WALKER_H

#include "actors/actor.h"

// The body that lies on a walker's head at `at`, if that can move. Otherwise AB_NO_SLOT.
uint32_t ab_body_overhead(ab_actor *walker, abut_vec at);

// For a move by `delta`. The body in `also`, unless that is AB_NO_SLOT, joins the load. With
// `riders_only`, those that rest on the walker but ride something else stay where they are.
void ab_lift_load(ab_actor *walker, abut_vec delta, uint32_t also, bool riders_only);

// With `carry_riders`, those that ride the walker go where it has gone. False if one of the others
// would stay higher than the walker has risen: it has only walked in under that one.
bool ab_set_load_down(ab_actor *walker);

#endif
