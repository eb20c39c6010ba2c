#include "load/tiled/document.h"

#include "base/error.h"
#include "load/io/text.h"

static const char *copy(load_state *load, const char *text) {
    return ab_arena_text(load, &load->scratch, text, strlen(text));
}

doc_node *ab_doc_add(load_state *load, doc_node *parent, const char *kind) {
    doc_node *node = parent ? ab_load_new(load, 1, sizeof *node) : NULL;
    const char *own_kind = node ? copy(load, kind) : NULL;
    if (!own_kind) {
        return NULL;
    }
    *node = (doc_node){.kind = own_kind, .path = parent->path, .parent = parent};
    *(parent->last ? &parent->last->next : &parent->first) = node;
    parent->last = node;
    return node;
}

void ab_doc_set(load_state *load, doc_node *node, const char *name, const char *value) {
    doc_attribute *attribute = node ? ab_load_new(load, 1, sizeof *attribute) : NULL;
    if (attribute) {
        *attribute = (doc_attribute){copy(load, name), copy(load, value), node->attributes};
        if (attribute->name && attribute->value) {
            node->attributes = attribute;
        }
    }
}

void ab_doc_set_content(load_state *load, doc_node *node, const char *text, size_t size) {
    if (node && size > 0) {
        node->content = ab_arena_text(load, &load->scratch, text, size);
    }
}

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

double ab_doc_number(load_state *load, const doc_node *node, const char *name, double fallback) {
    const char *text = ab_doc_text(node, name, NULL);
    double number = fallback;
    if (!text && isnan(fallback)) {
        ab_load_fail(load, node, ABUT_BAD_DATA, "\"%s\" is missing", name);
    } else if (text && !ab_text_number(text, &number)) {
        ab_load_fail(load, node, ABUT_BAD_DATA, "%s \"%.40s\" is not a number", name, text);
    } else if (check_number(number) != ABUT_OK) {
        ab_load_fail(load, node, ABUT_OVER_LIMIT, "%s %g is beyond the limit of %g", name, number,
                     AB_MAX_COORDINATE);
    }
    return load_ok(load) ? number : 0;
}

int32_t ab_doc_whole(load_state *load, const doc_node *node, const char *name, double fallback,
                     int32_t least) {
    double number = ab_doc_number(load, node, name, fallback);
    if (number != floor(number)) {
        ab_load_fail(load, node, ABUT_BAD_DATA, "%s %g is not a whole number", name, number);
    } else if (fabs(number) >= ABUT_MAX_CELL) {
        ab_load_fail(load, node, ABUT_OVER_LIMIT, "%s %.0f is beyond the limit of %d", name, number,
                     ABUT_MAX_CELL - 1);
    } else if (number < least) {
        ab_load_fail(load, node, ABUT_BAD_DATA, "%s is %.0f, but must be at least %d", name, number,
                     (int)least);
    }
    return load_ok(load) ? (int32_t)number : 0;
}
