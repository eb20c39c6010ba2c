// From a line of text to a request.
#ifndef CLI_QUERY_SYNTAX_H
#define CLI_QUERY_SYNTAX_H

#include "cli/query/field.h"

// Sets the request's `value`, for the caller to release, or refuses it.
bool parse_request(field *request, const char *text, size_t length);

#endif
