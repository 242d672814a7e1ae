#include "common/executor.cuh"

bool app::gpu_available() { return cuseek::device::available(); }
