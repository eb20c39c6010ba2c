// Six cells, written in each of Tiled's encodings. They are: tile 1, an empty cell, tile 2
// mirrored, tile 3 with three flags, an empty cell with a flag, and tile 300.
#ifndef TESTS_LOAD_PACKED_H
#define TESTS_LOAD_PACKED_H

#define AS_CSV "1,0,2147483650,1879048195,1073741824,300"
#define AS_RAW "AQAAAAAAAAACAACAAwAAcAAAAEAsAQAA"
#define AS_ZLIB "eJxjZIAAJgaGBmYGhgIg00GHkYEBAAzXAWQ="
#define AS_GZIP "H4sIAAAAAAACA2NkgAAmBoYGZgaGAiDTQYeRgQEArpzGMRgAAAA="
#define AS_ZSTD "KLUv/SAYwQAAAQAAAAAAAAACAACAAwAAcAAAAEAsAQAA"

// A layer named "L" whose cells are base64 text.
#define PACKED(compression, text)                                                                  \
    "<layer name='L'><data encoding='base64' compression='" compression "'>\n " text               \
    "\n</data></layer>"

#endif
