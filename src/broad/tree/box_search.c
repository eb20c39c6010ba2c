// Finds the items of a tree that overlap a box, and passes them to a visitor in batches.
//
// A breadth-first descent, which holds the overlapping children of up to four nodes as the bits of
// one word. It collects nodes and items without a branch for each, so the only branch that is hard
// to predict is the end of the loop at each height.
#include "broad/tree/box_search.h"

#include "base/bits.h"

enum { NODES_PER_WORD = 64 / AB_TREE_FAN, FEW_CHILDREN = 4 };

// A set of children, of up to four nodes. Bit `i` stands for the child whose index, among all of
// its height, is `bases[i / 16] + i`.
typedef struct child_set {
    const uint32_t *bases;
    uint64_t bits;
} child_set;

typedef uint32_t (*node_test)(const ab_node *node, const abut_bounds *box);
typedef bool (*box_descent)(ab_box_search *search, uint32_t tree_index, uint32_t height,
                            child_set children);

AB_INLINE uint32_t first_child_in(child_set children) {
    uint32_t bit = (uint32_t)lowest_bit_64(children.bits);
    return children.bases[bit / AB_TREE_FAN] + bit;
}

AB_INLINE bool collect_items(ab_box_search *search, uint32_t tree_index, child_set children,
                             uint32_t ignore) {
    const ab_forest *forest = search->forest;
    const uint32_t *items = forest->trees[tree_index].items;
    const uint8_t *marks = forest->marks;
    const abut_bounds *bounds = search->bounds;
    uint32_t *next = search->batch + search->count, held = tree_mark(tree_index) | MARK_MOVED;
    for (; children.bits != 0; children.bits &= children.bits - 1) {
        uint32_t item = *next = items[first_child_in(children)];
        prefetch(&bounds[item]);
        next += ((marks[item] | MARK_MOVED) == held) & !item_is_ignored(forest, item, ignore);
    }
    search->count = (size_t)(next - search->batch);
    return flush_item_batch_if_full(search);
}

// Descends from `children`, whose parents have this `height`. `filters`, `test` and `self` are
// constants at each call, so each use gets its own code. `self` is the calling function, for
// recursion when more than four nodes overlap.
AB_INLINE bool descend_with_box(ab_box_search *search, uint32_t tree_index, uint32_t height,
                                child_set children, bool filters, node_test test,
                                box_descent self) {
    const ab_tree *tree = &search->forest->trees[tree_index];
    const uint32_t ignore = filters ? search->ignore : 0;
    uint32_t lists[2][NODES_PER_WORD];
    while (height-- > 0) {
        const ab_node *row = tree_node(tree, height, 0);
        uint32_t *bases = lists[height % 2], shift = 0;
        uint64_t bits = 0;
        while (children.bits != 0) {
            const abut_bounds box = search->box;
            do {
                uint32_t child = first_child_in(children);
                uint64_t met = test(&row[child], &box);
                met = node_is_ignored(search->forest, tree_index, tree->firsts[height] + child,
                                      ignore)
                          ? 0
                          : met;
                bases[shift / AB_TREE_FAN] = child * AB_TREE_FAN - shift;
                bits |= met << shift;
                shift += met != 0 ? AB_TREE_FAN : 0;
                children.bits &= children.bits - 1;
            } while (children.bits != 0 && shift < 64);
            if (AB_RARELY(children.bits != 0)) {
                if (!self(search, tree_index, height, (child_set){bases, bits})) {
                    return false;
                }
                bits = shift = 0;
            }
        }
        children = (child_set){bases, bits};
    }
    return collect_items(search, tree_index, children, ignore);
}

static inline uint32_t test_node_portably(const ab_node *node, const abut_bounds *box) {
    return children_met(node, box);
}

static bool descend_portably(ab_box_search *search, uint32_t tree_index, uint32_t height,
                             child_set children) {
    return descend_with_box(search, tree_index, height, children, true, test_node_portably,
                            descend_portably);
}

#if AB_HAS_X86
#define BOX_SEARCH_AVX2 __attribute__((target("avx2")))

// children_met() in AVX2: the box's four sides fill one vector, and each comparison covers two
// sides of all 16 children.
BOX_SEARCH_AVX2 static inline uint32_t test_node_avx2(const ab_node *node, const abut_bounds *box) {
    __m256d origin = _mm256_broadcast_pd((const __m128d *)(const void *)&node->bounds.min);
    __m256d scale = _mm256_broadcast_pd((const __m128d *)(const void *)&node->scale);
    __m256d sides = _mm256_loadu2_m128d(&box->max.x, &box->min.x);
    sides = _mm256_min_pd((sides - origin) * scale + 1, _mm256_set1_pd(AB_LAST_CELL));
    // Negative values are clamped as integers, which takes one cycle where doubles take four.
    __m256i cells =
        _mm256_broadcastsi128_si256(_mm_max_epi32(_mm256_cvttpd_epi32(sides), _mm_setzero_si128()));
    // Each shuffle fills the two halves of a vector with copies of an x cell number and a y cell
    // number.
    const int64_t bytes = 0x0404040404040404;
    __m256i min = _mm256_shuffle_epi8(cells, (__m256i){0, 0, bytes, bytes});
    __m256i max = _mm256_shuffle_epi8(cells, (__m256i){2 * bytes, 2 * bytes, 3 * bytes, 3 * bytes});
    const __m256i *rows = (const __m256i *)(const void *)node->sides;
    __m256i gaps = _mm256_subs_epu8(_mm256_loadu_si256(rows), max) |
                   _mm256_subs_epu8(min, _mm256_loadu_si256(rows + 1));
    uint32_t met = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(gaps, _mm256_setzero_si256()));
    return met & met >> AB_TREE_FAN;
}

BOX_SEARCH_AVX2 static bool descend_avx2(ab_box_search *search, uint32_t tree_index,
                                         uint32_t height, child_set children) {
    return search->ignore ? descend_with_box(search, tree_index, height, children, true,
                                             test_node_avx2, descend_avx2)
                          : descend_with_box(search, tree_index, height, children, false,
                                             test_node_avx2, descend_avx2);
}
#endif

bool ab_search_tree(ab_box_search *search, uint32_t tree_index) {
    static const uint32_t from_first[NODES_PER_WORD] = {0};
    const ab_tree *tree = &search->forest->trees[tree_index];
    uint32_t top = tree->root_height,
             count = top > 0 ? tree->firsts[top] - tree->firsts[top - 1] : 0;
    // Testing a root with few children rules out little, so the search starts at those children.
    bool skips_root = count > 0 && count <= FEW_CHILDREN;
    child_set start = {from_first, skips_root ? (1U << count) - 1 : 1};
#if AB_HAS_X86
    if (search->use_avx2) {
        return descend_avx2(search, tree_index, top + !skips_root, start);
    }
#endif
    return descend_portably(search, tree_index, top + !skips_root, start);
}
