# For FetchContent and add_subdirectory. Meson builds the tests and examples, and installs.
cmake_minimum_required(VERSION 3.25)
project(cuseek LANGUAGES NONE)

include(packaging/cuseekTarget.cmake)
cuseek_add_target("${CMAKE_CURRENT_SOURCE_DIR}/include")
