benchmarks = files(
  'sssp.cu', 'argmin.cu', 'heap.cu', 'segmented_min.cu', 'support/graphs.cu',
)

executable('cuseek_bench', 'main.cpp', 'support/table_reporter.cpp', benchmarks,
  dependencies: [cuseek_dep, formats_dep, catch2_dep],
)
