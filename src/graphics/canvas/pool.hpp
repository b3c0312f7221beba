// Canvas code often creates gradients, patterns and filters in every frame. A memory pool keeps such a frame
// allocation-free.
#pragma once

#include <memory>
#include <memory_resource>
#include <utility>

namespace lutin::detail {

/// Never destroyed, since a user's static Gradient may outlive any static here.
inline std::pmr::memory_resource* get_memory_pool() {
  static auto* const resource = new std::pmr::synchronized_pool_resource(std::pmr::new_delete_resource());
  return resource;
}

template <class T>
std::shared_ptr<T> make_pooled(T&& value) {
  return std::allocate_shared<T>(std::pmr::polymorphic_allocator<T>(get_memory_pool()), std::forward<T>(value));
}

}  // namespace lutin::detail
