// A box meets a new row or column of cells only when a leading side crosses a line of the grid, so
// a sweep goes from line to line and tests one mask at each.
//
// Each side of the box must be exactly on a line or well away from it. Then no rounding in the
// general route can change which cell is met, and times and places come from the same sums.
#include "tiles/box_slide.h"

#include "narrow/resting.h"

#include <string.h>

// A path that is nearer an axis than this, and not on it, magnifies rounding too much.
#define LEAST_SLOPE 0x1p-12

// The doubt about a place is this many roundings: some dozens, magnified by the least slope.
#define DOUBT_IN_ROUNDINGS (64 / LEAST_SLOPE)

// A box and a cell must be this many times as wide as the doubt.
enum { LEAST_SIZE_IN_DOUBTS = 16 };

// The grid and the box along x or y.
typedef struct axis {
    double offset, size, inverse;
    double sides[2]; // Of the box, from its position: the low one, then the high one.
    int32_t first;   // The window's first cell.
    int32_t stride;  // The bits from one cell to the next.
    uint64_t across; // Spreads a cell's bits over the other axis.
} axis;

AB_INLINE void read_axes(const ab_lattice *grid, abut_bounds core, axis axes[2]) {
    axes[0] =
        (axis){grid->offset.x,     grid->size.x, grid->inverse.x.x, {core.min.x, core.max.x}, 0, 1,
               0x0101010101010101U};
    axes[1] = (axis){grid->offset.y,
                     grid->size.y,
                     grid->inverse.y.y,
                     {core.min.y, core.max.y},
                     0,
                     AB_WINDOW_SIDE,
                     1};
}

AB_INLINE double line_at(const axis *along, double line) {
    return along->offset + along->size * line;
}

AB_INLINE uint64_t all_if(int condition) { return 0 - (uint64_t)condition; }

// The bits of the rows or columns from `first` to `last`. They mean nothing outside the window.
AB_INLINE uint64_t cells_mask(const axis *along, int32_t first, int32_t last) {
    uint64_t from = (uint64_t)1 << ((uint32_t)(along->stride * (first - along->first)) & 63);
    uint64_t to = (uint64_t)1 << ((uint32_t)(along->stride * (last - along->first)) & 63);
    return ((to << along->stride) - from) * along->across;
}

// How a box lies on one axis.
typedef struct stance {
    int32_t lines[2]; // The nearest that it does not reach over, on each side.
    bool flush[2];
    bool doubtful;
    uint64_t mask; // Of the cells between those lines.
} stance;

// In place: copying a struct whose small fields were just written stalls the processor.
AB_INLINE void take_stance(stance *self, const axis *along, double at, double doubt) {
    self->doubtful = false;
    for (int side = 0; side < 2; side++) {
        double cells = (at + (along->sides[side] - along->offset)) * along->inverse;
        double line = (cells + AB_ROUNDER) - AB_ROUNDER;
        double gap = (line_at(along, line) - along->sides[side]) - at;
        self->lines[side] = (int32_t)line + (side ? gap < 0 : -(gap > 0));
        self->flush[side] = gap == 0;
        self->doubtful |= (fabs(gap) < doubt) != self->flush[side];
    }
    self->mask = cells_mask(along, self->lines[0], self->lines[1] - 1);
}

AB_INLINE stance stance_at(const axis *along, double at, double doubt) {
    stance self;
    take_stance(&self, along, at, doubt);
    return self;
}

AB_INLINE bool is_flush(const stance *self) { return self->flush[0] | self->flush[1]; }

typedef struct walker {
    axis axes[2];
    uint64_t solid;
    double doubt;
    double at[2];
    stance stances[2];
} walker;

// The next line that a leading side crosses.
typedef struct crossing {
    double t, wall; // When, and the position that is flush with it.
    int32_t line, cell;
} crossing;

AB_INLINE crossing crossing_of(const axis *along, double at, double step, int32_t line) {
    double wall = line_at(along, line) - along->sides[step > 0];
    return (crossing){step != 0 ? (wall - at) / step : INFINITY, wall, line, line - (step < 0)};
}

AB_INLINE uint64_t entered(const walker *self, int way, const crossing *next) {
    return cells_mask(&self->axes[way], next->cell, next->cell);
}

