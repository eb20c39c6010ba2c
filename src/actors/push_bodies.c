// Resolves a push chain depth first. Each body slides (collide and slide) until it meets one that
// it may push. It then pauses while that body is pushed, and resumes afterwards.
//
//     pusher -> [ A ][ B ][ C ]  |wall      C moves first, then B, then A.
//
// To keep the stack small, the paused bodies wait in an array rather than in recursive calls. A
// single ab_actor stands for each body in turn, and is begun again when a body resumes.
#include "actors/push_bodies.h"

#include "actors/platforms/find_riders.h"
#include "motion/whole_pixels.h"

// A slide ends after MAX_HITS_IN_A_PUSH hits. It also ends once it has been deflected more than
// MAX_STALLED_DEFLECTIONS times without advancing, since the body is then wedged in a corner.
enum { MAX_HITS_IN_A_PUSH = 64, MAX_STALLED_DEFLECTIONS = 2 };

// The state of a pushed body's slide, which can pause at a body that is to be pushed in turn.
typedef struct push_slide {
    abut_vec heading;            // The unit direction of the push.
    abut_vec goal;               // The slide ends when it is level with this point along `heading`.
    abut_vec delta;              // The displacement to sweep next.
    abut_vec normal;             // Of the last hit.
    double distance_left;        // Along `heading`, as of the last hit or the end of the slide.
    uint64_t hit_owner;          // The body or layer that was hit last.
    uint64_t last_pushed_owner;  // The body that was pushed last. It is not pushed twice in a row.
    uint8_t hit_count;           // Set to MAX_HITS_IN_A_PUSH to end the slide.
    uint8_t stalled_deflections; // Deflections since the body last advanced.
    bool was_deflected;
    bool stalled; // The body did not advance between the last two hits.
} push_slide;

// One body of the chain.
typedef struct push_chain_link {
    ab_pending_body *entry;
    abut_vec start, push;
    abut_vec unrounded; // Where the push left it, before any rounding to a pixel.
    double shortfall;
    bool is_sliding_to_pixel; // The push is over, and `slide` is taking it to a whole pixel.
    push_slide slide;
} push_chain_link;

static bool may_push_source(const ab_actor *actor, const ab_source *source, ab_push_scope scope) {
    if (!is_movable_body(actor->query.world, source)) {
        return false;
    }
    ab_pending *pending = actor->pending;
    const ab_pending_body *entry = pending_find(pending, body_slot(source->owner));
    const ab_pending_body *own = pending_find(pending, actor->slot);
    // A rider must not push its own carrier, or it would have farther to go to keep up with it.
    bool is_own_carrier = rides_directly_on(pending, own, entry);
    return (scope.pushes_riders && entry && entry->rides && !is_own_carrier) ||
           (ab_name_query_target(&actor->query, source).category & scope.categories);
}

static bool chain_is_too_long(const ab_pending *pending) {
    int pushing = 0;
    for (uint32_t i = 0; i < pending->count; i++) {
        pushing += pending->entries[i].pushing;
    }
    return pushing > ABUT_MAX_PUSH_CHAIN;
}

// Begins the actor again for a body, at its pending position, and depenetrates it. Returns false if
// the body is stuck or has no area.
static AB_NOINLINE bool switch_actor_to_body(ab_actor *actor, uint32_t slot) {
    uint32_t skipped_slot = actor->skipped_slot;
    ab_actor_begin_body(actor, actor->call, slot, actor->pending);
    actor->skipped_slot = skipped_slot;
    if (!shape_has_area(actor->scene.shape)) {
        return false;
    }
    abut_verdict stuck = ab_depenetrate_actor(actor);
    actor->pending->status = first_failure(actor->pending->status, stuck.status);
    return stuck.status == ABUT_OK && !stuck.hit;
}

// Whether a push moved its body by more than rounding.
AB_INLINE bool push_made_progress(const ab_actor *actor, abut_vec push, double shortfall) {
    double length = vec_length(push);
    return shortfall < length - lesser(actor->scene.contact_tolerance / 4, length / 2);
}

static push_slide begin_push_slide(const ab_actor *actor, abut_vec push) {
    return (push_slide){.heading = vec_unit(push), .goal = vec_add(actor->at, push), .delta = push};
}

