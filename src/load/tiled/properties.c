// Classes and properties: flattening nested values, and inheriting.
#include "load/tiled/tiled.h"

#include <stdio.h>

enum {
    INDEX_SIZE = 24,
    // In copies; see ABUT_LOAD_MAX_COPIES.
    PROPERTY_COST = 2,
    BYTES_PER_COPY = 16,
    COMPARISONS_PER_COPY = 16,
    // A copy takes some 200 bytes once it is built, so small files are allowed fewer.
    FREE_COPIES = 1 << 18,
    COPIES_PER_BYTE = 4
};

void ab_tiled_count_copies(load_state *load, const doc_node *place, uint64_t copies) {
    load->copies += copies;
    uint64_t limit = FREE_COPIES + COPIES_PER_BYTE * (uint64_t)load->bytes_read + load->room_copies;
    limit = limit < ABUT_LOAD_MAX_COPIES ? limit : ABUT_LOAD_MAX_COPIES;
    if (load->copies > limit) {
        ab_load_fail(load, place, ABUT_OVER_LIMIT,
                     "what tiles, templates and nested properties repeat is past the limit of %d "
                     "copies for files of this size",
                     (int)limit);
    }
}

uint64_t ab_tiled_text_cost(const char *text) { return text ? strlen(text) / BYTES_PER_COPY : 0; }

uint64_t ab_tiled_properties_cost(model_properties properties) {
    uint64_t cost = 0;
    for (size_t i = 0; i < properties.count; i++) {
        cost += PROPERTY_COST + ab_tiled_text_cost(properties.items[i].name) +
                ab_tiled_text_cost(properties.items[i].value);
    }
    return cost;
}

const char *ab_tiled_class(const doc_node *node) {
    const char *name = ab_doc_text(node, "class", "");
    name = *name ? name : ab_doc_text(node, "type", "");
    return *name ? name : NULL;
}

static const doc_node *first_property(const doc_node *owner) {
    return ab_doc_child(ab_doc_child(owner, "properties"), "property");
}

// Of a class value or a list. Null for a plain value.
static const doc_node *first_member(const doc_node *value) {
    const doc_node *item = ab_doc_child(value, "item");
    return item ? item : first_property(value);
}

static size_t count_values(const doc_node *node) {
    size_t count = 0;
    for (; node; node = ab_doc_next(node)) {
        const doc_node *member = first_member(node);
        count += member ? count_values(member) : 1;
    }
    return count;
}

static const char *member_name(load_state *load, const char *outer, const doc_node *node,
                               size_t index) {
    char number[INDEX_SIZE];
    snprintf(number, sizeof number, "%zu", index);
    const char *inner = doc_is(node, "item") ? number : ab_doc_text(node, "name", "");
    size_t size = strlen(outer) + strlen(inner) + 2;
    ab_tiled_count_copies(load, node, ab_tiled_text_cost(outer));
    char *name = ab_load_new(load, size, 1);
    if (name) {
        snprintf(name, size, "%s.%s", outer, inner);
    }
    return name;
}

static void flatten(load_state *load, const doc_node *node, const char *outer,
                    model_properties *flat) {
    for (size_t index = 0; node && load_ok(load); node = ab_doc_next(node), index++) {
        const char *name =
            outer ? member_name(load, outer, node, index) : ab_doc_text(node, "name", "");
        const char *value = ab_doc_text(node, "value", "");
        const doc_node *member = first_member(node);
        if (member) {
            flatten(load, member, name, flat);
        } else {
            // Text of several lines stands in the element.
            flat->items[flat->count++] =
                (model_property){name, !*value && node->content ? node->content : value};
        }
    }
}

model_properties ab_tiled_read_properties(load_state *load, const doc_node *owner) {
    const doc_node *first = first_property(owner);
    model_properties flat = {0};
    flat.items = first ? ab_load_new(load, count_values(first), sizeof *flat.items) : NULL;
    if (flat.items) {
        flatten(load, first, NULL, &flat);
    }
    return load_ok(load) ? flat : (model_properties){0};
}

// A list is replaced as a whole, or a shorter one would keep the other's last items.
static bool is_replaced(const char *name, model_properties own, const doc_node *owner) {
    for (size_t i = 0; i < own.count; i++) {
        if (strcmp(own.items[i].name, name) == 0) {
            return true;
        }
    }
    const doc_node *node = strchr(name, '.') ? first_property(owner) : NULL;
    for (; node; node = ab_doc_next(node)) {
        const char *list = ab_doc_text(node, "name", "");
        if (strcmp(ab_doc_text(node, "type", ""), "list") == 0 &&
            strncmp(name, list, strlen(list)) == 0 && name[strlen(list)] == '.') {
            return true;
        }
    }
    return false;
}

model_properties ab_tiled_inherit(load_state *load, const doc_node *owner, model_properties own,
                                  model_properties base) {
    uint64_t cost = ab_tiled_properties_cost(base);
    ab_tiled_count_copies(load, owner,
                          cost + base.count * ab_tiled_properties_cost(own) / COMPARISONS_PER_COPY);
    if (own.count == 0 || base.count == 0 || !load_ok(load)) {
        return own.count > 0 ? own : base;
    }
    model_properties all = {ab_load_new(load, own.count + base.count, sizeof *own.items),
                            own.count};
    if (!all.items) {
        return own;
    }
    memcpy(all.items, own.items, own.count * sizeof *own.items);
    for (size_t i = 0; i < base.count; i++) {
        if (!is_replaced(base.items[i].name, own, owner)) {
            all.items[all.count++] = base.items[i];
        }
    }
    return all;
}
