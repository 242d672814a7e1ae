#include "common/progress.hpp"

#include <unistd.h>

#include <condition_variable>
#include <iostream>
#include <mutex>

namespace app {
namespace {

void tick(const std::stop_token& stop, const std::string& activity) {
    constexpr const char* erase_line = "\r\033[K";
    std::mutex mutex;
    std::unique_lock lock{mutex};
    std::condition_variable_any alarm;
    int seconds = 0;
    while (!alarm.wait_for(lock, stop, std::chrono::seconds{1}, [&] { return stop.stop_requested(); }))
        std::cerr << erase_line << activity << ": " << ++seconds << " s";
    if (seconds > 0) std::cerr << erase_line;
}

}  // namespace

progress::progress(std::string activity) {
    if (isatty(STDERR_FILENO)) ticker_ = std::jthread{tick, std::move(activity)};
}

}  // namespace app
