// A second broad phase that holds only the static bodies, so that a search for walls spends no time
// on the other bodies.
//
// Two arrays map items to slots and slots to items. An item is removed by moving the last item into
// its place.
#include "world/separation/static_index.h"

#include "broad/region_search.h"

// A changed count shows that a static body is gone. A static body that is new or has changed is
// marked as moved in the broad phase.
void ab_statics_note_changes(ab_static_index *statics, const ab_bodies *bodies,
                             const abut_broad *changes) {
    uint32_t count = bodies->trait_counts[lowest_bit(TRAIT_STATIC)];
    statics->stale |= count != statics->count;
    if (statics->stale || count == 0) {
        return;
    }
    const uint8_t *traits = bodies->traits, *marks = changes->forest.marks;
    uint8_t found = 0;
    if (broad_lists_moved(changes)) {
        for (uint32_t i = 0; i < changes->moved_count; i++) {
            found |= traits[changes->forest.moved[i]];
        }
    } else {
        _Static_assert((int)TRAIT_STATIC == (int)MARK_MOVED, "one AND tests both");
        for (size_t slot = 0, end = bodies->slot_count; slot < end; slot++) {
            found |= traits[slot] & marks[slot];
        }
    }
    statics->stale = found & TRAIT_STATIC;
}

static bool reserve_static_items(ab_static_index *statics, const ab_bodies *bodies,
                                 uint32_t count) {
    const abut_allocator *allocator = &statics->broad.desc.allocator;
    ab_array *items = &statics->items;
    if (!ab_array_reserve_exactly(allocator, items, bodies->capacity, sizeof(uint32_t))) {
        return false;
    }
    memset((uint32_t *)items->items + items->count, 0,
           (items->capacity - items->count) * sizeof(uint32_t));
    items->count = items->capacity;
    return reserve_scratch(allocator, &statics->slots, count, sizeof(uint32_t)) &&
           reserve_scratch(allocator, &statics->bounds, count, sizeof(abut_bounds)) &&
           broad_reserve_ahead(&statics->broad, count);
}

// Removes the items whose bodies are gone or no longer static. The last item fills each hole, so no
// other item has to be reinserted.
static void remove_gone_statics(ab_static_index *statics, const ab_bodies *bodies) {
    uint32_t *slots = statics->slots.items, *items = statics->items.items;
    abut_bounds *bounds = statics->bounds.items;
    for (uint32_t item = statics->count; item-- > 0;) {
        uint32_t slot = slots[item];
        if (slot < bodies->slot_count && (bodies->traits[slot] & TRAIT_STATIC)) {
            continue;
        }
        uint32_t last = --statics->count;
        slots[item] = slots[last];
        bounds[item] = bounds[last];
        bounds[last] = bounds_empty();
        items[slots[item]] = item + 1;
        items[slot] = 0;
        broad_mark_moved(&statics->broad, item);
        broad_mark_moved(&statics->broad, last);
    }
}

void ab_statics_update_body(ab_static_index *statics, const ab_bodies *bodies, uint32_t slot) {
    uint32_t *number = (uint32_t *)statics->items.items + slot;
    abut_bounds *bounds = statics->bounds.items, now = bodies->bounds[slot];
    bool is_new = *number == 0;
    if (is_new) {
        ((uint32_t *)statics->slots.items)[statics->count] = slot;
        *number = ++statics->count;
    }
    uint32_t item = *number - 1;
    if (is_new || !vec_equal(bounds[item].min, now.min) || !vec_equal(bounds[item].max, now.max)) {
        bounds[item] = now;
        broad_mark_moved(&statics->broad, item);
    }
    statics->all = bounds_join(statics->all, now);
}

bool ab_statics_update(ab_static_index *statics, const ab_bodies *bodies,
                       const abut_broad *changes) {
    uint32_t count = bodies->trait_counts[lowest_bit(TRAIT_STATIC)];
    ab_statics_note_changes(statics, bodies, changes);
    if (!statics->stale) {
        return true;
    }
    if (count > 0 && !reserve_static_items(statics, bodies, count)) {
        return false;
    }
    remove_gone_statics(statics, bodies);
    statics->all = bounds_empty();
    for (uint32_t i = 0, slot = 0; i < count; i++, slot++) {
        slot = ab_bodies_next_with(bodies, slot, TRAIT_STATIC);
        ab_statics_update_body(statics, bodies, slot);
    }
    statics->slots.count = statics->bounds.count = count;
    statics->stale = false;
    return true;
}

typedef struct static_slot_visitor {
    const uint32_t *slots;
    bool (*visit)(void *context, uint32_t slot);
    void *context;
} static_slot_visitor;

static bool visit_static_item(void *context, uint32_t item) {
    const static_slot_visitor *visitor = context;
    return visitor->visit(visitor->context, visitor->slots[item]);
}

bool ab_statics_search(const ab_static_index *statics, const ab_region *region,
                       bool (*visit)(void *context, uint32_t slot), void *context) {
    return ab_broad_search(&statics->broad, statics->bounds.items, (uint32_t)statics->slots.count,
                           region, visit_static_item,
                           &(static_slot_visitor){statics->slots.items, visit, context});
}

void ab_statics_free(ab_static_index *statics, const abut_allocator *allocator) {
    ab_array_free(allocator, &statics->items, sizeof(uint32_t));
    ab_array_free(allocator, &statics->slots, sizeof(uint32_t));
    ab_array_free(allocator, &statics->bounds, sizeof(abut_bounds));
    ab_broad_free(&statics->broad);
}
