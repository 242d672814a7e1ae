#pragma once

#include "formats/tsplib.hpp"

#include <ostream>
#include <string>
#include <vector>

namespace routes {

/// Writes an SVG picture of `tour`, captioned with the instance's name and `summary`. Needs instance.display.
void draw_route(std::ostream& out, const formats::tsp_instance& instance, const std::vector<int>& tour, bool is_open,
                const std::string& summary);

}  // namespace routes
