// Builds a tree: a radix sort of the items by the Hilbert index of their centres, and then the
// nodes from the bottom up.
#include "broad/tree/tree.h"

enum {
    HILBERT_BITS = 10, // The bits of a cell's column or row, and of each radix digit.
    HILBERT_CELLS = 1 << HILBERT_BITS,
    MOST_NESTED_CURVES = 12,
    SIZE_SAMPLES = 16,
    KEY_BLOCK = 32,
    THIN_RATIO = 8
};

// A run of items to sort, with two scratch arrays of the same length.
typedef struct item_run {
    uint32_t *items;
    ab_entry *ranked, *spare;
    uint32_t count;
} item_run;

// Maps a doubled centre (min + max, which saves halving) to a cell of the Hilbert curve.
typedef struct hilbert_grid {
    abut_vec origin, scale;
} hilbert_grid;

static item_run part_of_run(item_run run, uint32_t begin, uint32_t end) {
    return (item_run){run.items + begin, run.ranked + begin, run.spare + begin, end - begin};
}

AB_INLINE abut_vec doubled_center(const abut_bounds *bounds) {
    return vec_add(bounds->min, bounds->max);
}

// About the geometric mean of the samples' sizes, which a few huge ones do not sway. A double's
// bits are roughly its logarithm, so this averages the bits.
static abut_vec geometric_mean_size(const abut_bounds *const *samples, double least) {
    uint64_t sums[2] = {0, 0};
    for (size_t i = 0; i < SIZE_SAMPLES; i++) {
        abut_vec size = vec_add(vec_sub(samples[i]->max, samples[i]->min), vec(least, least));
        uint64_t bits[2];
        memcpy(bits, &size, sizeof bits);
        sums[0] += bits[0] / SIZE_SAMPLES;
        sums[1] += bits[1] / SIZE_SAMPLES;
    }
    abut_vec mean;
    memcpy(&mean, sums, sizeof mean);
    return mean;
}

static abut_vec typical_item_size(const abut_bounds *bounds, item_run run, double least) {
    const abut_bounds *samples[SIZE_SAMPLES];
    for (uint64_t i = 0; i < SIZE_SAMPLES; i++) {
        samples[i] = &bounds[run.items[i * run.count / SIZE_SAMPLES]];
    }
    return geometric_mean_size(samples, least);
}

static abut_vec typical_leaf_size(const ab_tree *tree) {
    const abut_bounds *samples[SIZE_SAMPLES];
    for (uint64_t i = 0; i < SIZE_SAMPLES; i++) {
        samples[i] = &tree->nodes[i * tree->count / SIZE_SAMPLES / AB_TREE_FAN].bounds;
    }
    return geometric_mean_size(samples, AB_LEAST_EXTENT);
}

// Fits the curve's cells over the items' centres. The cells get the proportions of a typical item,
// so that long items are sorted across their length. Returns false if all the centres are the same.
static bool fit_hilbert_grid(const abut_bounds *bounds, item_run run, hilbert_grid *cells) {
    abut_bounds centers = bounds_empty();
    for (uint32_t i = 0; i < run.count; i++) {
        centers = bounds_join(centers, bounds_at(doubled_center(&bounds[run.items[i]])));
    }
    abut_vec spread = vec_sub(centers.max, centers.min);
    // The proportions of items do not matter if they are small beside the gaps between them. Adding
    // `gap` to their sizes makes such items count as square.
    double gap = sqrt(spread.x * spread.y / run.count) / THIN_RATIO;
    abut_vec size = typical_item_size(bounds, run, gap + AB_LEAST_EXTENT);
    double across = greater(spread.x / size.x, spread.y / size.y);
    *cells = (hilbert_grid){centers.min,
                            {(HILBERT_CELLS - 1) / (across * size.x + AB_LEAST_EXTENT),
                             (HILBERT_CELLS - 1) / (across * size.y + AB_LEAST_EXTENT)}};
    return across > 0;
}