typedef struct leg_end {
    uint64_t met; // The cells that stopped it, if any did.
    int way;      // The axis that they stopped.
    double t;
} leg_end;

// The row or column that a step enters at once, if any. Which way a box heads is a coin toss, so
// this and what follows choose by arithmetic where they can.
AB_INLINE uint64_t pressed(const walker *self, int way, double step) {
    const stance *now = &self->stances[way];
    int side = step > 0;
    int32_t cell = now->lines[side] + side - 1;
    return cells_mask(&self->axes[way], cell, cell) & all_if(now->flush[side] & (step != 0));
}

AB_INLINE bool arrive(walker *self, abut_vec step) {
    abut_vec to = moved_freely(vec(self->at[0], self->at[1]), step);
    self->at[0] = to.x;
    self->at[1] = to.y;
    stance x = stance_at(&self->axes[0], to.x, self->doubt);
    stance y = stance_at(&self->axes[1], to.y, self->doubt);
    return !x.doubtful && !y.doubtful && !(is_flush(&x) && is_flush(&y) && !vec_on_axis(step));
}

// Takes the box along one leg. False on a close call.
AB_INLINE bool advance(walker *self, abut_vec delta, leg_end *end) {
    const double step[2] = {delta.x, delta.y};
    uint64_t column = pressed(self, 0, delta.x), row = pressed(self, 1, delta.y);
    uint64_t held =
        self->solid & ((column & self->stances[1].mask) | (row & self->stances[0].mask));
    // Of two faces, that of the first cell leads. A lone corner is a close call.
    *end = (leg_end){held, (held & (0 - held) & row) != 0, 0};
    if (held || (self->solid & column & row)) {
        return held;
    }
    crossing next[2];
    for (int way = 0; way < 2; way++) {
        next[way] = crossing_of(&self->axes[way], self->at[way], step[way],
                                self->stances[way].lines[step[way] > 0]);
    }
    for (;;) {
        int way = next[1].t < next[0].t, other = 1 - way;
        double t = next[way].t;
        if (!(t < 1)) {
            return arrive(self, delta);
        }
        double aside = self->at[other] + step[other] * t;
        stance across = self->stances[other];
        if (t > 0 && step[other] != 0) {
            across = stance_at(&self->axes[other], aside, self->doubt);
            if (across.doubtful || is_flush(&across)) {
                return false;
            }
        }
        uint64_t met = self->solid & across.mask & entered(self, way, &next[way]);
        if (met) {
            *end = (leg_end){met, way, greater(t, 0)};
            if (t > 0) {
                self->at[way] = next[way].wall + 0;
                self->at[other] = aside;
                take_stance(&self->stances[way], &self->axes[way], self->at[way], self->doubt);
                self->stances[other] = across;
            }
            return !self->stances[way].doubtful;
        }
        next[way] = crossing_of(&self->axes[way], self->at[way], step[way],
                                next[way].line + (step[way] > 0 ? 1 : -1));
    }
}

AB_INLINE bool is_clear_heading(abut_vec step) {
    double least = lesser(fabs(step.x), fabs(step.y)), most = vec_largest(step);
    return (least == 0 || least >= LEAST_SLOPE * most) && (most == 0 || !is_standstill(step));
}

AB_INLINE abut_vec place_of(const walker *self) { return vec(self->at[0], self->at[1]); }

// Notes the end of a leg.
AB_INLINE void note_hit(ab_box_move *move, const walker *self, abut_vec step, double left,
                        uint64_t met) {
    move->hits[move->hit_count++] = (ab_box_hit){move->at, step, place_of(self), left, met};
    move->at = place_of(self);
}

