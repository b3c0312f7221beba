#pragma once

#include <cstdint>

namespace lutin::test {

/// The number of heap allocations so far, on all threads.
std::int64_t get_allocation_count();
/// Counts only `operator new`, which excludes a GL driver's allocations. Each of Lutin's pixel and data buffers is
/// accompanied by such an object.
std::int64_t get_new_count();

}  // namespace lutin::test
