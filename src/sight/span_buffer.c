// Keeps the lower envelope of the blockers as a sorted array of spans. A new blocker is compared
// with each span that it overlaps, at the two ends of the overlap. Two straight faces cross at most
// once, so the new one takes all of the overlap, none of it, or one end.
#include "sight/span_buffer.h"

void ab_begin_sector(ab_look *look, uint32_t sector, ab_slopes slopes) {
    abut_sight *sight = look->sight;
    look->sector = sector;
    look->clip = slopes;
    look->first_span = sight->spans.count;
    ab_sight_span *span = ab_array_push(&sight->allocator, &sight->spans, sizeof *span);
    if (span) {
        *span = (ab_sight_span){slopes, AB_NO_BLOCKER, sector};
    }
    look->out_of_memory |= !span;
}

// The first span of the sector that ends after `slope`, or else its last span.
static size_t sight_span_after(const ab_look *look, double slope) {
    const ab_sight_span *spans = look->sight->spans.items;
    size_t first = look->first_span;
    for (size_t count = look->sight->spans.count - first; count > 1; count -= count / 2) {
        first += spans[first + count / 2].slopes.low <= slope ? count / 2 : 0;
    }
    return first;
}

static double blocker_depth(const ab_blocker *blocker, double slope) {
    double a = blocker->local_a.x, b = blocker->local_b.x;
    return greater(a + (b - a) * blocker_fraction(blocker, slope), 0);
}

// The part of `slopes` in which `fresh` is nearer than `old`. A tie goes to `old`.
static ab_slopes slopes_won(const abut_sight *sight, const ab_blocker *fresh, const ab_blocker *old,
                            ab_slopes slopes) {
    double fresh_low = blocker_depth(fresh, slopes.low), old_low = blocker_depth(old, slopes.low);
    double fresh_high = blocker_depth(fresh, slopes.high);
    double old_high = blocker_depth(old, slopes.high);
    double lead_low = old_low - fresh_low, tie_low = sight_tolerance(sight, old_low);
    double lead_high = old_high - fresh_high, tie_high = sight_tolerance(sight, old_high);
    if (lead_low <= tie_low && lead_high <= tie_high) {
        return (ab_slopes){0, 0};
    }
    if (lead_low >= -tie_low && lead_high >= -tie_high) {
        return slopes;
    }
    // The reciprocal of a face's depth is linear in the slope, which gives the crossing.
    double low = fabs(lead_low) * fresh_high * old_high;
    double high = fabs(lead_high) * fresh_low * old_low;
    double fraction = low > 0 ? low / (low + high) : 0;
    double crossing = lesser(slopes.low + (slopes.high - slopes.low) * fraction, slopes.high);
    return lead_low > 0 ? (ab_slopes){slopes.low, crossing} : (ab_slopes){crossing, slopes.high};
}

// Gives `won`, which lies within span `at`, to a blocker. Returns the index of the last span that
// the old one became. There must be room for two more spans.
static size_t split_sight_span(ab_look *look, size_t at, ab_slopes won, uint32_t blocker) {
    ab_array *all = &look->sight->spans;
    ab_sight_span *spans = all->items, old = spans[at];
    bool before = old.slopes.low < won.low, after = won.high < old.slopes.high;
    bool joins = !before && at > look->first_span && spans[at - 1].blocker == blocker;
    size_t made = (size_t)before + !joins + after;
    if (made != 1) {
        memmove(spans + at + made, spans + at + 1, (all->count - at - 1) * sizeof old);
        all->count = all->count + made - 1;
    }
    if (before) {
        spans[at++] = (ab_sight_span){{old.slopes.low, won.low}, old.blocker, old.sector};
    }
    if (joins) {
        spans[at - 1].slopes.high = won.high;
    } else {
        spans[at++] = (ab_sight_span){won, blocker, old.sector};
    }
    if (after) {
        spans[at++] = (ab_sight_span){{won.high, old.slopes.high}, old.blocker, old.sector};
    }
    return at - 1;
}

static bool reserve_for_blocker(ab_look *look) {
    abut_sight *sight = look->sight;
    ab_array *spans = &sight->spans, *blockers = &sight->blockers;
    if (AB_RARELY(spans->count + 2 > spans->capacity || blockers->count == blockers->capacity)) {
        look->out_of_memory |=
            !ab_array_reserve(&sight->allocator, spans, spans->count + 2, sizeof(ab_sight_span)) ||
            !ab_array_reserve(&sight->allocator, blockers, blockers->count + 1, sizeof(ab_blocker));
    }
    return !look->out_of_memory;
}

// Stores the blocker only if it is the nearest somewhere.
static void insert_blocker(ab_look *look, const ab_blocker *fresh) {
    abut_sight *sight = look->sight;
    ab_slopes range = slopes_common(fresh->slopes, look->clip);
    if (!(range.low < range.high) || look->out_of_memory) {
        return;
    }
    uint32_t index = (uint32_t)sight->blockers.count;
    bool is_used = false;
    for (size_t at = sight_span_after(look, range.low);
         at < sight->spans.count && reserve_for_blocker(look); at++) {
        const ab_sight_span *span = (ab_sight_span *)sight->spans.items + at;
        ab_slopes won = slopes_common(range, span->slopes);
        bool is_last = span->slopes.high >= range.high;
        if (span->blocker != AB_NO_BLOCKER) {
            won =
                slopes_won(sight, fresh, (ab_blocker *)sight->blockers.items + span->blocker, won);
        }
        if (won.low < won.high) {
            at = split_sight_span(look, at, won, index);
            is_used = true;
        }
        if (is_last) {
            break;
        }
    }
    if (is_used) {
        ((ab_blocker *)sight->blockers.items)[sight->blockers.count++] = *fresh;
    }
}

void ab_add_blocker(ab_look *look, abut_vec a, abut_vec b, const ab_source *source) {
    abut_vec from = seen_from_eye(look, a), to = seen_from_eye(look, b);
    if (from.x > 0 || to.x > 0) {
        ab_slopes slopes = {from.x > 0 ? from.y / from.x : -INFINITY,
                            to.x > 0 ? to.y / to.x : INFINITY};
        insert_blocker(look, &(ab_blocker){a, b, from, to, slopes, *source});
    }
}

void ab_block_at_eye(ab_look *look, ab_slopes slopes, const ab_source *source) {
    abut_vec eye = look->sight->eye;
    insert_blocker(look, &(ab_blocker){eye, eye, {0, 0}, {0, 0}, slopes, *source});
}

double ab_deepest_seen(const ab_look *look, ab_slopes slopes) {
    const abut_sight *sight = look->sight;
    const ab_sight_span *spans = sight->spans.items;
    double deepest = 0;
    for (size_t at = sight_span_after(look, slopes.low);
         at < sight->spans.count && spans[at].slopes.low < slopes.high; at++) {
        if (spans[at].blocker == AB_NO_BLOCKER) {
            return look->radius;
        }
        const ab_blocker *blocker = (ab_blocker *)sight->blockers.items + spans[at].blocker;
        deepest = greater(deepest, greater(blocker->local_a.x, blocker->local_b.x));
    }
    return lesser(deepest, look->radius);
}
