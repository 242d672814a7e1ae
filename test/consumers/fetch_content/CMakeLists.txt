cmake_minimum_required(VERSION 3.25)
project(app LANGUAGES CUDA)

include(FetchContent)
FetchContent_Declare(cuseek GIT_REPOSITORY <git-url> GIT_TAG <commit>)
FetchContent_MakeAvailable(cuseek)

add_executable(app app.cu)
target_link_libraries(app PRIVATE cuseek::cuseek)
