// Each function writes members of the answer's open object.
#include "cli/query/write_results.h"

#include "cli/query/layer_names.h"

bool write_verdict(const request *asked, answer_writer *out, abut_verdict verdict) {
    if (!check_status(asked->fields, verdict.status, NULL)) {
        return false;
    }
    write_flag(out, "hit", verdict.hit);
    return true;
}

void write_parts(const request *asked, answer_writer *out, uint32_t part_a, uint32_t part_b) {
    if (asked->a.has_parts) {
        write_number(out, "part_a", part_a);
    }
    if (asked->b.has_parts) {
        write_number(out, "part_b", part_b);
    }
}

bool write_contact(const request *asked, answer_writer *out, const abut_contact *contact) {
    if (!write_verdict(asked, out, (abut_verdict){contact->status, contact->hit})) {
        return false;
    }
    if (contact->buried) {
        write_flag(out, "buried", true);
    } else if (contact->hit) {
        write_vec(out, "normal", contact->normal);
        write_number(out, "depth", contact->depth);
        write_vec(out, "push", contact->push);
        write_vecs(out, "points", contact->points, contact->point_count);
        write_parts(asked, out, contact->part_a, contact->part_b);
    }
    return true;
}

bool write_hit(const request *asked, answer_writer *out, const abut_hit *hit) {
    if (!write_verdict(asked, out, (abut_verdict){hit->status, hit->hit})) {
        return false;
    }
    if (hit->hit) {
        write_number(out, "t", hit->t);
        write_vec(out, "normal", hit->normal);
        write_vec(out, "point", hit->point);
        write_flag(out, "inside", hit->inside);
        write_parts(asked, out, hit->part_a, hit->part_b);
    }
    return true;
}

void write_tile_met(const request *asked, answer_writer *out, abut_tile_ref tile) {
    const abut_object *object = abut_level_object_met(asked->level, tile);
    if (object) {
        write_string(out, "layer", object->layer->name);
        write_string(out, "object", object->id);
    } else if (tile.layer) {
        write_vec(out, "cell", (abut_vec){tile.cell.x, tile.cell.y});
        write_string(out, "layer", layer_name(asked, tile.layer));
        write_number(out, "id", tile.id);
    }
}
