// Traces a body's path round a platform that runs into it.
//
// A variant of collide and slide, which alternates between sweeping along the original direction
// and sliding just far enough to pass what was hit.
#include "actors/platforms/deflect.h"

#include "motion/blockers.h"

// After this many hits the rest of the relative path is dropped, so the body moves with the
// platform.
enum { MAX_PLATFORM_DEFLECTIONS = 64 };

// The fraction of `deflected` that takes the actor far enough sideways to clear the obstacles that
// block `delta`, or 1 if all of it is needed.
static double fraction_to_pass_obstacle(ab_actor *actor, abut_vec delta, abut_vec deflected) {
    abut_vec aside = vec_tangent(vec_unit(delta)), point, position;
    aside = vec_dot(aside, deflected) < 0 ? vec_neg(aside) : aside;
    ab_blockers_support(&actor->scene, actor->at, delta, aside, &point, &position);
    double needed =
        greater(vec_dot(vec_sub(position, actor->at), aside), actor->scene.contact_tolerance);
    double gained = vec_dot(deflected, aside);
    return gained > needed ? needed / gained : 1;
}

// Redirects `delta` along a surface. On ground the horizontal part is kept as it is, so ground
// lifts a body without pushing it sideways.
static abut_vec deflected_by_surface(const ab_settings *settings, abut_vec delta, abut_vec normal) {
    if (!is_ground(settings, normal)) {
        return along_surface(delta, normal);
    }
    double across = vec_dot(delta, settings->side);
    return vec_side_up(settings, across,
                       -across * vec_dot(settings->side, normal) / vec_dot(settings->up, normal));
}

ab_deflection ab_deflect(ab_actor *actor, abut_vec delta) {
    const ab_settings *settings = actor->scene.settings;
    ab_deflection deflection = {.one_way = false};
    abut_vec goal = vec_add(actor->at, delta);
    for (int i = 0; i < MAX_PLATFORM_DEFLECTIONS; i++) {
        ab_sweep_hit hit = advance_body(&actor->scene, &actor->at, delta);
        if (!hit.contact) {
            break;
        }
        deflection = (ab_deflection){i == 0 ? actor->at : deflection.first_position,
                                     i == 0 ? hit.contact->normal : deflection.first_normal,
                                     hit.contact->source, hit.contact->one_way};
        delta = vec_scale(delta, 1 - hit.t);
        abut_vec deflected = deflected_by_surface(settings, delta, hit.contact->normal);
        if (is_standstill(delta) || is_standstill(deflected)) {
            break;
        }
        double fraction = fraction_to_pass_obstacle(actor, delta, deflected);
        double completed =
            fraction * advance_body(&actor->scene, &actor->at, vec_scale(deflected, fraction)).t;
        if (completed == 0) {
            break;
        }
        delta = vec_scale(delta, 1 - completed);
    }
    // A round body is lifted over a corner along a tangent, which takes it too high. Lower it
    // again.
    abut_vec landed = actor->at;
    double lift = vec_dot(vec_sub(actor->at, goal), settings->up);
    if (is_ground(settings, deflection.first_normal) && lift > actor->scene.contact_tolerance &&
        advance_body(&actor->scene, &landed, vec_side_up(settings, 0, -lift)).contact) {
        actor->at = landed;
    }
    return deflection;
}
