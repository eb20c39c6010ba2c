// The contact of two shapes, for callers within the library.
#ifndef ABUT_NARROW_CONTACT_H
#define ABUT_NARROW_CONTACT_H

#include "narrow/kernels/kernels.h"

// abut_collide() for a valid pair, with a given width's kernels.
void ab_collide(const ab_kernels *kernels, AB_PAIR, abut_contact *out);

#endif
