// What the wasm module exports beside the public API. Its bindings are generated from here too.
#ifndef ABUT_JS_HOST_H
#define ABUT_JS_HOST_H

#include <abut/abut.h>

// For each kind of callback, a function pointer that calls into JavaScript.
ABUT_API uintptr_t abut_js_accept_callback(void);
ABUT_API uintptr_t abut_js_piece_callback(void);
ABUT_API uintptr_t abut_js_face_callback(void);

// The user values of each contact's two bodies. 0 for a body that has been removed since.
ABUT_API void abut_js_contact_users(const abut_world *world, double *of_a, double *of_b);

#endif
