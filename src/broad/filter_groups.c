// Keeps the groups of items and of tree nodes, and filters lists of pairs by them.
#include "broad/filter_groups.h"

#include "base/copy.h"
#include "base/hints.h"

bool ab_groups_reserve(ab_groups *groups, const abut_allocator *allocator,
                       const ab_forest *forest) {
    uint32_t had = groups->capacity, capacity = forest->capacity;
    if (capacity <= had) {
        return true;
    }
    size_t nodes = 0;
    for (uint32_t i = 0; i < forest->tree_count; i++) {
        nodes += tree_node_count(forest->trees[i].capacity);
    }
    size_t size = nodes * sizeof(ab_group_set) + capacity;
    ab_group_set *block = ab_allocate(allocator, size, 1);
    if (!block) {
        return false;
    }
    uint8_t *of_item = (uint8_t *)(block + nodes);
    copy_items(of_item, groups->of_item, had, 1);
    memset(of_item + had, 0, capacity - had);
    ab_groups_free(groups, allocator);
    groups->of_item = of_item;
    groups->node_room = block;
    groups->capacity = capacity;
    groups->block_size = size;
    groups->sizes[0] += capacity - had;
    return true;
}

void ab_groups_free(ab_groups *groups, const abut_allocator *allocator) {
    ab_release(allocator, groups->node_room, groups->block_size, 1);
}

static inline uint64_t group_of_item(const void *of_item, uint32_t item) {
    return only_group(((const uint8_t *)of_item)[item]);
}

void ab_group_nodes(ab_tree *tree, const uint8_t *of_item, ab_group_set *room) {
    tree_summarize_nodes(tree, group_of_item, of_item, false, room);
    tree->groups = room;
}

void ab_group_forest(const ab_groups *groups, ab_forest *forest) {
    ab_group_set *room = groups->node_room;
    for (uint32_t i = 0; room && i < forest->tree_count; i++) {
        ab_tree *tree = &forest->trees[i];
        if (!tree->groups) {
            ab_group_nodes(tree, groups->of_item, room);
        }
        room += tree_node_count(tree->capacity);
    }
}

ab_group_set ab_groups_in_use(const ab_groups *groups) {
    ab_group_set used = 0;
    for (uint32_t group = 0; group < AB_MOST_GROUPS; group++) {
        used |= (ab_group_set)(groups->sizes[group] > 0) << group;
    }
    return used;
}

size_t ab_filter_pairs(const ab_groups *groups, abut_pair *pairs, size_t count) {
    if (!groups->of_item) {
        return count;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        abut_pair pair = pairs[i];
        bool meet = groups_may_meet(groups, pair);
        if (groups->unsure && AB_RARELY(groups_are_unsure(groups, pair))) {
            meet = meet && groups->confirm(groups->context, pair);
        }
        pairs[kept] = pair;
        kept += meet;
    }
    return kept;
}
