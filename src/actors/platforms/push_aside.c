// Measures the intrusion, applies it with ab_push(), and measures again if the body did not end
// where it was sent.
#include "actors/platforms/push_aside.h"

#include "actors/platforms/intrusion.h"

static bool still_needs_push(const ab_intrusion *intrusion) {
    return intrusion->buried || vec_largest(intrusion->push) > intrusion->tolerance;
}

// Whether the platform ends in the place where a body is, or passes through it.
AB_NOINLINE bool ab_is_trapped(ab_actor *platform, const ab_pending_body *entry) {
    ab_intrusion remaining = ab_measure_intrusion_in_place(platform, entry);
    return still_needs_push(&remaining) || ab_overlaps_platform_at_end(platform, entry);
}

bool ab_push_aside(ab_actor *platform, const ab_pending_body *entry) {
    ab_intrusion intrusion = ab_measure_intrusion_from_start(platform, entry);
    // In a wedge, each repeated push removes only a fraction of the overlap, and would never
    // finish. So a repeated push that is slanted or tiny overshoots by half the contact tolerance.
    bool may_converge_slowly =
        !vec_on_axis(intrusion.push) ||
        (!is_standstill(intrusion.push) && vec_largest(intrusion.push) < intrusion.tolerance);
    if (entry->pushed && may_converge_slowly && platform->call->settings.desc->pixel == 0) {
        intrusion.push =
            vec_along(intrusion.push, vec_unit(intrusion.push), intrusion.tolerance / 2);
    }
    abut_vec goal = vec_add(entry->at, intrusion.push);
    ab_push(platform, entry->slot, intrusion.push, AB_PLATFORM_PUSH_SCOPE);
    if (intrusion.buried || intrusion.one_way ||
        vec_largest(vec_sub(entry->at, goal)) <= intrusion.tolerance) {
        return !intrusion.buried;
    }
    // A wall has stopped or deflected the body, which may have taken it out of the way all the
    // same.
    ab_intrusion remaining = ab_measure_intrusion_from_start(platform, entry);
    return !still_needs_push(&remaining) || !ab_is_trapped(platform, entry);
}
