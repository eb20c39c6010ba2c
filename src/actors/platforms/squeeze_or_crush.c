#include "actors/platforms/squeeze_or_crush.h"

#include "actors/platforms/push_aside.h"
#include "actors/platforms/rider_path.h"
#include "actors/push_bodies.h"
#include "motion/depenetrate.h"
#include "motion/step_up.h"
#include "motion/whole_pixels.h"

// Walls bend, so a way out may take several slides.
enum { MOST_SLIDES = 4, MOST_WAYS = 4 };

// A body that is caught by a sliver is shifted past that, if the sliver is shallow, and no wider
// than this many times the platform's way.
enum { SLIVER_PACE = 2 };

typedef struct ways {
    uint32_t count;
    abut_vec along[MOST_WAYS];
} ways;

static void begin_among_walls(ab_actor *actor, const ab_actor *platform,
                              const ab_moved_body *entry) {
    ab_actor_begin_body(actor, platform->stage, entry->slot, platform->pending);
    actor->skip = platform->slot;
}

// On whole pixels, a wall is up to a pixel away.
static const ab_touches *walls_behind(ab_actor *actor, abut_vec way) {
    abut_vec at = actor->at;
    double reach = 2 * actor->scene.settings->desc->pixel + actor->scene.band;
    actor->at = advance(&actor->scene, &at, vec_scale(way, reach)).touch ? at : actor->at;
    return touches_at(&actor->scene, actor->at);
}

// The directions along the walls that lead away from the platform's face.
static AB_NOINLINE ways find_ways(const ab_actor *platform, const ab_moved_body *entry,
                                  abut_vec normal) {
    ab_actor actor;
    begin_among_walls(&actor, platform, entry);
    const ab_touches *touches = walls_behind(&actor, normal);
    ways found = {0};
    FOR_EACH_TOUCH(wall, touches) {
        abut_vec along = vec_tangent(wall->normal);
        along = vec_dot(along, normal) < 0 ? vec_neg(along) : along;
        if (!wall->covered && vec_dot(along, normal) > AB_ANGLE_NOISE && found.count < MOST_WAYS) {
            found.along[found.count++] = along;
        }
    }
    return found;
}

// How far along a direction the body is clear of the platform, if that is within `most`. Else zero.
static AB_NOINLINE abut_vec way_clear(const ab_actor *platform, const ab_moved_body *entry,
                                      const ab_intrusion *intrusion, abut_vec along, double most) {
    ab_actor pair;
    begin_pair_at_end(&pair, platform, entry);
    double past_face = vec_dot(vec_sub(intrusion->contact, entry->at), intrusion->normal) /
                       vec_dot(along, intrusion->normal);
    abut_vec far = vec_along(entry->at, along, clamp(past_face, 0, most)), near = far;
    if (touches_at(&pair.scene, far)->overlaps ||
        (!advance(&pair.scene, &near, vec_sub(entry->at, far)).touch && past_face > most)) {
        return vec(0, 0);
    }
    return ab_whole_push(&pair.scene, vec_sub(vec_equal(near, entry->at) ? far : near, entry->at));
}

static double widest_sliver(const ab_scene *scene, const ab_intrusion *intrusion) {
    return lesser(shallow_depth(scene), SLIVER_PACE * intrusion->travel);
}

// The shift that takes a body past the corner of a wall. Zero if it is caught by more than a
// sliver.
static AB_NOINLINE abut_vec way_past_wall(const ab_actor *platform, const ab_moved_body *entry,
                                          const ab_intrusion *intrusion) {
    ab_actor actor;
    ab_scene *scene = &actor.scene;
    abut_vec ahead = vec_unit(intrusion->need);
    begin_among_walls(&actor, platform, entry);
    const ab_touches *touches = walls_behind(&actor, ahead);
    bool is_perched = touches->count == 1 && touches->items->curved;
    abut_vec aside = vec_tangent(ahead), shifted = actor.at;
    aside = is_perched && vec_dot(aside, touches->items->normal) < 0 ? vec_neg(aside) : aside;
    double most = widest_sliver(scene, intrusion);
    // From the top of a curve, any shift leads downhill.
    if (!ab_nudge_past(scene, &shifted, ahead, vec_scale(ahead, scene->size), most) && is_perched) {
        shifted = vec_along(shifted, aside, most);
    }
    return ab_whole_push(scene, vec_sub(shifted, actor.at));
}

// The same for the shift, along the platform's face, after which the platform misses it.
static AB_NOINLINE abut_vec way_past_platform(const ab_actor *platform, const ab_moved_body *entry,
                                              const ab_intrusion *intrusion) {
    ab_actor pair;
    ab_scene *scene = &pair.scene;
    begin_pair_at_end(&pair, platform, entry);
    abut_vec way = vec_scale(vec_tangent(intrusion->normal), widest_sliver(scene, intrusion));
    abut_vec path = vec_sub(entry->at, intrusion->origin);
    // Of a platform that has only brushed the body, it is enough to be clear at the end.
    bool ends_shallow = vec_length(intrusion->need) <= shallow_depth(scene) &&
                        touches_at(scene, entry->at)->overlaps;
    for (int side = 0; side < 2; side++, way = vec_neg(way)) {
        double hit = 0, missed = INFINITY;
        while ((missed - hit) * vec_largest(way) > scene->band / 4 && hit < 1) {
            double share = lesser((hit + missed) / 2, 1);
            abut_vec from = vec_along(intrusion->origin, way, share);
            bool misses = ends_shallow ? !touches_at(scene, vec_add(from, path))->overlaps
                                       : !touches_at(scene, from)->overlaps &&
                                             ab_sweep_scene(scene, from, path) > 1;
            *(misses ? &missed : &hit) = share;
        }
        if (missed <= 1) {
            return ab_whole_push(scene, vec_scale(way, missed));
        }
    }
    return vec(0, 0);
}

