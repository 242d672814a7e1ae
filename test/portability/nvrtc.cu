// Usage: nvrtc OPTION...
// Compiles components.cuh at run time. A warning is a failure.
#include <nvrtc.h>

#include <cstddef>
#include <cstdio>
#include <string>

int main(int argc, char** argv) {
    nvrtcProgram program = nullptr;
    nvrtcResult result = nvrtcCreateProgram(&program, "#include <components.cuh>\n", "main.cu", 0, nullptr, nullptr);
    if (result == NVRTC_SUCCESS) result = nvrtcCompileProgram(program, argc - 1, argv + 1);

    std::size_t size = 1;
    nvrtcGetProgramLogSize(program, &size);
    std::string log(size, '\0');
    nvrtcGetProgramLog(program, log.data());
    nvrtcDestroyProgram(&program);
    if (result == NVRTC_SUCCESS && log.front() == '\0') return 0;
    std::fprintf(stderr, "%s\n%s\n", log.c_str(), nvrtcGetErrorString(result));
    return 1;
}
