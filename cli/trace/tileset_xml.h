// Writes the JSON tileset of tiled_tileset.c in Tiled's XML format.
#ifndef CLI_TRACE_TILESET_XML_H
#define CLI_TRACE_TILESET_XML_H

#include <jansson.h>
#include <stdbool.h>

// Whether a text is valid UTF-8 with no character that an XML attribute forbids or changes.
bool xml_can_hold(const char *text);

// Every string in `tileset` must pass xml_can_hold().
void write_tileset_xml(FILE *stream, const json_t *tileset);

#endif
