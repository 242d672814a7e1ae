// Join ordering: a query, a cost model of your own, and the plan as a tree.
#include <cuseek/join_order.cuh>

#include <iostream>
#include <string>

// Builds a hash table on the right input, and probes it with the left.
struct hash_join {
    static constexpr bool allows_pruning = true;  // a total is never below an input's cost

    __host__ __device__ double operator()(const cuseek::join_input& left, const cuseek::join_input& right,
                                          double rows) const {
        return left.cost + right.cost + left.rows + 3 * right.rows + rows;
    }
};

std::string as_text(const cuseek::join_plan& plan, int node) {
    const char* const names[] = {"sales", "shops", "days"};
    const cuseek::plan_node& at = plan.nodes[node];
    return at.left < 0 ? names[node] : '(' + as_text(plan, at.left) + ' ' + as_text(plan, at.right) + ')';
}

int main() try {
    if (!cuseek::device::available()) return 77;
    const cuseek::join_query query{.rows = {1e6, 10, 30}, .predicates = {{0b011, 1e-2}, {0b101, 1e-3}}};

    const cuseek::join_plan plan = cuseek::order_joins(cuseek::device{}, query, hash_join{});

    if (plan.status != cuseek::status::ok) return 1;
    const std::string text = as_text(plan, static_cast<int>(plan.nodes.size()) - 1);
    std::cout << text << " costs " << plan.cost << '\n';
    return text == "((sales days) shops)" ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