// The second and last leg of a slide, which runs along one axis and so can meet no corner.
AB_INLINE bool glide(walker *self, int way, double step, double left, ab_box_move *move) {
    const axis *along = &self->axes[way];
    double at = self->at[way], to = at + step;
    int side = step > 0;
    uint64_t lane = self->solid & self->stances[1 - way].mask, met = 0;
    crossing next;
    for (int32_t line = self->stances[way].lines[side];; line += 2 * side - 1) {
        next = crossing_of(along, at, step, line);
        met = lane & entered(self, way, &next) & all_if(next.t < 1);
        if (2 * fabs(step) < along->size || met || !(next.t < 1)) {
            break;
        }
    }
    const double ends[2] = {to, next.wall + 0};
    to = ends[met != 0];
    if (to != at) {
        self->at[way] = to;
        self->at[1 - way] += 0;
    }
    if (met) {
        const abut_vec steps[2] = {{step, 0}, {0, step}};
        note_hit(move, self, steps[way], left * (1 - next.t), met);
        move->deflected = vec(0, 0);
    }
    move->at = place_of(self);
    return !stance_at(along, to, self->doubt).doubtful;
}

AB_INLINE bool slide_or_stop(walker *self, bool stops, abut_vec delta, ab_box_move *move) {
    const double goal[2] = {self->at[0] + delta.x, self->at[1] + delta.y};
    leg_end end;
    if (!is_clear_heading(delta) || !advance(self, delta, &end)) {
        return false;
    }
    if (!end.met) {
        move->at = place_of(self);
        move->deflected = delta;
        return true;
    }
    double left = 1 - end.t;
    note_hit(move, self, delta, left, end.met);
    const abut_vec turns[2] = {{delta.x + 0, 0}, {0, delta.y + 0}};
    int way = 1 - end.way;
    double kept = turns[way].x + turns[way].y;
    double step = left == 1 ? kept : goal[way] - self->at[way];
    move->deflected = stops ? vec(0, 0) : turns[way];
    return stops || kept == 0 || fabs(step) < AB_TINY_COORDINATE ||
           glide(self, way, step, left, move);
}

static AB_NOINLINE bool bounce(walker *self, abut_vec delta, ab_box_move *move) {
    ab_slider slider = slider_begin(move->at, delta);
    abut_vec last_normal = {0};
    while (move->hit_count < AB_MOST_BOX_HITS) {
        abut_vec step = slider_rest(&slider, move->at);
        leg_end end;
        if (!is_clear_heading(step) || !advance(self, step, &end)) {
            return false;
        }
        if (!end.met) {
            move->at = place_of(self);
            move->deflected = slider.deflected;
            return true;
        }
        abut_vec normal = vec_neg(exact_direction(end.way ? vec(0, step.y) : vec(step.x, 0)));
        // It has no room to bounce in an exact fit.
        if (end.t == 0 && vec_dot(normal, last_normal) < 0) {
            return false;
        }
        last_normal = normal;
        slider.left *= 1 - end.t;
        note_hit(move, self, step, slider.left, end.met);
        slider_turn(&slider, mirrored_in(slider.deflected, normal));
    }
    return false;
}

// Readies a walker for a layer. False if the box does not suit it.
AB_INLINE bool enter_layer(walker *self, const ab_box *box, const ab_layer *layer) {
    const ab_lattice *grid = &layer->grid;
    ab_span used = layer->extent;
    // A box that is near a solid cell is within a window of the layer's extent.
    double cells = higher(higher(-used.first.x, used.last.x), higher(-used.first.y, used.last.y));
    double size = bounds_size(box->core), cell = vec_largest(grid->size);
    double magnitude = (cells + 2 * AB_WINDOW_SIDE) * cell + vec_largest(grid->offset) +
                       2 * bounds_magnitude(box->core);
    read_axes(grid, box->core, self->axes);
    self->doubt =
        2 * band_at(size, magnitude) + DOUBT_IN_ROUNDINGS * rounding_error(magnitude, size + cell);
    abut_vec sides = vec_sub(box->core.max, box->core.min);
    double least = lesser(lesser(grid->size.x, grid->size.y), lesser(sides.x, sides.y));
    return !(box->ignore & layer->categories) && LEAST_SIZE_IN_DOUBTS * self->doubt < least;
}

// False if the box is not surely free there.
AB_INLINE bool enter_window(walker *self, const ab_window *window, abut_vec at) {
    self->axes[0].first = window->first.x;
    self->axes[1].first = window->first.y;
    self->solid = window->solid;
    self->at[0] = at.x;
    self->at[1] = at.y;
    take_stance(&self->stances[0], &self->axes[0], at.x, self->doubt);
    take_stance(&self->stances[1], &self->axes[1], at.y, self->doubt);
    return !self->stances[0].doubtful && !self->stances[1].doubtful &&
           !(self->solid & self->stances[0].mask & self->stances[1].mask);
}

