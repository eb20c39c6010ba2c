// Writes the library's results, whether `a` met a shape or the map.
#ifndef CLI_QUERY_RESULTS_H
#define CLI_QUERY_RESULTS_H

#include "cli/query/operation.h"

#include <abut/narrow.h>

// Each refuses the request, and writes nothing, if the result is a failure.
bool write_verdict(const request *asked, answer *out, abut_verdict verdict);
bool write_contact(const request *asked, answer *out, const abut_contact *contact);
bool write_hit(const request *asked, answer *out, const abut_hit *hit);

// Names a part only for a shape whose parts the request numbers.
void write_parts(const request *asked, answer *out, uint32_t part_a, uint32_t part_b);

// Writes nothing if no tile was met.
void write_tile_met(const request *asked, answer *out, abut_tile_ref tile);

#endif
