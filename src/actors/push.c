// A row of bodies is pushed by recursion. To keep its stack small, one actor stands for each of
// them in turn, and is begun again on the way back.
#include "actors/push.h"

#include "motion/depenetrate.h"
#include "motion/pixels.h"

enum { MOST_HITS_IN_A_PUSH = 64 };

static double push_body(ab_actor *actor, uint32_t slot, abut_vec need, ab_push_scope scope);

static bool gives_way(const ab_actor *actor, const ab_source *source, ab_push_scope scope) {
    if (!is_movable(actor->query.world, source)) {
        return false;
    }
    const ab_moved_body *entry = pending_find(actor->pending, body_slot(source->owner));
    return (scope.riders && entry && entry->rides) ||
           (ab_query_name(&actor->query, source).category & scope.categories);
}

static bool row_is_too_long(const ab_pending *pending) {
    int busy = 0;
    for (uint32_t i = 0; i < pending->count; i++) {
        busy += pending->entries[i].busy;
    }
    return busy > ABUT_MAX_PUSH_CHAIN;
}

// Has the actor stand for a body, where that is now. False if it is stuck there.
static AB_NOINLINE bool become(ab_actor *actor, uint32_t slot) {
    uint32_t skip = actor->skip;
    ab_actor_begin_body(actor, actor->stage, slot, actor->pending);
    actor->skip = skip;
    if (!shape_has_area(actor->scene.shape)) {
        return false;
    }
    abut_verdict stuck = touches_at(&actor->scene, actor->at)->overlaps
                             ? ab_depenetrate(&actor->scene, &actor->at)
                             : (abut_verdict){.hit = false};
    actor->pending->status = first_failure(actor->pending->status, stuck.status);
    return stuck.status == ABUT_OK && !stuck.hit;
}

static abut_vec needed_push(ab_actor *actor, abut_vec normal, abut_vec rest, ab_push_scope scope);

// Whether a push moved its body at all.
AB_INLINE bool got_on(const ab_actor *actor, abut_vec need, double short_by) {
    return short_by < vec_length(need) - actor->scene.band / 4;
}

// A surface that is too nearly across the way stops the body, which would else be squirted out
// along it.
static double press_on(ab_actor *actor, abut_vec need, ab_push_scope scope) {
    abut_vec heading = vec_unit(need), goal = vec_add(actor->at, need), step = need;
    double least_share = actor->scene.settings->steepest.x * actor->scene.settings->steepest.x;
    uint64_t last_pushed = 0;
    for (int i = 0; i < MOST_HITS_IN_A_PUSH; i++) {
        ab_sweep_hit hit = advance(&actor->scene, &actor->at, step);
        double left = vec_dot(vec_sub(goal, actor->at), heading);
        if (!hit.touch || left <= 0) {
            return 0;
        }
        step = vec_scale(step, left / vec_dot(step, heading));
        abut_vec normal = hit.touch->normal;
        uint64_t owner = hit.touch->source.owner;
        if (owner != last_pushed && gives_way(actor, &hit.touch->source, scope)) {
            uint32_t slot = actor->slot;
            need = needed_push(actor, normal, step, scope);
            double short_by = push_body(actor, body_slot(owner), need, scope);
            become(actor, slot);
            if (got_on(actor, need, short_by)) {
                last_pushed = owner;
                continue;
            }
        }
        abut_vec along = along_surface(heading, normal);
        double share = vec_dot(along, heading);
        if (share < least_share || (i > 0 && hit.t == 0 && vec_dot(along, step) <= 0)) {
            break;
        }
        // Turned by something else, it may need more room from the same body.
        last_pushed = owner == last_pushed ? last_pushed : 0;
        step = vec_scale(along, left / share);
    }
    return vec_dot(vec_sub(goal, actor->at), heading);
}

abut_vec ab_whole_push(const ab_scene *scene, abut_vec need) {
    double pixel = scene->settings->desc->pixel;
    if (pixel == 0) {
        return need;
    }
    return vec(copysign(ceil(greater(fabs(need.x) - scene->band, 0) / pixel) * pixel, need.x),
               copysign(ceil(greater(fabs(need.y) - scene->band, 0) / pixel) * pixel, need.y));
}

