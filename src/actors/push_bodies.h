// Pushing bodies out of the way, and those that are in their way in turn.
#ifndef ABUT_ACTORS_PUSH_BODIES_H
#define ABUT_ACTORS_PUSH_BODIES_H

#include "actors/actor.h"

// Which bodies that are not static give way to one that is pushed.
typedef struct ab_push_scope {
    uint32_t categories;
    bool riders;   // Those that ride do, whatever their category.
    bool squeezes; // A wall turns them aside for as long as they keep to AB_SQUEEZE_PACE.
    bool waits;    // A body that does not give way stops them, and does not turn them aside.
} ab_push_scope;

// A body is squeezed out along a wall at up to this many times the pace of what presses on it. A
// narrower wedge, of under 14 degrees, jams.
enum { AB_SQUEEZE_PACE = 4 };

// Moves a body's pending position as far along `need` as that is long, up slopes if it must. It
// sees what `by` sees. Returns how much of that length it fell short by.
double ab_push(ab_actor *by, uint32_t slot, abut_vec need, ab_push_scope scope);

// A push, rounded up to whole pixels if there are any. Less would be rounded away.
abut_vec ab_whole_push(const ab_scene *scene, abut_vec need);

// Pushes the body that an actor has met, to make room for `rest`, the rest of its move. Returns
// whether that body moved.
bool ab_push_ahead(ab_actor *actor, const ab_touch *touch, abut_vec rest, ab_push_scope scope);

#endif
