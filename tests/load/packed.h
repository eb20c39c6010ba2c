// The same six cells in each of Tiled's encodings: 1, 0, 2 mirrored, 3 with three flags, an empty
// cell with a flag, and 300.
#ifndef TESTS_LOAD_PACKED_H
#define TESTS_LOAD_PACKED_H

#define AS_CSV "1,0,2147483650,1879048195,1073741824,300"
#define AS_RAW "AQAAAAAAAAACAACAAwAAcAAAAEAsAQAA"
#define AS_ZLIB "eJxjZIAAJgaGBmYGhgIg00GHkYEBAAzXAWQ="
#define AS_GZIP "H4sIAAAAAAACA2NkgAAmBoYGZgaGAiDTQYeRgQEArpzGMRgAAAA="
#define AS_ZSTD "KLUv/SAYwQAAAQAAAAAAAAACAACAAwAAcAAAAEAsAQAA"

#define PACKED(compression, text)                                                                  \
    "<layer name='L'><data encoding='base64' compression='" compression "'>\n " text               \
    "\n</data></layer>"

#endif
