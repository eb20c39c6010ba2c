// The solver's passes over its constraints: projected Gauss-Seidel on positions.
//
// Each constraint holds a force, which moves its two particles apart in proportion to their inverse
// masses. An iteration goes through the constraints, and corrects each force for the overlap that
// is left. The projection keeps a force from going below zero, so that bodies never pull.
#ifndef ABUT_WORLD_SEPARATION_GAUSS_SEIDEL_H
#define ABUT_WORLD_SEPARATION_GAUSS_SEIDEL_H

#include "world/world.h"

// Applies the forces that the constraints start with, and sets each solver body's `total_force` and
// `max_depth`.
void ab_warm_start(const abut_world *world);

// Runs the iterations, which correct the forces and move the particles to match.
void ab_solve_constraints(const abut_world *world);

AB_INLINE ab_body_walls *walls_of_particle(const ab_solver *solver, const ab_particle *particle) {
    return (ab_body_walls *)solver->walls.items + (particle->walls - 1);
}

// Adds to a particle's move. If it is near walls, the sum of its pushes is clamped to its free
// region.
AB_INLINE void push_particle(const ab_solver *solver, ab_particle *particle, abut_vec push) {
    if (!particle->walls) {
        particle->move = vec_add(particle->move, push);
        return;
    }
    ab_body_walls *walls = walls_of_particle(solver, particle);
    walls->wanted = vec_add(walls->wanted, push);
    abut_vec allowed = free_region_clamp(&walls->region, walls->wanted);
    walls->blocked = vec_sub(walls->wanted, allowed);
    particle->move = vec_add(walls->freeing, allowed);
}

#endif
