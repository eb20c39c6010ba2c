// What a body touches where it is. Slides, walks and the flags of a result all read this one list.
#ifndef ABUT_MOTION_CONTACTS_H
#define ABUT_MOTION_CONTACTS_H

#include "motion/scene/scene.h"

void ab_find_touches(ab_scene *scene, duo at);

// The list lasts until this is asked about another position.
AB_INLINE const ab_touches *touches_at(ab_scene *scene, abut_vec at) {
    if (duo_at_most(duo_abs(duo_sub(duo_load(&scene->cache->touches.at), duo_from(at))),
                    duo_all(0)) != DUO_BOTH) {
        ab_find_touches(scene, duo_from(at));
    }
    return &scene->cache->touches;
}

// Whether the body is in a solid. The bounds of the obstacles nearly always show that it is not.
AB_INLINE bool overlaps_at(ab_scene *scene, abut_vec at) {
    duo point = duo_from(at);
    bool may = !scene_covers(scene, point, point);
    FOR_EACH_OBSTACLE(obstacle, scene->cache) {
        may |= !clear_of_obstacle(obstacle, point, point, -obstacle->slack);
    }
    return may && touches_at(scene, at)->overlaps;
}

#define FOR_EACH_TOUCH(touch, touches)                                                             \
    for (const ab_touch *(touch) = (touches)->items;                                               \
         (touch) < (touches)->items + (touches)->count; (touch)++)

#endif
