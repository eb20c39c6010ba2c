// Collision filtering inside the broad phase.
//
// Each item is in one of up to 64 groups, and a table says which groups meet. A set of groups is
// one word, so a search can rule out a whole grid level or tree node with one test.
#ifndef ABUT_BROAD_FILTER_GROUPS_H
#define ABUT_BROAD_FILTER_GROUPS_H

#include "broad/tree/forest.h"

enum { AB_MOST_GROUPS = 64 };

// A bit for each group.
typedef uint64_t ab_group_set;

// Zero has no groups: every item meets every other.
typedef struct ab_groups {
    uint8_t *of_item;
    ab_group_set *node_room; // For each node of the tiers. It begins the block that holds both.
    uint32_t capacity;       // Items.
    size_t block_size;
    bool current; // False after all items were replaced, until the owner has grouped them again.
    uint32_t sizes[AB_MOST_GROUPS];
    ab_group_set meets[AB_MOST_GROUPS];
    // For a pair with an item in one of these groups, the table only says "maybe", and `confirm`
    // decides. Tasks call it.
    ab_group_set unsure;
    bool (*confirm)(const void *context, abut_pair pair);
    const void *context;
} ab_groups;

// Makes room for as many items as the tiers have. New ones are in group 0. False if memory ran out.
bool ab_groups_reserve(ab_groups *groups, const abut_allocator *allocator, const ab_tiers *tiers);

void ab_groups_free(ab_groups *groups, const abut_allocator *allocator);

// Gives a tree the groups under each of its nodes, in `room`.
void ab_group_nodes(ab_tree *tree, const uint8_t *of_item, ab_group_set *room);

// The same for each tier that was built since the last call.
void ab_group_tiers(const ab_groups *groups, ab_tiers *tiers);

// The groups that have items.
ab_group_set ab_groups_in_use(const ab_groups *groups);

AB_INLINE ab_group_set only_group(uint32_t group) { return (ab_group_set)1 << group; }

// The item must be touched.
AB_INLINE void set_group(ab_groups *groups, uint32_t item, uint32_t group) {
    groups->sizes[groups->of_item[item]]--;
    groups->sizes[group]++;
    groups->of_item[item] = (uint8_t)group;
}

AB_INLINE bool groups_may_meet(const ab_groups *groups, abut_pair pair) {
    return groups->meets[groups->of_item[pair.a]] >> groups->of_item[pair.b] & 1;
}

AB_INLINE bool groups_are_unsure(const ab_groups *groups, abut_pair pair) {
    return (groups->unsure >> groups->of_item[pair.a] | groups->unsure >> groups->of_item[pair.b]) &
           1;
}

// Moves the pairs that the filters allow to the front, and returns how many there are.
size_t ab_filter_pairs(const ab_groups *groups, abut_pair *pairs, size_t count);

#endif
