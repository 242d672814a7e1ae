// Divides a budget into cycles of growing length, so that a search is good whenever it is stopped and a long one does
// not settle, and each cycle into epochs. Without a time budget, the clock decides nothing.
#pragma once

#include <cuseek/detail/hash.cuh>
#include <cuseek/routing/population.cuh>
#include <cuseek/routing/tuning.cuh>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace cuseek::detail::routing {

struct budget {
    std::size_t iterations;
    double seconds;
    std::chrono::steady_clock::time_point start;

    [[nodiscard]] double elapsed() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
};

class schedule {
public:
    /// With a whole `growth`, a budget that ends with a cycle is divided as a longer one would be.
    schedule(budget allowed, std::uint64_t seed, double first_length, double growth)
        : allowed_(allowed), seed_(mix(seed)),
          next_length_(std::max<double>(std::floor(first_length), route_tuning::least_epoch)), growth_(growth) {}

    [[nodiscard]] std::size_t iterations() const { return done_; }
    [[nodiscard]] bool is_spent() const {
        return done_ >= allowed_.iterations || allowed_.elapsed() >= allowed_.seconds;
    }

    void begin_cycle() {
        const double now = allowed_.elapsed();
        auto left = static_cast<double>(allowed_.iterations - done_);
        if (length_ != 0 && allowed_.seconds != infinite<double>) {
            left = std::min(left, (allowed_.seconds - now) * static_cast<double>(length_) / (now - began_at_));
        }
        // A remainder too short for a cycle of its own goes to this one.
        length_ = static_cast<std::size_t>(std::max(left < next_length_ * (1 + growth_) ? left : next_length_, 1.0));
        next_length_ *= growth_;
        began_at_ = now;
        in_cycle_ = 0;
        ++cycles_;
    }

    /// Nothing at the end of the cycle.
    std::optional<epoch> next_epoch(std::size_t most_iterations) {
        if (in_cycle_ == length_ || is_spent()) return {};
        const std::size_t usual =
            std::min(std::max(length_ / route_tuning::cycle_epochs, route_tuning::least_epoch), most_iterations);
        const std::size_t count = std::min(std::max<std::size_t>(usual, 1), length_ - in_cycle_);
        const bool starts_cycle = std::exchange(in_cycle_, in_cycle_ + count) == 0;
        done_ += count;
        // A cycle that would outlast the time cools faster.
        const double by_clock = (allowed_.elapsed() - began_at_) / (allowed_.seconds - began_at_);
        const double heat = std::max(1 - std::max(share_of(in_cycle_), by_clock), 0.0);
        seed_ = mix(seed_);
        return epoch{seed_, count, cycles_ - 1, starts_cycle, heat, route_tuning::meetings * share_of(count)};
    }

private:
    [[nodiscard]] double share_of(std::size_t count) const {
        return static_cast<double>(count) / static_cast<double>(length_);
    }

    budget allowed_;
    std::uint64_t seed_;
    double next_length_;
    double growth_;
    std::size_t done_ = 0;
    std::size_t cycles_ = 0;
    std::size_t length_ = 0;
    std::size_t in_cycle_ = 0;
    double began_at_ = 0;
};

}  // namespace cuseek::detail::routing
