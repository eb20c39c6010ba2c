// Tries the escapes in order: a slide along a wall, a move to a neighbouring free pixel, and a
// short shift past the corner of the wall or of the platform (corner correction).
#include "actors/platforms/squeeze_or_crush.h"

#include "actors/platforms/intrusion.h"
#include "actors/platforms/push_aside.h"
#include "actors/platforms/rider_path.h"
#include "actors/push_bodies.h"
#include "motion/corner_correction.h"
#include "motion/depenetrate.h"
#include "motion/whole_pixels.h"

// A wall may bend, so an escape may take several slides, each with a few directions to choose from.
enum { MAX_SQUEEZE_SLIDES = 4, MAX_ESCAPE_DIRECTIONS = 4 };

// A body that is caught only by its edge is shifted past the corner by at most this many times the
// distance that the platform moves, and by no more than shallow_depth().
enum { CORNER_SHIFT_SPEED_RATIO = 2 };

typedef struct escape_directions {
    uint32_t count;
    abut_vec along[MAX_ESCAPE_DIRECTIONS];
} escape_directions;

static void begin_without_platform(ab_actor *actor, const ab_actor *platform,
                                   const ab_pending_body *entry) {
    ab_actor_begin_body(actor, platform->call, entry->slot, platform->pending);
    actor->skipped_slot = platform->slot;
}

// What the actor touches when it is pressed along a unit direction. On whole pixels a wall can be a
// pixel away, so the actor is first moved up to any wall that is that near.
static const ab_move_contacts *walls_behind(ab_actor *actor, abut_vec direction) {
    abut_vec at = actor->at;
    double reach = 2 * actor->scene.settings->desc->pixel + actor->scene.contact_tolerance;
    actor->at =
        advance_body(&actor->scene, &at, vec_scale(direction, reach)).contact ? at : actor->at;
    return contacts_at(&actor->scene, actor->at);
}

// The unit directions, along the walls that hold the body, that lead away from the platform's face.
// `normal` is that face's.
static AB_NOINLINE escape_directions find_escape_directions(const ab_actor *platform,
                                                            const ab_pending_body *entry,
                                                            abut_vec normal) {
    ab_actor actor;
    begin_without_platform(&actor, platform, entry);
    const ab_move_contacts *touches = walls_behind(&actor, normal);
    escape_directions found = {0};
    FOR_EACH_CONTACT(wall, touches) {
        abut_vec along = vec_tangent(wall->normal);
        along = vec_dot(along, normal) < 0 ? vec_neg(along) : along;
        if (!wall->covered && vec_dot(along, normal) > AB_ANGLE_NOISE &&
            found.count < MAX_ESCAPE_DIRECTIONS) {
            found.along[found.count++] = along;
        }
    }
    return found;
}

// The displacement in the direction `along` after which the body is clear of the platform, or zero
// if that takes more than `max_distance`. The body is placed where it would be past the plane of
// the platform's face, and swept back from there, since the face may end sooner.
static AB_NOINLINE abut_vec slide_to_clear_platform(const ab_actor *platform,
                                                    const ab_pending_body *entry,
                                                    const ab_intrusion *intrusion, abut_vec along,
                                                    double max_distance) {
    ab_actor pair;
    begin_pair_at_substep_end(&pair, platform, entry);
    double past_face = vec_dot(vec_sub(intrusion->contact, entry->at), intrusion->normal) /
                       vec_dot(along, intrusion->normal);
    abut_vec farthest = vec_along(entry->at, along, clamp(past_face, 0, max_distance)),
             nearest = farthest;
    if (contacts_at(&pair.scene, farthest)->overlaps ||
        (!advance_body(&pair.scene, &nearest, vec_sub(entry->at, farthest)).contact &&
         past_face > max_distance)) {
        return vec(0, 0);
    }
    return ab_round_push_to_pixels(
        &pair.scene, vec_sub(vec_equal(nearest, entry->at) ? farthest : nearest, entry->at));
}

static double max_corner_shift(const ab_scene *scene, const ab_intrusion *intrusion) {
    return lesser(shallow_depth(scene), CORNER_SHIFT_SPEED_RATIO * intrusion->platform_distance);
}

