// Writes the library's result structs into an answer, whether `a` met a shape or the map.
#ifndef CLI_QUERY_WRITE_RESULTS_H
#define CLI_QUERY_WRITE_RESULTS_H

#include "cli/query/operation.h"

#include <abut/narrow.h>

// If the result's status is a failure, these refuse the request and write nothing.
bool write_verdict(const request *asked, answer_writer *out, abut_verdict verdict);
bool write_contact(const request *asked, answer_writer *out, const abut_contact *contact);
bool write_hit(const request *asked, answer_writer *out, const abut_hit *hit);

// Writes "part_a" and "part_b", each only if that shape is a chain, a mesh or a compound.
void write_parts(const request *asked, answer_writer *out, uint32_t part_a, uint32_t part_b);

// Writes the cell or the object that a map query met. Writes nothing if it met neither.
void write_tile_met(const request *asked, answer_writer *out, abut_tile_ref tile);

#endif
