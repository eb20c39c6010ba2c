// The sweep-line status: the edges that a sweep line crosses, in order from left to right.
//
// Top-down splaying (Sleator and Tarjan), on trees whose links are indices into an array of edges.
#include "shape/decompose/sweep_line_status.h"

// Which child of `edge` a search goes to: 0 for left and 1 for right. The search is for `point`. If
// `point` is null, the search is for the leftmost edge (`end` is 0) or the rightmost (`end` is 1).
AB_INLINE int splay_branch(const ab_line_edge *edge, const abut_vec *point, int end) {
    return point ? side_of_line_edge(edge, *point) < 0 : end;
}

// Searches as splay_branch() directs, and returns the last edge on the search path, which becomes
// the root. The depth of the other edges on that path is roughly halved.
AB_INLINE uint32_t splay_line_edges(ab_line_edge *edges, uint32_t root, const abut_vec *point,
                                    int end) {
    if (root == NO_EDGE) {
        return root;
    }
    uint32_t passed[2], *slot[2] = {&passed[0], &passed[1]};
    int branch = splay_branch(&edges[root], point, end);
    while (edges[root].child[branch] != NO_EDGE) {
        uint32_t child = edges[root].child[branch];
        int onward = splay_branch(&edges[child], point, end);
        if (onward == branch && edges[child].child[branch] != NO_EDGE) {
            edges[root].child[branch] = edges[child].child[!branch];
            edges[child].child[!branch] = root;
            root = child;
            child = edges[root].child[branch];
            onward = splay_branch(&edges[child], point, end);
        }
        *slot[!branch] = root;
        slot[!branch] = &edges[root].child[branch];
        root = child;
        branch = onward;
    }
    for (int side = 0; side < 2; side++) {
        *slot[side] = edges[root].child[side];
        edges[root].child[side] = passed[side];
    }
    return root;
}

void ab_line_status_seek(ab_line_status *active, abut_vec point) {
    ab_line_edge *edges = active->edges;
    // Joins the two trees into one, finds the point, and splits the tree again there.
    uint32_t root = active->right;
    if (active->left != NO_EDGE) {
        root = active->left;
        edges[root].child[1] = active->right;
    }
    if (root == NO_EDGE) {
        return;
    }
    root = splay_line_edges(edges, root, &point, 0);
    int branch = splay_branch(&edges[root], &point, 0);
    uint32_t across = splay_line_edges(edges, edges[root].child[branch], NULL, !branch);
    edges[root].child[branch] = NO_EDGE;
    active->left = branch ? root : across;
    active->right = branch ? across : root;
}

uint32_t ab_line_status_take(ab_line_status *active, abut_vec point) {
    uint32_t edge = active->right;
    if (edge == NO_EDGE || side_of_line_edge(&active->edges[edge], point) != 0) {
        return NO_EDGE;
    }
    active->right = splay_line_edges(active->edges, active->edges[edge].child[1], NULL, 0);
    return edge;
}
