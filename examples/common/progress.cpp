#include "common/progress.hpp"

#include <unistd.h>

#include <condition_variable>
#include <iostream>

namespace app {

progress::progress(std::string activity) {
    if (!isatty(STDERR_FILENO)) return;
    ticker_ =
        std::jthread{[this, activity = std::move(activity)](const std::stop_token& stop) { tick(stop, activity); }};
}

void progress::set_detail(std::string detail) {
    const std::scoped_lock lock{mutex_};
    detail_ = std::move(detail);
}

void progress::tick(const std::stop_token& stop, const std::string& activity) {
    constexpr const char* erase_line = "\r\033[K";
    std::unique_lock lock{mutex_};
    std::condition_variable_any alarm;
    int seconds = 0;
    while (!alarm.wait_for(lock, stop, std::chrono::seconds{1}, [&] { return stop.stop_requested(); }))
        std::cerr << erase_line << activity << ": " << ++seconds << " s" << (detail_.empty() ? "" : ", ") << detail_;
    if (seconds > 0) std::cerr << erase_line;
}

}  // namespace app
