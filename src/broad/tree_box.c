#include "broad/tree_box.h"

bool ab_search_children(ab_box_search *search, uint32_t tier, uint32_t level, const uint32_t *nodes,
                        uint64_t children) {
    return search_children(search, tier, level, nodes, children);
}
