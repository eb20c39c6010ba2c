// The list of surfaces that the body touches at a position. Slides, ground moves and the flags of a
// result all read this one list.
#ifndef ABUT_MOTION_CONTACTS_CONTACTS_H
#define ABUT_MOTION_CONTACTS_CONTACTS_H

#include "motion/scene/gather.h"

// Fills the scene's cached list with the contacts at `at`.
void ab_find_move_contacts(ab_scene *scene, duo at);

// The body's contacts at `at`. The list is cached, and is valid until the contacts at another
// position are asked for.
AB_INLINE const ab_move_contacts *contacts_at(ab_scene *scene, abut_vec at) {
    if (duo_at_most(duo_abs(duo_sub(duo_load(&scene->cache->contacts.at), duo_from(at))),
                    duo_all(0)) != DUO_BOTH) {
        ab_find_move_contacts(scene, duo_from(at));
    }
    return &scene->cache->contacts;
}

// Whether the body at `at` is in a solid. The obstacles' bounds nearly always show that it is not,
// and then no contacts are worked out.
AB_INLINE bool overlaps_at(ab_scene *scene, abut_vec at) {
    duo point = duo_from(at);
    bool may = !scene_covers(scene, point, point);
    FOR_EACH_OBSTACLE(obstacle, scene->cache) {
        may |= !clear_of_obstacle(obstacle, point, point, -obstacle->slack);
    }
    return may && contacts_at(scene, at)->overlaps;
}

// Whether a cached contact that faces +x, such as a wall on the left, has the same point as
// `contact`.
bool ab_is_walled_on_left(const ab_scene *scene, const ab_move_contact *contact);

// The tile or body that a contact belongs to. In a run or box of cells, that is the cell that holds
// the contact's point. A point on the seam of two cells names the left one, unless they are in a
// run and a wall stands on the left one.
AB_INLINE ab_source contact_source(const ab_scene *scene, const ab_move_contact *contact) {
    ab_source source = contact->source;
    if (AB_RARELY(source_is_cell_box(&source))) {
        return cell_in_box(&layer_numbered(scene->map, (abut_layer)source.owner)->grid, &source,
                           vec(contact->point.x - contact->slack, contact->point.y));
    }
    if (contact->cell_count > 1) {
        const ab_layer *layer = layer_numbered(scene->map, (abut_layer)source.owner);
        const ab_grid_transform *grid = &layer->grid;
        double cells =
            (contact->point.x - contact->slack - grid->offset.x) * grid->inverse.x.x - source.x;
        int32_t cell = (int32_t)clamp(cells, 0, contact->cell_count - 1);
        source.x += cell;
        if (AB_RARELY(contact->length == 0 &&
                      cells + 2 * contact->slack * grid->inverse.x.x >= cell + 1) &&
            (uint32_t)cell + 1 < contact->cell_count) {
            source.x += ab_is_walled_on_left(scene, contact);
        }
    }
    return source;
}

#endif