static bool slide_in_window(const ab_box *box, abut_vec delta, ab_box_move *move) {
    walker self;
    if (!enter_layer(&self, box, move->window.layer) ||
        !enter_window(&self, &move->window, move->at)) {
        return false;
    }
    return box->reaction == AB_BOUNCE ? bounce(&self, delta, move)
                                      : slide_or_stop(&self, box->reaction == AB_STOP, delta, move);
}

bool ab_slide_box(const abut_map *map, const ab_box *box, abut_vec at, abut_vec delta,
                  ab_box_move *move) {
    abut_bounds range = box_range(box, at, delta);
    double magnitude = bounds_magnitude(range) + 2 * bounds_magnitude(box->core);
    range = bounds_grown(range, 2 * band_at(bounds_size(box->core), magnitude));
    if (!ab_map_window(map, range, &move->window)) {
        return false;
    }
    move->hit_count = 0;
    move->at = move->window.solid ? at : moved_freely(at, delta);
    move->deflected = delta;
    return !move->window.solid || slide_in_window(box, delta, move);
}

uint64_t ab_slide_boxes(const ab_box *box, const ab_paths *paths, void *ends, size_t stride) {
    walker self = {0};
    const ab_layer *layer = NULL;
    bool suits = false, stops = box->reaction == AB_STOP;
    uint64_t unanswered = 0;
    for (uint64_t left = paths->near; left; left &= left - 1) {
        size_t i = (size_t)lowest_bit_64(left);
        const ab_window *window = &paths->windows[i];
        if (window->solid && window->layer != layer) {
            layer = window->layer;
            suits = enter_layer(&self, box, layer);
        }
        ab_box_move move;
        move.at = paths->from[i];
        move.hit_count = 0;
        if (window->solid && suits && enter_window(&self, window, move.at) &&
            slide_or_stop(&self, stops, paths->deltas[i], &move)) {
            memcpy((char *)ends + i * stride, &move.at, sizeof move.at);
        } else {
            unanswered |= (uint64_t)1 << i;
        }
    }
    return unanswered;
}

// Of cells that a side lies along for the same length, the first counts.
static ab_box_touch longest_touch(const ab_window *window, const axis axes[2], int way, double at,
                                  uint64_t cells) {
    const axis *along = &axes[way];
    ab_box_touch best = {0};
    for (; cells; cells &= cells - 1) {
        abut_cell cell = window_cell(window, cells);
        double line = way ? cell.y : cell.x;
        double length = lesser(along->sides[1], line_at(along, line + 1) - at) -
                        greater(along->sides[0], line_at(along, line) - at);
        if (length > best.length) {
            best = (ab_box_touch){.length = length, .cell = cell};
        }
    }
    return best;
}

size_t ab_box_touches(const ab_box *box, const ab_box_move *move, ab_box_touch touches[4]) {
    static const abut_vec normals[2][2] = {{{1, 0}, {-1, 0}}, {{0, 1}, {0, -1}}};
    if (!move->window.solid) {
        return 0;
    }
    axis axes[2];
    read_axes(&move->window.layer->grid, box->core, axes);
    axes[0].first = move->window.first.x;
    axes[1].first = move->window.first.y;
    const double at[2] = {move->at.x, move->at.y};
    const stance stances[2] = {stance_at(&axes[0], at[0], 0), stance_at(&axes[1], at[1], 0)};
    size_t count = 0;
    for (int way = 0; way < 2; way++) {
        for (int side = 0; side < 2; side++) {
            int32_t cell = stances[way].lines[side] + side - 1;
            uint64_t beside = stances[way].flush[side] ? cells_mask(&axes[way], cell, cell) : 0;
            beside &= move->window.solid & stances[1 - way].mask;
            if (beside) {
                touches[count] = longest_touch(&move->window, axes, 1 - way, at[1 - way], beside);
                touches[count++].normal = normals[way][side];
            }
        }
    }
    return count;
}
