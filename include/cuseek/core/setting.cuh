#pragma once

#include <cuseek/core/cost.cuh>
#include <cuseek/core/error.cuh>

#include <optional>
#include <type_traits>

namespace cuseek {

/// An optional, non-negative option. A plain `std::optional` would truncate a value of another type without a word.
template <cost T>
class setting : public std::optional<T> {
public:
    setting() = default;
    setting(std::nullopt_t /*unset*/) {}

    template <class Number>
        requires std::is_arithmetic_v<Number>
    setting(Number number) {
        const auto exact = static_cast<long double>(number);
        detail::require(exact >= 0 && exact <= static_cast<long double>(infinite<T>), "an option of ", +number,
                        " is out of range: it must be from 0 to ", infinite<T>);
        this->emplace(static_cast<T>(number));
    }

    template <class Number>
    setting(const std::optional<Number>& number) : setting(number ? setting(*number) : setting()) {}
};

}  // namespace cuseek
