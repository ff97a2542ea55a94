# The flags of the browser's build, and its libraries, under the names that Packages.cmake gives them.

# Code and structs are those of a 64-bit machine, so Lua's byte counts hold, and the linker lowers
# them to the 32-bit WebAssembly that every browser runs. Exceptions and longjmp go through
# JavaScript, because WebAssembly's own make WebKit crash.
add_compile_options(-sMEMORY64=1 -sSUPPORT_LONGJMP=emscripten
  $<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)
add_link_options(-sMEMORY64=2 -sSUPPORT_LONGJMP=emscripten -fexceptions -lembind -sMODULARIZE
  -sALLOW_MEMORY_GROWTH -sDYNAMIC_EXECUTION=0 -sINVOKE_RUN=0 -Wno-version-check)

set(MOONSCOPE_SYSROOT ${EMSCRIPTEN_SYSROOT} CACHE INTERNAL "For scripts/lint")

# With -fexceptions most calls take a detour through JavaScript. Without it a file can still throw
# and be thrown through, though its locals are then not freed; so only those that catch have it.
function(let_sources_catch)
  foreach(source IN LISTS ARGN)
    file(STRINGS ${source} catches REGEX "catch \\(|packaged_task<|Recording::start")
    if(catches)
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -fexceptions)
    endif()
  endforeach()
endfunction()

# find_source(<variable> <package> <patterns...>): the last folder of MOONSCOPE_SOURCES that matches.
function(find_source variable package)
  list(TRANSFORM ARGN PREPEND ${MOONSCOPE_SOURCES}/)
  file(GLOB found ${ARGN})
  list(FILTER found EXCLUDE REGEX "\\.(gz|xz|zip)$")
  if(NOT found)
    message(FATAL_ERROR "The source of ${package} is not in ${MOONSCOPE_SOURCES}. scripts/web fetches it.")
  endif()
  list(POP_BACK found folder)
  set(${variable} ${folder} PARENT_SCOPE)
endfunction()

function(source_library target alias headers)
  add_library(${target} STATIC ${ARGN})
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  target_compile_options(${target} PRIVATE -w)
  target_include_directories(${target} SYSTEM PUBLIC ${headers})
  add_library(${alias} ALIAS ${target})
endfunction()

find_source(fmt fmtlib fmt*)
source_library(fmt fmt::fmt ${fmt}/include ${fmt}/src/format.cc)
# The compile-time checks of fmt 10 are too old for this clang. The desktop's build makes them.
target_compile_definitions(fmt PUBLIC FMT_CONSTEVAL=)

# These three are headers alone, so the desktop's packages are their source. Links keep the system's
# other headers out of sight.
file(GLOB unpacked ${MOONSCOPE_SOURCES}/json*/include ${MOONSCOPE_SOURCES}/utfcpp*/source
  ${MOONSCOPE_SOURCES}/dtl*)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
foreach(name nlohmann utf8 utf8.h dtl)
  find_file(${name}_path ${name} PATHS ${unpacked} /usr/include/utf8cpp /usr/include
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
  file(CREATE_LINK ${${name}_path} ${PROJECT_BINARY_DIR}/include/${name} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include)
add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)

find_source(lz4 lz4 lz4*)
source_library(lz4 PkgConfig::liblz4 ${lz4}/lib ${lz4}/lib/lz4.c)

find_source(imgui imgui imgui*)
set(parts imgui imgui_draw imgui_tables imgui_widgets backends/imgui_impl_opengl3)
list(TRANSFORM parts REPLACE ".+" "${imgui}/\\0.cpp")
source_library(imgui imgui::imgui "${imgui};${imgui}/backends" ${parts})
# WebGL cannot offset indices, so 16 bits would not reach all of a large picture.
target_compile_definitions(imgui PUBLIC ImDrawIdx=unsigned IMGUI_IMPL_OPENGL_ES3)

find_source(freetype freetype freetype*)
set(parts base/ftbase base/ftbitmap base/ftdebug base/ftinit base/ftmm base/ftsystem cff/cff
  gzip/ftgzip psaux/psaux psnames/psnames sfnt/sfnt smooth/smooth truetype/truetype)
list(TRANSFORM parts REPLACE ".+" "${freetype}/src/\\0.c")
source_library(freetype PkgConfig::freetype2 ${freetype}/include ${parts})
file(CONFIGURE OUTPUT freetype_modules.h CONTENT [[
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
target_compile_definitions(freetype PRIVATE FT2_BUILD_LIBRARY
  FT_CONFIG_MODULES_H="${PROJECT_BINARY_DIR}/freetype_modules.h")
