// Freeing the solver's arrays.
#include "world/separation/solver_state.h"

void ab_solver_free(ab_solver *solver, const abut_allocator *allocator) {
    ab_array_free(allocator, &solver->still, sizeof(ab_ranked_contact));
    ab_array_free(allocator, &solver->found, sizeof(ab_found_constraint));
    ab_array_free(allocator, &solver->joining, sizeof(uint32_t));
    ab_array_free(allocator, &solver->bodies, sizeof(ab_solver_body));
    ab_array_free(allocator, &solver->particles, sizeof(ab_particle));
    ab_array_free(allocator, &solver->walls, sizeof(ab_body_walls));
    ab_array_free(allocator, &solver->numbers, sizeof(uint32_t));
    ab_array_free(allocator, &solver->constraints, sizeof(ab_constraint));
    ab_array_free(allocator, &solver->places, sizeof(uint32_t));
    ab_array_free(allocator, &solver->slide_ends, sizeof(abut_vec));
    ab_array_free(allocator, &solver->near_moving_wall, sizeof(uint32_t));
}
