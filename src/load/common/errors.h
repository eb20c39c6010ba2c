// Failing a load. Every message is one line that names the file, the location in it and the cause:
//
//   tiles/rock.tsx:9: tileset "rock", tile 4, object 2: <cause>
//
// `location` is the node that the message is about. A null location means the level's own file.
#ifndef ABUT_LOAD_COMMON_ERRORS_H
#define ABUT_LOAD_COMMON_ERRORS_H

#include "load/document.h"
#include "load/loader.h"

#include <stdarg.h>

enum { LOAD_MESSAGE_SIZE = sizeof((abut_error){0}).message };

// The cause that is reported for a file in none of the known formats.
#define NOT_A_LEVEL "not a level: it is neither XML, JSON nor a grid of numbers"

// The cause that is reported for text that states no encoding, and is not in the default one.
#define NOT_UTF8 "the text is not UTF-8: save the file in that encoding"

// Records an error, unless the load has already failed.
void ab_load_fail(load_state *load, const doc_node *location, abut_status status,
                  const char *format, ...) AB_PRINTF(4, 5);

void ab_load_out_of_memory(load_state *load);

// Writes the text of an error or a warning into `message`, which has LOAD_MESSAGE_SIZE bytes.
void ab_load_format_message(char *message, const load_state *load, const doc_node *location,
                            const char *format, va_list arguments) AB_PRINTF(4, 0);

#endif
