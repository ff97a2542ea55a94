moonscope_tests(self_test)

# The objects of the 5.4 worker, linked with a Lua that sizes its tables differently.
get_target_property(renamed worker-5.4 SOURCES)
list(FILTER renamed INCLUDE REGEX "\\.o$")
add_executable(unfit_worker unfit/resize.cpp $<TARGET_OBJECTS:worker-5.4> ${renamed})
target_link_libraries(unfit_worker PRIVATE $<TARGET_PROPERTY:worker-5.4,LINK_LIBRARIES>)
target_link_options(unfit_worker PRIVATE
  $<TARGET_PROPERTY:worker-5.4,LINK_OPTIONS> LINKER:--wrap=luaH_resize)
add_dependencies(unfit_worker worker-5.4)

add_dependencies(self_test_tests moonscope unfit_worker)
target_compile_definitions(self_test_tests PRIVATE PROGRAM="$<TARGET_FILE:moonscope>"
  WORKER="$<TARGET_FILE:worker-5.4>" UNFIT_WORKER="$<TARGET_FILE:unfit_worker>")
