// Reproduces the affine transform with which Tiled draws a tile object's image.
#include "load/tiled/tile_objects.h"

#include "load/common/limits.h"
#include "load/common/memory.h"
#include "load/tiled/properties.h"

#define HALF_ROOT_THREE 0.8660254037844386

// Returns the matrix by which a gid's flags flip and turn an image about its centre. On a hexagonal
// map (`hex_turns`), the diagonal flag means a turn of 60 degrees instead.
static ab_basis basis_of_flags(uint32_t flags, bool hex_turns) {
    // Turns of 0, 120, 60 and 180 degrees, indexed by the 120-degree flag and the diagonal flag.
    static const abut_vec turns[] = {
        {1, 0}, {-0.5, HALF_ROOT_THREE}, {0.5, HALF_ROOT_THREE}, {-1, 0}};
    double x = flags & ABUT_CELL_FLIP_X ? -1 : 1, y = flags & ABUT_CELL_FLIP_Y ? -1 : 1;
    if (!hex_turns && (flags & ABUT_CELL_FLIP_DIAGONAL)) {
        return (ab_basis){{0, y}, {x, 0}};
    }
    abut_vec turn = turns[hex_turns ? flags / ABUT_CELL_TURN_120 & 3 : 0];
    return (ab_basis){vec_scale(turn, x), vec_scale(vec_tangent(turn), y)};
}

// Works out where the image is drawn: scaled to the object's box, flipped about its centre, and
// moved by the tileset's offset. Also sets the object's anchor, and any side of its size that is 0.
static model_image place_image(const tiled_grid *grid, tiled_tile_ref tile_ref,
                               model_object *object) {
    abut_vec size = tile_ref.tile ? tile_ref.tile->image_size : tile_ref.tileset->tile_size;
    size = vec_is_zero(size) ? grid->tile_size : size;
    object->size.x = object->size.x != 0 ? object->size.x : size.x;
    object->size.y = object->size.y != 0 ? object->size.y : size.y;
    abut_vec box = object->size, scale = vec(box.x / size.x, box.y / size.y);
    if (tile_ref.tileset->keep_aspect) {
        scale.x = scale.y = lesser(scale.x, scale.y);
    }
    object->anchor = tile_ref.tileset->has_anchor          ? tile_ref.tileset->anchor
                     : grid->orientation == ABUT_ISOMETRIC ? vec(0.5, 1)
                                                           : vec(0, 1);
    abut_vec center = vec((0.5 - object->anchor.x) * box.x + tile_ref.tileset->offset.x * scale.x,
                          (0.5 - object->anchor.y) * box.y + tile_ref.tileset->offset.y * scale.y);
    if (!grid->transform.hex_turns && (tile_ref.flags & ABUT_CELL_FLIP_DIAGONAL)) {
        center = vec_along(center, vec(1, 1), (box.y - box.x) / 2);
    }
    ab_basis flips = basis_of_flags(tile_ref.flags, grid->transform.hex_turns);
    ab_basis basis = {vec_scale(flips.x, scale.x), vec_scale(flips.y, scale.y)};
    abut_vec scaled_size = tile_ref.tileset->keep_aspect ? vec_scale(size, scale.x) : box;
    return (model_image){size,
                         basis,
                         vec_along(center, basis_apply(&flips, scaled_size), -0.5),
                         {vec_scale(flips.x, scaled_size.x), vec_scale(flips.y, scaled_size.y)}};
}

void ab_tiled_make_tile_object(load_state *load, const tiled_grid *grid,
                               const model_palette *palette, tiled_tile_ref tile_ref,
                               model_object *object) {
    model_image *image = ab_scratch_new(load, 1, sizeof *image);
    if (!image) {
        return;
    }
    *image = place_image(grid, tile_ref, object);
    object->form = ABUT_OBJECT_TILE;
    object->image = image;
    object->tile = tile_ref.tile;
    // The tile has a global id only if the map uses its tileset. A template may name a tileset that
    // the map lacks.
    uint32_t id = tile_ref.tileset->first_id + tile_ref.local_id;
    if (tile_ref.tileset->palette == palette && id <= ABUT_CELL_ID) {
        object->cell =
            id | (tile_ref.flags & ~(grid->transform.hex_turns ? 0 : ABUT_CELL_TURN_120));
    }
    if (tile_ref.tile) {
        ab_count_copies(load, object->location,
                        ab_tile_shapes_copy_cost(tile_ref.tile) +
                            ab_text_copy_cost(tile_ref.tile->class_name));
        object->class_name = object->class_name ? object->class_name : tile_ref.tile->class_name;
        object->properties = ab_tiled_inherit_properties(load, object->location, object->properties,
                                                         tile_ref.tile->own_properties);
    }
}
