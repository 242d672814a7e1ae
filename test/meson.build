subdir('formats')

library_tests = files(
  'sssp/integers.cu', 'sssp/limits.cu', 'sssp/reals.cu', 'sssp/reuse.cu',
  'astar/batch.cu', 'astar/grids.cu', 'sssp/matrix.cu', 'astar/graphs.cu', 'astar/limits.cu', 'astar/puzzles.cu',
  'join_order/properties.cu',
  'routing/moves.cu', 'routing/solver.cu', 'exhaustive/properties.cu',
  'bulk/argmin.cu', 'bulk/csr.cu', 'bulk/level_fill.cu', 'bulk/subset_dp.cu',
  'components/argmin.cu', 'components/heap.cu', 'components/k_best.cu', 'components/segmented_min.cu',
  'components/subsets.cu',
  'docs/snippets.cu', 'core/cost.cu', 'core/scratch.cu',
)

tests = executable('cuseek_tests', 'main.cpp', 'support/gpu.cu', format_tests, library_tests,
  link_with: puzzle_layout,
  dependencies: [cuseek_dep, formats_dep, third_party_headers],
)
test('host', tests, args: '--test-suite-exclude=device', suite: 'unit', timeout: 600)
test('layers', find_program('python3'), args: files('docs/layers.py'), suite: 'unit')
test('snippets', find_program('python3'), args: files('docs/snippets.py'), suite: 'unit')
test('device', tests, args: '--test-suite=device', suite: 'unit', timeout: 600)
