#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "graphics/text/face.hpp"

namespace lutin::detail {

/// The faces that were added to a canvas. It is immutable, so its address identifies its content.
class FontSet {
 public:
  /// Returns `fonts`, which may be null, plus `face` under the name `family`. Faces that `face` hides completely are
  /// released, so a font that is loaded and added repeatedly takes memory once. Adding a face again changes nothing.
  [[nodiscard]] static std::shared_ptr<const FontSet> add_face(const std::shared_ptr<const FontSet>& fonts,
                                                               std::string_view family, const SharedFace& face);

  /// Returns the faces of `family`, whose case is ignored, newest first.
  [[nodiscard]] std::vector<SharedFace> find_faces(std::string_view family) const;

 private:
  struct Entry {
    std::string family;
    SharedFace face;                     ///< Null once a newer face hides it.
    std::weak_ptr<const Face> identity;  ///< Recognizes a hidden face that is added again.
  };

  std::vector<Entry> entries_;  ///< Oldest first.
};

}  // namespace lutin::detail
