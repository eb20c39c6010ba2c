// A scene's solids as they are, not grown into obstacles, for the general queries of
// narrow/union/solids.h.
#ifndef ABUT_MOTION_SCENE_SCENE_SOLIDS_H
#define ABUT_MOTION_SCENE_SCENE_SOLIDS_H

#include "motion/scene/scene.h"

typedef struct ab_scene_solids {
    ab_solids solids;
    const ab_scene *scene;
    bool fixed_only; // Leaves out the bodies that can move.
    // If not null, the position of a body on ground. The one-way solids that the body passes
    // through at that position are left out.
    const abut_vec *walking_at;
    // Visits the full cells of a fine grid as boxes, whose sources do not name the cell that is
    // met.
    bool joins_cells;
} ab_scene_solids;

ab_scene_solids ab_solids_of_scene(const ab_scene *scene);

#endif
