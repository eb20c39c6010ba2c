// The search goes down a level at a time, with the children of up to four nodes as the bits of one
// word. It collects nodes and items without a branch for each, so the only branch that is hard to
// predict is the end of each level's loop.
#include "broad/tree/box_search.h"

#include "base/bits.h"

enum { NODES_A_WORD = 64 / AB_TREE_FAN, FEW_CHILDREN = 4 };

// Some children of some nodes. Bit `i` is the child whose index on its level is `bases[i / 16] +
// i`.
typedef struct child_set {
    const uint32_t *bases;
    uint64_t bits;
} child_set;

typedef uint32_t (*node_test)(const ab_node *node, const abut_bounds *box);
typedef bool (*walker)(ab_box_search *search, uint32_t tier, uint32_t level, child_set children);

AB_INLINE uint32_t first_of(child_set children) {
    uint32_t bit = (uint32_t)lowest_bit_64(children.bits);
    return children.bases[bit / AB_TREE_FAN] + bit;
}

AB_INLINE bool collect_items(ab_box_search *search, uint32_t tier, child_set children,
                             uint32_t ignore) {
    const ab_tiers *tiers = search->tiers;
    const uint32_t *items = tiers->trees[tier].items;
    const uint8_t *marks = tiers->marks;
    const abut_bounds *bounds = search->bounds;
    uint32_t *next = search->batch + search->count, held = tier_mark(tier) | MARK_TOUCHED;
    for (; children.bits != 0; children.bits &= children.bits - 1) {
        uint32_t item = *next = items[first_of(children)];
        prefetch(&bounds[item]);
        next += ((marks[item] | MARK_TOUCHED) == held) & !item_is_ignored(tiers, item, ignore);
    }
    search->count = (size_t)(next - search->batch);
    return hand_over_if_full(search);
}

// Goes on from some children of nodes on `level`. The last three are constants.
AB_INLINE bool walk(ab_box_search *search, uint32_t tier, uint32_t level, child_set children,
                    bool filters, node_test test, walker self) {
    const ab_tree *tree = &search->tiers->trees[tier];
    const uint32_t ignore = filters ? search->ignore : 0;
    uint32_t lists[2][NODES_A_WORD];
    while (level-- > 0) {
        const ab_node *row = tree_node(tree, level, 0);
        uint32_t *bases = lists[level % 2], shift = 0;
        uint64_t bits = 0;
        while (children.bits != 0) {
            const abut_bounds box = search->box;
            do {
                uint32_t child = first_of(children);
                uint64_t met = test(&row[child], &box);
                met = node_is_ignored(search->tiers, tier, tree->firsts[level] + child, ignore)
                          ? 0
                          : met;
                bases[shift / AB_TREE_FAN] = child * AB_TREE_FAN - shift;
                bits |= met << shift;
                shift += met != 0 ? AB_TREE_FAN : 0;
                children.bits &= children.bits - 1;
            } while (children.bits != 0 && shift < 64);
            if (AB_RARELY(children.bits != 0)) {
                if (!self(search, tier, level, (child_set){bases, bits})) {
                    return false;
                }
                bits = shift = 0;
            }
        }
        children = (child_set){bases, bits};
    }
    return collect_items(search, tier, children, ignore);
}

static inline uint32_t test_narrowly(const ab_node *node, const abut_bounds *box) {
    return children_met(node, box);
}

static bool walk_narrowly(ab_box_search *search, uint32_t tier, uint32_t level,
                          child_set children) {
    return walk(search, tier, level, children, true, test_narrowly, walk_narrowly);
}

#if AB_HAS_X86
#define WIDE __attribute__((target("avx2")))

// children_met(), with all four sides of the box in one vector, and two of the children's.
WIDE static inline uint32_t test_widely(const ab_node *node, const abut_bounds *box) {
    __m256d origin = _mm256_broadcast_pd((const __m128d *)(const void *)&node->bounds.min);
    __m256d scale = _mm256_broadcast_pd((const __m128d *)(const void *)&node->scale);
    __m256d sides = _mm256_loadu2_m128d(&box->max.x, &box->min.x);
    sides = _mm256_max_pd((sides - origin) * scale + 1, _mm256_setzero_pd());
    __m256i cells = _mm256_broadcastsi128_si256(
        _mm256_cvttpd_epi32(_mm256_min_pd(sides, _mm256_set1_pd(AB_LAST_CELL))));
    // Each of these spreads the low bytes of two cells over the halves of a vector.
    const int64_t bytes = 0x0404040404040404;
    __m256i min = _mm256_shuffle_epi8(cells, (__m256i){0, 0, bytes, bytes});
    __m256i max = _mm256_shuffle_epi8(cells, (__m256i){2 * bytes, 2 * bytes, 3 * bytes, 3 * bytes});
    const __m256i *rows = (const __m256i *)(const void *)node->sides;
    __m256i gaps = _mm256_subs_epu8(_mm256_loadu_si256(rows), max) |
                   _mm256_subs_epu8(min, _mm256_loadu_si256(rows + 1));
    uint32_t met = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(gaps, _mm256_setzero_si256()));
    return met & met >> AB_TREE_FAN;
}

WIDE static bool walk_widely(ab_box_search *search, uint32_t tier, uint32_t level,
                             child_set children) {
    return search->ignore ? walk(search, tier, level, children, true, test_widely, walk_widely)
                          : walk(search, tier, level, children, false, test_widely, walk_widely);
}
#endif

bool ab_search_tree(ab_box_search *search, uint32_t tier) {
    static const uint32_t from_first[NODES_A_WORD] = {0};
    const ab_tree *tree = &search->tiers->trees[tier];
    uint32_t top = tree->top, count = top > 0 ? tree->firsts[top] - tree->firsts[top - 1] : 0;
    // A root with few children tells little, so the search starts at them.
    bool skips_root = count > 0 && count <= FEW_CHILDREN;
    child_set start = {from_first, skips_root ? (1U << count) - 1 : 1};
#if AB_HAS_X86
    if (search->wide) {
        return walk_widely(search, tier, top + !skips_root, start);
    }
#endif
    return walk_narrowly(search, tier, top + !skips_root, start);
}
