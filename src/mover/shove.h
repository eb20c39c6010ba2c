// Pushing bodies out of the way, and those that are in their way in turn.
#ifndef ABUT_MOVER_SHOVE_H
#define ABUT_MOVER_SHOVE_H

#include "mover/mover.h"

// Which bodies that are not static give way to one that is shoved.
typedef struct ab_shove_scope {
    uint32_t categories;
    bool riders; // Those that ride do, whatever their category.
} ab_shove_scope;

// Moves a body, in the ledger, as far along `need` as that is long, up slopes if it must. It sees
// what `by` sees. Returns how much of that length it fell short by.
double ab_shove(ab_mover *by, uint32_t slot, abut_vec need, ab_shove_scope scope);

// A push, rounded up to whole pixels if there are any. Less would be rounded away.
abut_vec ab_whole_push(const ab_mover *mover, abut_vec need);

// Shoves the body that a mover struck, to make room for `rest`, the rest of its move. Returns
// whether that body moved.
bool ab_shove_struck(ab_mover *mover, const ab_strike *strike, abut_vec rest, ab_shove_scope scope);

#endif
