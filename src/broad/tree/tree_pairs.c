// Finds pairs by searching the forest with the items' own bounds.
//
// Each task takes some of the wanted items down every tree, in batches.
#include "broad/tree/tree_pairs.h"

#include "base/tasks/parallel_for.h"
#include "broad/tree/batch_search.h"

enum { TREE_QUERIES_PER_TASK = 512 };

typedef struct tree_pair_search {
    const ab_forest *forest;
    const abut_bounds *bounds;
    ab_wanted_items queries;
    ab_sink *sink;
    uint32_t tree_index;
} tree_pair_search;

// Returns false once the sink is past its limit.
static bool add_tree_pairs(void *context, const ab_candidate *candidates, size_t count) {
    const tree_pair_search *search = context;
    const uint8_t *marks = search->forest->marks;
    uint32_t all_wanted = search->queries.unmoved_too ? MARK_MOVED : 0;
    abut_pair pairs[AB_MOST_CANDIDATES] = {{0}};
    size_t likely = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t query = candidates[i].query, other = candidates[i].other;
        // If both items are wanted, each finds the other. Only the lower index reports the pair.
        uint32_t is_repeat = (marks[other] | all_wanted) & (other <= query);
        pairs[likely] = ordered_pair(query, other);
        likely +=
            ((marks[other] & ~(uint32_t)MARK_MOVED) | is_repeat) == tree_mark(search->tree_index);
    }
    return sink_add_overlapping(search->sink, search->bounds, pairs, likely);
}

static void tree_pairs_task(void *data, ab_task_range range) {
    tree_pair_search search = *(const tree_pair_search *)data;
    const ab_forest *forest = search.forest;
    const ab_groups *groups = search.sink->groups;
    for (size_t next = range.begin; next < range.end;) {
        uint32_t queries[AB_QUERY_BATCH];
        size_t count = 0;
        for (; next < range.end && count < AB_QUERY_BATCH; next++) {
            uint32_t item = search.queries.items[next], mark = forest->marks[item];
            if (mark >= MARK_FIRST_TREE && (search.queries.unmoved_too || mark & MARK_MOVED)) {
                queries[count++] = item;
            }
        }
        for (search.tree_index = 0; search.tree_index < forest->tree_count; search.tree_index++) {
            ab_batch_search batch = {&forest->trees[search.tree_index],
                                     search.bounds,
                                     add_tree_pairs,
                                     &search,
                                     groups->of_item,
                                     groups->meets};
            if (!ab_search_tree_batch(&batch, queries, count)) {
                return;
            }
        }
    }
}

void ab_tree_pairs(const ab_forest *forest, const abut_bounds *bounds, ab_wanted_items queries,
                   const abut_tasks *tasks, ab_sink *sink) {
    tree_pair_search search = {forest, bounds, queries, sink, 0};
    ab_parallel_for(tasks, queries.count, TREE_QUERIES_PER_TASK, tree_pairs_task, &search);
}
