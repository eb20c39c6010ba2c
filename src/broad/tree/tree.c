#include "broad/tree/tree.h"

#include "broad/pair_sort.h"

enum {
    CURVE_BITS = 10, // For each axis, and so for each of the sort's two digits.
    CURVE_CELLS = 1 << CURVE_BITS,
    MOST_ZOOMS = 12,
    SIZE_SAMPLES = 16,
    KEY_BLOCK = 32,
    THIN_RATIO = 8
};

// Some items, and as much scratch.
typedef struct item_run {
    uint32_t *items;
    ab_entry *ranked, *spare;
    uint32_t count;
} item_run;

// Where the curve's cells lie, in doubled coordinates.
typedef struct curve_frame {
    abut_vec origin, scale;
} curve_frame;

static item_run part_of(item_run run, uint32_t begin, uint32_t end) {
    return (item_run){run.items + begin, run.ranked + begin, run.spare + begin, end - begin};
}

AB_INLINE abut_vec doubled_center(const abut_bounds *bounds) {
    return vec_add(bounds->min, bounds->max);
}

// Roughly the geometric mean, which a few giants do not sway: a double's bits are its logarithm.
static abut_vec usual_size(const abut_bounds *const *samples, double least) {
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

static abut_vec usual_item(const abut_bounds *bounds, item_run run, double least) {
    const abut_bounds *samples[SIZE_SAMPLES];
    for (uint64_t i = 0; i < SIZE_SAMPLES; i++) {
        samples[i] = &bounds[run.items[i * run.count / SIZE_SAMPLES]];
    }
    return usual_size(samples, least);
}

static abut_vec usual_leaf(const ab_tree *tree) {
    const abut_bounds *samples[SIZE_SAMPLES];
    for (uint64_t i = 0; i < SIZE_SAMPLES; i++) {
        samples[i] = &tree->nodes[i * tree->count / SIZE_SAMPLES / AB_TREE_FAN].bounds;
    }
    return usual_size(samples, AB_LEAST_EXTENT);
}

// Cells take the shape of the usual item, so that long items are sorted across their length.
// False if all of the centres are the same.
static bool fit_curve(const abut_bounds *bounds, item_run run, curve_frame *frame) {
    abut_bounds centers = bounds_empty();
    for (uint32_t i = 0; i < run.count; i++) {
        centers = bounds_join(centers, bounds_at(doubled_center(&bounds[run.items[i]])));
    }
    abut_vec spread = vec_sub(centers.max, centers.min);
    // Items that are small beside the gaps between them have no shape that matters.
    double gap = sqrt(spread.x * spread.y / run.count) / THIN_RATIO;
    abut_vec size = usual_item(bounds, run, gap + AB_LEAST_EXTENT);
    double across = greater(spread.x / size.x, spread.y / size.y);
    *frame = (curve_frame){centers.min,
                           {(CURVE_CELLS - 1) / (across * size.x + AB_LEAST_EXTENT),
                            (CURVE_CELLS - 1) / (across * size.y + AB_LEAST_EXTENT)}};
    return across > 0;
}

// Replaces the columns and rows of cells by the high and low digits of their places along a
// Hilbert curve. It is in 16 bits and has no branches, so that compilers use vectors.
static void follow_curve(uint16_t *restrict columns, uint16_t *restrict rows) {
    uint16_t digits[2][KEY_BLOCK] = {{0}};
    for (int bit = CURVE_BITS - 1; bit >= 0; bit--) {
        uint16_t *digit = digits[bit < CURVE_BITS / 2];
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

static void rank_items(const abut_bounds *bounds, item_run run, curve_frame frame) {
    for (uint32_t first = 0; first < run.count; first += KEY_BLOCK) {
        uint32_t size = run.count - first < KEY_BLOCK ? run.count - first : KEY_BLOCK;
        uint16_t columns[KEY_BLOCK] = {0}, rows[KEY_BLOCK] = {0};
        for (uint32_t i = 0; i < size; i++) {
            abut_vec at = vec_sub(doubled_center(&bounds[run.items[first + i]]), frame.origin);
            columns[i] = (uint16_t)lesser(at.x * frame.scale.x, CURVE_CELLS - 1);
            rows[i] = (uint16_t)lesser(at.y * frame.scale.y, CURVE_CELLS - 1);
        }
        follow_curve(columns, rows);
        for (uint32_t i = 0; i < size; i++) {
            run.ranked[first + i] =
                (ab_entry){run.items[first + i], (uint32_t)columns[i] << CURVE_BITS | rows[i]};
        }
    }
}

AB_INLINE void tally_digits(const ab_entry *from, uint32_t *counts, int shift, size_t first,
                            size_t size) {
    size_t digits[AB_SORT_GROUP];
    for (size_t i = 0; i < size; i++) {
        digits[i] = (from[first + i].key >> shift) % CURVE_CELLS;
    }
    for (size_t i = 0; i < size; i++) {
        counts[digits[i]]++;
    }
}

AB_INLINE void move_entries(const ab_entry *from, ab_entry *to, uint32_t *starts, int shift,
                            size_t first, size_t size) {
    ab_entry group[AB_SORT_GROUP];
    uint32_t places[AB_SORT_GROUP];
    memcpy(group, from + first, size * sizeof *group);
    for (size_t i = 0; i < size; i++) {
        places[i] = starts[(group[i].key >> shift) % CURVE_CELLS]++;
    }
    for (size_t i = 0; i < size; i++) {
        to[places[i]] = group[i];
    }
}

static void sort_by_digit(const ab_entry *from, ab_entry *to, size_t count, int shift) {
    uint32_t starts[CURVE_CELLS] = {0};
    AB_IN_GROUPS(count, tally_digits, from, starts, shift);
    counts_to_starts(starts, CURVE_CELLS);
    AB_IN_GROUPS(count, move_entries, from, to, starts, shift);
}

// A cell that holds more than a node's worth gets a curve of its own, so a tight cluster is sorted
// as well as if it were alone.
static void order_run(const abut_bounds *bounds, item_run run, int zooms) {
    curve_frame frame;
    if (run.count <= AB_TREE_FAN || zooms == MOST_ZOOMS || !fit_curve(bounds, run, &frame)) {
        return;
    }
    rank_items(bounds, run, frame);
    sort_by_digit(run.ranked, run.spare, run.count, 0);
    sort_by_digit(run.spare, run.ranked, run.count, CURVE_BITS);
    for (uint32_t i = 0; i < run.count; i++) {
        run.items[i] = run.ranked[i].item;
    }
    for (uint32_t begin = 0; begin + AB_TREE_FAN < run.count;) {
        uint32_t end = begin + 1, key = run.ranked[begin].key;
        if (run.ranked[begin + AB_TREE_FAN].key == key) {
            while (end < run.count && run.ranked[end].key == key) {
                end++;
            }
            order_run(bounds, part_of(run, begin, end), zooms + 1);
        }
        begin = end;
    }
}

// Wide items and tall ones get runs of their own, since one of each would make a vast node.
static void order_items(const abut_bounds *bounds, item_run run) {
    uint32_t squat = 0, thin = 0;
    for (uint32_t i = 0; i < run.count; i++) {
        uint32_t item = run.items[i];
        abut_vec size = vec_sub(bounds[item].max, bounds[item].min);
        if (greater(size.x, size.y) > THIN_RATIO * lesser(size.x, size.y)) {
            run.spare[thin++] = (ab_entry){item, size.x > size.y};
        } else {
            run.items[squat++] = item;
        }
    }
    uint32_t wide_end = squat, tall_begin = run.count;
    for (uint32_t i = 0; i < thin; i++) {
        run.items[run.spare[i].key ? wide_end++ : --tall_begin] = run.spare[i].item;
    }
    order_run(bounds, part_of(run, 0, squat), 0);
    order_run(bounds, part_of(run, squat, wide_end), 0);
    order_run(bounds, part_of(run, tall_begin, run.count), 0);
}

static void fill_node(ab_node *node, const abut_bounds *children, uint32_t count) {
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
    order_items(bounds, (item_run){tree->items, scratch, spare, tree->count});
    tree->groups = NULL;
    uint32_t made = 0, below = tree->count;
    for (uint32_t level = 0; level == 0 || below > 1; level++) {
        tree->top = level;
        tree->firsts[level] = made;
        for (uint32_t first = 0; first < below; first += AB_TREE_FAN) {
            uint32_t count = below - first < AB_TREE_FAN ? below - first : AB_TREE_FAN;
            abut_bounds children[AB_TREE_FAN];
            for (uint32_t i = 0; i < count; i++) {
                children[i] = level == 0 ? bounds[tree->items[first + i]]
                                         : tree_node(tree, level - 1, first + i)->bounds;
            }
            fill_node(&tree->nodes[made++], children, count);
        }
        below = made - tree->firsts[level];
    }
    tree->usual_leaf = made > 0 ? usual_leaf(tree) : vec(0, 0);
}
