// Finding the items in a region, as they stand now.
#ifndef ABUT_BROAD_REGION_SEARCH_H
#define ABUT_BROAD_REGION_SEARCH_H

#include "broad/broad.h"
#include "broad/tree/box_search.h"

// The items that a search looks among.
typedef struct ab_items {
    const abut_broad *broad;
    const abut_bounds *bounds;
    uint32_t count;
    uint32_t ignore; // If the broad phase has categories, items with one of these are left out.
} ab_items;

// Each of these visits every item whose bounds meet the box or the region, once and in any order,
// until the visitor returns false.

// It may also visit items that it narrowly misses. Safe from many threads, as is the next.
bool ab_lookup_box(const ab_items *items, const abut_bounds *box, ab_batch_visitor visit,
                   void *context);

// A sweep goes roughly nearest first. With `expect`, it may also visit items that it narrowly
// misses.
bool ab_lookup(const ab_items *items, const ab_region *region, const ab_item_visitor *visitor);

// For a caller that changes an item after each search, and so has no other thread searching.
bool ab_lookup_alone(const ab_items *items, const ab_region *region,
                     const ab_item_visitor *visitor);

#endif
