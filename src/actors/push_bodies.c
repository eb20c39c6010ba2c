// A row of bodies is pushed depth first: each waits while the one in its way is pushed. To keep the
// stack small, they wait in an array and not in calls, and one actor stands for each of them in
// turn and is begun again on the way back.
#include "actors/push_bodies.h"

#include "actors/platforms/carry_riders.h"
#include "actors/platforms/find_riders.h"
#include "motion/whole_pixels.h"

// A body that is turned this often without getting on is in a crease.
enum { MOST_HITS_IN_A_PUSH = 64, MOST_IDLE_TURNS = 2 };

// A slide that pauses at each body that may give way.
typedef struct push_slide {
    abut_vec heading, goal, step;
    abut_vec normal; // Of the last hit.
    double left;     // Along the heading, after the last hit or at the end.
    uint64_t met, last_pushed;
    uint8_t hits;
    uint8_t idle_turns; // Since it last got on.
    bool has_turned;
    bool made_no_way; // Between the last two hits.
} push_slide;

// A body of the row.
typedef struct pushed_body {
    ab_moved_body *entry;
    abut_vec start, need;
    abut_vec exact; // Where the push left it, before any rounding to a pixel.
    double short_by;
    bool seeks_pixel; // The push is over, and `slide` is its way to a whole pixel.
    push_slide slide;
} pushed_body;

static bool gives_way(const ab_actor *actor, const ab_source *source, ab_push_scope scope) {
    if (!is_movable(actor->query.world, source)) {
        return false;
    }
    ab_pending *pending = actor->pending;
    const ab_moved_body *entry = pending_find(pending, body_slot(source->owner));
    const ab_moved_body *own = pending_find(pending, actor->slot);
    // A rider that pushed its own deck would only have farther to go.
    bool is_deck = rides_on(pending, own, entry);
    return (scope.riders && entry && entry->rides && !is_deck) ||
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
    abut_verdict stuck = ab_free_actor(actor);
    actor->pending->status = first_failure(actor->pending->status, stuck.status);
    return stuck.status == ABUT_OK && !stuck.hit;
}

static abut_vec needed_push(ab_actor *actor, abut_vec normal, abut_vec rest, bool along_rest,
                            ab_push_scope scope);

// Whether a push moved its body at all.
AB_INLINE bool got_on(const ab_actor *actor, abut_vec need, double short_by) {
    double length = vec_length(need);
    return short_by < length - lesser(actor->scene.band / 4, length / 2);
}

static push_slide begin_slide(const ab_actor *actor, abut_vec need) {
    return (push_slide){.heading = vec_unit(need), .goal = vec_add(actor->at, need), .step = need};
}

// A surface that is too nearly across the way stops the body, which would else be squirted out
// along it.
static bool is_square_on(const ab_settings *settings, const push_slide *slide,
                         ab_push_scope scope) {
    double least = lesser(settings->steepest.x, scope.squeezes ? 1.0 / AB_SQUEEZE_PACE : 1);
    return fabs(vec_cross(slide->heading, slide->normal)) < least;
}

static void turn_along_hit(const ab_settings *settings, push_slide *slide, ab_push_scope scope) {
    abut_vec along = along_surface(slide->heading, slide->normal);
    double share = vec_dot(along, slide->heading);
    if (is_square_on(settings, slide, scope) ||
        (scope.waits && source_is_body(&(ab_source){.owner = slide->met})) ||
        ++slide->idle_turns > MOST_IDLE_TURNS ||
        (slide->made_no_way && vec_dot(along, slide->step) <= 0)) {
        slide->hits = MOST_HITS_IN_A_PUSH;
        return;
    }
    // Turned by something else, it may need more room from the same body.
    slide->last_pushed = slide->met == slide->last_pushed ? slide->last_pushed : 0;
    slide->step = vec_scale(along, slide->left / share);
    slide->has_turned = true;
}

