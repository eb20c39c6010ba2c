// Finds a node's children and attributes by linear search of their linked lists.
#include "load/document.h"

static const doc_node *first_of_kind(const doc_node *node, const char *kind) {
    while (node && !doc_is(node, kind)) {
        node = node->next;
    }
    return node;
}

const doc_node *ab_doc_child(const doc_node *node, const char *kind) {
    return node ? first_of_kind(node->first, kind) : NULL;
}

const doc_node *ab_doc_next(const doc_node *node) {
    return node ? first_of_kind(node->next, node->kind) : NULL;
}

size_t ab_doc_count(const doc_node *node, const char *kind) {
    size_t count = 0;
    for (const doc_node *child = ab_doc_child(node, kind); child; child = ab_doc_next(child)) {
        count++;
    }
    return count;
}

const char *ab_doc_text(const doc_node *node, const char *name, const char *fallback) {
    for (const doc_attribute *at = node ? node->attributes : NULL; at; at = at->next) {
        if (strcmp(at->name, name) == 0) {
            return at->value;
        }
    }
    return fallback;
}
