// The compositing operators and blend modes, for premultiplied pixels.
#if defined(LUTIN_CPU_BLENDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LUTIN_CPU_BLENDS_INL
#undef LUTIN_CPU_BLENDS_INL
#else
#define LUTIN_CPU_BLENDS_INL
#endif

#include "graphics/cpu/sweep-inl.hpp"
#include "lutin/paint.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {

/// `pixels` × the alpha of `mask`.
HWY_INLINE Pixels multiply_by_alpha(Pixels pixels, Pixels mask) { return scale(pixels, alpha_factors(mask)); }
/// `pixels` × (1 - the alpha of `mask`).
HWY_INLINE Pixels multiply_by_inverse_alpha(Pixels pixels, Pixels mask) {
  return scale(pixels, complement(alpha_factors(mask)));
}
HWY_INLINE Pixels blend_over(Pixels source, Pixels backdrop) {
  return add(source, multiply_by_inverse_alpha(backdrop, source));
}
HWY_INLINE Pixels multiply_pixels(Pixels a, Pixels b) { return narrow(scale(widen(a), channel_factors(b))); }
HWY_INLINE Pixels blend_over_white(Pixels pixels) { return add(pixels, Not(BitCast(as_pixels, spread<3>(pixels)))); }

// Functors that apply a quad's tint to its paint.

struct NoTint {
  HWY_INLINE explicit NoTint(const Quad& /*quad*/) {}
  HWY_INLINE Pixels operator()(Pixels pixels) const { return pixels; }
};

struct MultiplyTint {
  Channels factors;

  HWY_INLINE explicit MultiplyTint(const Quad& quad) : factors(channel_factors(splat(quad.color))) {}
  HWY_INLINE Pixels operator()(Pixels pixels) const { return narrow(scale(widen(pixels), factors)); }
};

// Blend functors for `sweep`. Transparent paint is a no-op under the first two, so they mask lanes by zeroing the
// paint.

struct Over {
  HWY_INLINE Pixels operator()(Pixels paint, Pixels destination, auto inside) const {
    return blend_over(mask_lanes(inside, paint), destination);
  }
};

struct Lighter {
  HWY_INLINE Pixels operator()(Pixels paint, Pixels destination, auto inside) const {
    return add(mask_lanes(inside, paint), destination);
  }
};

struct Replace {
  HWY_INLINE Pixels operator()(Pixels paint, Pixels destination, auto inside) const {
    return select_lanes(inside, paint, destination);
  }
};

// The standard's blend formulas, for straight-alpha colors.

HWY_INLINE Floats hard_light(Floats source, Floats backdrop) {
  const Floats one = splat(1.0F);
  const Floats twice = source + source;
  return IfThenElse(twice > one, one - (one - backdrop) * (one + one - twice), backdrop * twice);
}

HWY_INLINE Floats color_dodge(Floats source, Floats backdrop) {
  constexpr float epsilon = 1e-6F;
  return Min(backdrop / Max(splat(1.0F) - source, splat(epsilon)), splat(1.0F));
}

HWY_INLINE Floats soft_light(Floats source, Floats backdrop) {
  const Floats one = splat(1.0F);
  const Floats polynomial = ((splat(16.0F) * backdrop - splat(12.0F)) * backdrop + splat(4.0F)) * backdrop;
  const Floats lightened = IfThenElse(backdrop > splat(0.25F), Sqrt(backdrop), polynomial);
  const Floats strength = source + source - one;
  return backdrop + strength * IfThenElse(strength > splat(0.0F), lightened - backdrop, backdrop * (one - backdrop));
}

HWY_INLINE Floats mix_channel(Composite mode, Floats source, Floats backdrop) {
  const Floats one = splat(1.0F);
  switch (mode) {
    case Composite::overlay: return hard_light(backdrop, source);
    case Composite::darken: return Min(source, backdrop);
    case Composite::lighten: return Max(source, backdrop);
    case Composite::color_dodge: return color_dodge(source, backdrop);
    case Composite::color_burn: return one - color_dodge(one - source, one - backdrop);
    case Composite::hard_light: return hard_light(source, backdrop);
    case Composite::soft_light: return soft_light(source, backdrop);
    case Composite::difference: return Abs(source - backdrop);
    default: return source + backdrop - splat(2.0F) * source * backdrop;
  }
}

