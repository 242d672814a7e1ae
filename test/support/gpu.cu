#include "support/gpu.hpp"

#include <cuseek/core/executors.cuh>

bool test::gpu_available() { return cuseek::device::available(); }
