// Building a document's tree. Each function copies its strings into the scratch arena, and does
// nothing if the node or parent is null, as it may be after a failed allocation.
#ifndef ABUT_LOAD_PARSE_ADD_NODES_H
#define ABUT_LOAD_PARSE_ADD_NODES_H

#include "load/document.h"
#include "load/loader.h"

// Appends a child to `parent`, and returns the child. Returns null on failure.
doc_node *ab_doc_add(load_state *load, doc_node *parent, const char *kind);

// Sets an attribute. The new value hides any earlier value of the same name.
void ab_doc_set(load_state *load, doc_node *node, const char *name, const char *value);

void ab_doc_set_content(load_state *load, doc_node *node, const char *text, size_t size);

#endif
