#include "actors/platforms/deflect.h"

#include "motion/ground.h"

// After this many surfaces, the platform takes the body along.
enum { MOST_DEFLECTIONS = 64 };

// The share of `turned` after which `way` leads past what is in it.
static double share_to_pass(ab_actor *actor, abut_vec way, abut_vec turned) {
    abut_vec aside = vec_tangent(vec_unit(way)), point, position;
    aside = vec_dot(aside, turned) < 0 ? vec_neg(aside) : aside;
    ab_blockers_support(&actor->scene, actor->at, way, aside, &point, &position);
    double needed = greater(vec_dot(vec_sub(position, actor->at), aside), actor->scene.band);
    double gained = vec_dot(turned, aside);
    return gained > needed ? needed / gained : 1;
}

// Ground lifts a body, and does not push it sideways.
static abut_vec turned_by(const ab_settings *settings, abut_vec way, abut_vec normal) {
    if (!is_ground(settings, normal)) {
        return along_surface(way, normal);
    }
    double across = vec_dot(way, settings->side);
    return upright(settings, across,
                   -across * vec_dot(settings->side, normal) / vec_dot(settings->up, normal));
}

ab_deflection ab_deflect(ab_actor *actor, abut_vec way) {
    const ab_settings *settings = actor->scene.settings;
    ab_deflection met = {.one_way = false};
    abut_vec goal = vec_add(actor->at, way);
    for (int i = 0; i < MOST_DEFLECTIONS; i++) {
        ab_sweep_hit hit = advance(&actor->scene, &actor->at, way);
        if (!hit.touch) {
            break;
        }
        met = (ab_deflection){i == 0 ? actor->at : met.first_at,
                              i == 0 ? hit.touch->normal : met.first_normal, hit.touch->source,
                              hit.touch->one_way};
        way = vec_scale(way, 1 - hit.t);
        abut_vec turned = turned_by(settings, way, hit.touch->normal);
        if (is_standstill(way) || is_standstill(turned)) {
            break;
        }
        double share = share_to_pass(actor, way, turned);
        double made = share * advance(&actor->scene, &actor->at, vec_scale(turned, share)).t;
        if (made == 0) {
            break;
        }
        way = vec_scale(way, 1 - made);
    }
    // A round body that has been lifted over a corner has gone up a tangent, and so too high.
    abut_vec landed = actor->at;
    double lift = vec_dot(vec_sub(actor->at, goal), settings->up);
    if (is_ground(settings, met.first_normal) && lift > actor->scene.band &&
        advance(&actor->scene, &landed, upright(settings, 0, -lift)).touch) {
        actor->at = landed;
    }
    return met;
}
