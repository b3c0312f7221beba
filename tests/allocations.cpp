#include "allocations.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

namespace {
std::atomic<std::int64_t> malloc_count = 0;
std::atomic<std::int64_t> new_count = 0;
}  // namespace

std::int64_t lutin::test::get_allocation_count() { return malloc_count + new_count; }
std::int64_t lutin::test::get_new_count() { return new_count; }

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#endif

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
#if defined(__GLIBC__) && !defined(SANITIZED)

// Counting malloc covers C libraries and Lutin's own buffers, as well as operator new.
extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t item_count, std::size_t size);
void* __libc_realloc(void* old, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);

void* malloc(std::size_t size) noexcept {
  ++malloc_count;
  return __libc_malloc(size);
}
void* calloc(std::size_t item_count, std::size_t size) noexcept {
  ++malloc_count;
  return __libc_calloc(item_count, size);
}
void* realloc(void* old, std::size_t size) noexcept {
  ++malloc_count;
  return __libc_realloc(old, size);
}
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  ++malloc_count;
  return __libc_memalign(alignment, size);
}
}

#endif

void* operator new(std::size_t size) {
  ++new_count;
  if (void* memory = std::malloc(size + 1)) return memory;
  throw std::bad_alloc();
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++new_count;
  return std::malloc(size + 1);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