// The shift, at right angles to the push, that takes a body past the corner of the wall that holds
// it. Zero if that would take more than max_corner_shift().
static AB_NOINLINE abut_vec shift_past_wall_corner(const ab_actor *platform,
                                                   const ab_pending_body *entry,
                                                   const ab_intrusion *intrusion) {
    ab_actor actor;
    ab_scene *scene = &actor.scene;
    abut_vec ahead = vec_unit(intrusion->push);
    begin_without_platform(&actor, platform, entry);
    const ab_move_contacts *touches = walls_behind(&actor, ahead);
    bool is_on_curve = touches->count == 1 && touches->items->curved;
    abut_vec aside = vec_tangent(ahead), shifted = actor.at;
    aside = is_on_curve && vec_dot(aside, touches->items->normal) < 0 ? vec_neg(aside) : aside;
    double max_distance = max_corner_shift(scene, intrusion);
    // A body that is balanced on top of a curve cannot get past it at once, but any shift leads
    // downhill.
    if (!ab_nudge_past(scene, &shifted, ahead, vec_scale(ahead, scene->size), max_distance) &&
        is_on_curve) {
        shifted = vec_along(shifted, aside, max_distance);
    }
    return ab_round_push_to_pixels(scene, vec_sub(shifted, actor.at));
}

// A shift along the platform's face that is just long enough for the platform to miss the body,
// found by bisection. One side is tried first, and then the other. Zero if both would take more
// than max_corner_shift().
static AB_NOINLINE abut_vec shift_past_platform_corner(const ab_actor *platform,
                                                       const ab_pending_body *entry,
                                                       const ab_intrusion *intrusion) {
    ab_actor pair;
    ab_scene *scene = &pair.scene;
    begin_pair_at_substep_end(&pair, platform, entry);
    abut_vec shift = vec_scale(vec_tangent(intrusion->normal), max_corner_shift(scene, intrusion));
    abut_vec path = vec_sub(entry->at, intrusion->origin);
    // If the platform only just reaches into the body, it is enough to be clear of its end pose.
    // Otherwise the whole relative path must be clear.
    bool ends_shallow = vec_length(intrusion->push) <= shallow_depth(scene) &&
                        contacts_at(scene, entry->at)->overlaps;
    for (int side = 0; side < 2; side++, shift = vec_neg(shift)) {
        double blocked = 0, clear = INFINITY;
        while ((clear - blocked) * vec_largest(shift) > scene->contact_tolerance / 4 &&
               blocked < 1) {
            double fraction = lesser((blocked + clear) / 2, 1);
            abut_vec from = vec_along(intrusion->origin, shift, fraction);
            bool misses = ends_shallow ? !contacts_at(scene, vec_add(from, path))->overlaps
                                       : !contacts_at(scene, from)->overlaps &&
                                             ab_sweep_scene(scene, from, path) > 1;
            *(misses ? &clear : &blocked) = fraction;
        }
        if (clear <= 1) {
            return ab_round_push_to_pixels(scene, vec_scale(shift, clear));
        }
    }
    return vec(0, 0);
}

double ab_squeeze_budget(const ab_actor *platform, const ab_pending_body *entry,
                         double platform_distance) {
    abut_vec displacement = pending_displacement(platform->pending, platform->query.world, entry);
    return (AB_SQUEEZE_SPEED_RATIO + 1) * platform_distance +
           2 * platform->call->settings.desc->pixel - vec_length(displacement);
}

// Returns whether a slide along a wall has taken the body clear of the platform. A slide that moves
// the body without freeing it is followed by another from there.
static bool slide_out_along_walls(ab_actor *platform, const ab_pending_body *entry) {
    ab_intrusion intrusion = ab_measure_intrusion_in_place(platform, entry);
    bool slid = true;
    for (int slides = 0; slid && slides < MAX_SQUEEZE_SLIDES; slides++) {
        escape_directions found = find_escape_directions(platform, entry, intrusion.normal);
        abut_vec before = entry->at;
        double budget = lesser(ab_squeeze_budget(platform, entry, intrusion.platform_distance),
                               AB_SQUEEZE_SPEED_RATIO * intrusion.platform_distance +
                                   2 * platform->call->settings.desc->pixel);
        slid = false;
        for (uint32_t i = 0; i < found.count && !slid && budget > 0; i++) {
            abut_vec slide =
                slide_to_clear_platform(platform, entry, &intrusion, found.along[i], budget);
            if (!vec_is_zero(slide) &&
                ab_push(platform, entry->slot, slide, AB_PLATFORM_PUSH_SCOPE) <=
                    intrusion.tolerance &&
                !ab_overlaps_platform_at_end(platform, entry)) {
                return true;
            }
            slid = vec_largest(vec_sub(entry->at, before)) > intrusion.tolerance;
        }
    }
    return false;
}

