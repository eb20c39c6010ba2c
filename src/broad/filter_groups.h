// Collision filtering inside the broad phase.
//
// Each item is in one of up to 64 groups, and a table says which groups may collide. A set of
// groups is one word, so a search can rule out a whole subgrid or tree node with one test.
#ifndef ABUT_BROAD_FILTER_GROUPS_H
#define ABUT_BROAD_FILTER_GROUPS_H

#include "broad/tree/forest.h"

enum { AB_MOST_GROUPS = 64 };

// A bit for each group.
typedef uint64_t ab_group_set;

// A zeroed struct filters nothing: every item may collide with every other.
typedef struct ab_groups {
    uint8_t *of_item;
    // The groups under each node of the forest. This allocation holds `of_item` too.
    ab_group_set *node_room;
    uint32_t capacity; // In items.
    size_t block_size;
    // False from ab_broad_reset() until the owner has put every item in its group again.
    bool current;
    uint32_t sizes[AB_MOST_GROUPS];
    ab_group_set meets[AB_MOST_GROUPS];
    // For a pair with an item in one of the `unsure` groups, the table only says "maybe", and
    // `confirm` decides. `confirm` may be called from any thread.
    ab_group_set unsure;
    bool (*confirm)(const void *context, abut_pair pair);
    const void *context;
} ab_groups;

// Makes room for as many items as the forest has. New items are in group 0. Returns false if memory
// ran out.
bool ab_groups_reserve(ab_groups *groups, const abut_allocator *allocator, const ab_forest *forest);

void ab_groups_free(ab_groups *groups, const abut_allocator *allocator);

// Works out which groups lie under each node of a tree, and stores them in `room`.
void ab_group_nodes(ab_tree *tree, const uint8_t *of_item, ab_group_set *room);

// Calls ab_group_nodes() on each tree of the forest that was rebuilt since the last call.
void ab_group_forest(const ab_groups *groups, ab_forest *forest);

// The groups that have items.
ab_group_set ab_groups_in_use(const ab_groups *groups);

AB_INLINE ab_group_set only_group(uint32_t group) { return (ab_group_set)1 << group; }

// Moves an item to another group. The item must also be marked as moved.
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
