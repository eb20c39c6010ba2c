#include "broad/tree/forest.h"

#include "base/bits.h"
#include "base/copy.h"

// A smaller tier would save less in building than it costs each search.
enum { LEAST_TIER = 128, LEAST_LIST = 256 };

_Static_assert(AB_STRAY_ROWS *AB_TREE_FAN < LEAST_LIST,
               "the strays that have cells are all listed");

static void *carve(ab_tiers *tiers, size_t count, size_t item_size) {
    return carve_block(tiers->block, &tiers->block_size, count, item_size);
}

// Gives `tiers` its part of the block that `owner` has.
static void lay_out_trees(ab_tiers *owner, ab_tiers *tiers) {
    for (uint32_t i = 0; i < tiers->tier_count; i++) {
        ab_tree *tree = &tiers->trees[i];
        tree->nodes = carve(owner, tree_node_count(tree->capacity), sizeof(ab_node));
        if (tiers->has_categories) {
            tiers->common[i] = carve(owner, tree_node_count(tree->capacity), sizeof(ab_common));
        }
    }
    for (uint32_t i = 0; i < tiers->tier_count; i++) {
        ab_tree *tree = &tiers->trees[i];
        tree->items = carve(owner, tree->capacity, sizeof(uint32_t));
    }
    tiers->strays = carve(owner, (size_t)tiers->list_mask + 1, sizeof(uint32_t));
    tiers->marks = carve(owner, tiers->capacity, 1);
    carve(owner, (0 - owner->block_size) % sizeof(double), 1);
}

// Shares out the block among the arrays. Without a block it only measures.
static void lay_out(ab_tiers *tiers, ab_tiers *subset) {
    tiers->block_size = 0;
    lay_out_trees(tiers, tiers);
    if (tiers->has_categories) {
        tiers->subset = carve(tiers, 1, sizeof *subset);
        lay_out_trees(tiers, subset);
        tiers->categories = subset->categories = carve(tiers, tiers->capacity, sizeof(ab_common));
    }
    tiers->touched = carve(tiers, (size_t)tiers->list_mask + 1, sizeof(uint32_t));
}

bool ab_tiers_grow(ab_tiers *tiers, const abut_allocator *allocator, uint32_t capacity) {
    uint32_t list_mask = (2U << highest_bit(capacity / AB_TIER_RATIO | (LEAST_LIST - 1))) - 1;
    ab_tiers grown = {
        .list_mask = list_mask, .capacity = capacity, .has_categories = tiers->has_categories};
    uint32_t room = capacity;
    do {
        grown.trees[grown.tier_count++].capacity = room;
        room /= AB_TIER_RATIO;
    } while (room >= LEAST_TIER && grown.tier_count < AB_MOST_TIERS);
    tiers_forget(&grown);
    ab_tiers subset = grown;
    lay_out(&grown, &subset);
    grown.block = ab_allocate(allocator, grown.block_size, 1);
    if (!grown.block) {
        return false;
    }
    lay_out(&grown, &subset);
    memset(grown.marks, MARK_STRAY, capacity);
    for (uint32_t i = 0, touched = 0; i < tiers->capacity; i++) {
        if (tiers->marks[i] & MARK_TOUCHED) {
            grown.marks[i] |= MARK_TOUCHED;
            grown.touched[touched++ & list_mask] = i;
        }
    }
    if (grown.categories && grown.subset && subset.marks) {
        uint32_t kept = tiers->categories ? tiers->capacity : 0;
        copy_items(grown.categories, tiers->categories, kept, sizeof(ab_common));
        memset(grown.categories + kept, 0, (capacity - kept) * sizeof(ab_common));
        memset(subset.marks, MARK_STRAY, capacity);
        *grown.subset = subset;
    }
    ab_tiers_free(tiers, allocator);
    *tiers = grown;
    return true;
}

void ab_tiers_free(ab_tiers *tiers, const abut_allocator *allocator) {
    ab_release(allocator, tiers->block, tiers->block_size, 1);
    *tiers = (ab_tiers){0};
}

