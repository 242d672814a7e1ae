project('app', 'cuda', default_options: ['cuda_std=c++20', 'buildtype=release', 'b_ndebug=if-release'])
executable('app', 'app.cu', dependencies: dependency('cuseek'))