// A body that a ramp has turned may have to push its way to the pixel above, or rounding would take
// it back down.
static AB_NOINLINE void end_on_pixel(ab_actor *actor, abut_vec start, abut_vec need,
                                     ab_push_scope scope) {
    ab_scene *scene = &actor->scene;
    abut_vec exact = actor->at, made = vec_sub(exact, start), heading = vec_unit(need);
    bool rounded = ab_round_to_pixel(scene, &actor->at, vec_add(exact, made));
    abut_vec aside = along_surface(vec_sub(ab_whole_push(scene, made), made), heading);
    if (vec_dot(vec_sub(exact, actor->at), heading) > scene->band &&
        vec_largest(aside) > scene->band) {
        actor->at = exact;
        press_on(actor, aside, scope);
        rounded = ab_round_to_pixel(scene, &actor->at, vec_add(exact, made));
    }
    if (!rounded && !touches_at(scene, start)->overlaps) {
        actor->at = start;
    }
}

// As ab_push(), with an actor that it may make stand for any body.
static double push_body(ab_actor *actor, uint32_t slot, abut_vec need, ab_push_scope scope) {
    if (is_standstill(need)) {
        return 0;
    }
    ab_pending *pending = actor->pending;
    ab_moved_body *entry = pending_enter(pending, actor->query.world, slot);
    if (!entry || entry->busy) {
        return vec_length(need);
    }
    if (++pending->pushes > AB_MAX_PUSHES || row_is_too_long(pending)) {
        pending->gave_up = true;
        return vec_length(need);
    }
    if (!become(actor, slot)) {
        return vec_length(need);
    }
    const ab_settings *settings = actor->scene.settings;
    abut_vec start = actor->at;
    entry->busy = true;
    double short_by = press_on(actor, need, scope);
    // With a slanted `up`, the legs of a carry are not whole, though their sum is.
    if (settings->desc->pixel > 0 && (scope.categories || vec_on_axis(settings->up))) {
        end_on_pixel(actor, start, need, scope);
    }
    entry->busy = false;
    entry->at = actor->at;
    return short_by;
}

double ab_push(ab_actor *by, uint32_t slot, abut_vec need, ab_push_scope scope) {
    ab_actor pushed;
    pushed.stage = by->stage;
    pushed.query.world = by->query.world;
    pushed.pending = by->pending;
    pushed.skip = by->skip;
    double short_by = push_body(&pushed, slot, need, scope);
    scene_forget(&by->scene);
    return short_by;
}

// The share of `way` that walls leave a body, if all that can give way does.
static double open_share(ab_actor *actor, abut_vec way, ab_push_scope scope) {
    abut_vec at = actor->at;
    uint32_t yielding = actor->yielding;
    actor->yielding |= scope.riders ? UINT32_MAX : scope.categories;
    scene_forget(&actor->scene);
    double short_by = press_on(actor, way, (ab_push_scope){0});
    actor->yielding = yielding;
    actor->at = at;
    scene_forget(&actor->scene);
    return clamp(1 - short_by / vec_length(way), 0, 1);
}

// How far what the actor has met with this normal must go. It also notes where the actor is.
static AB_NOINLINE abut_vec needed_push(ab_actor *actor, abut_vec normal, abut_vec rest,
                                        ab_push_scope scope) {
    const ab_settings *settings = actor->scene.settings;
    ab_moved_body *own =
        actor->slot != AB_NO_SLOT ? pending_find(actor->pending, actor->slot) : NULL;
    if (own) {
        own->at = actor->at;
    }
    abut_vec way = vec_neg(normal);
    // Under gravity a body is pushed along the ground or lifted, and not pressed into it.
    if (settings->has_up) {
        way = is_ground(settings, normal) || is_ceiling(settings, normal) ? settings->up
                                                                          : settings->side;
    }
    double depth = -vec_dot(rest, normal);
    abut_vec need = vec_scale(way, depth / -vec_dot(way, normal));
    if (depth <= 0 || is_standstill(need) || is_standstill(rest)) {
        return vec(0, 0);
    }
    // It goes no farther than the actor can follow, on its own way or along a wall.
    double share = open_share(actor, rest, scope);
    need = vec_scale(need, share < 1 ? greater(share, open_share(actor, need, scope)) : 1);
    return ab_whole_push(&actor->scene, need);
}

bool ab_push_ahead(ab_actor *actor, const ab_touch *touch, abut_vec rest, ab_push_scope scope) {
    abut_vec need = needed_push(actor, touch->normal, rest, scope);
    return got_on(actor, need, ab_push(actor, body_slot(touch->source.owner), need, scope));
}
