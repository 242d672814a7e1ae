# The flags and third-party libraries of the tests, examples and benchmarks.

gpu_arch = get_option('gpu_arch')
if gpu_arch == 'auto'
  gpu_arch = '90'
  nvidia_smi = find_program('nvidia-smi', required: false)
  if nvidia_smi.found()
    query = run_command(nvidia_smi, '--id=0', '--query-gpu=compute_cap', '--format=csv,noheader', check: false)
    if query.returncode() == 0
      gpu_arch = query.stdout().strip().replace('.', '')
    endif
  endif
endif
arch_flag = '-arch=' + (gpu_arch.startswith('compute_') ? gpu_arch : 'sm_' + gpu_arch)
add_project_arguments(arch_flag, '--extended-lambda', language: 'cuda')
add_project_link_arguments(arch_flag, language: 'cuda')
summary('GPU architecture', gpu_arch)

# What install_libraries.py has put in .deps comes before the system's copy. Neither pkg-config nor CMake is needed.
cpp = meson.get_compiler('cpp')
third_party_headers = declare_dependency()
library_folders = []
if import('fs').is_dir('../.deps/libraries')
  third_party_headers = declare_dependency(
    include_directories: include_directories('../.deps/libraries/include', is_system: true))
  library_folders = [meson.project_source_root() / '.deps/libraries/lib']
endif
foreach header : ['CLI/CLI.hpp', 'catch2/catch_session.hpp', 'doctest/doctest.h', 'nlohmann/json.hpp', 'zlib.h']
  assert(cpp.has_header(header, dependencies: third_party_headers),
    f'<@header@> is missing: tools/build installs it, and -Dlibrary_only=true does without')
endforeach

# Static, so that the binaries run on another machine.
zlib_dep = [third_party_headers, cpp.find_library('z', dirs: library_folders, static: true)]
catch2_dep = [third_party_headers, cpp.find_library('Catch2', dirs: library_folders, static: true)]