// Returns true if it pauses at a body, and false at its end.
static bool press_on(ab_actor *actor, push_slide *slide, ab_push_scope scope) {
    while (slide->hits < MOST_HITS_IN_A_PUSH) {
        ab_sweep_hit hit = advance(&actor->scene, &actor->at, slide->step);
        slide->left = vec_dot(vec_sub(slide->goal, actor->at), slide->heading);
        if (!hit.touch || slide->left <= 0) {
            slide->left = 0;
            return false;
        }
        slide->step = vec_scale(slide->step, slide->left / vec_dot(slide->step, slide->heading));
        slide->normal = hit.touch->normal;
        slide->met = hit.touch->source.owner;
        slide->made_no_way = slide->hits > 0 && hit.t == 0;
        slide->idle_turns = hit.t > 0 ? 0 : slide->idle_turns;
        slide->hits++;
        // A body that is pushed slides over another that it stands on, if it can.
        const ab_settings *settings = actor->scene.settings;
        bool slides_over = scope.squeezes && is_ground(settings, slide->normal) &&
                           !is_square_on(settings, slide, scope);
        if (slide->met != slide->last_pushed && !slides_over &&
            gives_way(actor, &hit.touch->source, scope)) {
            return true;
        }
        turn_along_hit(settings, slide, scope);
    }
    slide->left = vec_dot(vec_sub(slide->goal, actor->at), slide->heading);
    return false;
}

static double whole_pixels_in(double need, double least, const ab_scene *scene) {
    double pixel = scene->settings->desc->pixel;
    return fabs(need) > least ? copysign(ceil((fabs(need) - scene->band) / pixel) * pixel, need)
                              : 0;
}

abut_vec ab_whole_push(const ab_scene *scene, abut_vec need) {
    double pixel = scene->settings->desc->pixel;
    if (pixel == 0) {
        return need;
    }
    // A face that is all but square to an axis pushes along that axis alone.
    double least = greater(scene->band, lesser(vec_largest(need), pixel) / 8);
    return vec(whole_pixels_in(need.x, least, scene), whole_pixels_in(need.y, least, scene));
}

// A body that a ramp has turned may have to push its way to the pixel above, or rounding would take
// it back down. This then begins that slide, and returns false.
static bool end_on_pixel(ab_actor *actor, pushed_body *body) {
    ab_scene *scene = &actor->scene;
    abut_vec made = vec_sub(body->exact, body->start), heading = vec_unit(body->need);
    bool rounded = ab_round_to_pixel(scene, &actor->at, vec_add(body->exact, made));
    abut_vec aside = along_surface(vec_sub(ab_whole_push(scene, made), made), heading);
    if (!body->seeks_pixel && vec_dot(vec_sub(body->exact, actor->at), heading) > scene->band &&
        vec_largest(aside) > scene->band) {
        actor->at = body->exact;
        body->slide = begin_slide(actor, aside);
        body->seeks_pixel = true;
        return false;
    }
    if (!rounded && !touches_at(scene, body->start)->overlaps) {
        actor->at = body->start;
    }
    return true;
}

// Before a body first moves, this notes what it stands on and what stands on it. A walker that has
// no room in its list for all of those leaves them behind.
static AB_NOINLINE void look_around(const ab_actor *mover, ab_moved_body *entry, abut_vec need) {
    ab_pending *pending = mover->pending;
    uint32_t count = pending->count, rider_count = pending->rider_count;
    ab_check_carrier(mover, entry);
    ab_find_riders(mover, entry, need);
    if (pending->overflowed && !pending->substep) {
        while (pending->rider_count > rider_count) {
            pending->entries[pending->riders[--pending->rider_count]].rides = false;
        }
        pending->count = count;
        pending->overflowed = false;
    }
}

// False if the body will not move, and then `body` is not written. It may be past the row's end.
static bool begin_push(const ab_actor *mover, ab_actor *actor, uint32_t slot, abut_vec need,
                       pushed_body *body) {
    if (is_standstill(need)) {
        return false;
    }
    ab_pending *pending = actor->pending;
    ab_moved_body *entry = pending_enter(pending, actor->query.world, slot);
    if (!entry || entry->busy || entry->pinned) {
        return false;
    }
    if (++pending->pushes > AB_MAX_PUSHES || row_is_too_long(pending)) {
        pending->gave_up = true;
        return false;
    }
    if (!entry->searched && actor->stage->settings.has_up) {
        look_around(mover, entry, need);
    }
    if (!become(actor, slot)) {
        return false;
    }
    entry->busy = entry->pushed = true;
    body->entry = entry;
    body->start = actor->at;
    body->need = need;
    body->seeks_pixel = false;
    body->slide = begin_slide(actor, need);
    return true;
}

// For a body whose slide has ended. False if it has begun another.
static bool end_push(ab_actor *actor, pushed_body *body, ab_push_scope scope) {
    const ab_settings *settings = actor->scene.settings;
    if (!body->seeks_pixel) {
        body->short_by = body->slide.left;
        body->exact = actor->at;
    }
    // With a slanted `up`, the legs of a carry are not whole, though their sum is.
    if (settings->desc->pixel > 0 && (scope.categories || vec_on_axis(settings->up)) &&
        !end_on_pixel(actor, body)) {
        return false;
    }
    body->entry->busy = false;
    body->entry->at = actor->at;
    return true;
}