// Replaces the columns and rows of KEY_BLOCK cells by the high and low digits of their Hilbert
// indices. It works in 16 bits and has no branches, so that compilers vectorize it.
static void to_hilbert_indices(uint16_t *restrict columns, uint16_t *restrict rows) {
    uint16_t digits[2][KEY_BLOCK] = {{0}};
    for (int bit = HILBERT_BITS - 1; bit >= 0; bit--) {
        uint16_t *digit = digits[bit < HILBERT_BITS / 2];
        uint16_t mask = (uint16_t)(1U << bit);
        for (int i = 0; i < KEY_BLOCK; i++) {
            uint16_t right = columns[i] & mask ? UINT16_MAX : 0;
            uint16_t upper = rows[i] & mask ? 0 : UINT16_MAX;
            uint16_t turn = (columns[i] ^ rows[i] ^ right) & upper;
            digit[i] = (uint16_t)(digit[i] << 2 | (right & 2) | (~(right ^ upper) & 1));
            columns[i] ^= turn;
            rows[i] ^= turn;
        }
    }
    memcpy(columns, digits[0], sizeof digits[0]);
    memcpy(rows, digits[1], sizeof digits[1]);
}

static void key_by_hilbert_index(const abut_bounds *bounds, item_run run, hilbert_grid cells) {
    for (uint32_t first = 0; first < run.count; first += KEY_BLOCK) {
        uint32_t size = run.count - first < KEY_BLOCK ? run.count - first : KEY_BLOCK;
        uint16_t columns[KEY_BLOCK] = {0}, rows[KEY_BLOCK] = {0};
        for (uint32_t i = 0; i < size; i++) {
            abut_vec at = vec_sub(doubled_center(&bounds[run.items[first + i]]), cells.origin);
            columns[i] = (uint16_t)lesser(at.x * cells.scale.x, HILBERT_CELLS - 1);
            rows[i] = (uint16_t)lesser(at.y * cells.scale.y, HILBERT_CELLS - 1);
        }
        to_hilbert_indices(columns, rows);
        for (uint32_t i = 0; i < size; i++) {
            run.ranked[first + i] =
                (ab_entry){run.items[first + i], (uint32_t)columns[i] << HILBERT_BITS | rows[i]};
        }
    }
}

AB_INLINE void count_hilbert_digits(const ab_entry *from, uint32_t *counts, int shift, size_t first,
                                    size_t size) {
    size_t digits[AB_SORT_GROUP];
    for (size_t i = 0; i < size; i++) {
        digits[i] = (from[first + i].key >> shift) % HILBERT_CELLS;
    }
    for (size_t i = 0; i < size; i++) {
        counts[digits[i]]++;
    }
}

AB_INLINE void scatter_entries(const ab_entry *from, ab_entry *to, uint32_t *starts, int shift,
                               size_t first, size_t size) {
    ab_entry group[AB_SORT_GROUP];
    uint32_t places[AB_SORT_GROUP];
    memcpy(group, from + first, size * sizeof *group);
    for (size_t i = 0; i < size; i++) {
        places[i] = starts[(group[i].key >> shift) % HILBERT_CELLS]++;
    }
    for (size_t i = 0; i < size; i++) {
        to[places[i]] = group[i];
    }
}

static void sort_entries_by_digit(const ab_entry *from, ab_entry *to, size_t count, int shift) {
    uint32_t starts[HILBERT_CELLS] = {0};
    AB_IN_GROUPS(count, count_hilbert_digits, from, starts, shift);
    counts_to_starts(starts, HILBERT_CELLS);
    AB_IN_GROUPS(count, scatter_entries, from, to, starts, shift);
}

