lutin_module(scene)
