// A parsed file as a tree of nodes, and the functions that look things up in the tree.
//
// A Tiled file gives the same tree whether it was XML or JSON. Nodes and attributes have the names
// that they have in TMX, Tiled's XML format, and every value is text. The parsers in parse/ only
// convert the syntax, so the meaning of each value is decided once, in tiled/.
//
// Any other file gives just a root node, which points to the file's JSON or text.
#ifndef ABUT_LOAD_DOCUMENT_H
#define ABUT_LOAD_DOCUMENT_H

#include <stdbool.h>
#include <string.h>

// Attributes are found by linear search, so their number is limited. Editors write a few dozen.
enum { DOC_MAX_ATTRIBUTES = 256 };

// The name of an attribute that holds a node's position in its JSON list, from 1. Messages use it
// to identify a node that has no line, name or id.
#define DOC_LIST_POSITION "#"

typedef struct doc_attribute {
    const char *name, *value;
    const struct doc_attribute *next;
} doc_attribute;

typedef struct doc_node {
    const char *kind; // The element's name, such as "layer".
    const char *path; // Of the file that the node came from.
    size_t line;      // Zero if the line is not known.
    const doc_attribute *attributes;
    const char *content; // The text inside a node that has no children, or null.
    struct json_t *json; // The JSON object that the node wraps (parse/json_values.h), or null.
    struct doc_node *parent, *first, *last, *next; // `first` and `last` are children.
} doc_node;

// The kinds of root node for the formats other than TMX.
#define DOC_LDTK_PROJECT "LDtk project"
#define DOC_LDTK_LEVEL "LDtk level"
#define DOC_WORLD "world"
#define DOC_CSV "CSV grid"
#define DOC_PROJECT "project" // Tiled's.
#define DOC_RULES "rules file"

// Every function below accepts a null node, which has no kind, children or attributes.

static inline bool doc_is(const doc_node *node, const char *kind) {
    return node && strcmp(node->kind, kind) == 0;
}

// Returns the first child of the given kind, or null.
const doc_node *ab_doc_child(const doc_node *node, const char *kind);

// Returns the next sibling of the same kind as `node`, or null.
const doc_node *ab_doc_next(const doc_node *node);

// Counts the children of the given kind.
size_t ab_doc_count(const doc_node *node, const char *kind);

// Returns the value of the attribute `name`, or `fallback` if the node has no such attribute.
const char *ab_doc_text(const doc_node *node, const char *name, const char *fallback);

#endif
