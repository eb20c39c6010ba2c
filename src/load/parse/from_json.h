// Parsing JSON into a document.
#ifndef ABUT_LOAD_PARSE_FROM_JSON_H
#define ABUT_LOAD_PARSE_FROM_JSON_H

#include "load/document.h"
#include "load/loader.h"

// Parses UTF-8 `text`, and adds the root as a child of `file`, a node that holds the path. `kind`
// is the kind of root that is expected.
void ab_doc_from_json(load_state *load, doc_node *file, const load_buffer *text, const char *kind);

#endif
