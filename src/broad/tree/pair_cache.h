// Remembering the neighbours of a few items that keep moving among many still ones.
//
// Each such roamer gets a range: a box around where it is heading. Whatever meets the range is
// linked to it, once, and then a find only tries the links. An item that leaves its range or its
// group, or changes without having a range, is an outsider: its links are void, and it searches the
// trees. When outsiders have cost enough, the ranges and links are made afresh.
#ifndef ABUT_BROAD_TREE_PAIR_CACHE_H
#define ABUT_BROAD_TREE_PAIR_CACHE_H

#include "broad/pair_sink.h"
#include "broad/tree/forest.h"

// Two bits for each item. A roamer that left its range has both.
enum { ROLE_SETTLED = 0, ROLE_ROAMER = 1, ROLE_OUTSIDER = 2, AB_ROLES_PER_WORD = 16 };

typedef struct ab_roam_link {
    abut_bounds box; // The other's bounds, or its range if it roams too.
    uint32_t roamer, other;
} ab_roam_link;

typedef struct ab_roam {
    uint32_t *roles, *roamers, *outsiders;
    abut_bounds *ranges;                          // For each roamer.
    abut_vec *origins;                            // Where each was `age` finds ago.
    uint8_t *groups;                              // The one that each was in when it was linked.
    ab_group_set *range_groups, *outsider_groups; // For the nodes of the two trees.
    ab_roam_link *links; // In the grid's memory. Null while the roamers are only watched.
    ab_tree range_tree;  // Its items are places in `roamers`.
    ab_tree outsider_tree;
    uint32_t count, outsider_count, link_count;
    uint32_t age;
    uint32_t upkeep; // The outsiders of each find since the links were made, summed.
    uint32_t rest;   // How many more finds go without, after links that did not pay.
    void *block;     // It holds all of the arrays but the links.
    size_t block_size;
} ab_roam;

// What a find is about. The touched items must all be listed.
typedef struct ab_roam_scene {
    ab_tiers *tiers;
    ab_grid *grid;
    const ab_groups *groups;
    const abut_bounds *bounds;
    uint32_t count, touched_count;
} ab_roam_scene;

// Makes room for a scene of `capacity` items, and forgets all. False if memory ran out.
bool ab_roam_grow(ab_roam *roam, const abut_allocator *allocator, uint32_t capacity);

void ab_roam_free(ab_roam *roam, const abut_allocator *allocator);

// It must be called when the grid is used, or items change that ab_roam_follow() will not see.
void ab_roam_forget(ab_roam *roam);

// Takes in the touched items. False if their pairs must be found some other way.
bool ab_roam_follow(ab_roam *roam, const ab_roam_scene *scene);

// Hands in each pair with a touched item, once, in no fixed order, after ab_roam_follow().
void ab_roam_pairs(const ab_roam *roam, const ab_roam_scene *scene, ab_sink *sink);

AB_INLINE uint32_t role_of(const ab_roam *roam, uint32_t item) {
    return roam->roles[item / AB_ROLES_PER_WORD] >> item % AB_ROLES_PER_WORD * 2 & 3;
}

#endif
