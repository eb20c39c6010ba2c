// Finds the items whose bounds overlap a box, or a box that is swept along a line.
//
// A search sees each item where it is now, even if it moved since the last update. It visits each
// item once, until the visitor returns false. It never allocates and never waits.
//
// The trees are a cache that searches fill on demand. Keeping them current in the calls that move
// items would make every game pay for them in each frame, and many times over where items are moved
// one by one, since no such call knows that it is the last.
#ifndef ABUT_BROAD_REGION_SEARCH_H
#define ABUT_BROAD_REGION_SEARCH_H

#include "broad/broad.h"
#include "broad/tree/box_search.h"

// The items to search among.
typedef struct ab_items {
    const abut_broad *broad;
    const abut_bounds *bounds;
    uint32_t count;
    // Items with one of these categories are left out, if the broad phase keeps categories.
    uint32_t ignore;
} ab_items;

// Visits the items in a box, in batches and in any order. It may also visit items that the box
// narrowly misses. Many threads may call it at once.
bool ab_search_box(const ab_items *items, const abut_bounds *box, ab_batch_visitor visit,
                   void *context);

// Visits the items in a region: roughly nearest first if the region is swept. If the visitor has
// `prefetch_item`, it may also get items that the region narrowly misses. Many threads may call it
// at once.
bool ab_search_region(const ab_items *items, const ab_region *region,
                      const ab_item_visitor *visitor);

// As ab_search_region(), but tuned for a caller that moves an item after each search. No other
// thread may be searching.
bool ab_search_region_alone(const ab_items *items, const ab_region *region,
                            const ab_item_visitor *visitor);

// As ab_search_region(), with no categories ignored and no prefetching.
bool ab_broad_search(const abut_broad *broad, const abut_bounds *bounds, uint32_t count,
                     const ab_region *region, bool (*visit)(void *context, uint32_t item),
                     void *context);

#endif
