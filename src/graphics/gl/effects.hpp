// Runs user effects. Each sampled image is first copied to a texture of exactly its size, so that no coordinate can
// read the rest of the atlas or a render target's stale padding.
#pragma once

#include <list>
#include <span>

#include "graphics/gl/passes.hpp"
#include "graphics/image/bitmap.hpp"
#include "graphics/shader/ir.hpp"

namespace lutin::detail::gl {

class EffectRunner {
 public:
  EffectRunner(Gpu& gpu, const PassRunner& passes) : gpu_(gpu), passes_(passes) {}

  /// `source_textures[i]` is the texture of the effect's image `i` if the GPU rendered it. Otherwise it is null, and
  /// the image's pixels must be on the CPU.
  void run(const EffectCall& call, std::span<const Texture* const> source_textures, const Texture& target, Size size);

 private:
  struct LinkedProgram {
    LinkedProgram(Gpu& gpu, const std::shared_ptr<const EffectCode>& from);

    std::weak_ptr<const EffectCode> code;
    Program program;
    GLint words_location;
  };
  struct Input {
    Texture texture;
    std::uint64_t serial = 0;
    std::uint64_t last_used = 0;
  };

  const LinkedProgram& get_program(const std::shared_ptr<const EffectCode>& code);
  const Texture& get_input_texture(const Bitmap& bitmap, const Texture* source_texture);

  Gpu& gpu_;
  const PassRunner& passes_;
  std::list<LinkedProgram> programs_;
  std::list<Input> inputs_;  ///< Least recently used first.
  std::uint64_t clock_ = 0;
};

}  // namespace lutin::detail::gl
