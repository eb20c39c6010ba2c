// Collision filtering: which hitboxes may meet.
//
// Each distinct filter gets a group, until the groups run short. After that, a new filter is
// coarsened: it joins a group that rules out less, and its pairs are checked hitbox by hitbox.
#include "world/step/filters.h"

// A group is never freed, so the last groups are reserved for coarse filters. There is one coarse
// filter for each of the 32 categories, one for static bodies, and one for all the rest.
enum { COARSE_FILTERS = 32 + 2 };

AB_INLINE bool same_body_filter(const ab_body_filter *a, const ab_body_filter *b) {
    return a->category == b->category && a->ignore == b->ignore &&
           a->any_category == b->any_category && a->is_static == b->is_static &&
           a->partial == b->partial;
}

// Whether every hitbox of `a` ignores every hitbox of `b`.
static bool filter_ignores(const ab_body_filter *a, const ab_body_filter *b) {
    return (b->category & a->ignore) || !(b->any_category & ~a->ignore);
}

static bool filters_meet(const ab_body_filter *a, const ab_body_filter *b) {
    return !(a->is_static && b->is_static) && !filter_ignores(a, b) && !filter_ignores(b, a);
}

static ab_body_filter filter_of_body(const ab_bodies *bodies, uint32_t slot) {
    const ab_hitbox *first = FIRST_HITBOX(bodies, slot);
    ab_body_filter filter = {UINT32_MAX, UINT32_MAX, 0, bodies->traits[slot] & TRAIT_STATIC,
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

// A coarse filter keeps at most one reason why two bodies with this filter do not meet each other:
// the lowest category that they both have and ignore, or else that they are static.
static ab_body_filter coarsened_filter(const ab_body_filter *filter) {
    uint32_t own = filter->category & filter->ignore, lowest = own & (0 - own);
    return (ab_body_filter){lowest, lowest, UINT32_MAX, !own && filter->is_static, true};
}

// The group that has this filter, or `filters->count` if there is none.
static uint32_t find_filter_group(const ab_filters *filters, const ab_body_filter *filter) {
    uint32_t group = 0;
    while (group < filters->count && !same_body_filter(&filters->of_group[group], filter)) {
        group++;
    }
    return group;
}

static void add_filter_group(ab_filters *filters, ab_groups *groups, const ab_body_filter *filter) {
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

static void put_body_in_group(abut_world *world, uint32_t slot) {
    ab_filters *filters = &world->filters;
    ab_groups *groups = &world->broad.groups;
    if (!slot_is_used(&world->bodies, slot)) {
        set_group(groups, slot, 0);
        return;
    }
    ab_body_filter filter = filter_of_body(&world->bodies, slot);
    if (same_body_filter(&filter, &filters->of_group[groups->of_item[slot]])) {
        return;
    }
    uint32_t group = find_filter_group(filters, &filter);
    if (group == filters->count && group >= AB_MOST_GROUPS - COARSE_FILTERS) {
        filter = coarsened_filter(&filter);
        group = find_filter_group(filters, &filter);
    }
    if (group == filters->count) {
        add_filter_group(filters, groups, &filter);
    }
    set_group(groups, slot, group);
}

// Lists up to `room` pairs of hitbox ids of two bodies that may meet, and returns how many it
// listed.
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
    if (!groups->of_item && !any_body_has(&world->bodies, TRAIT_STATIC | TRAIT_FILTERED)) {
        return true;
    }
    if (!ab_broad_reserve_groups(broad)) {
        return false;
    }
    if (world->filters.count == 0) {
        add_filter_group(&world->filters, groups,
                         &(ab_body_filter){.category = 1, .any_category = 1});
        groups->confirm = any_hitboxes_meet;
        groups->context = &world->bodies;
    }
    if (groups->current && !world->filters.changed) {
        return true;
    }
    bool listed = groups->current && broad_lists_moved(broad);
    for (uint32_t i = 0; i < (listed ? broad->moved_count : world->bodies.slot_count); i++) {
        uint32_t slot = listed ? broad->forest.moved[i] : i;
        if (!groups->current || broad_has_moved(broad, slot)) {
            put_body_in_group(world, slot);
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
