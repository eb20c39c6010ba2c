// Adds the faces of a convex solid that look towards the eye to the span buffer.
#ifndef ABUT_SIGHT_SOLID_FACES_H
#define ABUT_SIGHT_SOLID_FACES_H

#include "sight/sight.h"

// An ab_solid_visitor whose context is the ab_look. It ends the search if memory ran out.
bool ab_block_with_solid(void *context, const ab_solid *solid);

#endif
