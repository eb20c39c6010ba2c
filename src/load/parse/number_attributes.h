// Reading a node's attributes as numbers.
//
// A missing attribute gives `fallback`, and a fallback of NaN makes the attribute required. A
// missing required attribute or a bad value fails the load. Once the load has failed, the result is
// always 0.
#ifndef ABUT_LOAD_PARSE_NUMBER_ATTRIBUTES_H
#define ABUT_LOAD_PARSE_NUMBER_ATTRIBUTES_H

#include "load/document.h"
#include "load/loader.h"

// The value's magnitude may be at most AB_MAX_COORDINATE.
double ab_doc_number(load_state *load, const doc_node *node, const char *name, double fallback);

// The value must be a whole number, at least `least`, with a magnitude below ABUT_MAX_CELL.
int32_t ab_doc_integer(load_state *load, const doc_node *node, const char *name, double fallback,
                       int32_t least);

#endif
