format_tests = files('dimacs.cpp', 'edge_list.cpp', 'line_reader.cpp', 'matrix_market.cpp', 'qubo.cpp', 'query.cpp',
  'tsplib.cpp', 'tsplib_tour.cpp',
)
