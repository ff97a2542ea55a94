# A project of its own, built against an installed Moonscope. docs/install.md has the commands.
cmake_minimum_required(VERSION 3.22)
project(PrintEvents LANGUAGES CXX)

find_package(Moonscope REQUIRED)
add_executable(print_events main.cpp)
target_link_libraries(print_events PRIVATE moonscope::trace)
