// Reading a CSV grid into the model, as one tile layer that is solid by default. The grid may come
// from Tiled's CSV export, from a spreadsheet or from a text editor. See
// docs/reference/editor-formats.md.
#ifndef ABUT_LOAD_CSV_GRID_H
#define ABUT_LOAD_CSV_GRID_H

#include "load/model.h"

// `grid` is a node whose content is the whole text of the file.
void ab_csv_read(load_state *load, const doc_node *grid, model_level *level);

#endif
