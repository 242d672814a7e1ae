#pragma once

#include <string>
#include <thread>

namespace app {

/// While it lives, and once that has been a second, a terminal's standard error shows the activity and its age.
class progress {
public:
    explicit progress(std::string activity);

private:
    std::jthread ticker_;
};

}  // namespace app
