// Blits pixel-aligned, unscaled images: most sprites, tiles and glyphs. A blit takes a few dozen cycles and ends in an
// unpredictable branch, so the addresses for a whole batch are computed first, off the critical path.
#if defined(LUTIN_CPU_BLITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LUTIN_CPU_BLITS_INL
#undef LUTIN_CPU_BLITS_INL
#else
#define LUTIN_CPU_BLITS_INL
#endif

#include <algorithm>
#include <array>
#include <bit>

#include "graphics/cpu/blends-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

class BlitQueue {
 public:
  HWY_INLINE explicit BlitQueue(std::ptrdiff_t stride) : stride_(stride) {}

  HWY_INLINE void add(const Draw& draw, const Cell& cell) {
    const DrawCommand& command = draw.command;
    if (command.key.kernel != route_ || end_ == blits_.data() + blits_.size()) [[unlikely]] {
      flush();
      route_ = command.key.kernel;
    }
    const ImageView& view = draw.image_view();
    const int x = Strips(cell, command).first;
    const int row = std::countr_zero(cell.rows);
    *end_++ = {draw.target.pixels + (x + row * draw.target.stride),
               view.pixels + (x + command.offset_x + (draw.top + row + command.offset_y) * view.stride),
               static_cast<int>(view.stride),
               static_cast<int>(std::bit_width(cell.rows)) - row,
               command.left - x,
               std::min<int>(command.right, cell.x + cell.width) - x,
               &draw.quad};
  }

  HWY_INLINE void flush() {
    if (end_ == blits_.data()) return;
    switch (route_) {
      case Kernel::copy: paint<NoTint, Replace>(); break;
      case Kernel::blit: paint<NoTint, Over>(); break;
      case Kernel::additive_blit: paint<NoTint, Lighter>(); break;
      case Kernel::tinted_blit: paint<MultiplyTint, Over>(); break;
      default: paint<MultiplyTint, Lighter>();
    }
    end_ = blits_.data();
  }

 private:
  struct Blit {
    Pixel* to;
    const Pixel* from;
    int from_stride;
    int rows;
    int left;  ///< The pixel range to paint, relative to `to`.
    int right;
    const Quad* quad;
  };

  template <class Tint, class Blend>
  HWY_NOINLINE HWY_FLATTEN void paint() const {
    const std::ptrdiff_t stride = stride_;
    for (const Blit& blit : std::span<const Blit>(blits_.data(), end_))
      paint_blit(blit, stride, Tint(*blit.quad), Blend());
  }

  template <class Tint, class Blend>
  static HWY_INLINE void paint_blit(const Blit blit, std::ptrdiff_t stride, Tint apply_tint, Blend blend) {
    Pixel* to = blit.to;
    const Pixel* from = blit.from;
    if (fits_half_strip(blit.right)) {
      const auto load_rows = [&](int upper, int lower) {
        return apply_tint(load_pair(from + upper * blit.from_stride, from + lower * blit.from_stride));
      };
      return sweep_pairs({to, stride}, blit.rows, make_lane_mask(make_half_iota(), blit.left, blit.right), load_rows,
                         blend);
    }
    const auto paint = [&](std::ptrdiff_t x, auto inside) {
      blend_at(to + x, apply_tint(LoadU(as_pixels, from + x)), inside, blend);
    };
    const auto for_each_blit_row = [&](auto paint_row) {
      for (int left = blit.rows; left > 0; --left, to += stride, from += blit.from_stride) paint_row();
    };
    const int last = (blit.right - 1) & -lanes;
    const LaneMask head = make_lane_mask(make_iota(0), blit.left, blit.right);
    if (last == 0) return for_each_blit_row([&] { paint(0, head); });
    const LaneMask tail = make_lane_mask(make_iota(last), 0, blit.right);
    for_each_blit_row([&] {
      paint(0, head);
      for (std::ptrdiff_t x = lanes; x < last; x += lanes) paint(x, AllLanes());
      paint(last, tail);
    });
  }

  std::array<Blit, 32> blits_;
  Blit* end_ = blits_.data();
  std::ptrdiff_t stride_;
  Kernel route_ = Kernel::blit;
};

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
