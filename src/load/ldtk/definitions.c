// Sorts definitions by uid, and finds them by binary search.
#include "load/ldtk/definitions.h"

#include "load/common/memory.h"
#include "load/parse/json_values.h"
#include "load/parse/number_attributes.h"

#include <math.h>
#include <stdlib.h>

static int compare_uids(const void *left, const void *right) {
    const ldtk_definition *a = left, *b = right;
    if (a->uid != b->uid) {
        return a->uid < b->uid ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

ldtk_definitions ab_ldtk_read_definitions(load_state *load, const doc_node *owner, const char *key,
                                          const char *kind) {
    json_t *list = ab_json_list(load, owner, key);
    size_t count = json_array_size(list);
    ldtk_definition *items = ab_scratch_new(load, count, sizeof *items);
    for (size_t i = 0; i < count && load_ok(load); i++) {
        items[i].node = ab_json_node(load, owner, kind, json_array_get(list, i), "identifier");
        items[i].uid = ab_doc_number(load, items[i].node, "uid", NAN);
        items[i].order = i;
    }
    if (!load_ok(load)) {
        return (ldtk_definitions){0};
    }
    qsort(items, count, sizeof *items, compare_uids);
    return (ldtk_definitions){items, count};
}

ldtk_definition *ab_ldtk_find_definition(ldtk_definitions among, const json_t *uid) {
    size_t low = 0, high = json_is_number(uid) ? among.count : 0;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (among.items[middle].uid == json_number_value(uid)) {
            return &among.items[middle];
        }
        if (among.items[middle].uid < json_number_value(uid)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}
