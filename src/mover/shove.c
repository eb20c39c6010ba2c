#include "mover/shove.h"

#include "mover/pixels.h"

enum { MOST_HITS_IN_A_SHOVE = 64 };

static bool gives_way(const ab_mover *mover, const ab_source *source, ab_shove_scope scope) {
    if (!source_is_body(source)) {
        return false;
    }
    uint32_t slot = body_slot(source->owner);
    const ab_moved_body *entry = ledger_find(mover->ledger, slot);
    return !(mover->query.world->bodies.traits[slot] & TRAIT_STATIC) &&
           ((scope.riders && entry && entry->rides) ||
            (ab_query_name(&mover->query, source).category & scope.categories));
}

// Each body in a row that is pushed takes some stack.
static bool row_is_too_long(const ab_ledger *ledger) {
    int busy = 0;
    for (uint32_t i = 0; i < ledger->count; i++) {
        busy += ledger->entries[i].busy;
    }
    return busy > ABUT_MAX_PUSH_CHAIN;
}

// A surface that is too nearly across the way stops the body, which would else be squirted out
// along it.
static double press_on(ab_mover *mover, abut_vec need, ab_shove_scope scope) {
    abut_vec heading = vec_unit(need), goal = vec_add(mover->body.pose.at, need), step = need;
    double least_share = mover->rules->steepest.x * mover->rules->steepest.x;
    uint64_t last_shoved = 0;
    for (int i = 0; i < MOST_HITS_IN_A_SHOVE; i++) {
        ab_strike strike = ab_mover_advance(mover, &mover->body, step);
        if (!strike.hit) {
            return 0;
        }
        double left = vec_dot(vec_sub(goal, mover->body.pose.at), heading);
        step = vec_scale(step, left / vec_dot(step, heading));
        if (left <= 0) {
            return 0;
        }
        if (strike.source.owner != last_shoved && gives_way(mover, &strike.source, scope) &&
            ab_shove_struck(mover, &strike, step, scope)) {
            last_shoved = strike.source.owner;
            continue;
        }
        abut_vec along = along_surface(heading, strike.impact.normal);
        double share = vec_dot(along, heading);
        if (share < least_share || (i > 0 && strike.impact.t == 0 && vec_dot(along, step) <= 0)) {
            break;
        }
        // Turned by something else, it may need more room from the same body.
        last_shoved = strike.source.owner == last_shoved ? last_shoved : 0;
        step = lean_out(vec_scale(along, left / share), strike.impact.normal);
    }
    return vec_dot(vec_sub(goal, mover->body.pose.at), heading);
}

abut_vec ab_whole_push(const ab_mover *mover, abut_vec need) {
    double pixel = mover->rules->desc->pixel, band = mover_band(mover);
    if (pixel == 0) {
        return need;
    }
    return vec(copysign(ceil(greater(fabs(need.x) - band, 0) / pixel) * pixel, need.x),
               copysign(ceil(greater(fabs(need.y) - band, 0) / pixel) * pixel, need.y));
}

// A body that a ramp has turned may have to push its way to the pixel above, or rounding would take
// it back down.
static void end_on_pixel(ab_mover *mover, const ab_posed *start, abut_vec need,
                         ab_shove_scope scope) {
    ab_posed exact = mover->body;
    double pixel = mover->rules->desc->pixel, band = mover_band(mover);
    bool rounded = ab_round_to_pixel(mover, pixel);
    abut_vec made = vec_sub(exact.pose.at, start->pose.at), heading = vec_unit(need);
    abut_vec aside = along_surface(vec_sub(ab_whole_push(mover, made), made), heading);
    if (vec_dot(vec_sub(exact.pose.at, mover->body.pose.at), heading) > band &&
        vec_largest(aside) > band) {
        mover->body = exact;
        press_on(mover, aside, scope);
        rounded = ab_round_to_pixel(mover, pixel);
    }
    if (!rounded && !ab_solids_overlap(start, &mover->solids).hit) {
        mover->body = *start;
    }
}

double ab_shove(ab_mover *by, uint32_t slot, abut_vec need, ab_shove_scope scope) {
    if (is_standstill(need)) {
        return 0;
    }
    ab_ledger *ledger = by->ledger;
    ab_moved_body *entry = ledger_enter(ledger, by->query.world, slot);
    if (!entry || entry->busy) {
        return vec_length(need);
    }
    if (++ledger->shoves > AB_MAX_SHOVES || row_is_too_long(ledger)) {
        ledger->gave_up = true;
        return vec_length(need);
    }
    ab_mover mover;
    ab_mover_begin_body(&mover, by->rules, by->query.world, slot, ledger);
    mover.skip = by->skip;
    double short_by = vec_length(need);
    if (shape_has_area(mover.body.shape) && ab_mover_free(&mover)) {
        entry->busy = true;
        ab_posed start = mover.body;
        short_by = press_on(&mover, need, scope);
        // With a slanted `up`, the legs of a carry are not whole, though their sum is.
        if (by->rules->desc->pixel > 0 && (scope.categories || vec_on_axis(by->rules->up))) {
            end_on_pixel(&mover, &start, need, scope);
        }
        entry->busy = false;
        entry->at = mover.body.pose.at;
    }
    by->status = first_failure(by->status, mover.status);
    return short_by;
}

// The share of `way` that walls leave a body, if all that can give way does.
static double open_share(ab_mover *mover, abut_vec way, ab_shove_scope scope) {
    ab_posed body = mover->body;
    uint32_t yielding = mover->yielding;
    mover->yielding |= scope.riders ? UINT32_MAX : scope.categories;
    double short_by = press_on(mover, way, (ab_shove_scope){0});
    mover->yielding = yielding;
    mover->body = body;
    return clamp(1 - short_by / vec_length(way), 0, 1);
}

bool ab_shove_struck(ab_mover *mover, const ab_strike *strike, abut_vec rest,
                     ab_shove_scope scope) {
    const ab_rules *rules = mover->rules;
    ab_moved_body *own = mover->slot != AB_NO_SLOT ? ledger_find(mover->ledger, mover->slot) : NULL;
    if (own) {
        own->at = mover->body.pose.at;
    }
    abut_vec normal = strike->impact.normal, way = vec_neg(normal);
    // Under gravity a body is pushed along the ground or lifted, and not pressed into it.
    if (rules->has_up) {
        bool upright_push = is_ground(rules, normal) || is_ceiling(rules, normal);
        way = upright_push ? rules->up : rules->side;
    }
    double depth = -vec_dot(rest, normal) + (vec_on_axis(normal) ? 0 : stop_gap(&mover->body));
    abut_vec need = vec_scale(way, depth / -vec_dot(way, normal));
    if (depth <= 0 || is_standstill(need) || is_standstill(rest)) {
        return false;
    }
    // It goes no farther than the mover can follow, on its own way or along a wall.
    double share = open_share(mover, rest, scope);
    need = vec_scale(need, share < 1 ? greater(share, open_share(mover, need, scope)) : 1);
    need = ab_whole_push(mover, need);
    return ab_shove(mover, body_slot(strike->source.owner), need, scope) <
           vec_length(need) - stop_gap(&mover->body);
}
