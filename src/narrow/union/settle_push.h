// "Settling" a push: correcting a push that frees a shape in exact arithmetic, but that rounding
// leaves slightly inside a solid.
#ifndef ABUT_NARROW_UNION_SETTLE_PUSH_H
#define ABUT_NARROW_UNION_SETTLE_PUSH_H

#include "narrow/union/piece_search.h"

// Changes `*push` by at most `leeway` on each axis, so that `a` overlaps no solid after the push.
// Returns false if no such push is found.
bool ab_settle_push(const ab_posed *a, const ab_solids *b, double leeway, abut_vec *push);

#endif
