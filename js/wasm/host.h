// What the wasm module exports beside the public API. js/tools/generate.ts reads this header, and
// the public headers through it, to make the bindings.
#ifndef ABUT_JS_HOST_H
#define ABUT_JS_HOST_H

#include <abut/abut.h>

// For each kind of callback, a function pointer that calls into JavaScript.
ABUT_API uintptr_t abut_js_accept_callback(void);
ABUT_API uintptr_t abut_js_piece_callback(void);
ABUT_API uintptr_t abut_js_face_callback(void);

// Writes the user values of each contact's two bodies. A body that has been removed since the step
// gives 0.
ABUT_API void abut_js_contact_users(const abut_world *world, double *of_a, double *of_b);

#endif
