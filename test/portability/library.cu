// A small shared object, built once for each of two architectures.
#include <cuseek/bulk/argmin.cuh>

int least(const cuseek::device& gpu, cuseek::span<const int> values) { return argmin(gpu, values).value; }
