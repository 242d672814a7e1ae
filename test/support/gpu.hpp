#pragma once

namespace test {

/// Whether the device cases can run. Declared apart so that nvcc need not compile doctest's implementation.
bool gpu_available();

}  // namespace test
