benchmarks = files(
  'sssp.cu', 'astar.cu', 'puzzles.cu', 'argmin.cu', 'heap.cu', 'join_order.cu', 'routing.cu',
  'level_fill.cu', 'exhaustive.cu', 'many_paths.cu',
  'segmented_min.cu', 'support/graphs.cu',
  'calls/orders.cu', 'calls/paths.cu', 'calls/searches.cu',
)

executable('cuseek_bench', 'main.cpp', 'support/table_reporter.cpp', benchmarks,
  link_with: puzzle_layout,
  dependencies: [cuseek_dep, formats_dep, catch2_dep],
)
