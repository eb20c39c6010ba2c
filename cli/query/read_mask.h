// Reads masks, which a request draws as rows of text, and traces shapes from them.
#ifndef CLI_QUERY_READ_MASK_H
#define CLI_QUERY_READ_MASK_H

#include "cli/query/field.h"

#include <abut/shape.h>

// Returns the bytes of `mask`, which the caller frees. Returns null after refusing the request.
uint8_t *read_mask_rows(field rows, abut_mask *mask);

// Traces {"rows": [...]} with its options. After success, release `result`.
bool field_traced_shape(field object, abut_shape *result);

#endif
