// Compares figures by the separating axis test, with cross products in 128-bit integers.
#include "figure.h"

__extension__ typedef __int128 wide;

static wide whole(double x, double scale) { return (int64_t)(x * scale); }

// Positive if `point` is on the inner side of a clockwise edge, and zero if it is on the edge's
// line.
static int side(abut_vec from, abut_vec to, abut_vec point, double scale) {
    wide x = whole(from.x, scale), y = whole(from.y, scale);
    wide cross = (whole(to.x, scale) - x) * (whole(point.y, scale) - y) -
                 (whole(to.y, scale) - y) * (whole(point.x, scale) - x);
    return (cross > 0) - (cross < 0);
}

// As side(), for a point that is moved an infinitely small distance along `nudge`.
static int nudged_side(abut_vec from, abut_vec to, abut_vec point, abut_vec nudge, double scale) {
    int exact = side(from, to, point, scale);
    wide cross = (whole(to.x, scale) - whole(from.x, scale)) * whole(nudge.y, scale) -
                 (whole(to.y, scale) - whole(from.y, scale)) * whole(nudge.x, scale);
    return exact ? exact : (cross > 0) - (cross < 0);
}

figure figure_of_box(abut_bounds box) {
    if (box.min.x == box.max.x || box.min.y == box.max.y) {
        return (figure){2, {box.min, box.max}};
    }
    return (figure){4, {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
}

abut_bounds figure_bounds(const figure *shape) {
    abut_bounds all = {shape->corners[0], shape->corners[0]};
    for (int i = 1; i < shape->count; i++) {
        abut_vec corner = shape->corners[i];
        all = (abut_bounds){{fmin(all.min.x, corner.x), fmin(all.min.y, corner.y)},
                            {fmax(all.max.x, corner.x), fmax(all.max.y, corner.y)}};
    }
    return all;
}

// Tests each edge of `shape` as a separating axis, and returns the result of the edge that
// separates `other` best.
static meeting past_edges(const figure *shape, const figure *other, double scale) {
    meeting least = OVERLAPPING;
    for (int i = 0; i < shape->count && least != APART; i++) {
        abut_vec from = shape->corners[i], to = shape->corners[(i + 1) % shape->count];
        meeting most = from.x == to.x && from.y == to.y ? OVERLAPPING : APART;
        for (int k = 0; k < other->count; k++) {
            meeting corner = (meeting)(side(from, to, other->corners[k], scale) + 1);
            most = corner > most ? corner : most;
        }
        least = most < least ? most : least;
    }
    return least;
}

meeting figures_meet(const figure *any, const figure *area, double scale) {
    meeting first = past_edges(area, any, scale);
    meeting second = first == APART ? APART : past_edges(any, area, scale);
    return first < second ? first : second;
}

bool figure_holds(const figure *area, abut_vec point, abut_vec direction, double scale) {
    for (int i = 0; i < area->count; i++) {
        abut_vec next = area->corners[(i + 1) % area->count];
        if (nudged_side(area->corners[i], next, point, direction, scale) <= 0) {
            return false;
        }
    }
    return area->count > 2;
}

bool box_owns_some(abut_bounds box, abut_vec from, abut_vec to, double scale) {
    if (fmax(from.x, to.x) < box.min.x || fmin(from.x, to.x) >= box.max.x ||
        fmax(from.y, to.y) < box.min.y || fmin(from.y, to.y) >= box.max.y) {
        return false;
    }
    const abut_vec inwards[] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};
    figure outline = figure_of_box(box);
    int sum = 0;
    for (int i = 0; i < 4; i++) {
        sum += nudged_side(from, to, outline.corners[i], inwards[i], scale);
    }
    return sum != 4 && sum != -4;
}