AB_INLINE void set_place(uint8_t *mark, uint8_t place) {
    *mark = (uint8_t)((*mark & MARK_TOUCHED) | place);
}

static void gather_all(ab_tiers *tiers, const abut_bounds *bounds, uint32_t count) {
    for (uint32_t i = 0; i < tiers->tier_count; i++) {
        tiers->trees[i].count = 0;
    }
    uint8_t *marks = tiers->marks;
    uint32_t *items = tiers->trees[0].items;
    uint32_t held = 0, hidden = tiers->hidden;
    for (uint32_t i = 0, capacity = tiers->capacity; i < capacity; i++) {
        bool present = is_present(bounds, count, i) && !item_is_ignored(tiers, i, hidden);
        set_place(&marks[i], present ? MARK_FIRST_TIER : MARK_ABSENT);
        items[held] = i;
        held += present;
    }
    tiers->trees[0].count = held;
}

// Empties tiers from the smallest up, until one can hold their items and the strays. Returns that
// tier, or 0 if it takes the first.
static uint32_t gather_few(ab_tiers *tiers, uint32_t *gathered, const abut_bounds *bounds,
                           uint32_t count) {
    uint32_t held = 0, hidden = tiers->hidden;
    for (uint32_t i = 0, strays = atomic_load(&tiers->stray_count); i < strays; i++) {
        uint32_t item = tiers->strays[i];
        set_place(&tiers->marks[item], MARK_ABSENT);
        if (is_present(bounds, count, item) && !item_is_ignored(tiers, item, hidden)) {
            gathered[held++] = item;
        }
    }
    for (uint32_t tier = tiers->tier_count - 1; tier > 0; tier--) {
        ab_tree *tree = &tiers->trees[tier];
        for (uint32_t i = 0; i < tree->count; i++) {
            if (tier_holds(tiers, tier, tree->items[i])) {
                gathered[held++] = tree->items[i];
            }
        }
        tree->count = held <= tree->capacity ? held : 0;
        for (uint32_t i = 0; i < tree->count; i++) {
            tree->items[i] = gathered[i];
            set_place(&tiers->marks[gathered[i]], tier_mark(tier));
        }
        if (held <= tree->capacity) {
            return tier;
        }
    }
    return 0;
}

static void find_common_categories(const ab_tiers *tiers, uint32_t tier) {
    const ab_tree *tree = &tiers->trees[tier];
    ab_common *common = tiers->common[tier];
    uint32_t below = tree->count;
    for (uint32_t level = 0; level <= tree->top; level++) {
        ab_common *row = common + tree->firsts[level];
        for (uint32_t first = 0; first < below; first += AB_TREE_FAN) {
            ab_common shared = UINT64_MAX;
            for (uint32_t i = first; i < below && i < first + AB_TREE_FAN; i++) {
                shared &= level == 0 ? tiers->categories[tree->items[i]]
                                     : common[tree->firsts[level - 1] + i];
            }
            row[first / AB_TREE_FAN] = shared;
        }
        below = (below + AB_TREE_FAN - 1) / AB_TREE_FAN;
    }
}

void ab_tiers_file(ab_tiers *tiers, ab_grid *grid, const abut_bounds *bounds, uint32_t count) {
    uint32_t strays = atomic_load(&tiers->stray_count);
    if (strays == 0) {
        return;
    }
    uint32_t tier =
        strays <= tiers->list_mask ? gather_few(tiers, grid->keys.items, bounds, count) : 0;
    if (tier == 0) {
        gather_all(tiers, bounds, count);
    }
    tiers_build_tree(&tiers->trees[tier], bounds, grid);
    if (tiers->categories) {
        find_common_categories(tiers, tier);
    }
    tiers->stray_cells.count = 0;
    atomic_store(&tiers->scans, 0);
    atomic_store(&tiers->stray_count, 0);
}
