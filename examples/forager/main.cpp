#include "../gallery.hpp"

int main(int argc, char** argv) { return lutin::run(forager(), argc, argv); }
