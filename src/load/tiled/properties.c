// Flattens nested properties by depth-first traversal, and merges inherited properties by name.
#include "load/tiled/properties.h"

#include "load/common/limits.h"
#include "load/common/memory.h"

#include <stdio.h>

enum {
    INDEX_SIZE = 24,
    // Merging compares every inherited property with every own property. That quadratic work is
    // counted towards ABUT_LOAD_MAX_COPIES, with this many comparisons costing one copy.
    COMPARISONS_PER_COPY = 16
};

const char *ab_tiled_class(const doc_node *node) {
    const char *name = ab_doc_text(node, "class", "");
    name = *name ? name : ab_doc_text(node, "type", "");
    return *name ? name : NULL;
}

static const doc_node *first_property(const doc_node *owner) {
    return ab_doc_child(ab_doc_child(owner, "properties"), "property");
}

// Returns the first item of a list or the first member of a class value, or null for a plain value.
static const doc_node *first_member(const doc_node *value) {
    const doc_node *item = ab_doc_child(value, "item");
    return item ? item : first_property(value);
}

// Counts the values in `node` and its later siblings, at every depth.
static size_t count_values(const doc_node *node) {
    size_t count = 0;
    for (; node; node = ab_doc_next(node)) {
        const doc_node *member = first_member(node);
        count += 1 + count_values(member);
    }
    return count;
}

const char *ab_tiled_member_name(load_state *load, const char *outer, const char *inner) {
    size_t size = strlen(outer) + strlen(inner) + 2;
    char *name = ab_scratch_new(load, size, 1);
    if (name) {
        snprintf(name, size, "%s.%s", outer, inner);
    }
    return name;
}

static const char *member_name(load_state *load, const char *outer, const doc_node *node,
                               size_t index) {
    char number[INDEX_SIZE];
    snprintf(number, sizeof number, "%zu", index);
    ab_count_copies(load, node, ab_text_copy_cost(outer));
    return ab_tiled_member_name(load, outer,
                                doc_is(node, "item") ? number : ab_doc_text(node, "name", ""));
}

// Appends the plain values in `node` and its later siblings to `flat`. `outer` is the name of the
// property that contains them, or null at the top.
static void flatten(load_state *load, const doc_node *node, const char *outer,
                    model_properties *flat) {
    for (size_t index = 0; node && load_ok(load); node = ab_doc_next(node), index++) {
        const char *name =
            outer ? member_name(load, outer, node, index) : ab_doc_text(node, "name", "");
        const char *value = ab_doc_text(node, "value", "");
        const doc_node *member = first_member(node);
        const char *value_class = outer ? NULL : ab_doc_text(node, "propertytype", NULL);
        if (value_class && strcmp(ab_doc_text(node, "type", ""), "class") == 0) {
            flat->items[flat->count++] =
                (model_property){.name = name, .value = "", .value_class = value_class};
            flatten(load, member, name, flat);
        } else if (member) {
            flatten(load, member, name, flat);
        } else {
            // Tiled saves a value of several lines as the element's content, and not as an
            // attribute.
            flat->items[flat->count++] = (model_property){
                .name = name, .value = !*value && node->content ? node->content : value};
        }
    }
}

model_properties ab_tiled_read_properties(load_state *load, const doc_node *owner) {
    const doc_node *first = first_property(owner);
    model_properties flat = {0};
    flat.items = first ? ab_scratch_new(load, count_values(first), sizeof *flat.items) : NULL;
    if (flat.items) {
        flatten(load, first, NULL, &flat);
    }
    return load_ok(load) ? flat : (model_properties){0};
}

// Whether the inherited property `name` is overridden. An own list overrides every item of the
// inherited list, since otherwise a shorter list would inherit the longer list's last items.
static bool is_overridden(const char *name, model_properties own, const doc_node *owner) {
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

model_properties ab_tiled_inherit_properties(load_state *load, const doc_node *owner,
                                             model_properties own, model_properties base) {
    uint64_t cost = ab_properties_copy_cost(base);
    ab_count_copies(load, owner,
                    cost + base.count * ab_properties_copy_cost(own) / COMPARISONS_PER_COPY);
    if (own.count == 0 || base.count == 0 || !load_ok(load)) {
        return own.count > 0 ? own : base;
    }
    model_properties all = {ab_scratch_new(load, own.count + base.count, sizeof *own.items),
                            own.count};
    if (!all.items) {
        return own;
    }
    memcpy(all.items, own.items, own.count * sizeof *own.items);
    for (size_t i = 0; i < base.count; i++) {
        if (!is_overridden(base.items[i].name, own, owner)) {
            all.items[all.count++] = base.items[i];
        }
    }
    return all;
}
