#include "graphics/shader/interpreter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "core/buffer.hpp"
#include "core/workers.hpp"
#include "lutin/error.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "graphics/shader/interpreter.cpp"
#include <hwy/foreach_target.h>

#include "graphics/image/sampling-inl.hpp"
#include "graphics/shader/math-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {
namespace {

/// The pixels per span. With longer spans, a shader's registers would not fit in the L1 cache.
constexpr int span_length = 128;

/// The registers of one instruction.
struct Operands {
  const Pixel* a;
  const Pixel* b;
  const Pixel* c;
  Pixel* out;

  template <class Tag, class Function>
  HWY_INLINE void map(Tag tag, Function function) const {
#pragma GCC unroll 8
    for (int i = 0; i < span_length; i += lanes) {
      const auto load = [&](const Pixel* from) { return BitCast(tag, Load(as_pixels, from + i)); };
      Store(BitCast(as_pixels, function(load(a), load(b), load(c))), as_pixels, out + i);
    }
  }

  HWY_INLINE void fill(Pixel word) const {
    for (int i = 0; i < span_length; i += lanes) Store(splat(word), as_pixels, out + i);
  }

  /// Lowering has clamped each index in `a` to the bounds of `table`.
  HWY_INLINE void gather(const std::uint32_t* table) const {
    for (int i = 0; i < span_length; ++i) out[i] = table[a[i]];
  }

  /// Dividing by zero gives zero.
  template <class Integer>
  HWY_INLINE void divide() const {
    for (int i = 0; i < span_length; ++i)
      out[i] =
          b[i] == 0 ? 0 : static_cast<Pixel>(std::int64_t{static_cast<Integer>(a[i])} / static_cast<Integer>(b[i]));
  }
};

HWY_INLINE Pixels shift_right_signed(Pixels a, Pixels shift_count) {
  const Pixels sign = BitCast(as_pixels, hn::ShiftRight<31>(BitCast(as_ints, a)));
  return Xor(Xor(a, sign) >> shift_count, sign);
}

HWY_INLINE void execute_arithmetic(Op op, const Operands operands) {
#define LUTIN_OP(name, tag, value) \
  case Op::name:                   \
    return operands.map(           \
        tag, []([[maybe_unused]] auto a, [[maybe_unused]] auto b, [[maybe_unused]] auto c) HWY_ATTR { return value; })
  switch (op) {
    LUTIN_OP(add, as_floats, a + b);
    LUTIN_OP(subtract, as_floats, a - b);
    LUTIN_OP(multiply, as_floats, a * b);
    LUTIN_OP(multiply_add, as_floats, a * b + c);
    LUTIN_OP(divide, as_floats, a / b);
    LUTIN_OP(min, as_floats, portable_min(a, b));
    LUTIN_OP(max, as_floats, portable_max(a, b));
    LUTIN_OP(floor, as_floats, Floor(a));
    LUTIN_OP(round, as_floats, Round(a));
    LUTIN_OP(sqrt, as_floats, Sqrt(a));
    LUTIN_OP(sin, as_floats, portable_sin(a));
    LUTIN_OP(cos, as_floats, portable_cos(a));
    LUTIN_OP(exp2, as_floats, portable_exp2(a));
    LUTIN_OP(log2, as_floats, portable_log2(a));
    LUTIN_OP(less, as_floats, VecFromMask(as_floats, a < b));
    LUTIN_OP(less_equal, as_floats, VecFromMask(as_floats, a <= b));
    LUTIN_OP(equal, as_floats, VecFromMask(as_floats, a == b));
    LUTIN_OP(to_int, as_floats, ConvertTo(as_ints, portable_clamp(a, -0x1p31F, 0x1.fffffep30F)));
    LUTIN_OP(int_add, as_pixels, a + b);
    LUTIN_OP(int_subtract, as_pixels, a - b);
    LUTIN_OP(int_multiply, as_pixels, a * b);
    LUTIN_OP(int_less, as_ints, VecFromMask(as_ints, a < b));
    LUTIN_OP(int_equal, as_ints, VecFromMask(as_ints, a == b));
    LUTIN_OP(shift_left, as_pixels, a << And(b, splat(31U)));
    LUTIN_OP(shift_right, as_pixels, a >> And(b, splat(31U)));
    LUTIN_OP(shift_right_signed, as_pixels, shift_right_signed(a, And(b, splat(31U))));
    LUTIN_OP(to_float, as_ints, ConvertTo(as_floats, a));
    LUTIN_OP(bit_and, as_pixels, And(a, b));
    LUTIN_OP(bit_or, as_pixels, Or(a, b));
    LUTIN_OP(bit_xor, as_pixels, Xor(a, b));
    LUTIN_OP(select, as_pixels, IfVecThenElse(a, b, c));
    LUTIN_OP(copy, as_pixels, a);
    LUTIN_OP(assign, as_pixels, b);
    case Op::int_divide: return operands.divide<std::int32_t>();
    case Op::uint_divide: return operands.divide<std::uint32_t>();
    default: return;
  }
#undef LUTIN_OP
}

HWY_INLINE void extract_channel(int channel, const Operands operands) {
  operands.map(as_pixels, [channel](Pixels pixels, Pixels /*b*/, Pixels /*c*/) HWY_ATTR {
    const auto to_floats = [](Pixels levels) HWY_ATTR { return ConvertTo(as_floats, BitCast(as_ints, levels)); };
    const Floats divisor = channel == 3 ? splat(255.0F) : Max(to_floats(hn::ShiftRight<24>(pixels)), splat(1.0F));
    return to_floats(And(ShiftRightSame(pixels, 8 * channel), splat(255U))) / divisor;
  });
}

template <bool smooth>
HWY_NOINLINE HWY_FLATTEN void sample(const Bitmap& image, const Operands operands) {
  Samples<smooth> samples[span_length / lanes];
  const IntRect texels = IntRect::from_size(image.size());
  const auto to_texel_coordinate = [](const Pixel* coordinates, int length) HWY_ATTR {
    const Floats normalized = portable_max(BitCast(as_floats, Load(as_pixels, coordinates)), splat(0.0F));
    return normalized * splat(static_cast<float>(length)) - splat(smooth ? 0.5F - 1.0F / 512 : 0.0F);
  };
  for (int i = 0; i < span_length; i += lanes) {
    samples[i / lanes].locate(to_texel_coordinate(operands.a + i, texels.right),
                              to_texel_coordinate(operands.b + i, texels.bottom), texels,
                              splat(static_cast<int>(image.stride())));
  }
  const Pixel* const pixels = image.row(0);
  const std::ptrdiff_t stride = image.stride();
  for (Samples<smooth>& sample_group : samples) sample_group.load(pixels, stride);
  for (int i = 0; i < span_length; i += lanes) Store(samples[i / lanes].mixed(), as_pixels, operands.out + i);
}

class ShaderInterpreter {
 public:
  ShaderInterpreter(const EffectCall& call, Bitmap& target, Pixel* registers)
      : call_(call), routine_(call.effect.code->routine), target_(target), registers_(registers) {}

