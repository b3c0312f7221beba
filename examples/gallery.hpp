// Factories of the examples that are also built without their `main`, for the gallery, the tests and the benchmarks.
#pragma once

#include <lutin/app.hpp>

lutin::Program plane();
lutin::Program mushrooms();
lutin::Program actor();
lutin::Program boundaries();
lutin::Program boxes();
lutin::Program flyer();
lutin::Program forager();
lutin::Program canvas_tour();
lutin::Program bunnymark();
lutin::Program effects();
lutin::Program lights();
lutin::Program skyraid();
lutin::Program gallery();