// Whether the surface that was hit faces the push so directly that the body must stop. Let `a` be
// the angle between the push and the surface's inward normal. To keep advancing along `heading`,
// the body has to slide 1 / sin(a) times as far, so it would shoot out sideways when `a` is small.
//
//                    _.-'                       |
//     --> [body]_.-'                  --> [body]|
//     a is large: it slides           a is small: it stops
//
// The limit is the steepest walkable slope, or for a squeeze, AB_SQUEEZE_SPEED_RATIO.
static bool is_hit_head_on(const ab_settings *settings, const push_slide *slide,
                           ab_push_scope scope) {
    double least = lesser(settings->steepest.x, scope.squeezes ? 1.0 / AB_SQUEEZE_SPEED_RATIO : 1);
    return fabs(vec_cross(slide->heading, slide->normal)) < least;
}

// Redirects the slide along the surface that it hit, lengthened so that it still covers
// `distance_left` along the heading. Ends the slide instead if the body is blocked or wedged.
static void deflect_push_slide(const ab_settings *settings, push_slide *slide,
                               ab_push_scope scope) {
    abut_vec along = along_surface(slide->heading, slide->normal);
    double fraction = vec_dot(along, slide->heading);
    if (is_hit_head_on(settings, slide, scope) ||
        (scope.stops_at_bodies && source_is_body(&(ab_source){.owner = slide->hit_owner})) ||
        ++slide->stalled_deflections > MAX_STALLED_DEFLECTIONS ||
        (slide->stalled && vec_dot(along, slide->delta) <= 0)) {
        slide->hit_count = MAX_HITS_IN_A_PUSH;
        return;
    }
    // Once something else has deflected the slide, the body that was pushed last may be pushed
    // again.
    slide->last_pushed_owner =
        slide->hit_owner == slide->last_pushed_owner ? slide->last_pushed_owner : 0;
    slide->delta = vec_scale(along, slide->distance_left / fraction);
    slide->was_deflected = true;
}

// Returns true if the slide has paused at a body that may be pushed, and false if it has ended.
static bool continue_push_slide(ab_actor *actor, push_slide *slide, ab_push_scope scope) {
    while (slide->hit_count < MAX_HITS_IN_A_PUSH) {
        ab_sweep_hit hit = advance_body(&actor->scene, &actor->at, slide->delta);
        slide->distance_left = vec_dot(vec_sub(slide->goal, actor->at), slide->heading);
        if (!hit.contact || slide->distance_left <= 0) {
            slide->distance_left = 0;
            return false;
        }
        slide->delta =
            vec_scale(slide->delta, slide->distance_left / vec_dot(slide->delta, slide->heading));
        slide->normal = hit.contact->normal;
        slide->hit_owner = hit.contact->source.owner;
        slide->stalled = slide->hit_count > 0 && hit.t == 0;
        slide->stalled_deflections = hit.t > 0 ? 0 : slide->stalled_deflections;
        slide->hit_count++;
        // When a platform pushes a body onto the top of another, the first slides over the second
        // if it can, instead of pushing it.
        const ab_settings *settings = actor->scene.settings;
        bool slides_over = scope.squeezes && is_ground(settings, slide->normal) &&
                           !is_hit_head_on(settings, slide, scope);
        if (slide->hit_owner != slide->last_pushed_owner && !slides_over &&
            may_push_source(actor, &hit.contact->source, scope)) {
            return true;
        }
        deflect_push_slide(settings, slide, scope);
    }
    slide->distance_left = vec_dot(vec_sub(slide->goal, actor->at), slide->heading);
    return false;
}

// Rounds away from zero. A component no larger than `least` becomes zero.
static double round_component_to_pixels(double push, double least, const ab_scene *scene) {
    double pixel = scene->settings->desc->pixel;
    return fabs(push) > least
               ? copysign(ceil((fabs(push) - scene->contact_tolerance) / pixel) * pixel, push)
               : 0;
}

abut_vec ab_round_push_to_pixels(const ab_scene *scene, abut_vec push) {
    double pixel = scene->settings->desc->pixel;
    if (pixel == 0) {
        return push;
    }
    // A very small component is dropped. Otherwise a face that is almost axis-aligned would push
    // the body a whole pixel sideways.
    double least = greater(scene->contact_tolerance, lesser(vec_largest(push), pixel) / 8);
    return vec(round_component_to_pixels(push.x, least, scene),
               round_component_to_pixels(push.y, least, scene));
}

// The fraction of `delta` that the actor could slide if every body that it may push were gone.
static double fraction_clear_of_walls(ab_actor *actor, abut_vec delta, ab_push_scope scope) {
    abut_vec at = actor->at;
    uint32_t passes_through = actor->passes_through;
    actor->passes_through |= scope.categories;
    actor->visible = scope.pushes_riders ? SEES_NON_RIDERS : SEES_ALL_BODIES;
    scene_clear_cache(&actor->scene);
    push_slide slide = begin_push_slide(actor, delta);
    continue_push_slide(actor, &slide, (ab_push_scope){.squeezes = scope.squeezes});
    actor->passes_through = passes_through;
    actor->visible = SEES_ALL_BODIES;
    actor->at = at;
    scene_clear_cache(&actor->scene);
    return clamp(1 - slide.distance_left / vec_length(delta), 0, 1);
}

