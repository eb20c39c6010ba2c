// Draws boxes, discs, figures and maps as convex pieces, through the screen's `fill` function.
#include "host.h"

#include <math.h>

void paint_box(const screen *to, double x, double y, double width, double height, uint32_t color) {
    double left = x - width / 2, right = left + width, top = y - height / 2, bottom = top + height;
    abut_vec corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    to->fill(to, &(abut_piece){.vertices = corners, .count = 4}, color);
}

void paint_disc(const screen *to, double x, double y, double radius, uint32_t color) {
    to->fill(to, &(abut_piece){.vertices = &(abut_vec){x, y}, .count = 1, .radius = radius}, color);
}

void paint_figure(const screen *to, abut_vec at, abut_vec size, double facing, uint32_t color) {
    double top = at.y - size.y / 2;
    paint_box(to, at.x, at.y, size.x, size.y, color);
    paint_box(to, at.x + facing, top + 4.5, size.x - 2, 5, 0xffd9b0);
    paint_box(to, at.x + facing * (size.x / 2 - 2), top + 4, 1, 2, 0x20202c);
    paint_box(to, at.x, top + size.y - 1, size.x, 2, 0xf0f0f0);
}

typedef struct brush {
    const screen *to;
    void (*paint)(const screen *to, const abut_map_piece *piece, abut_bounds bounds);
    bool tops;
    uint32_t color;
} brush;

static abut_bounds view_of(const screen *to) {
    return (abut_bounds){to->corner, {to->corner.x + to->size.x, to->corner.y + to->size.y}};
}

static bool visit_piece(void *context, const abut_map_piece *piece) {
    const brush *with = context;
    const abut_vec *corners = piece->piece.vertices;
    abut_bounds box = {corners[0], corners[0]};
    for (size_t i = 1; i < piece->piece.count; i++) {
        box.min = (abut_vec){fmin(box.min.x, corners[i].x), fmin(box.min.y, corners[i].y)};
        box.max = (abut_vec){fmax(box.max.x, corners[i].x), fmax(box.max.y, corners[i].y)};
    }
    with->paint(with->to, piece, box);
    return true;
}

void paint_pieces(const screen *to, const abut_map *map,
                  void (*paint)(const screen *to, const abut_map_piece *piece,
                                abut_bounds bounds)) {
    abut_map_query all = {.filter.sense = UINT32_MAX};
    must(abut_map_pieces(map, view_of(to), &all, visit_piece, &(brush){.to = to, .paint = paint}));
}

static void visit_face(void *context, const abut_face *face) {
    const brush *with = context;
    if (!face->one_way && (!with->tops || face->normal.y < 0)) {
        abut_vec in = {-2 * face->normal.x, -2 * face->normal.y}, a = face->from, b = face->to;
        abut_vec strip[] = {a, b, {b.x + in.x, b.y + in.y}, {a.x + in.x, a.y + in.y}};
        with->to->fill(with->to, &(abut_piece){.vertices = strip, .count = 4}, with->color);
    }
}

void paint_outline(const screen *to, const abut_map *map, bool tops, uint32_t color) {
    abut_bounds view = view_of(to);
    brush with = {.to = to, .tops = tops, .color = color};
    must(abut_map_outline(map, &view, NULL, visit_face, &with));
}
