#pragma once

#include "formats/query.hpp"

namespace joins {

/// A report over a retailer's warehouse: a snowflake of 26 relations.
formats::query warehouse_query();

}  // namespace joins
