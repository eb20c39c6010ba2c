// The way of a body round a platform that runs into it, as the platform sees it.
#ifndef ABUT_MOVER_GLIDE_H
#define ABUT_MOVER_GLIDE_H

#include "mover/mover.h"

// Moves a free body by `way`. Unlike a slide, a surface turns it only until it is past that
// surface, so a glancing blow does not fling it. Returns the last thing that it struck.
ab_strike ab_glide(ab_mover *mover, abut_vec way);

#endif
