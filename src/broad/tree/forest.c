// Lays out the forest's memory, and chooses which tree to rebuild.
#include "broad/tree/forest.h"

#include "base/bits.h"
#include "base/copy.h"

// A tree with less room than LEAST_TREE_ROOM would save less in building than it costs each search.
enum { LEAST_TREE_ROOM = 128, LEAST_LIST_ROOM = 256 };

_Static_assert(AB_DIRTY_ROWS *AB_TREE_FAN < LEAST_LIST_ROOM,
               "the list holds every dirty item that ab_dirty_bounds can");

static void *carve_forest(ab_forest *forest, size_t count, size_t item_size) {
    return carve_block(forest->block, &forest->block_size, count, item_size);
}

// Takes the arrays of `forest` from the block of `owner`. The two differ for a subset.
static void lay_out_trees(ab_forest *owner, ab_forest *forest) {
    for (uint32_t i = 0; i < forest->tree_count; i++) {
        ab_tree *tree = &forest->trees[i];
        tree->nodes = carve_forest(owner, tree_node_count(tree->capacity), sizeof(ab_node));
        if (forest->has_categories) {
            forest->common[i] =
                carve_forest(owner, tree_node_count(tree->capacity), sizeof(ab_common_categories));
        }
    }
    for (uint32_t i = 0; i < forest->tree_count; i++) {
        ab_tree *tree = &forest->trees[i];
        tree->items = carve_forest(owner, tree->capacity, sizeof(uint32_t));
    }
    forest->dirty = carve_forest(owner, (size_t)forest->list_mask + 1, sizeof(uint32_t));
    forest->marks = carve_forest(owner, forest->capacity, 1);
    carve_forest(owner, (0 - owner->block_size) % sizeof(double), 1);
}

// Divides the block among the arrays. With a null block, it only sets `block_size`.
static void lay_out_forest(ab_forest *forest, ab_forest *subset) {
    forest->block_size = 0;
    lay_out_trees(forest, forest);
    if (forest->has_categories) {
        forest->subset = carve_forest(forest, 1, sizeof *subset);
        lay_out_trees(forest, subset);
        forest->categories = subset->categories =
            carve_forest(forest, forest->capacity, sizeof(ab_common_categories));
    }
    forest->moved = carve_forest(forest, (size_t)forest->list_mask + 1, sizeof(uint32_t));
}

bool ab_forest_grow(ab_forest *forest, const abut_allocator *allocator, uint32_t capacity) {
    uint32_t list_mask = (2U << highest_bit(capacity / AB_TREE_RATIO | (LEAST_LIST_ROOM - 1))) - 1;
    ab_forest grown = {
        .list_mask = list_mask, .capacity = capacity, .has_categories = forest->has_categories};
    uint32_t room = capacity;
    do {
        grown.trees[grown.tree_count++].capacity = room;
        room /= AB_TREE_RATIO;
    } while (room >= LEAST_TREE_ROOM && grown.tree_count < AB_MOST_TREES);
    forest_forget(&grown);
    ab_forest subset = grown;
    lay_out_forest(&grown, &subset);
    grown.block = ab_allocate(allocator, grown.block_size, 1);
    if (!grown.block) {
        return false;
    }
    lay_out_forest(&grown, &subset);
    memset(grown.marks, MARK_DIRTY, capacity);
    for (uint32_t i = 0, moved = 0; i < forest->capacity; i++) {
        if (forest->marks[i] & MARK_MOVED) {
            grown.marks[i] |= MARK_MOVED;
            grown.moved[moved++ & list_mask] = i;
        }
    }
    if (grown.categories && grown.subset && subset.marks) {
        uint32_t kept = forest->categories ? forest->capacity : 0;
        copy_items(grown.categories, forest->categories, kept, sizeof(ab_common_categories));
        memset(grown.categories + kept, 0, (capacity - kept) * sizeof(ab_common_categories));
        memset(subset.marks, MARK_DIRTY, capacity);
        *grown.subset = subset;
    }
    ab_forest_free(forest, allocator);
    *forest = grown;
    return true;
}

