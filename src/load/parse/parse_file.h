// Turning a file's bytes into a document (load/document.h). The content decides the format, and the
// file's extension is ignored.
#ifndef ABUT_LOAD_PARSE_PARSE_FILE_H
#define ABUT_LOAD_PARSE_PARSE_FILE_H

#include "load/io/read_file.h"

// Parses a file that has been read, and frees `file->text`. Returns the root node, or null if the
// load has failed.
const doc_node *ab_parse_file(load_state *load, input_file *file);

// Reads and parses the file at `reference`, a path written in the node `referrer`. The file's root
// must be of the given kind. Returns the root, or null on failure.
const doc_node *ab_parse_referenced_file(load_state *load, const doc_node *referrer,
                                         const char *reference, const char *kind);

// Reads and parses a JSON file that the user named in the options. `kind` is DOC_PROJECT or
// DOC_RULES. Returns the root, or null on failure.
const doc_node *ab_parse_settings_file(load_state *load, const char *path, const char *kind);

#endif