// Moves a body that overlaps something to a free one of the eight neighbouring pixels, leaving out
// those towards the platform's face. Rounding a slide to whole pixels can miss the only free pixel
// in a wedge.
static AB_NOINLINE bool move_to_free_pixel(const ab_actor *platform, ab_pending_body *entry,
                                           abut_vec normal) {
    static const abut_vec neighbours[] = {{0, -1},  {-1, 0}, {1, 0},  {0, 1},
                                          {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    double pixel = platform->call->settings.desc->pixel;
    for (size_t i = 0; pixel > 0 && i < sizeof neighbours / sizeof *neighbours; i++) {
        ab_actor actor;
        ab_actor_begin_body(&actor, platform->call, entry->slot, platform->pending);
        abut_vec place = ab_nearest_pixel(vec_along(entry->at, neighbours[i], pixel), pixel);
        if (vec_dot(neighbours[i], normal) > -0.5 &&
            contacts_at(&actor.scene, entry->at)->overlaps &&
            !contacts_at(&actor.scene, place)->overlaps) {
            entry->at = place;
            return true;
        }
    }
    return false;
}

// A slide or a shift that fails is followed by ab_push_aside(), which either finishes the escape or
// puts the body back against the wall.
bool ab_squeeze_out(ab_actor *platform, ab_pending_body *entry) {
    if (slide_out_along_walls(platform, entry) || ab_push_aside(platform, entry)) {
        return true;
    }
    ab_intrusion intrusion = ab_measure_intrusion_in_place(platform, entry);
    if (is_standstill(intrusion.push)) {
        return false;
    }
    if (move_to_free_pixel(platform, entry, intrusion.normal)) {
        return true;
    }
    abut_vec past_wall = shift_past_wall_corner(platform, entry, &intrusion);
    abut_vec shift = vec_is_zero(past_wall)
                         ? shift_past_platform_corner(platform, entry, &intrusion)
                         : past_wall;
    if (vec_is_zero(shift)) {
        return false;
    }
    abut_vec goal = vec_add(entry->at, shift);
    ab_push(platform, entry->slot, shift, AB_PLATFORM_PUSH_SCOPE);
    bool is_missed = vec_is_zero(past_wall) &&
                     vec_largest(vec_sub(entry->at, goal)) <= intrusion.tolerance &&
                     !ab_overlaps_platform_at_end(platform, entry);
    return is_missed || ab_push_aside(platform, entry);
}

// What stops the body within its own size in a direction, or null if nothing does.
static const ab_move_contact *wall_ahead(ab_actor *actor, abut_vec direction) {
    abut_vec at = actor->at;
    return is_standstill(direction)
               ? NULL
               : advance_body(&actor->scene, &at, vec_scale(vec_unit(direction), actor->scene.size))
                     .contact;
}

bool ab_describe_crush(ab_actor *platform, const ab_pending_body *entry,
                       abut_passenger *passenger) {
    ab_intrusion intrusion = ab_measure_intrusion_in_place(platform, entry);
    ab_actor actor;
    begin_without_platform(&actor, platform, entry);
    // Look for the wall along the push, and along the platform's motion. After a crush in an
    // earlier substep the platform is deep in the body or through it, so the motion is the better
    // guide.
    abut_vec platform_delta = platform_delta_at(platform->pending->substep, entry->at);
    bool is_new_crush = entry->earlier_crush_depth == 0;
    const ab_move_contact *wall =
        wall_ahead(&actor, is_new_crush ? intrusion.push : platform_delta);
    wall = wall ? wall : wall_ahead(&actor, is_new_crush ? platform_delta : intrusion.push);
    abut_found against = wall ? identify_touch(&actor, wall) : (abut_found){0};
    passenger->depth = greater(intrusion.buried ? actor.scene.size : vec_length(intrusion.push),
                               entry->earlier_crush_depth);
    passenger->hitbox = (uint8_t)intrusion.hitbox;
    passenger->against = against.body;
    passenger->against_category = against.category;
    return passenger->depth <= shallow_depth(&actor.scene);
}
