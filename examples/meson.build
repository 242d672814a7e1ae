subdir('formats')
subdir('common')
subdir('tutorials')
subdir('cluster')

sssp = executable('sssp', 'shortest_paths/main.cpp', 'shortest_paths/solve.cu', 'shortest_paths/street_grid.cpp',
  dependencies: common_dep,
)

puzzle_layout = static_library('puzzle_layout', 'puzzles/layout.cpp', dependencies: formats_dep)
sliding_puzzle = executable('sliding_puzzle', 'puzzles/main.cpp', 'puzzles/solve.cu',
  link_with: puzzle_layout,
  dependencies: common_dep,
)

join_order = executable('join_order', 'joins/main.cpp', 'joins/plan_output.cpp', 'joins/solve.cu', 'joins/warehouse.cpp',
  dependencies: common_dep,
)

route = executable('route', 'routes/drawing.cpp', 'routes/main.cpp', 'routes/solve.cu', 'routes/towns.cpp',
  dependencies: common_dep,
)
qubo = executable('qubo', 'spins/main.cpp', 'spins/solve.cu', dependencies: common_dep)
queens = executable('queens', 'chess/main.cpp', 'chess/solve.cu', dependencies: common_dep)
fractal = executable('fractal', 'fractals/main.cpp', 'fractals/shapes.cpp', 'fractals/solve.cu', dependencies: common_dep)
grid_path = executable('grid_path',
  'grids/caves.cpp', 'grids/drawing.cpp', 'grids/main.cpp', 'grids/solve.cu', 'grids/walkers.cpp',
  dependencies: common_dep,
)

foreach program : [sssp, grid_path, join_order, route, qubo, queens, fractal]
  script = files('../test/programs' / program.name() + '.py')
  test(program.name(), find_program('python3'), args: ['-B', script, program], suite: 'programs', timeout: 120)
endforeach
