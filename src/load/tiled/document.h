// A file as a tree of nodes, the same whether it was XML or JSON.
//
// The tree speaks TMX's vocabulary, and every value is text. The front ends only respell; what the
// values mean is decided once, by whoever reads the tree.
#ifndef ABUT_LOAD_TILED_DOCUMENT_H
#define ABUT_LOAD_TILED_DOCUMENT_H

#include "load/loader.h"

#include <string.h>

// Attributes are searched in a row, and the editors write a few dozen at most.
enum { DOC_MAX_ATTRIBUTES = 256 };

// An attribute of a node with no line, name or id: which item of its list it is, for messages.
#define DOC_RANK "#"

typedef struct doc_attribute {
    const char *name, *value;
    const struct doc_attribute *next;
} doc_attribute;

typedef struct doc_node {
    const char *kind;
    const char *path;
    size_t line; // Zero if it is not known.
    const doc_attribute *attributes;
    const char *content; // The text of a node without children, or null.
    struct json_t *json; // The object that it stands for, in the formats of json_values.h.
    struct doc_node *parent, *first, *last, *next;
} doc_node;

// The kinds of root that are not TMX's.
#define DOC_LDTK_PROJECT "LDtk project"
#define DOC_LDTK_LEVEL "LDtk level"
#define DOC_WORLD "world"
#define DOC_CSV "CSV grid"

#define NOT_A_LEVEL "not a level: it is neither XML, JSON nor a grid of numbers"

static inline bool doc_is(const doc_node *node, const char *kind) {
    return node && strcmp(node->kind, kind) == 0;
}

// Reads the level's own file, from `bytes` or else from its path. Null on failure.
const doc_node *ab_doc_open_level(load_state *load, const abut_bytes *bytes);

// Reads the file that a node refers to, whose root must be of this kind. Null on failure.
const doc_node *ab_doc_open_reference(load_state *load, const doc_node *from, const char *reference,
                                      const char *kind);

// The tidied path of a file that the file at `owner` refers to. Null on failure.
const char *ab_doc_path_beside(load_state *load, const char *owner, const char *reference);

// Fails the load if so many more bytes of files would be past the limit.
bool ab_load_has_room_for(load_state *load, const doc_node *place, uint64_t size);

// Appends the names of the regular files beside a node's, sorted, to a buffer of `const char *`.
void ab_doc_list_beside(load_state *load, const doc_node *from, load_buffer *names);

// Makes a root that only points to Jansson's value, which then lasts until it is released.
void ab_doc_hold_json(load_state *load, doc_node *file, const char *kind, struct json_t *root);
void ab_doc_release_json(load_state *load);

// The front ends. They add the root of UTF-8 `text` to `file`, a node that holds only the path.
void ab_doc_from_xml(load_state *load, doc_node *file, const load_buffer *text);
void ab_doc_from_json(load_state *load, doc_node *file, const load_buffer *text);

// These copy their strings, and do nothing to a null node.
doc_node *ab_doc_add(load_state *load, doc_node *parent, const char *kind);
void ab_doc_set(load_state *load, doc_node *node, const char *name, const char *value);
void ab_doc_set_content(load_state *load, doc_node *node, const char *text, size_t size);

// In all that follow, a null node has no children and no attributes.
const doc_node *ab_doc_child(const doc_node *node, const char *kind);
const doc_node *ab_doc_next(const doc_node *node); // The next sibling of the same kind.
size_t ab_doc_count(const doc_node *node, const char *kind);
const char *ab_doc_text(const doc_node *node, const char *name, const char *fallback);

// These fail the load on a bad value, or on a missing one if `fallback` is NaN, and then give 0.
double ab_doc_number(load_state *load, const doc_node *node, const char *name, double fallback);
int32_t ab_doc_whole(load_state *load, const doc_node *node, const char *name, double fallback,
                     int32_t least);

#endif
