// A box meets a new row or column of cells only when a leading side crosses a line of the grid, so
// a sweep goes from line to line and tests one mask at each.
//
// Each side of the box must be exactly on a line or well away from it. Then no rounding in the
// general route can change which cell is met, and times and places come from the same sums.
#include "tiles/box_slide.h"

#include "base/bits.h"
#include "narrow/resting.h"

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

AB_INLINE void read_axes(const ab_window *window, abut_bounds core, axis axes[2]) {
    const ab_lattice *grid = &window->layer->grid;
    axes[0] = (axis){grid->offset.x,           grid->size.x,    grid->inverse.x.x,
                     {core.min.x, core.max.x}, window->first.x, 1,
                     0x0101010101010101U};
    axes[1] = (axis){grid->offset.y,
                     grid->size.y,
                     grid->inverse.y.y,
                     {core.min.y, core.max.y},
                     window->first.y,
                     AB_WINDOW_SIDE,
                     1};
}

AB_INLINE double line_at(const axis *along, double line) {
    return along->offset + along->size * line;
}

// The bits of the rows or columns from `first` to `last`, which are in the window.
AB_INLINE uint64_t cells_mask(const axis *along, int32_t first, int32_t last) {
    uint64_t from = (uint64_t)1 << along->stride * (first - along->first);
    uint64_t to = (uint64_t)1 << along->stride * (last - along->first);
    return ((to << along->stride) - from) * along->across;
}

AB_INLINE abut_cell first_cell(const ab_window *window, uint64_t bits) {
    int index = lowest_bit_64(bits);
    return (abut_cell){window->first.x + index % AB_WINDOW_SIDE,
                       window->first.y + index / AB_WINDOW_SIDE};
}

// How a box lies on one axis.
typedef struct stance {
    int32_t lines[2]; // The nearest that it does not reach over, on each side.
    bool flush[2];
    bool doubtful;
    uint64_t mask; // Of the cells between those lines.
} stance;

AB_INLINE stance stance_at(const axis *along, double at, double doubt) {
    stance self = {0};
    for (int side = 0; side < 2; side++) {
        double cells = (at + (along->sides[side] - along->offset)) * along->inverse;
        double line = (cells + AB_ROUNDER) - AB_ROUNDER;
        double gap = (line_at(along, line) - along->sides[side]) - at;
        self.lines[side] = (int32_t)line + (side ? gap < 0 : -(gap > 0));
        self.flush[side] = gap == 0;
        self.doubtful |= (fabs(gap) < doubt) != self.flush[side];
    }
    self.mask = cells_mask(along, self.lines[0], self.lines[1] - 1);
    return self;
}

AB_INLINE bool is_flush(const stance *self) { return self->flush[0] || self->flush[1]; }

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

// For a box that is about to cross both lines at once. Of two faces, that of the first cell leads.
AB_INLINE bool leave_corner(const walker *self, const crossing next[2], leg_end *end) {
    uint64_t column = entered(self, 0, &next[0]), row = entered(self, 1, &next[1]);
    uint64_t met = self->solid & ((column & self->stances[1].mask) | (row & self->stances[0].mask));
    *end = (leg_end){met, (met & (0 - met) & row) != 0, 0};
    return met || !(self->solid & column & row);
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
    crossing next[2];
    for (int way = 0; way < 2; way++) {
        next[way] = crossing_of(&self->axes[way], self->at[way], step[way],
                                self->stances[way].lines[step[way] > 0]);
    }
    *end = (leg_end){0};
    if (greater(next[0].t, next[1].t) == 0 && (!leave_corner(self, next, end) || end->met)) {
        return end->met;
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
                self->stances[way] = stance_at(&self->axes[way], self->at[way], self->doubt);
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

AB_INLINE bool follow(walker *self, ab_reaction reaction, abut_vec delta, ab_box_move *move) {
    ab_slider slider = slider_begin(move->at, delta);
    abut_vec last_normal = {0};
    for (bool goes_on = true; goes_on;) {
        abut_vec from = move->at, step = slider_rest(&slider, from);
        leg_end end;
        if (move->hit_count == AB_MOST_BOX_HITS || !is_clear_heading(step) ||
            !advance(self, step, &end)) {
            return false;
        }
        move->at = vec(self->at[0], self->at[1]);
        if (!end.met) {
            break;
        }
        slider.left *= 1 - end.t;
        move->hits[move->hit_count++] =
            (ab_box_hit){from, step, move->at, slider.left, first_cell(&move->window, end.met)};
        double kept[2] = {slider.deflected.x + 0, slider.deflected.y + 0};
        kept[end.way] = 0;
        abut_vec turned = reaction == AB_STOP ? vec(0, 0) : vec(kept[0], kept[1]);
        if (reaction == AB_BOUNCE) {
            abut_vec normal = vec_neg(exact_direction(end.way ? vec(0, step.y) : vec(step.x, 0)));
            // It has no room to bounce in an exact fit.
            if (end.t == 0 && vec_dot(normal, last_normal) < 0) {
                return false;
            }
            last_normal = normal;
            turned = mirrored_in(slider.deflected, normal);
        }
        slider_turn(&slider, turned);
        goes_on = !vec_is_zero(turned);
    }
    move->deflected = slider.deflected;
    return true;
}

static bool slide_in_window(const ab_box *box, double doubt, abut_vec delta, ab_box_move *move) {
    walker self;
    read_axes(&move->window, box->core, self.axes);
    self.solid = move->window.solid;
    self.doubt = doubt;
    self.at[0] = move->at.x;
    self.at[1] = move->at.y;
    for (int way = 0; way < 2; way++) {
        self.stances[way] = stance_at(&self.axes[way], self.at[way], doubt);
    }
    return !self.stances[0].doubtful && !self.stances[1].doubtful &&
           !(self.solid & self.stances[0].mask & self.stances[1].mask) &&
           follow(&self, box->reaction, delta, move);
}

bool ab_slide_box(const abut_map *map, const ab_box *box, abut_vec at, abut_vec delta,
                  ab_box_move *move) {
    abut_bounds range = box_range(box, at, delta);
    double size = bounds_size(box->core);
    double magnitude = bounds_magnitude(range) + 2 * bounds_magnitude(box->core);
    double margin = 2 * band_at(size, magnitude);
    if (!ab_map_window(map, bounds_grown(range, margin), &move->window)) {
        return false;
    }
    move->hit_count = 0;
    if (!move->window.solid) {
        move->at = moved_freely(at, delta);
        move->deflected = delta;
        return true;
    }
    const ab_layer *layer = move->window.layer;
    abut_vec cell = layer->grid.size, sides = vec_sub(box->core.max, box->core.min);
    double doubt =
        margin + DOUBT_IN_ROUNDINGS * rounding_error(magnitude + vec_largest(layer->grid.offset),
                                                     size + vec_largest(cell));
    double least = lesser(lesser(cell.x, cell.y), lesser(sides.x, sides.y));
    move->at = at;
    return !(box->ignore & layer->categories) && LEAST_SIZE_IN_DOUBTS * doubt < least &&
           slide_in_window(box, doubt, delta, move);
}

// Of cells that a side lies along for the same length, the first counts.
static ab_box_touch longest_touch(const ab_window *window, const axis axes[2], int way, double at,
                                  uint64_t cells) {
    const axis *along = &axes[way];
    ab_box_touch best = {0};
    for (; cells; cells &= cells - 1) {
        abut_cell cell = first_cell(window, cells);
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
    read_axes(&move->window, box->core, axes);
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
