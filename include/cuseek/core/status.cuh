#pragma once

#include <cstdint>

namespace cuseek {

/// How a call ended. Blocking calls throw for the last two, which only a non-blocking call has to leave as values.
enum class status : std::uint8_t {
    ok,
    unreachable,
    negative_cycle,
    budget_spent,
    out_of_memory,
    overflow,
    bad_argument
};

constexpr const char* name(status value) {
    switch (value) {
    case status::ok: return "ok";
    case status::unreachable: return "unreachable";
    case status::negative_cycle: return "negative_cycle";
    case status::budget_spent: return "budget_spent";
    case status::out_of_memory: return "out_of_memory";
    case status::overflow: return "overflow";
    case status::bad_argument: return "bad_argument";
    }
    return "unknown";
}

}  // namespace cuseek