// The push that the body which the actor has hit needs, so that the actor can make `rest`, the rest
// of its move. The push is against the hit's `normal`, or with `along_rest` is `rest` itself.
//
// This also stores the actor's position in its entry, so that the pushed body sees it there.
static AB_NOINLINE abut_vec push_to_make_room(ab_actor *actor, abut_vec normal, abut_vec rest,
                                              bool along_rest, ab_push_scope scope) {
    const ab_settings *settings = actor->scene.settings;
    ab_pending_body *own =
        actor->slot != AB_NO_SLOT ? pending_find(actor->pending, actor->slot) : NULL;
    if (own) {
        own->at = actor->at;
    }
    abut_vec direction = vec_neg(normal);
    // With gravity, a push is either horizontal or vertical. A slanted face would otherwise press
    // the body into the ground. The division below gives the direction its sign.
    if (settings->has_up) {
        direction = is_ground(settings, normal) || is_ceiling(settings, normal) ? settings->up
                                                                                : settings->side;
    }
    double depth = -vec_dot(rest, normal);
    abut_vec push = along_rest ? rest : vec_scale(direction, depth / -vec_dot(direction, normal));
    if (depth <= 0 || is_standstill(push) || is_standstill(rest)) {
        return vec(0, 0);
    }
    // If walls stop the actor, shorten the push to what the actor can follow, either along `rest`
    // or along the push. Otherwise the pushed body would leave the actor behind.
    double fraction = fraction_clear_of_walls(actor, rest, scope);
    push = vec_scale(
        push, fraction < 1 ? greater(fraction, fraction_clear_of_walls(actor, push, scope)) : 1);
    return ab_round_push_to_pixels(&actor->scene, push);
}

// Moves a pushed body to a whole pixel, or back to its start if there is no free pixel nearby.
//
// On a ramp, rounding can take the body back downhill, because another body covers the pixel above
// it. In that case this begins one more slide, at right angles to the push, which can push that
// other body away, and returns false.
static bool round_pushed_body_to_pixel(ab_actor *actor, push_chain_link *body) {
    ab_scene *scene = &actor->scene;
    abut_vec displacement = vec_sub(body->unrounded, body->start), heading = vec_unit(body->push);
    bool rounded = ab_round_to_pixel(scene, &actor->at, vec_add(body->unrounded, displacement));
    abut_vec aside =
        along_surface(vec_sub(ab_round_push_to_pixels(scene, displacement), displacement), heading);
    if (!body->is_sliding_to_pixel &&
        vec_dot(vec_sub(body->unrounded, actor->at), heading) > scene->contact_tolerance &&
        vec_largest(aside) > scene->contact_tolerance) {
        actor->at = body->unrounded;
        body->slide = begin_push_slide(actor, aside);
        body->is_sliding_to_pixel = true;
        return false;
    }
    if (!rounded && !contacts_at(scene, body->start)->overlaps) {
        actor->at = body->start;
    }
    return true;
}

// Records what a body stands on and what stands on it, which must be done before it first moves. If
// the riders do not fit in the pending list, a platform's move fails later, but any other move
// leaves them behind.
static AB_NOINLINE void find_carrier_and_riders(const ab_actor *mover, ab_pending_body *entry,
                                                abut_vec push) {
    ab_pending *pending = mover->pending;
    uint32_t count = pending->count, rider_count = pending->rider_count;
    ab_check_carrier(mover, entry);
    ab_find_riders(mover, entry, push);
    if (pending->overflowed && !pending->substep) {
        while (pending->rider_count > rider_count) {
            pending->entries[pending->riders[--pending->rider_count]].rides = false;
        }
        pending->count = count;
        pending->overflowed = false;
    }
}

// Starts the push of one body, and fills `body`. Returns false if the body cannot be pushed. `body`
// is then not written, so it may point past the end of the chain's array.
static bool begin_push(const ab_actor *mover, ab_actor *actor, uint32_t slot, abut_vec push,
                       push_chain_link *body) {
    if (is_standstill(push)) {
        return false;
    }
    ab_pending *pending = actor->pending;
    ab_pending_body *entry = pending_find_or_add(pending, actor->query.world, slot);
    if (!entry || entry->pushing || entry->pinned) {
        return false;
    }
    if (++pending->push_count > AB_MAX_PUSHES || chain_is_too_long(pending)) {
        pending->hit_push_limit = true;
        return false;
    }
    if (!entry->riders_searched && actor->call->settings.has_up) {
        find_carrier_and_riders(mover, entry, push);
    }
    if (!switch_actor_to_body(actor, slot)) {
        return false;
    }
    entry->pushing = entry->pushed = true;
    body->entry = entry;
    body->start = actor->at;
    body->push = push;
    body->is_sliding_to_pixel = false;
    body->slide = begin_push_slide(actor, push);
    return true;
}

