// Finds a ledge's corner as a support point of the solids in the way (blockers.h), and measures its
// height by sweeping a thin box down beside it.
#include "motion/ground/ledges.h"

#include "motion/blockers.h"
#include "motion/scene/scene_solids.h"
#include "narrow/union/overlap.h"
#include "narrow/union/sweep.h"

// The box that probes for ground starts this many contact tolerances clear of the ledge.
enum { SOLE_MARGIN_IN_TOLERANCES = 4 };

// Finds the top of what blocks the body along `path`. That is the support point along the normal of
// the steepest ground, since beyond that point the outline is flat enough to walk on.
static bool find_ledge_along(ab_scene *scene, abut_vec at, double heading, abut_vec path,
                             abut_vec *ledge) {
    const ab_settings *settings = scene->settings;
    abut_vec steepest =
        vec_side_up(settings, -heading * settings->steepest.y, settings->steepest.x);
    abut_vec position;
    return ab_blockers_support(scene, at, path, steepest, ledge, &position);
}

bool ab_find_ledge(ab_scene *scene, abut_vec at, double heading, abut_vec *ledge) {
    return find_ledge_along(scene, at, heading, vec_side_up(scene->settings, heading, 0), ledge);
}

// Whether the corner that the body touches is the top of everything that blocks it along `path`.
static bool is_top_corner(ab_scene *scene, const ab_move_contact *contact, double heading,
                          abut_vec path) {
    abut_vec ledge;
    return find_ledge_along(scene, contact->flush, heading, path, &ledge) &&
           vec_largest(vec_sub(ledge, contact->point)) <= scene->contact_tolerance;
}

bool ab_box_would_step(ab_scene *scene, abut_vec at, abut_vec ledge, double heading, double height,
                       bool if_cramped) {
    const ab_settings *settings = scene->settings;
    abut_interval span = scene_span(scene, settings->side);
    double margin = SOLE_MARGIN_IN_TOLERANCES * scene->contact_tolerance,
           width = span.max - span.min;
    // Only the bottom of the box matters, so the box is a thin sole.
    abut_shape sole = abut_box(greater(width - 2 * margin, margin), margin);
    abut_pose pose = {vec_add(ledge, vec_side_up(settings, -heading * width / 2, margin)),
                      settings->side, false};
    ab_posed box = ab_pose_shape(&sole, &pose);
    ab_scene_solids view = ab_solids_of_scene(scene);
    view.walking_at = &at;
    view.joins_cells = true;
    if (ab_solids_overlap(&box, &view.solids).hit) {
        return if_cramped;
    }
    // Allow for the margin above the ledge, and for how far a ramp falls over the margin beside it.
    height += margin + rise_of_slope(settings, margin);
    ab_solids_hit ground = ab_solids_sweep(&box, vec_side_up(settings, 0, -height), &view.solids);
    return ground.hit && is_ground(settings, ground.impact.normal);
}

bool ab_is_ledge(ab_scene *scene, const ab_move_contact *contact) {
    const ab_settings *settings = scene->settings;
    double hang = hang_height(settings), facing = vec_dot(contact->normal, settings->side);
    double heading = facing > 0 ? -1 : 1;
    // Two directions are tried: a corner with a riser blocks a walk, but a plank's end blocks only
    // a fall.
    if (contact->on_corner &&
        (is_top_corner(scene, contact, heading, vec_side_up(settings, heading, 0)) ||
         is_top_corner(scene, contact, heading, vec_neg(settings->up)))) {
        // If a gap is too narrow for the box, the box would stand on this corner, so the body does
        // too.
        return (hang > 0 && height_above_feet(scene, contact->flush, contact->point) <=
                                hang + scene->contact_tolerance) ||
               ab_box_would_step(scene, contact->flush, contact->point, heading, hang, true);
    }
    abut_vec ledge;
    if (hang == 0 || !ab_find_ledge(scene, contact->flush, heading, &ledge) ||
        height_above_feet(scene, contact->flush, ledge) > hang + scene->contact_tolerance) {
        return false;
    }
    // The contact is on a slanted riser whose top is within `hang` of the feet. It is a ledge if
    // the whole riser is that low, so the box is set back by the riser's run over that height.
    double setback = hang * vec_dot(contact->normal, settings->up) / facing;
    return ab_box_would_step(scene, contact->flush, vec_along(ledge, settings->side, setback),
                             heading, hang, false);
}
