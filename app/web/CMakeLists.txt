# The program and the five workers as WebAssembly, packed with their fonts and glue into one page.

add_executable(program main.cpp page_display.cpp figures.cpp homework.cpp)
moonscope_defaults(program)
target_compile_options(program PRIVATE -fexceptions)
target_link_libraries(program PRIVATE moonscope::window)
file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/*)
set_target_properties(program PROPERTIES LINK_DEPENDS "${assets}")
# ASYNCIFY is for core/platform/web/threads.cpp.
target_link_options(program PRIVATE --no-entry -sENVIRONMENT=web -sASYNCIFY -sSTACK_SIZE=2MB
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=FS
  --embed-file=${PROJECT_SOURCE_DIR}/assets@/assets)

find_program(ESBUILD esbuild REQUIRED)
find_program(NODE node REQUIRED)
find_program(FC_LIST fc-list REQUIRED)

# pack.js takes kind=name=file.
set(parts "")
function(add_font name pattern package)
  execute_process(COMMAND ${FC_LIST} -f "%{file}\\n" "${pattern}" OUTPUT_VARIABLE found)
  if(NOT found MATCHES "^([^\n]+)")
    message(FATAL_ERROR "The package ${package} is missing. Install it, or run scripts/web.")
  endif()
  list(APPEND parts "font=${name}=${CMAKE_MATCH_1}" "notice=${package}=/usr/share/doc/${package}/copyright")
  set(parts ${parts} PARENT_SCOPE)
endfunction()
add_font("Inter:" ":postscriptname=Inter-Regular:variable=false" fonts-inter)
add_font("Inter:semibold" ":postscriptname=Inter-SemiBold:variable=false" fonts-inter)
add_font("JetBrains Mono:" ":postscriptname=JetBrainsMono-Regular" fonts-jetbrains-mono)
add_font("JetBrains Mono:bold" ":postscriptname=JetBrainsMono-Bold" fonts-jetbrains-mono)
add_font("DejaVu Sans:" ":postscriptname=DejaVuSans" fonts-dejavu-core)
add_font("WenQuanYi Micro Hei:" ":postscriptname=WenQuanYiMicroHei" fonts-wqy-microhei)

get_property(workers GLOBAL PROPERTY MOONSCOPE_WORKERS)
foreach(worker IN LISTS workers)
  get_target_property(header ${worker} LUA_HEADER)
  list(APPEND parts worker=${worker}=$<TARGET_FILE:${worker}> lua=${worker}=${header})
endforeach()
foreach(notice Moonscope=${PROJECT_SOURCE_DIR}/LICENSE "Dear ImGui=${imgui}/LICENSE.txt"
    FreeType=${freetype}/docs/FTL.TXT LZ4=${lz4}/lib/LICENSE Emscripten=${EMSCRIPTEN_ROOT_PATH}/LICENSE
    musl=${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT
    fmt=/usr/share/doc/libfmt-dev/copyright UTF8-CPP=/usr/share/doc/libutfcpp-dev/copyright
    dtl=/usr/share/doc/libdtl-dev/copyright nlohmann/json=/usr/share/doc/nlohmann-json3-dev/copyright)
  list(APPEND parts "notice=${notice}")
endforeach()

file(GLOB_RECURSE lua_text ${MOONSCOPE_LUA_TEXT}/*)
list(APPEND parts sources=sources=${MOONSCOPE_LUA_TEXT})

file(GLOB glue CONFIGURE_DEPENDS page/*)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/moonscope.html
  DEPENDS program ${workers} ${glue} ${lua_text} pack.js VERBATIM
  COMMAND ${ESBUILD} ${CMAKE_CURRENT_SOURCE_DIR}/page/main.js ${CMAKE_CURRENT_SOURCE_DIR}/page/worker.js
    --bundle --log-level=warning --outdir=glue
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/pack.js ${PROJECT_BINARY_DIR}/moonscope.html
    program=program=$<TARGET_FILE:program> ${parts})
add_custom_target(page ALL DEPENDS ${PROJECT_BINARY_DIR}/moonscope.html)
