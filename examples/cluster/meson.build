mpi_dep = dependency('mpi', language: 'cpp', include_type: 'system', required: get_option('mpi'))
mpiexec = find_program('mpiexec', required: get_option('mpi'))
# Meson 1.7 reports MPICH as found, but without its flags.
has_mpi = mpi_dep.found() and cpp.has_header('mpi.h', dependencies: mpi_dep, required: get_option('mpi'))
if not has_mpi or not mpiexec.found()
  subdir_done()
endif

# The deprecated C++ bindings are not used.
schedules = executable('schedules', 'schedules.cu',
  cuda_args: ['-DMPICH_SKIP_MPICXX', '-DOMPI_SKIP_MPICXX'],
  dependencies: [cuseek_dep, mpi_dep],
)
test('cluster', find_program('compare_ranks'), args: [mpiexec.full_path(), schedules], suite: 'programs', timeout: 120)