double ab_squeeze_left(const ab_actor *platform, const ab_moved_body *entry, double travel) {
    abut_vec made = pending_made(platform->pending, platform->query.world, entry);
    return (AB_SQUEEZE_PACE + 1) * travel + 2 * platform->stage->settings.desc->pixel -
           vec_length(made);
}

static bool slide_out(ab_actor *platform, const ab_moved_body *entry) {
    ab_intrusion intrusion = ab_measure_intrusion(platform, entry);
    bool slid = true;
    for (int slides = 0; slid && slides < MOST_SLIDES; slides++) {
        ways found = find_ways(platform, entry, intrusion.normal);
        abut_vec before = entry->at;
        double left =
            lesser(ab_squeeze_left(platform, entry, intrusion.travel),
                   AB_SQUEEZE_PACE * intrusion.travel + 2 * platform->stage->settings.desc->pixel);
        slid = false;
        for (uint32_t i = 0; i < found.count && !slid && left > 0; i++) {
            abut_vec way = way_clear(platform, entry, &intrusion, found.along[i], left);
            if (!vec_is_zero(way) &&
                ab_push(platform, entry->slot, way, AB_PLATFORM_SCOPE) <= intrusion.band &&
                !ab_ends_in(platform, entry)) {
                return true;
            }
            slid = vec_largest(vec_sub(entry->at, before)) > intrusion.band;
        }
    }
    return false;
}

// Rounding a slide to whole pixels can miss the one pixel of a wedge that is free.
static AB_NOINLINE bool step_to_free_pixel(const ab_actor *platform, ab_moved_body *entry,
                                           abut_vec normal) {
    static const abut_vec steps[] = {{0, -1},  {-1, 0}, {1, 0},  {0, 1},
                                     {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    double pixel = platform->stage->settings.desc->pixel;
    for (size_t i = 0; pixel > 0 && i < sizeof steps / sizeof *steps; i++) {
        ab_actor actor;
        ab_actor_begin_body(&actor, platform->stage, entry->slot, platform->pending);
        abut_vec place = ab_nearest_pixel(vec_along(entry->at, steps[i], pixel), pixel);
        if (vec_dot(steps[i], normal) > -0.5 && touches_at(&actor.scene, entry->at)->overlaps &&
            !touches_at(&actor.scene, place)->overlaps) {
            entry->at = place;
            return true;
        }
    }
    return false;
}

// After each attempt, a push puts the body back against what holds it.
bool ab_squeeze_out(ab_actor *platform, ab_moved_body *entry) {
    if (slide_out(platform, entry) || ab_push_aside(platform, entry)) {
        return true;
    }
    ab_intrusion intrusion = ab_measure_intrusion(platform, entry);
    if (is_standstill(intrusion.need)) {
        return false;
    }
    if (step_to_free_pixel(platform, entry, intrusion.normal)) {
        return true;
    }
    abut_vec past_wall = way_past_wall(platform, entry, &intrusion);
    abut_vec shift =
        vec_is_zero(past_wall) ? way_past_platform(platform, entry, &intrusion) : past_wall;
    if (vec_is_zero(shift)) {
        return false;
    }
    abut_vec goal = vec_add(entry->at, shift);
    ab_push(platform, entry->slot, shift, AB_PLATFORM_SCOPE);
    bool is_missed = vec_is_zero(past_wall) &&
                     vec_largest(vec_sub(entry->at, goal)) <= intrusion.band &&
                     !ab_ends_in(platform, entry);
    return is_missed || ab_push_aside(platform, entry);
}

// What stops the body within its own size along a way. Null if nothing does.
static const ab_touch *wall_ahead(ab_actor *actor, abut_vec way) {
    abut_vec at = actor->at;
    return is_standstill(way)
               ? NULL
               : advance(&actor->scene, &at, vec_scale(vec_unit(way), actor->scene.size)).touch;
}

bool ab_describe_crush(ab_actor *platform, const ab_moved_body *entry, abut_passenger *passenger) {
    ab_intrusion intrusion = ab_measure_intrusion(platform, entry);
    ab_actor actor;
    begin_among_walls(&actor, platform, entry);
    // A platform that is deep in a body, or through it, no longer shows which way it pressed.
    abut_vec swing = substep_way_of(platform->pending->substep, entry->at);
    bool is_fresh = entry->earlier_crush == 0;
    const ab_touch *wall = wall_ahead(&actor, is_fresh ? intrusion.need : swing);
    wall = wall ? wall : wall_ahead(&actor, is_fresh ? swing : intrusion.need);
    abut_found against = wall ? name_touch(&actor, wall) : (abut_found){0};
    passenger->depth = greater(intrusion.buried ? actor.scene.size : vec_length(intrusion.need),
                               entry->earlier_crush);
    passenger->hitbox = (uint8_t)intrusion.hitbox;
    passenger->against = against.body;
    passenger->against_category = against.category;
    return passenger->depth <= shallow_depth(&actor.scene);
}
