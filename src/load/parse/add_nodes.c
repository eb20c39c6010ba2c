// Links each new child at the end of its parent's list, and each new attribute at the front.
#include "load/parse/add_nodes.h"

#include "load/common/memory.h"

static const char *copy_text(load_state *load, const char *text) {
    return ab_arena_copy_text(load, &load->scratch, text, strlen(text));
}

doc_node *ab_doc_add(load_state *load, doc_node *parent, const char *kind) {
    doc_node *node = parent ? ab_scratch_new(load, 1, sizeof *node) : NULL;
    const char *own_kind = node ? copy_text(load, kind) : NULL;
    if (!own_kind) {
        return NULL;
    }
    *node = (doc_node){.kind = own_kind, .path = parent->path, .parent = parent};
    *(parent->last ? &parent->last->next : &parent->first) = node;
    parent->last = node;
    return node;
}

void ab_doc_set(load_state *load, doc_node *node, const char *name, const char *value) {
    doc_attribute *attribute = node ? ab_scratch_new(load, 1, sizeof *attribute) : NULL;
    if (attribute) {
        *attribute =
            (doc_attribute){copy_text(load, name), copy_text(load, value), node->attributes};
        if (attribute->name && attribute->value) {
            node->attributes = attribute;
        }
    }
}

void ab_doc_set_content(load_state *load, doc_node *node, const char *text, size_t size) {
    if (node && size > 0) {
        node->content = ab_arena_copy_text(load, &load->scratch, text, size);
    }
}
