// Lists the convex pieces of a map's tiles in a region.
#ifndef ABUT_TILES_QUERY_LIST_PIECES_H
#define ABUT_TILES_QUERY_LIST_PIECES_H

#include "tiles/query/map_solids.h"

// abut_map_pieces() for a checked region. A box of joined cells is one piece, which names any one
// of its cells.
void ab_list_map_pieces(ab_map_solids *view, abut_bounds region,
                        bool (*visit)(void *context, const abut_map_piece *piece), void *context);

#endif
