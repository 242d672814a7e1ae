#pragma once

#include "formats/graph.hpp"

namespace app {

/// A square of `side` by `side` junctions, numbered row by row: slow streets, and a fast avenue now and then.
formats::graph street_grid(formats::vertex side);

}  // namespace app
