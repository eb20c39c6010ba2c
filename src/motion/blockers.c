// Sweeps the body against each nearby obstacle. The blockers are those that it hits at time 0.
#include "motion/blockers.h"

#include "motion/contacts/one_way.h"
#include "motion/scene/gather.h"

typedef struct blocker_search {
    const ab_scene *scene;
    abut_vec at, path, direction;
    bool found;
    abut_vec point, position;
} blocker_search;

// Whether `a` is farther than `b` along `direction`. A tie goes by the perpendicular, so that the
// winner does not depend on the order of the search.
static bool is_farther_along(abut_vec a, abut_vec b, abut_vec direction) {
    double lead = vec_dot(vec_sub(a, b), direction);
    return lead != 0 ? lead > 0 : vec_cross(vec_sub(a, b), direction) > 0;
}

static void visit_possible_blocker(void *context, const ab_obstacle *obstacle) {
    blocker_search *search = context;
    if (sweep_obstacle(obstacle, duo_load(&search->at), duo_load(&search->path)) != 0 ||
        (obstacle->open_count > 0 &&
         !ab_one_way_stops(search->scene, obstacle, search->at, search->path))) {
        return;
    }
    abut_vec position, point = ab_obstacle_support(obstacle, search->direction, &position);
    if (!search->found || is_farther_along(point, search->point, search->scene->settings->up)) {
        search->point = point;
    }
    if (!search->found || is_farther_along(position, search->position, search->direction)) {
        search->position = position;
    }
    search->found = true;
}

bool ab_blockers_support(ab_scene *scene, abut_vec at, abut_vec path, abut_vec direction,
                         abut_vec *point, abut_vec *position) {
    // The path is made as long as the body, so that it gets well past the slack of any blocker.
    blocker_search search = {scene, at, vec_scale(vec_unit(path), scene->size), direction, false,
                             at,    at};
    if (scene_covers(scene, duo_from(at), duo_from(at))) {
        FOR_EACH_OBSTACLE(obstacle, scene->cache) { visit_possible_blocker(&search, obstacle); }
    } else {
        ab_scene_stream(scene, at, NULL, visit_possible_blocker, &search);
    }
    *point = search.point;
    *position = search.position;
    return search.found;
}
