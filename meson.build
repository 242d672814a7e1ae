project('cuseek', 'cpp', 'cuda',
  version: '0.0.0',
  license: 'MIT',
  meson_version: '>=1.7',
  default_options: ['cpp_std=c++20', 'cuda_std=c++20', 'buildtype=release', 'b_ndebug=if-release', 'warning_level=2'],
)

cuseek_dep = declare_dependency(include_directories: 'include')
meson.override_dependency('cuseek', cuseek_dep)

if meson.is_subproject() or get_option('library_only')
  subdir_done()
endif

subdir('tools')
subdir('examples')
subdir('test')
subdir('bench')
