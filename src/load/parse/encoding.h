// Turning a file's bytes into UTF-8 text.
#ifndef ABUT_LOAD_PARSE_ENCODING_H
#define ABUT_LOAD_PARSE_ENCODING_H

#include "load/document.h"
#include "load/loader.h"

// Converts `text` from the encoding that its byte-order mark or its XML declaration states. Text
// that states none is left alone, and its parser refuses whatever is not UTF-8. `file` is the node
// for messages.
void ab_decode_text(load_state *load, const doc_node *file, load_buffer *text);

#endif
