formats = static_library('formats',
  'dimacs.cpp', 'edge_columns.cpp', 'edge_list.cpp', 'fields.cpp', 'graph.cpp', 'graph_builder.cpp', 'grid_map.cpp',
  'line_reader.cpp', 'matrix_market.cpp', 'numbers.cpp', 'qubo.cpp', 'query.cpp', 'read_graph.cpp', 'scenario.cpp',
  'tsplib.cpp', 'tsplib_geo.cpp', 'tsplib_matrix.cpp', 'tsplib_points.cpp', 'tsplib_syntax.cpp', 'tsplib_tour.cpp',
  'vertex_numbering.cpp',
  include_directories: '..',
  dependencies: zlib_dep,
)
formats_dep = declare_dependency(include_directories: '..', link_with: formats, dependencies: zlib_dep)