  void run_rows(int top, int bottom) {
    run_instructions(0, routine_.body);
    for (y_ = top; y_ < bottom; ++y_) {
      for (x_ = 0; x_ < target_.size().width; x_ += span_length) {
        run_instructions(routine_.body, routine_.instructions.size());
        store_result();
      }
    }
  }

 private:
  [[nodiscard]] Pixel* get_register(std::size_t index) const { return registers_ + index * span_length; }
  [[nodiscard]] const Bitmap& get_image(std::size_t index) const { return *call_.effect.images[index].bitmap(); }
  [[nodiscard]] int get_span_pixel_count() const { return std::min(span_length, target_.size().width - x_); }

  HWY_NOINLINE void run_instructions(std::size_t first, std::size_t end) {
    const Instruction* const instructions = routine_.instructions.data();
    int repeat_count = 0;
    for (const Instruction* next = instructions + first; next != instructions + end;) {
      const Instruction& instruction = *next++;
      if (instruction.op == Op::repeat) {
        if (std::none_of(get_register(instruction.a), get_register(instruction.a) + get_span_pixel_count(),
                         std::identity()))
          continue;
        if (++repeat_count > Routine::max_repeats) throw_iteration_limit(instruction.out);
        next = instructions + instruction.immediate;
      } else {
        execute(instruction, {get_register(instruction.a), get_register(instruction.b), get_register(instruction.c),
                              get_register(instruction.out)});
      }
    }
  }

