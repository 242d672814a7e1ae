#pragma once

#include "common/png.hpp"
#include "fractals/solve.hpp"

#include <map>
#include <string>
#include <vector>

namespace fractals {

struct shape {
    std::vector<affine_map> maps;
    /// Holds every point, with a margin.
    rectangle view;
    int default_depth;
    app::rgb ink;
};

std::map<std::string, shape> shapes_by_name();

}  // namespace fractals