void ab_forest_free(ab_forest *forest, const abut_allocator *allocator) {
    ab_release(allocator, forest->block, forest->block_size, 1);
    *forest = (ab_forest){0};
}

AB_INLINE void set_mark_keeping_moved(uint8_t *mark, uint8_t place) {
    *mark = (uint8_t)((*mark & MARK_MOVED) | place);
}

static void list_all_in_first_tree(ab_forest *forest, const abut_bounds *bounds, uint32_t count) {
    for (uint32_t i = 0; i < forest->tree_count; i++) {
        forest->trees[i].count = 0;
    }
    uint8_t *marks = forest->marks;
    uint32_t *items = forest->trees[0].items;
    uint32_t held = 0, hidden = forest->hidden;
    for (uint32_t i = 0, capacity = forest->capacity; i < capacity; i++) {
        bool present = item_is_present(bounds, count, i) && !item_is_ignored(forest, i, hidden);
        set_mark_keeping_moved(&marks[i], present ? MARK_FIRST_TREE : MARK_ABSENT);
        items[held] = i;
        held += present;
    }
    forest->trees[0].count = held;
}

// Empties trees from the smallest up, until one has room for their items and the dirty ones, and
// lists all those in that tree. Returns the tree's index. If only the first tree would do, it
// returns 0 and leaves the listing to the caller.
static uint32_t list_dirty_in_small_tree(ab_forest *forest, uint32_t *gathered,
                                         const abut_bounds *bounds, uint32_t count) {
    uint32_t held = 0, hidden = forest->hidden;
    for (uint32_t i = 0, dirty = atomic_load(&forest->dirty_count); i < dirty; i++) {
        uint32_t item = forest->dirty[i];
        set_mark_keeping_moved(&forest->marks[item], MARK_ABSENT);
        if (item_is_present(bounds, count, item) && !item_is_ignored(forest, item, hidden)) {
            gathered[held++] = item;
        }
    }
    for (uint32_t tree_index = forest->tree_count - 1; tree_index > 0; tree_index--) {
        ab_tree *tree = &forest->trees[tree_index];
        for (uint32_t i = 0; i < tree->count; i++) {
            if (tree_holds(forest, tree_index, tree->items[i])) {
                gathered[held++] = tree->items[i];
            }
        }
        tree->count = held <= tree->capacity ? held : 0;
        for (uint32_t i = 0; i < tree->count; i++) {
            tree->items[i] = gathered[i];
            set_mark_keeping_moved(&forest->marks[gathered[i]], tree_mark(tree_index));
        }
        if (held <= tree->capacity) {
            return tree_index;
        }
    }
    return 0;
}

static inline uint64_t categories_of_item(const void *categories, uint32_t item) {
    return ((const ab_common_categories *)categories)[item];
}

void ab_forest_update(ab_forest *forest, ab_grid *grid, const abut_bounds *bounds, uint32_t count) {
    uint32_t dirty = atomic_load(&forest->dirty_count);
    if (dirty == 0) {
        return;
    }
    uint32_t tree_index = dirty <= forest->list_mask
                              ? list_dirty_in_small_tree(forest, grid->keys.items, bounds, count)
                              : 0;
    if (tree_index == 0) {
        list_all_in_first_tree(forest, bounds, count);
    }
    build_tree_in_scratch(&forest->trees[tree_index], bounds, grid);
    if (forest->categories) {
        tree_summarize_nodes(&forest->trees[tree_index], categories_of_item, forest->categories,
                             true, forest->common[tree_index]);
    }
    forest->dirty_bounds.count = 0;
    atomic_store(&forest->full_scans, 0);
    atomic_store(&forest->dirty_count, 0);
}