  [[noreturn]] void throw_iteration_limit(std::uint32_t line) const {
    throw Error(fmt::format("{}:{}: this loop has not ended after {} turns for one pixel", call_.effect.code->name,
                            line, Routine::max_repeats));
  }

  HWY_INLINE void execute(const Instruction& instruction, const Operands operands) const {
    const Size size = target_.size();
    switch (instruction.op) {
      case Op::constant: return operands.fill(instruction.immediate);
      case Op::uniform: return operands.fill(call_.effect.words[instruction.immediate]);
      case Op::indexed_uniform: return operands.gather(&call_.effect.words[instruction.immediate]);
      case Op::indexed_constant: return operands.gather(&routine_.constant_table[instruction.immediate]);
      case Op::width: return operands.fill(get_image(instruction.immediate).size().width);
      case Op::height: return operands.fill(get_image(instruction.immediate).size().height);
      case Op::u:
        for (int i = 0; i < span_length; i += lanes) {
          const Floats u =
              (ConvertTo(as_floats, hn::Iota(as_ints, x_ + i)) + splat(0.5F)) / splat(static_cast<float>(size.width));
          Store(BitCast(as_pixels, u), as_pixels, operands.out + i);
        }
        return;
      case Op::v:
        return operands.fill(std::bit_cast<Pixel>((static_cast<float>(y_) + 0.5F) / static_cast<float>(size.height)));
      case Op::channel: return extract_channel(static_cast<int>(instruction.immediate), operands);
      case Op::own_pixel:
        if (get_image(0).size() == size)
          return void(std::copy_n(get_image(0).row(y_) + x_, get_span_pixel_count(), operands.out));
        [[fallthrough]];
      case Op::sample:
        return call_.smooth ? sample<true>(get_image(instruction.immediate), operands)
                            : sample<false>(get_image(instruction.immediate), operands);
      default: return execute_arithmetic(instruction.op, operands);
    }
  }

  /// Rows are padded to whole SIMD vectors.
  HWY_INLINE void store_result() const {
    const std::array channels = {get_register(routine_.result[0]), get_register(routine_.result[1]),
                                 get_register(routine_.result[2]), get_register(routine_.result[3])};
    Pixel* const destination = target_.row(y_) + x_;
    for (int i = 0, count = get_span_pixel_count(); i < count; i += lanes) {
      const auto load = [&](int channel)
                            HWY_ATTR { return BitCast(as_floats, Load(as_pixels, channels[channel] + i)); };
      Store(premultiplied(pack({load(0), load(1), load(2), load(3)})), as_pixels, destination + i);
    }
  }

  const EffectCall& call_;
  const Routine& routine_;
  Bitmap& target_;
  Pixel* registers_;
  int x_ = 0;
  int y_ = 0;
};

}  // namespace

void run_effect(const EffectCall& call, Bitmap& target) {
  // Waking a worker thread takes about as long as shading this many pixels.
  constexpr int pixels_per_job = 16384;
  thread_local Buffer<Pixel> register_file;
  const std::size_t words_per_worker = call.effect.code->routine.registers * span_length;
  register_file.reserve(words_per_worker * get_worker_count());
  const int height = target.size().height;
  const int rows_per_job = std::max(1, pixels_per_job / std::max(target.size().width, span_length));
  parallel_for((height + rows_per_job - 1) / rows_per_job,
               [&, registers = register_file.data()](std::size_t job, int worker) {
                 const int top = static_cast<int>(job) * rows_per_job;
                 ShaderInterpreter(call, target, registers + worker * words_per_worker)
                     .run_rows(top, std::min(top + rows_per_job, height));
               });
}

std::uint32_t evaluate(Op op, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  HWY_ALIGN Pixel registers[3][span_length] = {{a}, {b}, {c}};
  execute_arithmetic(op, {registers[0], registers[1], registers[2], registers[0]});
  return registers[0][0];
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lutin::detail {

HWY_EXPORT(run_effect);
HWY_EXPORT(evaluate);

void run_effect(const EffectCall& call, Bitmap& target) {
  for (const Image& image : call.effect.images) {
    if (!image.empty()) image.bitmap()->fetch();
  }
  HWY_DYNAMIC_DISPATCH(run_effect)(call, target);
}

std::uint32_t evaluate(Op op, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  return HWY_DYNAMIC_DISPATCH(evaluate)(op, a, b, c);
}

}  // namespace lutin::detail
#endif
