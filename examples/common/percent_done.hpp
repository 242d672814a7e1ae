#pragma once

#include "common/progress.hpp"

#include <string>

namespace app {

/// A callback that shows a fraction from 0 to 1 in `shown`, which must outlive it.
inline auto percent_done(progress& shown) {
    return [&shown](double fraction) { shown.set_detail(std::to_string(static_cast<int>(100 * fraction)) + "% done"); };
}

}  // namespace app
