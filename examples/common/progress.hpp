#pragma once

#include <mutex>
#include <string>
#include <thread>

namespace app {

/// While it lives, and once that has been a second, a terminal's standard error shows the activity and its age.
class progress {
public:
    explicit progress(std::string activity);

    /// Shown after the age, from the next second on.
    void set_detail(std::string detail);

private:
    void tick(const std::stop_token& stop, const std::string& activity);

    std::mutex mutex_;
    std::string detail_;
    std::jthread ticker_;  // last, so that it stops before the members that it reads are gone
};

}  // namespace app
