# The npm package: the core as wasm, the bindings made from its headers, and js/dist.
# scripts/js.sh configures it.
cmake_minimum_required(VERSION 3.21)
project(abut-js LANGUAGES C)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH js)
cmake_path(GET js PARENT_PATH root)
add_subdirectory(${root} core)

add_executable(abut.wasm host.c)
target_compile_options(abut.wasm PRIVATE -std=c17 -Wall -Wextra -fvisibility=hidden)
target_link_libraries(abut.wasm PRIVATE -Wl,--whole-archive abut::abut -Wl,--no-whole-archive)
# Below 2 GiB an address is the same number whether it is read with a sign or not.
target_link_options(abut.wasm PRIVATE -mexec-model=reactor
  -Wl,--export-dynamic,--export=malloc,--export=free,--wrap=sbrk,--strip-all,--max-memory=2147418112)

file(GLOB headers CONFIGURE_DEPENDS ${root}/include/abut/*.h)
file(GLOB tools CONFIGURE_DEPENDS ${js}/tools/*.ts)
file(GLOB sources CONFIGURE_DEPENDS ${js}/src/*.ts)
set(generated ${js}/src/generated/structs.ts)
add_custom_command(OUTPUT ${generated}
  COMMAND ${js}/node_modules/.bin/esbuild ${js}/tools/generate.ts --bundle --platform=node
    --format=esm --log-level=warning --outfile=generate.mjs
  COMMAND node generate.mjs ${CMAKE_C_COMPILER} ${root} $<TARGET_FILE:abut.wasm>
  DEPENDS abut.wasm host.h ${headers} ${tools} VERBATIM)
add_custom_command(OUTPUT ${js}/dist/index.js
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${js}/dist
  COMMAND ${js}/node_modules/.bin/tsc --project ${js}
  COMMAND ${CMAKE_COMMAND} -E copy ${root}/LICENSE ${js}/LICENSE
  DEPENDS ${generated} ${sources} ${js}/tsconfig.json ${js}/tsconfig.base.json VERBATIM)
add_custom_target(dist ALL DEPENDS ${js}/dist/index.js)