HWY_INLINE Floats get_luminosity(const Planes& c) {
  return splat(0.3F) * c.r + splat(0.59F) * c.g + splat(0.11F) * c.b;
}
HWY_INLINE Floats get_min_channel(const Planes& c) { return Min(Min(c.r, c.g), c.b); }
HWY_INLINE Floats get_max_channel(const Planes& c) { return Max(Max(c.r, c.g), c.b); }

/// Maps each channel to (channel - `from`) × `factor` + `to`.
HWY_INLINE Planes remap_channels(const Planes& c, Floats from, Floats factor, Floats to) {
  return {(c.r - from) * factor + to, (c.g - from) * factor + to, (c.b - from) * factor + to, c.a};
}

HWY_INLINE Planes copy_saturation(const Planes& c, const Planes& reference) {
  const Floats range = get_max_channel(c) - get_min_channel(c);
  const Floats factor =
      IfThenElseZero(range > splat(0.0F), (get_max_channel(reference) - get_min_channel(reference)) / range);
  return remap_channels(c, get_min_channel(c), factor, splat(0.0F));
}

/// Colors that would be out of gamut are desaturated.
HWY_INLINE Planes copy_luminosity(const Planes& c, const Planes& reference) {
  constexpr float epsilon = 1e-6F;
  const Floats current = get_luminosity(c);
  const Floats target = get_luminosity(reference);
  const Floats lower_scale_limit = target / Max(current - get_min_channel(c), splat(epsilon));
  const Floats upper_scale_limit = (splat(1.0F) - target) / Max(get_max_channel(c) - current, splat(epsilon));
  return remap_channels(c, current, Min(Min(lower_scale_limit, upper_scale_limit), splat(1.0F)), target);
}

HWY_INLINE Planes mix_colors(Composite mode, const Planes& s, const Planes& b) {
  switch (mode) {
    case Composite::hue: return copy_luminosity(copy_saturation(s, b), b);
    case Composite::saturation: return copy_luminosity(copy_saturation(b, s), b);
    case Composite::color: return copy_luminosity(s, b);
    case Composite::luminosity: return copy_luminosity(b, s);
    default: return {mix_channel(mode, s.r, b.r), mix_channel(mode, s.g, b.g), mix_channel(mode, s.b, b.b), s.a};
  }
}

HWY_INLINE Pixels blend_colors(Composite mode, Pixels paint, Pixels destination) {
  const Planes s = straight_planes(paint);
  const Planes b = straight_planes(destination);
  const Planes mixed = mix_colors(mode, s, b);
  const Floats joint_alpha = s.a * b.a;
  const auto composite_channel = [&](Floats source, Floats backdrop, Floats blended) {
    return source * (s.a - joint_alpha) + backdrop * (b.a - joint_alpha) + blended * joint_alpha;
  };
  return pack({composite_channel(s.r, b.r, mixed.r), composite_channel(s.g, b.g, mixed.g),
               composite_channel(s.b, b.b, mixed.b), s.a + b.a - joint_alpha});
}

HWY_INLINE Pixels composite(Composite operation, Pixels paint, Pixels destination) {
  switch (operation) {
    case Composite::source_over: return blend_over(paint, destination);
    case Composite::source_in: return multiply_by_alpha(paint, destination);
    case Composite::source_out: return multiply_by_inverse_alpha(paint, destination);
    case Composite::source_atop:
      return add(multiply_by_alpha(paint, destination), multiply_by_inverse_alpha(destination, paint));
    case Composite::destination_over: return blend_over(destination, paint);
    case Composite::destination_in: return multiply_by_alpha(destination, paint);
    case Composite::destination_out: return multiply_by_inverse_alpha(destination, paint);
    case Composite::destination_atop:
      return add(multiply_by_alpha(destination, paint), multiply_by_inverse_alpha(paint, destination));
    case Composite::lighter: return add(paint, destination);
    case Composite::copy: return paint;
    case Composite::exclusive_or:
      return add(multiply_by_inverse_alpha(paint, destination), multiply_by_inverse_alpha(destination, paint));
    case Composite::multiply:
      return add(multiply_pixels(paint, blend_over_white(destination)), multiply_by_inverse_alpha(destination, paint));
    case Composite::screen: return add(paint, multiply_pixels(destination, Not(paint)));
    default: return blend_colors(operation, paint, destination);
  }
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
