#pragma once

#include <hb.h>

#include <memory>
#include <string_view>

namespace lutin::detail {

template <auto destroy>
struct Destroy {
  void operator()(auto* object) const { destroy(object); }
};

/// Owns an object of a C library.
template <class T, auto destroy>
using Owned = std::unique_ptr<T, Destroy<destroy>>;

using Blob = Owned<hb_blob_t, hb_blob_destroy>;
using ShaperBuffer = Owned<hb_buffer_t, hb_buffer_destroy>;
using Set = Owned<hb_set_t, hb_set_destroy>;

inline std::string_view get_bytes(const Blob& blob) {
  unsigned size = 0;
  const char* data = hb_blob_get_data(blob.get(), &size);
  return {data, size};
}

}  // namespace lutin::detail
