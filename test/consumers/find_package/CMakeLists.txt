cmake_minimum_required(VERSION 3.25)
project(app LANGUAGES CUDA)

find_package(cuseek 0.1 REQUIRED)

add_executable(app app.cu)
target_link_libraries(app PRIVATE cuseek::cuseek)
