#include "joins/warehouse.hpp"

#include <algorithm>
#include <string_view>

namespace joins {
namespace {

struct table {
    std::string_view name;
    double rows;
    /// The table that refers to this one, and how many rows of this one each of its rows matches.
    std::string_view parent;
    double matches;
};

constexpr table tables[] = {
    {"sales", 2.9e9, "", 0},
    {"sale_date", 365, "sales", 0.2},
    {"fiscal_period", 3, "sale_date", 0.25},
    {"sale_time", 28'800, "sales", 0.6},
    {"store", 1500, "sales", 1},
    {"store_city", 900, "store", 1},
    {"store_region", 2, "store_city", 0.15},
    {"manager", 400, "store", 0.8},
    {"item", 300'000, "sales", 1},
    {"brand", 700, "item", 0.9},
    {"maker", 40, "brand", 0.3},
    {"category", 12, "item", 0.1},
    {"supply", 1.2e6, "item", 4},
    {"supplier", 2000, "supply", 0.2},
    {"customer", 1.2e7, "sales", 0.95},
    {"address", 6e6, "customer", 1},
    {"country", 3, "address", 0.4},
    {"household", 7200, "customer", 1},
    {"income_band", 4, "household", 0.2},
    {"review", 3e7, "customer", 2.5},
    {"promotion", 600, "sales", 0.35},
    {"campaign", 20, "promotion", 0.5},
    {"shipment", 3.5e9, "sales", 1.2},
    {"carrier", 5, "shipment", 0.3},
    {"depot", 25, "shipment", 0.7},
    {"payment", 3.2e9, "sales", 1.1},
};

}  // namespace

formats::query warehouse_query() {
    formats::query query;
    const auto set_of = [](std::string_view name) {
        return std::uint64_t{1} << (std::ranges::find(tables, name, &table::name) - tables);
    };
    for (const table& each : tables) {
        query.names.emplace_back(each.name);
        query.rows.push_back(each.rows);
        if (!each.parent.empty())
            query.predicates.push_back({set_of(each.name) | set_of(each.parent), each.matches / each.rows});
    }
    return query;
}

}  // namespace joins
