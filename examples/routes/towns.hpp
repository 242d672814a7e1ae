#pragma once

#include "formats/tsplib.hpp"

#include <cstddef>

namespace routes {

/// A depot in the middle of a region of towns and scattered farms. The same for the same count, on any machine.
formats::tsp_instance generate_towns(std::size_t cities);

}  // namespace routes
