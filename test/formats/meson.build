format_tests = files('dimacs.cpp', 'edge_list.cpp', 'grid_map.cpp', 'line_reader.cpp', 'matrix_market.cpp', 'qubo.cpp',
  'query.cpp', 'scenario.cpp', 'tsplib.cpp', 'tsplib_tour.cpp',
)
