// One whole move of a shape through a scene. This is the way into src/motion.
//
// A move gathers the obstacles near it (scene/gather.h), and frees a body that starts in a solid
// (depenetrate.h). With no `up`, the rest is collide and slide (slide_and_bounce.h). With an `up`,
// that "air move" takes turns with the "ground move" (ground_move.h), as the body lands and takes
// off. The caller then asks surfaces.h what the body ended up touching.
// A batch can first skip the moves that are near no tile (scene/batch_cull.h).
#ifndef ABUT_MOTION_MOVE_H
#define ABUT_MOTION_MOVE_H

#include "motion/move_state.h"
#include "motion/scene/batch_cull.h"
#include "motion/sweep.h"

// Moves the body by `delta`, after freeing it if it starts in a solid. The body ends outside all
// solids, unless the move sets `stuck`.
void ab_make_move(ab_move *move, duo delta);

// Whether a move with no obstacle near it can simply add its displacement to its position. It
// cannot if it lists hits, may snap down to ground, or rounds to whole pixels.
AB_INLINE bool is_plain_in_the_open(const abut_move_desc *desc, bool was_on_ground) {
    return !desc->hits && !was_on_ground && desc->pixel == 0;
}

// A plain collide and slide, for a scene with the default settings. Returns where the body ends,
// which is `from` on a failure.
abut_vec ab_slide(ab_scene *scene, abut_vec from, abut_vec delta);

#endif
