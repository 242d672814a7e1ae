#include "joins/plan_output.hpp"

#include <iomanip>
#include <sstream>

namespace joins {
namespace {

constexpr int column_width = 14;

/// Whole numbers in full while they fit the column, and otherwise six digits.
std::string figure(double value) {
    std::ostringstream text;
    if (value >= 1e5 && value < 1e12) text << std::fixed << std::setprecision(0);
    text << value;
    return text.str();
}

/// The figures come first, so that neither deep trees nor wide characters upset their columns.
void draw_line(std::ostream& out, const std::string& rows, const std::string& cost, const std::string& label) {
    out << '\n' << std::setw(column_width) << rows << std::setw(column_width) << cost << label;
}

}  // namespace

nlohmann::json nested_pairs(const std::vector<node>& nodes, const std::vector<std::string>& names) {
    std::vector<nlohmann::json> plans(names.begin(), names.end());
    for (std::size_t at = names.size(); at < nodes.size(); ++at)
        plans.push_back(nlohmann::json::array({plans[nodes[at].left], plans[nodes[at].right]}));
    return plans.back();
}

std::string draw_tree(const std::vector<node>& nodes, const std::vector<std::string>& names) {
    struct branch {
        int node;
        std::string own_prefix;
        std::string inputs_prefix;
    };
    std::ostringstream out;
    draw_line(out, "rows", "cost", "");
    for (std::vector<branch> pending{{static_cast<int>(nodes.size()) - 1, "  ", "  "}}; !pending.empty();) {
        const branch next = pending.back();
        pending.pop_back();
        const node& drawn = nodes[next.node];
        if (drawn.left < 0) {
            draw_line(out, figure(drawn.rows), "", next.own_prefix + names[next.node]);
            continue;
        }
        draw_line(out, figure(drawn.rows), figure(drawn.cost), next.own_prefix + "join");
        pending.push_back({drawn.right, next.inputs_prefix + "└ ", next.inputs_prefix + "  "});
        pending.push_back({drawn.left, next.inputs_prefix + "├ ", next.inputs_prefix + "│ "});
    }
    return out.str();
}

}  // namespace joins
