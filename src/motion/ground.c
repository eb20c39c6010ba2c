#include "motion/ground.h"

#include "motion/one_way.h"

// The box that feels for ground keeps this many bands clear of the ledge that it starts from.
enum { PROBE_MARGIN_IN_BANDS = 4 };

// A body is wedged if it cannot fall by this share of its size.
#define WEDGE_TEST_SHARE 0.125

typedef struct support_search {
    const ab_scene *scene;
    abut_vec at, way, direction;
    bool found;
    abut_vec point, position;
} support_search;

// By the direction, and of equals the same one in whatever order they come.
static bool lies_beyond(abut_vec a, abut_vec b, abut_vec direction) {
    double lead = vec_dot(vec_sub(a, b), direction);
    return lead != 0 ? lead > 0 : vec_cross(vec_sub(a, b), direction) > 0;
}

static void weigh_blocker(void *context, const ab_obstacle *obstacle) {
    support_search *search = context;
    if (sweep_obstacle(obstacle, duo_load(&search->at), duo_load(&search->way)) != 0 ||
        (obstacle->open_count > 0 &&
         !ab_one_way_stops(search->scene, obstacle, search->at, search->way))) {
        return;
    }
    abut_vec position, point = ab_obstacle_support(obstacle, search->direction, &position);
    if (!search->found || lies_beyond(point, search->point, search->scene->settings->up)) {
        search->point = point;
    }
    if (!search->found || lies_beyond(position, search->position, search->direction)) {
        search->position = position;
    }
    search->found = true;
}

bool ab_blockers_support(ab_scene *scene, abut_vec at, abut_vec way, abut_vec direction,
                         abut_vec *point, abut_vec *position) {
    // A way as long as the body gets well past the slack of whatever is in it.
    support_search search = {scene, at, vec_scale(vec_unit(way), scene->size), direction, false,
                             at,    at};
    if (scene_covers(scene, duo_from(at), duo_from(at))) {
        FOR_EACH_OBSTACLE(obstacle, scene->cache) { weigh_blocker(&search, obstacle); }
    } else {
        ab_scene_stream(scene, at, NULL, weigh_blocker, &search);
    }
    *point = search.point;
    *position = search.position;
    return search.found;
}

static bool find_ledge_along(ab_scene *scene, abut_vec at, double heading, abut_vec way,
                             abut_vec *ledge) {
    const ab_settings *settings = scene->settings;
    abut_vec steepest = upright(settings, -heading * settings->steepest.y, settings->steepest.x);
    abut_vec position;
    return ab_blockers_support(scene, at, way, steepest, ledge, &position);
}

bool ab_find_ledge(ab_scene *scene, abut_vec at, double heading, abut_vec *ledge) {
    return find_ledge_along(scene, at, heading, upright(scene->settings, heading, 0), ledge);
}

// Whether the corner that a body touches is the top of all that keeps it from going along `way`.
static bool is_top_corner(ab_scene *scene, const ab_touch *touch, double heading, abut_vec way) {
    abut_vec ledge;
    return find_ledge_along(scene, touch->flush, heading, way, &ledge) &&
           vec_largest(vec_sub(ledge, touch->point)) <= scene->band;
}

bool ab_box_would_step(ab_scene *scene, abut_vec at, abut_vec ledge, double heading, double height,
                       bool if_cramped) {
    const ab_settings *settings = scene->settings;
    abut_interval span = scene_span(scene, settings->side);
    double margin = PROBE_MARGIN_IN_BANDS * scene->band, width = span.max - span.min;
    // Only the bottom of the box matters.
    abut_shape sole = abut_box(greater(width - 2 * margin, margin), margin);
    abut_pose pose = {vec_add(ledge, upright(settings, -heading * width / 2, margin)),
                      settings->side, false};
    ab_posed box = ab_pose_shape(&sole, &pose);
    ab_scene_solids view = ab_solids_of_scene(scene);
    view.walker = &at;
    if (ab_solids_overlap(&box, &view.solids).hit) {
        return if_cramped;
    }
    // A ramp falls away under the margin too.
    height += margin + rise_of_slope(settings, margin);
    ab_strike ground = ab_solids_sweep(&box, upright(settings, 0, -height), &view.solids);
    return ground.hit && is_ground(settings, ground.impact.normal);
}

