// Freeing a world's contacts.
#include "world/step/contacts.h"

void ab_contacts_free(ab_contacts *contacts, const abut_allocator *allocator) {
    ab_array_free(allocator, &contacts->all, sizeof(abut_body_contact));
    ab_array_free(allocator, &contacts->spare, sizeof(abut_body_contact));
    ab_array_free(allocator, &contacts->still, sizeof(ab_chain_links));
    ab_array_free(allocator, &contacts->chains, sizeof(uint32_t));
    ab_array_free(allocator, &contacts->kept_constraints, sizeof(ab_kept_constraint));
    ab_array_free(allocator, &contacts->keys, sizeof(ab_contact_key));
    ab_array_free(allocator, &contacts->last_keys, sizeof(ab_contact_key));
    ab_array_free(allocator, &contacts->tiles, sizeof(abut_tile_contact));
    ab_array_free(allocator, &contacts->last_tiles, sizeof(abut_tile_contact));
    ab_array_free(allocator, &contacts->spare_tiles, sizeof(abut_tile_contact));
}
