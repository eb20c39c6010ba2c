// Sends lines and convex pieces to the user's drawing callbacks. An "ink" (abut_ink) says what a
// line or piece stands for, and the canvas may hide some inks or limit the view.
#ifndef ABUT_DRAW_CANVAS_H
#define ABUT_DRAW_CANVAS_H

#include "base/vec.h"

#include <abut/draw.h>

abut_status ab_check_canvas(const abut_canvas *canvas);

// Whether the canvas shows at least one of the abut_ink bits in `inks`.
AB_INLINE bool canvas_shows(const abut_canvas *canvas, uint32_t inks) {
    return (inks & ~canvas->hide) != 0;
}

AB_INLINE bool canvas_sees(const abut_canvas *canvas, abut_bounds bounds) {
    return !canvas->view || bounds_meet(*canvas->view, bounds);
}

// These two draw nothing if the ink is hidden, or if the line or piece is wholly out of view.
void ab_draw_line(const abut_canvas *canvas, abut_vec from, abut_vec to, abut_ink ink);
void ab_draw_piece(const abut_canvas *canvas, const abut_piece *piece, abut_ink ink);

#endif
