#pragma once

#include <cstdint>

namespace cuseek {

/// How a call ended. The last four are left as values by non-blocking calls and for the queries of a batch. Other calls
/// throw.
enum class status : std::uint8_t {
    ok,
    unreachable,
    negative_cycle,
    budget_spent,
    out_of_memory,
    overflow,
    bad_argument,
    off_the_map,
    on_a_wall,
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
    case status::off_the_map: return "off_the_map";
    case status::on_a_wall: return "on_a_wall";
    }
    return "unknown";
}

}  // namespace cuseek
