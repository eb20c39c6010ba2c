// A one-way solid holds a body that is not in it yet, and that meets it from its open side. For a
// box on a plank, that is all. The rest is for corners, which a round or pointed body meets at a
// slant: the end of a plank must not be a wall, and the seam between two must not be a floor.
#include "motion/one_way.h"

#include "narrow/convex/signed_distance.h"

// The open direction that a normal is nearest to.
static abut_vec open_side(const ab_obstacle *obstacle, abut_vec normal) {
    abut_vec best = obstacle->open[0];
    for (uint32_t i = 1; i < obstacle->open_count; i++) {
        best = vec_dot(vec_sub(obstacle->open[i], best), normal) > 0 ? obstacle->open[i] : best;
    }
    return best;
}

typedef struct seam_search {
    const ab_touch *touch;
    double band;
} seam_search;

static bool lies_on_open_face(const ab_solid *solid, abut_vec point, double band) {
    const ab_convex *convex = &solid->convex;
    for (uint32_t i = 0; convex->count > 1 && i < convex->count; i++) {
        abut_vec edge = convex_edge(convex, i), direction = vec_unit(edge);
        abut_vec offset = vec_sub(vec_sub(point, convex->at), convex_vertex(convex, i));
        double along = vec_dot(offset, direction);
        if (solid_stops(solid, vec_outward(direction)) &&
            fabs(vec_dot(offset, vec_outward(direction)) - convex->radius) <= band &&
            along >= -band && along <= vec_length(edge) + band) {
            return true;
        }
    }
    return false;
}

static bool is_not_passed(void *context, const ab_solid *of_body, const ab_solid *solid) {
    const seam_search *search = context;
    const ab_touch *touch = search->touch;
    bool has_surface = source_equal(&solid->source, &touch->source) ||
                       (touch->on_corner && solid_is_one_way(solid) &&
                        lies_on_open_face(solid, touch->point, search->band));
    return !has_surface ||
           depth_in(&of_body->convex, &solid->convex) <= 2 * search->band + touch->slack;
}

// Whether the body is partway through the surface that it touches: with another of its pieces, or
// at a seam, through the solid that goes on from the corner.
static AB_NOINLINE bool is_passed(const ab_scene *scene, abut_vec at, const ab_touch *touch) {
    ab_scene_solids view = ab_solids_of_scene(scene);
    ab_posed body = scene_posed(scene, at);
    return !ab_search_pairs(&body, &view.solids, &(ab_reach){0}, is_not_passed,
                            &(seam_search){touch, scene->band});
}

bool ab_one_way_holds(const ab_scene *scene, const ab_obstacle *obstacle, abut_vec at,
                      ab_touch *touch) {
    // The margin keeps a wall that was turned to the vertical from counting as a floor.
    double openness = vec_dot(open_side(obstacle, touch->normal), touch->normal);
    touch->glancing = (touch->on_corner || touch->curved) && openness < scene->settings->steepest.x;
    return openness > AB_ANGLE_NOISE && touch->gap >= -(scene->band + touch->slack) &&
           !((touch->on_corner || !shape_is_convex(scene->shape)) && is_passed(scene, at, touch));
}

// The very end catches a body that drops onto it, or that would stand on it if it were solid.
static bool catches(const ab_scene *scene, const ab_obstacle *obstacle, const ab_touch *end,
                    abut_vec delta) {
    abut_vec open = open_side(obstacle, end->normal);
    const ab_settings *settings = scene->settings;
    return -vec_dot(delta, open) >= fabs(vec_cross(delta, open)) * (1 - AB_ANGLE_NOISE) ||
           (is_ground(settings, open) &&
            ((scene->support < INFINITY && vec_dot(end->normal, settings->up) > AB_ANGLE_NOISE) ||
             (!rises(settings, delta) && height_above_feet(scene, end->flush, end->point) <=
                                             hang_height(settings) + scene->band)));
}

// Whether a face leads straight into another solid, along a unit vector.
static AB_NOINLINE bool is_buried(const ab_scene *scene, const ab_touch *face, abut_vec onto) {
    ab_scene_solids view = ab_solids_of_scene(scene);
    ab_posed body = scene_posed(scene, vec_along(vec_along(face->flush, face->normal, scene->band),
                                                 onto, 16 * scene->band));
    return ab_solids_overlap(&body, &view.solids).hit;
}

// Where an open face meets one that is closed or passed, a path that does not lead onto the open
// face goes in by the other. So does any path, if there is no room on the open face.
static bool enters_by_closed_face(const ab_scene *scene, const ab_obstacle *obstacle, abut_vec at,
                                  const ab_touch *touch, ab_touch *next, abut_vec delta) {
    abut_vec onto = vec_scale(vec_tangent(touch->normal), touch->room[1] > touch->room[0] ? 1 : -1);
    return touch->at_vertex &&
           (vec_dot(open_side(obstacle, touch->next_normal), touch->next_normal) <=
                AB_ANGLE_NOISE ||
            (next && !ab_one_way_holds(scene, obstacle, at, next))) &&
           (vec_dot(onto, delta) <= AB_ANGLE_NOISE * vec_largest(delta) ||
            is_buried(scene, touch, onto));
}

bool ab_one_way_stops(const ab_scene *scene, const ab_obstacle *obstacle, abut_vec at,
                      abut_vec delta) {
    ab_touch touches[2];
    uint32_t count = touch_obstacle(obstacle, duo_from(at), touch_reach(scene, obstacle), touches);
    for (ab_touch *touch = touches; touch < touches + count; touch++) {
        ab_touch *next = count == 2 ? &touches[touch == touches] : NULL;
        if (vec_dot(touch->normal, delta) < 0 && ab_one_way_holds(scene, obstacle, at, touch) &&
            !walks_past(scene, touch) &&
            !enters_by_closed_face(scene, obstacle, at, touch, next, delta) &&
            (!touch->glancing || catches(scene, obstacle, touch, delta))) {
            return true;
        }
    }
    return false;
}
