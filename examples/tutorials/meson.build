# Each is NAME.cu, and a test too: it exits 77, which counts as skipped, without a GPU.
tutorials = ['argmin', 'astar', 'deliveries', 'exhaustive', 'heap', 'join_order', 'routing', 'space_time', 'subsets',
  'segmented_min', 'shortest_paths']

foreach name : tutorials
  test(name, executable(name, name + '.cu', dependencies: cuseek_dep), suite: 'tutorials')
endforeach
