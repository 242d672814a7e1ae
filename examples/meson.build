subdir('formats')
subdir('tutorials')
