lutin_module(display_list)
