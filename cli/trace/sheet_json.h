// A sheet's shapes as JSON, in the form that abut query reads.
#ifndef CLI_TRACE_SHEET_JSON_H
#define CLI_TRACE_SHEET_JSON_H

#include "cli/json_output.h"
#include "cli/trace/sheet.h"

// Returns null if memory ran out.
json_t *sheet_json(const sheet *self);

// Whether a piece is an upright box with no radius. If so, sets `box`.
bool piece_is_box(const abut_piece *piece, abut_bounds *box);

#endif
