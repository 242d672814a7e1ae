common = static_library('common',
  'executor.cu', 'output_file.cpp', 'png.cpp', 'program.cpp', 'progress.cpp', 'report.cpp',
  include_directories: '..',
  dependencies: [cuseek_dep, third_party_headers],
)
common_dep = declare_dependency(
  link_with: common,
  dependencies: [cuseek_dep, formats_dep, third_party_headers],
)
