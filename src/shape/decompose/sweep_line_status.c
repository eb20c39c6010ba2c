#include "shape/decompose/sweep_line_status.h"

// Which child leads towards `point`; with no point, the child `end`.
AB_INLINE int way_from(const ab_front_edge *edge, const abut_vec *point, int end) {
    return point ? front_side(edge, *point) < 0 : end;
}

// Makes the last edge on the search path the root, and about halves the depth of the others on it.
AB_INLINE uint32_t splay(ab_front_edge *edges, uint32_t root, const abut_vec *point, int end) {
    if (root == NO_EDGE) {
        return root;
    }
    uint32_t passed[2], *slot[2] = {&passed[0], &passed[1]};
    int way = way_from(&edges[root], point, end);
    while (edges[root].child[way] != NO_EDGE) {
        uint32_t child = edges[root].child[way];
        int onward = way_from(&edges[child], point, end);
        if (onward == way && edges[child].child[way] != NO_EDGE) {
            edges[root].child[way] = edges[child].child[!way];
            edges[child].child[!way] = root;
            root = child;
            child = edges[root].child[way];
            onward = way_from(&edges[child], point, end);
        }
        *slot[!way] = root;
        slot[!way] = &edges[root].child[way];
        root = child;
        way = onward;
    }
    for (int side = 0; side < 2; side++) {
        *slot[side] = edges[root].child[side];
        edges[root].child[side] = passed[side];
    }
    return root;
}

void ab_front_seek(ab_front *front, abut_vec point) {
    ab_front_edge *edges = front->edges;
    uint32_t root = front->right;
    if (front->left != NO_EDGE) {
        root = front->left;
        edges[root].child[1] = front->right;
    }
    if (root == NO_EDGE) {
        return;
    }
    root = splay(edges, root, &point, 0);
    int way = way_from(&edges[root], &point, 0);
    uint32_t across = splay(edges, edges[root].child[way], NULL, !way);
    edges[root].child[way] = NO_EDGE;
    front->left = way ? root : across;
    front->right = way ? across : root;
}

uint32_t ab_front_take(ab_front *front, abut_vec point) {
    uint32_t edge = front->right;
    if (edge == NO_EDGE || front_side(&front->edges[edge], point) != 0) {
        return NO_EDGE;
    }
    front->right = splay(front->edges, front->edges[edge].child[1], NULL, 0);
    return edge;
}
