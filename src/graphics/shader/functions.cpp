#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "graphics/shader/arithmetic.hpp"

namespace lutin::detail::effect {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

Real select_real(Node condition, Real if_true, Real if_false) {
  return {if_true.graph, if_true.graph.select(condition, if_true, if_false)};
}
Real absolute(Real x) { return x.with(Op::bit_and, x.graph.constant(0x7fffffff)); }
Real copy_sign(Real magnitude, Real sign_source) {
  return magnitude.with(Op::bit_xor, sign_source.with(Op::bit_and, sign_source.number(-0.0F)));
}
Real clamp(Real x, Real low, Real high) { return x.with(Op::max, low).with(Op::min, high); }
Real square_root(Real x) { return x.with(Op::sqrt); }
Real exponential(Real x) { return (x * std::numbers::log2e_v<float>).with(Op::exp2); }
Real logarithm(Real x) { return x.with(Op::log2) * std::numbers::ln2_v<float>; }

Real power(Real x, Real y) {
  if (y.node == y.number(2).node) return x * x;
  return (x.with(Op::log2) * y).with(Op::exp2);
}

/// Computes atan2(`y`, `x`). The range is reduced to an octant and then to pi/8, where a short Taylor series suffices.
Real arc_tangent(Real y, Real x) {
  const Real ratio =
      absolute(x).with(Op::min, absolute(y)) / absolute(x).with(Op::max, absolute(y)).with(Op::max, x.number(1e-30F));
  const Node is_below_pi_over_8 = ratio < 0.41421356F;
  const Real t = select_real(is_below_pi_over_8, ratio, (ratio + -1.0F) / (ratio + 1.0F));
  const Real s = t * t;
  const Real series =
      t * (s * (s * (s * (s * (s * (-1.0F / 11) + 1.0F / 9) + -1.0F / 7) + 1.0F / 5) + -1.0F / 3) + 1.0F);
  const Real octant = select_real(is_below_pi_over_8, series, series + pi / 4);
  const Real quadrant = select_real(absolute(x) < absolute(y), pi / 2 - octant, octant);
  return copy_sign(select_real(x < 0.0F, pi - quadrant, quadrant), y);
}

Real smooth_step(Real edge0, Real edge1, Real x) {
  const Real t = clamp((x - edge0) * (x.number(1) / (edge1 - edge0)), x.number(0), x.number(1));
  return t * t * (t * -2.0F + 3.0F);
}

std::optional<Node> apply_float_function(std::uint32_t function, Real a, Real b, Real c) {
  const Real zero = a.number(0);
  const Real one = a.number(1);
  switch (function) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven: return a.with(Op::round);
    case GLSLstd450Trunc: return copy_sign(absolute(a).with(Op::floor), a);
    case GLSLstd450Floor: return a.with(Op::floor);
    case GLSLstd450Ceil: return -(-a).with(Op::floor);
    case GLSLstd450Fract: return a - a.with(Op::floor);
    case GLSLstd450FAbs: return absolute(a);
    case GLSLstd450FSign: return select_real(zero < absolute(a), copy_sign(one, a), zero);
    case GLSLstd450Radians: return a * (pi / 180);
    case GLSLstd450Degrees: return a * (180 / pi);
    case GLSLstd450Sin: return a.with(Op::sin);
    case GLSLstd450Cos: return a.with(Op::cos);
    case GLSLstd450Tan: return a.with(Op::sin) / a.with(Op::cos);
    case GLSLstd450Asin: return arc_tangent(a, square_root(1.0F - a * a));
    case GLSLstd450Acos: return arc_tangent(square_root(1.0F - a * a), a);
    case GLSLstd450Atan: return arc_tangent(a, one);
    case GLSLstd450Atan2: return arc_tangent(a, b);
    case GLSLstd450Sinh: return (exponential(a) - exponential(-a)) * 0.5F;
    case GLSLstd450Cosh: return (exponential(a) + exponential(-a)) * 0.5F;
    case GLSLstd450Tanh: return 1.0F - a.number(2) / (exponential(a + a) + one);
    case GLSLstd450Asinh: return copy_sign(logarithm(absolute(a) + square_root(a * a + one)), a);
    case GLSLstd450Acosh: return logarithm(a + square_root(a * a - one));
    case GLSLstd450Atanh: return logarithm((one + a) / (one - a)) * 0.5F;
    case GLSLstd450Pow: return power(a, b);
    case GLSLstd450Exp: return exponential(a);
    case GLSLstd450Log: return logarithm(a);
    case GLSLstd450Exp2: return a.with(Op::exp2);
    case GLSLstd450Log2: return a.with(Op::log2);
    case GLSLstd450Sqrt: return square_root(a);
    case GLSLstd450InverseSqrt: return one / square_root(a);
    case GLSLstd450FMin: return a.with(Op::min, b);
    case GLSLstd450FMax: return a.with(Op::max, b);
    case GLSLstd450FClamp: return clamp(a, b, c);
    case GLSLstd450FMix: return (b - a) * c + a;
    case GLSLstd450Step: return select_real(b < a, zero, one);
    case GLSLstd450SmoothStep: return smooth_step(a, b, c);
    default: return std::nullopt;
  }
}

