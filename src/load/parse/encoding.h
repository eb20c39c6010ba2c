// Converting a file's text to UTF-8.
#ifndef ABUT_LOAD_PARSE_ENCODING_H
#define ABUT_LOAD_PARSE_ENCODING_H

#include "load/loader.h"

// Converts `text` in place to UTF-8 with no byte-order mark. Text that is neither UTF-8 nor UTF-16
// is taken to be Windows-1252, and the function then returns false.
bool ab_text_to_utf8(load_state *load, load_buffer *text);

#endif