// Goes back to a body that has waited for the push of the one in its way.
static void resume(ab_actor *actor, pushed_body *body, abut_vec need, double short_by,
                   ab_push_scope scope) {
    become(actor, body->entry->slot);
    if (got_on(actor, need, short_by)) {
        body->slide.last_pushed = body->slide.met;
    } else {
        turn_along_hit(actor->scene.settings, &body->slide, scope);
    }
}

// Whether what a body has met is going its way in any case: a rider of its own that leans on it, or
// in a carry, another that has yet to be carried.
static bool goes_along(const ab_actor *actor, const pushed_body *body, ab_push_scope scope) {
    const ab_moved_body *met = pending_find(actor->pending, body_slot(body->slide.met));
    bool is_own = rides_on(actor->pending, met, body->entry);
    return (is_own && !is_ceiling(actor->scene.settings, body->slide.normal)) ||
           (!scope.categories && !body->slide.has_turned);
}

static double all_of(abut_vec need) { return is_standstill(need) ? 0 : vec_length(need); }

// As ab_push(), with an actor that it may make stand for any body.
static double push_row(const ab_actor *mover, ab_actor *actor, uint32_t slot, abut_vec need,
                       ab_push_scope scope) {
    // Each of these is busy, so row_is_too_long() keeps them within the array.
    pushed_body row[ABUT_MAX_PUSH_CHAIN + 1], *body = row;
    if (!begin_push(mover, actor, slot, need, body)) {
        return all_of(need);
    }
    for (;;) {
        if (press_on(actor, &body->slide, scope)) {
            need = needed_push(actor, body->slide.normal, body->slide.step,
                               goes_along(actor, body, scope), scope);
            if (begin_push(mover, actor, body_slot(body->slide.met), need, body + 1)) {
                body++;
            } else {
                resume(actor, body, need, all_of(need), scope);
            }
        } else if (end_push(actor, body, scope)) {
            if (body == row) {
                return body->short_by;
            }
            resume(actor, body - 1, body->need, body->short_by, scope);
            body--;
        }
    }
}

double ab_push(ab_actor *by, uint32_t slot, abut_vec need, ab_push_scope scope) {
    if (is_standstill(need)) {
        return 0;
    }
    ab_actor pushed;
    pushed.stage = by->stage;
    pushed.query.world = by->query.world;
    pushed.pending = by->pending;
    pushed.skip = by->skip;
    double short_by = push_row(by, &pushed, slot, need, scope);
    scene_forget(&by->scene);
    return short_by;
}

// The share of `way` that walls leave a body, if all that can give way does.
static double open_share(ab_actor *actor, abut_vec way, ab_push_scope scope) {
    abut_vec at = actor->at;
    uint32_t yielding = actor->yielding;
    actor->yielding |= scope.categories;
    actor->sight = scope.riders ? SEES_NO_RIDER : SEES_ALL;
    scene_forget(&actor->scene);
    push_slide slide = begin_slide(actor, way);
    press_on(actor, &slide, (ab_push_scope){.squeezes = scope.squeezes});
    actor->yielding = yielding;
    actor->sight = SEES_ALL;
    actor->at = at;
    scene_forget(&actor->scene);
    return clamp(1 - slide.left / vec_length(way), 0, 1);
}

// How far what the actor has met with this normal must go. It also notes where the actor is.
static AB_NOINLINE abut_vec needed_push(ab_actor *actor, abut_vec normal, abut_vec rest,
                                        bool along_rest, ab_push_scope scope) {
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
    abut_vec need = along_rest ? rest : vec_scale(way, depth / -vec_dot(way, normal));
    if (depth <= 0 || is_standstill(need) || is_standstill(rest)) {
        return vec(0, 0);
    }
    // It goes no farther than the actor can follow, on its own way or along a wall.
    double share = open_share(actor, rest, scope);
    need = vec_scale(need, share < 1 ? greater(share, open_share(actor, need, scope)) : 1);
    return ab_whole_push(&actor->scene, need);
}

bool ab_push_ahead(ab_actor *actor, const ab_touch *touch, abut_vec rest, ab_push_scope scope) {
    abut_vec need = needed_push(actor, touch->normal, rest, false, scope);
    bool moved = got_on(actor, need, ab_push(actor, body_slot(touch->source.owner), need, scope));
    if (moved) {
        ab_follow(actor);
        scene_forget(&actor->scene);
    }
    return moved;
}