std::optional<Node> apply_scalar_function(Graph& graph, std::uint32_t function, Node a, Node b, Node c) {
  const bool is_unsigned = function == GLSLstd450UMin || function == GLSLstd450UMax || function == GLSLstd450UClamp;
  const auto make_less = [&](Node x, Node y) {
    return is_unsigned ? make_unsigned_less(graph, x, y) : graph.make(Op::int_less, x, y);
  };
  const auto make_min = [&](Node x, Node y) { return graph.select(make_less(x, y), x, y); };
  const auto make_max = [&](Node x, Node y) { return graph.select(make_less(x, y), y, x); };
  switch (function) {
    case GLSLstd450SAbs: return make_max(a, graph.make(Op::int_subtract, false_node, a));
    case GLSLstd450SSign: return make_min(make_max(a, true_node), graph.constant(1));
    case GLSLstd450SMin:
    case GLSLstd450UMin: return make_min(a, b);
    case GLSLstd450SMax:
    case GLSLstd450UMax: return make_max(a, b);
    case GLSLstd450SClamp:
    case GLSLstd450UClamp: return make_min(make_max(a, b), c);
    default: return apply_float_function(function, {graph, a}, {graph, b}, {graph, c});
  }
}

/// Returns the cofactor of element `element_index` of `matrix`, which is square with `dimension` rows.
Real make_cofactor(Graph& graph, const Words& matrix, std::size_t dimension, std::size_t element_index);

Real make_determinant(Graph& graph, const Words& matrix, std::size_t dimension) {
  if (dimension == 1) return {graph, matrix[0]};
  Words cofactors;
  for (std::size_t row = 0; row < dimension; ++row) cofactors.push_back(make_cofactor(graph, matrix, dimension, row));
  return make_dot_product(graph, matrix.data(), 1, cofactors.data(), 1, dimension);
}

Real make_cofactor(Graph& graph, const Words& matrix, std::size_t dimension, std::size_t element_index) {
  Words submatrix;
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    if (i % dimension != element_index % dimension && i / dimension != element_index / dimension)
      submatrix.push_back(matrix[i]);
  }
  const Real minor_value = make_determinant(graph, submatrix, dimension - 1);
  return (element_index % dimension + element_index / dimension) % 2 == 0 ? minor_value : -minor_value;
}

}  // namespace

std::optional<Words> apply_function(Graph& graph, std::uint32_t function, std::span<const Words> operands) {
  const Words& first = operands[0];
  const std::size_t count = std::ranges::max(operands, {}, &Words::size).size();
  const auto dimension = static_cast<std::size_t>(std::sqrt(count));
  const auto get_component = [&](std::size_t operand, std::size_t i) {
    return Real{graph, operands[operand][i % count]};
  };
  const auto dot = [&](const Words& a, const Words& b) {
    return make_dot_product(graph, a.data(), 1, b.data(), 1, count);
  };
  const auto make_vector = [&](auto compute) {
    Words result;
    for (std::size_t i = 0; i < count; ++i) result.push_back(compute(i));
    return result;
  };
  switch (function) {
    case GLSLstd450Length: return Words{square_root(dot(first, first))};
    case GLSLstd450Distance: {
      const Words difference = make_vector([&](std::size_t i) { return get_component(0, i) - get_component(1, i); });
      return Words{square_root(dot(difference, difference))};
    }
    case GLSLstd450Normalize:
      return make_vector([&](std::size_t i) { return get_component(0, i) / square_root(dot(first, first)); });
    case GLSLstd450Cross:
      return make_vector([&](std::size_t i) {
        return get_component(0, i + 1) * get_component(1, i + 2) - get_component(0, i + 2) * get_component(1, i + 1);
      });
    case GLSLstd450FaceForward:
      return make_vector([&](std::size_t i) {
        return select_real(dot(operands[2], operands[1]) < 0.0F, get_component(0, i), -get_component(0, i));
      });
    case GLSLstd450Reflect:
      return make_vector(
          [&](std::size_t i) { return get_component(0, i) - dot(first, operands[1]) * 2.0F * get_component(1, i); });
    case GLSLstd450Refract: {
      const Real ratio = get_component(2, 0);
      const Real cosine = dot(first, operands[1]);
      const Real k = 1.0F - ratio * ratio * (1.0F - cosine * cosine);
      return make_vector([&](std::size_t i) {
        return select_real(k < 0.0F, k.number(0),
                           ratio * get_component(0, i) - (ratio * cosine + square_root(k)) * get_component(1, i));
      });
    }
    case GLSLstd450Determinant: return Words{make_determinant(graph, first, dimension)};
    case GLSLstd450MatrixInverse:
      return make_vector([&](std::size_t i) {
        return make_cofactor(graph, first, dimension, i % dimension * dimension + i / dimension) /
               make_determinant(graph, first, dimension);
      });
    default:
      return map_components(operands, count,
                            [&](Node a, Node b, Node c) { return apply_scalar_function(graph, function, a, b, c); });
  }
}

}  // namespace lutin::detail::effect
