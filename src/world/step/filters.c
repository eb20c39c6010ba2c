#include "world/world.h"

_Static_assert(ABUT_MAX_BODIES == 1 << AB_SLOT_BITS &&
                   ABUT_MAX_HITBOXES == 1 << (32 - AB_SLOT_BITS),
               "a slot and a hitbox's index share 32 bits");

// Groups are never given back. The last ones are kept for coarse filters, of which there is one for
// each category, one for static bodies and one for the rest.
enum { COARSE_FILTERS = 32 + 2 };

AB_INLINE bool same_filter(const ab_filter *a, const ab_filter *b) {
    return a->category == b->category && a->ignore == b->ignore &&
           a->any_category == b->any_category && a->is_static == b->is_static &&
           a->partial == b->partial;
}

static bool ignores(const ab_filter *a, const ab_filter *b) {
    return (b->category & a->ignore) || !(b->any_category & ~a->ignore);
}

static bool filters_meet(const ab_filter *a, const ab_filter *b) {
    return !(a->is_static && b->is_static) && !ignores(a, b) && !ignores(b, a);
}

static ab_filter filter_of(const ab_bodies *bodies, uint32_t slot) {
    const ab_hitbox *first = FIRST_HITBOX(bodies, slot);
    ab_filter filter = {UINT32_MAX, UINT32_MAX, 0, bodies->traits[slot] & TRAIT_STATIC,
                        first->next != 0};
    for (const ab_hitbox *hitbox = first; hitbox; hitbox = next_hitbox(bodies, hitbox)) {
        if (makes_contacts(hitbox)) {
            filter.category &= hitbox->category;
            filter.any_category |= hitbox->category;
            filter.ignore &= hitbox->ignore;
        }
    }
    return filter;
}

// Keeps only one reason why bodies with this filter do not meet each other.
static ab_filter coarsened(const ab_filter *filter) {
    uint32_t own = filter->category & filter->ignore, lowest = own & (0 - own);
    return (ab_filter){lowest, lowest, UINT32_MAX, !own && filter->is_static, true};
}

// The count of groups if there is none.
static uint32_t find_group(const ab_filters *filters, const ab_filter *filter) {
    uint32_t group = 0;
    while (group < filters->count && !same_filter(&filters->of_group[group], filter)) {
        group++;
    }
    return group;
}

static void add_group(ab_filters *filters, ab_groups *groups, const ab_filter *filter) {
    uint32_t group = filters->count++;
    filters->of_group[group] = *filter;
    groups->unsure |= (ab_group_set)filter->partial << group;
    for (uint32_t other = 0; other <= group; other++) {
        if (filters_meet(filter, &filters->of_group[other])) {
            groups->meets[group] |= only_group(other);
            groups->meets[other] |= only_group(group);
        }
    }
}

static void group_body(abut_world *world, uint32_t slot) {
    ab_filters *filters = &world->filters;
    ab_groups *groups = &world->broad.groups;
    if (!slot_is_used(&world->bodies, slot)) {
        set_group(groups, slot, 0);
        return;
    }
    ab_filter filter = filter_of(&world->bodies, slot);
    if (same_filter(&filter, &filters->of_group[groups->of_item[slot]])) {
        return;
    }
    uint32_t group = find_group(filters, &filter);
    if (group == filters->count && group >= AB_MOST_GROUPS - COARSE_FILTERS) {
        filter = coarsened(&filter);
        group = find_group(filters, &filter);
    }
    if (group == filters->count) {
        add_group(filters, groups, &filter);
    }
    set_group(groups, slot, group);
}

// Lists up to `room` of the pairs of hitboxes that two bodies have, and returns how many it listed.
static size_t list_hitbox_pairs(const ab_bodies *bodies, abut_pair slots, abut_pair *out,
                                size_t room) {
    if (bodies->traits[slots.a] & bodies->traits[slots.b] & TRAIT_STATIC) {
        return 0;
    }
    size_t count = 0;
    abut_pair pair = slots;
    for (const ab_hitbox *a = FIRST_HITBOX(bodies, slots.a); a; a = next_hitbox(bodies, a)) {
        pair.b = slots.b;
        for (const ab_hitbox *b = FIRST_HITBOX(bodies, slots.b); b; b = next_hitbox(bodies, b)) {
            if (count < room && makes_contacts(a) && makes_contacts(b) && hitboxes_meet(a, b)) {
                out[count++] = pair;
            }
            pair.b += 1U << AB_SLOT_BITS;
        }
        pair.a += 1U << AB_SLOT_BITS;
    }
    return count;
}

static bool any_hitboxes_meet(const void *bodies, abut_pair slots) {
    abut_pair first;
    return list_hitbox_pairs(bodies, slots, &first, 1) > 0;
}

bool ab_group_bodies(abut_world *world) {
    abut_broad *broad = &world->broad;
    ab_groups *groups = &broad->groups;
    if (!groups->of_item && !any_with(&world->bodies, TRAIT_STATIC | TRAIT_FILTERED)) {
        return true;
    }
    if (!ab_broad_reserve_groups(broad)) {
        return false;
    }
    if (world->filters.count == 0) {
        add_group(&world->filters, groups, &(ab_filter){.category = 1, .any_category = 1});
        groups->confirm = any_hitboxes_meet;
        groups->context = &world->bodies;
    }
    if (groups->current && !world->filters.changed) {
        return true;
    }
    bool listed = groups->current && broad_lists_touched(broad);
    for (uint32_t i = 0; i < (listed ? broad->touched_count : world->bodies.slot_count); i++) {
        uint32_t slot = listed ? broad->tiers.touched[i] : i;
        if (!groups->current || broad_is_touched(broad, slot)) {
            group_body(world, slot);
        }
    }
    groups->current = true;
    world->filters.changed = false;
    return true;
}

const ab_array *ab_hitbox_pairs(abut_world *world, size_t limit) {
    const ab_groups *groups = &world->broad.groups;
    const ab_array *found = &world->broad.pairs;
    if (!groups->unsure || !(groups->unsure & ab_groups_in_use(groups))) {
        return found;
    }
    const ab_bodies *bodies = &world->bodies;
    ab_array *list = &world->filters.pairs;
    list->count = 0;
    for (size_t i = 0; i < found->count && list->count <= limit; i++) {
        abut_pair slots = ((const abut_pair *)found->items)[i];
        bool unsure = groups_are_unsure(groups, slots);
        size_t most = unsure ? hitbox_count(bodies, slots.a) * hitbox_count(bodies, slots.b) : 1;
        if (list->count + most > list->capacity &&
            !ab_array_reserve(&world->allocator, list, list->count + most, sizeof slots)) {
            return NULL;
        }
        abut_pair *next = (abut_pair *)list->items + list->count;
        *next = slots;
        list->count += unsure ? list_hitbox_pairs(bodies, slots, next, most) : 1;
    }
    return list;
}
