#include "world/statics.h"

#include <stdlib.h>

static bool same_bounds(abut_bounds a, abut_bounds b) {
    return vec_equal(a.min, b.min) && vec_equal(a.max, b.max);
}

bool ab_statics_update(ab_statics *statics, const ab_bodies *bodies) {
    abut_broad *broad = &statics->broad;
    uint32_t count = bodies->with_trait[lowest_bit(TRAIT_STATIC)];
    size_t known = statics->slots.count;
    if (count > 0 &&
        !(reserve_scratch(&broad->desc.allocator, &statics->slots, count, sizeof(uint32_t)) &&
          reserve_scratch(&broad->desc.allocator, &statics->bounds, count, sizeof(abut_bounds)) &&
          broad_reserve_ahead(broad, count))) {
        return false;
    }
    uint32_t *slots = statics->slots.items;
    abut_bounds *bounds = statics->bounds.items, all = bounds_empty();
    for (uint32_t i = 0, slot = 0; i < count; i++, slot++) {
        slots[i] = slot = ab_bodies_next_with(bodies, slot, TRAIT_STATIC);
        if (i >= known || !same_bounds(bounds[i], bodies->bounds[slot])) {
            bounds[i] = bodies->bounds[slot];
            broad_touch(broad, i);
        }
        all = bounds_join(all, bounds[i]);
    }
    for (uint32_t i = count; i < known; i++) {
        bounds[i] = bounds_empty();
        broad_touch(broad, i);
    }
    ab_broad_untouch(broad);
    statics->slots.count = statics->bounds.count = count;
    statics->all = all;
    return true;
}

static int compare_slots(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

void ab_statics_follow(ab_statics *statics, const ab_bodies *bodies, uint32_t slot) {
    const uint32_t *slots = statics->slots.items;
    const uint32_t *found = bsearch(&slot, slots, statics->slots.count, sizeof slot, compare_slots);
    ((abut_bounds *)statics->bounds.items)[found - slots] = bodies->bounds[slot];
    statics->all = bounds_join(statics->all, bodies->bounds[slot]);
    broad_touch(&statics->broad, (uint32_t)(found - slots));
}

typedef struct slot_visitor {
    const uint32_t *slots;
    bool (*visit)(void *context, uint32_t slot);
    void *context;
} slot_visitor;

static bool visit_slot(void *context, uint32_t item) {
    const slot_visitor *visitor = context;
    return visitor->visit(visitor->context, visitor->slots[item]);
}

bool ab_statics_search(const ab_statics *statics, const ab_region *region,
                       bool (*visit)(void *context, uint32_t slot), void *context) {
    return ab_broad_search(&statics->broad, statics->bounds.items, (uint32_t)statics->slots.count,
                           region, visit_slot,
                           &(slot_visitor){statics->slots.items, visit, context});
}

void ab_statics_free(ab_statics *statics, const abut_allocator *allocator) {
    ab_array_free(allocator, &statics->slots, sizeof(uint32_t));
    ab_array_free(allocator, &statics->bounds, sizeof(abut_bounds));
    ab_broad_free(&statics->broad);
}
