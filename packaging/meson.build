# Headers suit any architecture, so the package files go under share/ rather than lib/.
install_subdir('../include/cuseek', install_dir: get_option('includedir'))

import('pkgconfig').generate(
  name: 'cuseek',
  description: 'Header-only CUDA C++20 search and combinatorial optimisation',
  install_dir: get_option('datadir') / 'pkgconfig',
)

# Meson's cmake module would make CMake a requirement for installing.
cmake_dir = get_option('datadir') / 'cmake/cuseek'
prefix = get_option('prefix')
cmake_values = {
  'version': meson.project_version(),
  'path_to_headers': import('fs').relative_to(prefix / get_option('includedir'), prefix / cmake_dir),
}
foreach name : ['cuseekConfig.cmake', 'cuseekConfigVersion.cmake']
  configure_file(input: name + '.in', output: name, configuration: cmake_values, install_dir: cmake_dir)
endforeach
install_data('cuseekTarget.cmake', install_dir: cmake_dir)