// Stores the position of a body whose slide has ended. Returns false instead if rounding to a pixel
// has begun another slide.
static bool end_push(ab_actor *actor, push_chain_link *body, ab_push_scope scope) {
    const ab_settings *settings = actor->scene.settings;
    if (!body->is_sliding_to_pixel) {
        body->shortfall = body->slide.distance_left;
        body->unrounded = actor->at;
    }
    // A carry under a slanted `up` is not rounded here. Its up, sideways and down phases are not
    // whole pixels, although their sum is.
    if (settings->desc->pixel > 0 && (scope.categories || vec_on_axis(settings->up)) &&
        !round_pushed_body_to_pixel(actor, body)) {
        return false;
    }
    body->entry->pushing = false;
    body->entry->at = actor->at;
    return true;
}

// Resumes a paused body, after the body in its way was given `push` and fell short by `shortfall`.
// If that body did not move, the paused one slides along it.
static void resume_push_slide(ab_actor *actor, push_chain_link *body, abut_vec push,
                              double shortfall, ab_push_scope scope) {
    switch_actor_to_body(actor, body->entry->slot);
    if (push_made_progress(actor, push, shortfall)) {
        body->slide.last_pushed_owner = body->slide.hit_owner;
    } else {
        deflect_push_slide(actor->scene.settings, &body->slide, scope);
    }
}

// Whether the body that was hit is due to move in the same direction anyway, and so should be
// pushed that way rather than along the normal. That holds for the pushed body's own rider, unless
// it is hit from below, and during a carry for any rider that is hit before the slide is deflected.
static bool hit_body_moves_along(const ab_actor *actor, const push_chain_link *body,
                                 ab_push_scope scope) {
    const ab_pending_body *hit_body =
        pending_find(actor->pending, body_slot(body->slide.hit_owner));
    bool is_own_rider = rides_directly_on(actor->pending, hit_body, body->entry);
    return (is_own_rider && !is_ceiling(actor->scene.settings, body->slide.normal)) ||
           (!scope.categories && !body->slide.was_deflected);
}

// The shortfall of a push that did not happen.
static double full_shortfall(abut_vec push) { return is_standstill(push) ? 0 : vec_length(push); }

// The loop of ab_push(). `actor` is scratch space, which stands for each body of the chain in turn.
static double run_push_chain(const ab_actor *mover, ab_actor *actor, uint32_t slot, abut_vec push,
                             ab_push_scope scope) {
    // Each body in the chain has `pushing` set, so chain_is_too_long() keeps them within the array.
    push_chain_link chain[ABUT_MAX_PUSH_CHAIN + 1], *body = chain;
    if (!begin_push(mover, actor, slot, push, body)) {
        return full_shortfall(push);
    }
    for (;;) {
        if (continue_push_slide(actor, &body->slide, scope)) {
            push = push_to_make_room(actor, body->slide.normal, body->slide.delta,
                                     hit_body_moves_along(actor, body, scope), scope);
            if (begin_push(mover, actor, body_slot(body->slide.hit_owner), push, body + 1)) {
                body++;
            } else {
                resume_push_slide(actor, body, push, full_shortfall(push), scope);
            }
        } else if (end_push(actor, body, scope)) {
            if (body == chain) {
                return body->shortfall;
            }
            resume_push_slide(actor, body - 1, body->push, body->shortfall, scope);
            body--;
        }
    }
}

double ab_push(ab_actor *pusher, uint32_t slot, abut_vec push, ab_push_scope scope) {
    if (is_standstill(push)) {
        return 0;
    }
    ab_actor pushed;
    pushed.call = pusher->call;
    pushed.query.world = pusher->query.world;
    pushed.pending = pusher->pending;
    pushed.skipped_slot = pusher->skipped_slot;
    double shortfall = run_push_chain(pusher, &pushed, slot, push, scope);
    scene_clear_cache(&pusher->scene);
    return shortfall;
}

bool ab_push_ahead(ab_actor *actor, const ab_move_contact *touch, abut_vec rest,
                   ab_push_scope scope) {
    abut_vec push = push_to_make_room(actor, touch->normal, rest, false, scope);
    return push_made_progress(actor, push,
                              ab_push(actor, body_slot(touch->source.owner), push, scope));
}