bool ab_is_ledge(ab_scene *scene, const ab_touch *touch) {
    const ab_settings *settings = scene->settings;
    double hang = hang_height(settings), facing = vec_dot(touch->normal, settings->side);
    double heading = facing > 0 ? -1 : 1;
    // A riser behind the corner is in the way of a walk, and the end of a plank only of a fall.
    if (touch->on_corner && (is_top_corner(scene, touch, heading, upright(settings, heading, 0)) ||
                             is_top_corner(scene, touch, heading, vec_neg(settings->up)))) {
        // In a gap that is too narrow for it, a box would be standing on the corner.
        return (hang > 0 &&
                height_above_feet(scene, touch->flush, touch->point) <= hang + scene->band) ||
               ab_box_would_step(scene, touch->flush, touch->point, heading, hang, true);
    }
    abut_vec ledge;
    if (hang == 0 || !ab_find_ledge(scene, touch->flush, heading, &ledge) ||
        height_above_feet(scene, touch->flush, ledge) > hang + scene->band) {
        return false;
    }
    // A slanted riser is part of a ledge if all of it is that low. The box starts from its foot.
    double setback = hang * vec_dot(touch->normal, settings->up) / facing;
    return ab_box_would_step(scene, touch->flush, vec_along(ledge, settings->side, setback),
                             heading, hang, false);
}

// Whether the body could slide down a steep surface for any distance at all.
static bool leads_down(const ab_settings *settings, const ab_touch *touch) {
    return !touch->at_vertex ||
           touch->room[vec_dot(touch->normal, settings->side) > 0] > AB_FIRM_SLACKS * touch->slack;
}

// One of two surfaces that face each other and close in below, so that the body cannot fall.
static const ab_touch *find_wedge(ab_scene *scene, const ab_touches *touches) {
    const ab_settings *settings = scene->settings;
    const ab_touch *sides[2] = {NULL, NULL};
    FOR_EACH_TOUCH(touch, touches) {
        const ab_touch **side = &sides[vec_dot(touch->normal, settings->side) < 0];
        if (!touch->covered && leads_down(settings, touch) &&
            (!*side || touch_is_better(touch, *side, settings->up))) {
            *side = touch;
        }
    }
    if (!sides[0] || !sides[1] || vec_cross(sides[1]->normal, sides[0]->normal) <= AB_ANGLE_NOISE ||
        ab_sweep_scene(scene, touches->at, upright(settings, 0, -WEDGE_TEST_SHARE * scene->size)) >
            1) {
        return NULL;
    }
    return touch_is_better(sides[1], sides[0], settings->up) ? sides[1] : sides[0];
}

// Walls can hide both faces of a crest, or of a seam in a ramp. It holds the body up all the same.
static bool is_hidden_crest(const ab_settings *settings, const ab_touch *touch) {
    return touch->at_vertex && faces_up(settings, touch->normal) &&
           faces_up(settings, touch->next_normal);
}

ab_ground ab_find_steep_ground(ab_scene *scene, const ab_touches *touches) {
    abut_vec up = scene->settings->up;
    const ab_touch *best = NULL;
    FOR_EACH_TOUCH(touch, touches) {
        if ((!best || touch_is_better(touch, best, up)) &&
            (is_hidden_crest(scene->settings, touch) || touch_is_ledge(scene, touch))) {
            best = touch;
        }
    }
    return (ab_ground){best ? best : find_wedge(scene, touches), up};
}

ab_ground ab_land(ab_scene *scene, abut_vec *at, double height) {
    abut_vec lowered = *at;
    if (height <= 0 || !advance(scene, &lowered, upright(scene->settings, 0, -height)).touch) {
        return (ab_ground){NULL, {0, 0}};
    }
    ab_ground ground = ground_at(scene, lowered);
    *at = ground.touch ? lowered : *at;
    return ground;
}
