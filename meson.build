project('cuseek',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.7',
  default_options: [
    'cpp_std=c++20', 'cuda_std=c++20', 'buildtype=release', 'b_ndebug=if-release', 'warning_level=2',
    'pkgconfig.relocatable=true',
  ],
)

cuseek_dep = declare_dependency(include_directories: 'include')
meson.override_dependency('cuseek', cuseek_dep)

if meson.is_subproject()
  subdir_done()
endif

subdir('packaging')
if get_option('library_only')
  subdir_done()
endif

# Only here, so that installing the headers needs no compiler.
add_languages('cpp', 'cuda', native: false)
subdir('tools')
subdir('examples')
subdir('test')
subdir('bench')