// Sorts a run along the curve. The items of a cell that holds more than one node's worth are then
// sorted along a curve of their own, so a tight cluster is ordered as well as if it were alone.
static void sort_run_along_curve(const abut_bounds *bounds, item_run run, int nesting) {
    hilbert_grid cells;
    if (run.count <= AB_TREE_FAN || nesting == MOST_NESTED_CURVES ||
        !fit_hilbert_grid(bounds, run, &cells)) {
        return;
    }
    key_by_hilbert_index(bounds, run, cells);
    sort_entries_by_digit(run.ranked, run.spare, run.count, 0);
    sort_entries_by_digit(run.spare, run.ranked, run.count, HILBERT_BITS);
    for (uint32_t i = 0; i < run.count; i++) {
        run.items[i] = run.ranked[i].item;
    }
    for (uint32_t begin = 0; begin + AB_TREE_FAN < run.count;) {
        uint32_t end = begin + 1, key = run.ranked[begin].key;
        if (run.ranked[begin + AB_TREE_FAN].key == key) {
            while (end < run.count && run.ranked[end].key == key) {
                end++;
            }
            sort_run_along_curve(bounds, part_of_run(run, begin, end), nesting + 1);
        }
        begin = end;
    }
}

// Sorts squarish, wide and tall items as three separate runs, since a node that held both a wide
// item and a tall one would be huge.
static void sort_tree_items(const abut_bounds *bounds, item_run run) {
    uint32_t squarish = 0, thin = 0;
    for (uint32_t i = 0; i < run.count; i++) {
        uint32_t item = run.items[i];
        abut_vec size = vec_sub(bounds[item].max, bounds[item].min);
        if (greater(size.x, size.y) > THIN_RATIO * lesser(size.x, size.y)) {
            run.spare[thin++] = (ab_entry){item, size.x > size.y};
        } else {
            run.items[squarish++] = item;
        }
    }
    uint32_t wide_end = squarish, tall_begin = run.count;
    for (uint32_t i = 0; i < thin; i++) {
        run.items[run.spare[i].key ? wide_end++ : --tall_begin] = run.spare[i].item;
    }
    sort_run_along_curve(bounds, part_of_run(run, 0, squarish), 0);
    sort_run_along_curve(bounds, part_of_run(run, squarish, wide_end), 0);
    sort_run_along_curve(bounds, part_of_run(run, tall_begin, run.count), 0);
}

static void fill_tree_node(ab_node *node, const abut_bounds *children, uint32_t count) {
    abut_bounds all = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        all = bounds_join(all, children[i]);
    }
    ab_node made = node_around(all);
    uint32_t cells[AB_TREE_FAN];
    for (uint32_t i = 0; i < AB_TREE_FAN; i++) {
        cells[i] = i < count ? node_cells(&made, &children[i]) : AB_NO_CHILD;
    }
    for (int side = 0; side < 4; side++) {
        for (int i = 0; i < AB_TREE_FAN; i++) {
            made.sides[side][i] = (uint8_t)(cells[i] >> 8 * side);
        }
    }
    *node = made;
}

void ab_tree_build(ab_tree *tree, const abut_bounds *bounds, ab_entry *scratch, ab_entry *spare) {
    sort_tree_items(bounds, (item_run){tree->items, scratch, spare, tree->count});
    tree->groups = NULL;
    uint32_t made = 0, below = tree->count;
    for (uint32_t height = 0; height == 0 || below > 1; height++) {
        tree->root_height = height;
        tree->firsts[height] = made;
        for (uint32_t first = 0; first < below; first += AB_TREE_FAN) {
            uint32_t count = below - first < AB_TREE_FAN ? below - first : AB_TREE_FAN;
            abut_bounds children[AB_TREE_FAN];
            for (uint32_t i = 0; i < count; i++) {
                children[i] = height == 0 ? bounds[tree->items[first + i]]
                                          : tree_node(tree, height - 1, first + i)->bounds;
            }
            fill_tree_node(&tree->nodes[made++], children, count);
        }
        below = made - tree->firsts[height];
    }
    tree->typical_leaf = made > 0 ? typical_leaf_size(tree) : vec(0, 0);
}
