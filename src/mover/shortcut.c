#include "mover/shortcut.h"

// Copying this is quicker than the string instruction that compilers clear so many bytes with.
static const abut_move_result blank_result = {.status = ABUT_OK};

static abut_bounds with_band(const abut_shape *shape, abut_bounds range) {
    double magnitude = bounds_magnitude(range) + bounds_magnitude(shape->core);
    return bounds_grown(range, 2 * band_at(shape_size(shape), magnitude));
}

static bool is_own(void *context, uint32_t slot, const ab_hitbox *hitbox, uint32_t index) {
    (void)hitbox;
    (void)index;
    return slot == *(const uint32_t *)context;
}

// Whether no other body is near these bounds.
AB_INLINE bool is_alone(const ab_errand *errand, abut_bounds range) {
    if (!errand->world || errand->world->bodies.count == 0 || errand->rules->desc->skip_bodies) {
        return true;
    }
    uint32_t slot = errand->slot;
    ab_region region = {bounds_padded(with_band(errand->shape, range)), &(ab_reach){.limit = 0}};
    return ab_search_hitboxes(errand->world, &region, is_own, &slot);
}

static abut_found name_of(const ab_box_move *move, abut_cell cell) {
    const ab_layer *layer = move->window.layer;
    const ab_chunk *chunk = chunk_find(&layer->chunks, chunk_of(cell.x), chunk_of(cell.y));
    uint32_t id = chunk_id(chunk, within_chunk(cell.y), within_chunk(cell.x));
    return ab_name_cell(layer, cell, id | ABUT_CELL_SOLID);
}

// Few callers ask for hits, so the normal and the point come from the general sweep of one cell.
static abut_move_hit describe_hit(const ab_errand *errand, const ab_box_move *move,
                                  const ab_box_hit *hit) {
    abut_cell struck_cell = window_cell(&move->window, hit->cells);
    abut_vec corners[4];
    ab_convex cell = convex_of_box(lattice_box(&move->window.layer->grid, struck_cell), corners);
    ab_convex box = ab_shape_piece(errand->shape, errand->pose, 0);
    box.at = hit->from;
    ab_impact impact = {0};
    ab_find_impact(&box, hit->step, &cell, &impact);
    return (abut_move_hit){.t = 1 - hit->left,
                           .t_leave = 1 - hit->left,
                           .position = hit->at,
                           .normal = impact.normal,
                           .point = impact_point(&impact, box.at, 0, hit->step),
                           .found = name_of(move, struck_cell),
                           .response = errand->rules->desc->response};
}

// The order of walls in touches.c.
static bool opposes_more(const ab_box_touch *touch, const ab_box_touch *than, abut_vec delta) {
    const double keys[][2] = {{vec_dot(than->normal, delta), vec_dot(touch->normal, delta)},
                              {touch->length, than->length},
                              {touch->normal.x, than->normal.x}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] > keys[i][1];
        }
    }
    return touch->normal.y > than->normal.y;
}

static void report_walls(const ab_box *box, const ab_box_move *move, abut_vec delta,
                         abut_move_result *result) {
    ab_box_touch touches[4];
    size_t count = ab_box_touches(box, move, touches), best = 0;
    for (size_t i = 0; i < count; i++) {
        abut_surface surface = {touches[i].normal, name_of(move, touches[i].cell)};
        if (i == 0 || opposes_more(&touches[i], &touches[best], delta)) {
            best = i;
            result->on_wall = true;
            result->wall = surface;
        }
        if (surface.normal.x > 0) {
            result->on_left_wall = true;
            result->left_wall = surface;
        } else if (surface.normal.x < 0) {
            result->on_right_wall = true;
            result->right_wall = surface;
        }
    }
}

static bool move_box(const ab_errand *errand, abut_vec delta, abut_move_hit *hits,
                     size_t hit_capacity, abut_move_result *result) {
    ab_box box = box_under(errand->rules, errand->shape, errand->ignore);
    ab_box_move move;
    if (!ab_slide_box(errand->map, &box, errand->pose->at, delta, &move) ||
        !is_alone(errand, box_range(&box, errand->pose->at, delta))) {
        return false;
    }
    *result = blank_result;
    result->position = move.at;
    result->deflected = move.deflected;
    if (move.window.solid) {
        for (; result->hit_count < move.hit_count && result->hit_count < hit_capacity;
             result->hit_count++) {
            hits[result->hit_count] = describe_hit(errand, &move, &move.hits[result->hit_count]);
        }
        result->hits_dropped = move.hit_count - result->hit_count;
        report_walls(&box, &move, delta, result);
    }
    return true;
}

bool ab_take_shortcut(const ab_errand *errand, abut_vec delta, abut_move_hit *hits,
                      size_t hit_capacity, abut_move_result *result) {
    if (!rules_suit_the_open(errand->rules)) {
        return false;
    }
    if (errand->map && rules_suit_box(errand->rules) && is_plain_box(errand->shape, errand->pose)) {
        return move_box(errand, delta, hits, hit_capacity, result);
    }
    abut_bounds swept = bounds_swept(shape_loose_bounds(errand->shape, errand->pose), delta);
    if ((errand->map && !ab_map_is_clear(errand->map, with_band(errand->shape, swept))) ||
        !is_alone(errand, swept)) {
        return false;
    }
    *result = blank_result;
    result->position = moved_freely(errand->pose->at, delta);
    result->deflected = delta;
    return true;
}
