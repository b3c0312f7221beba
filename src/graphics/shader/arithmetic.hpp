// Lowers GLSL's operators and built-in functions to IR instructions.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "graphics/shader/graph.hpp"
#include "graphics/shader/module.hpp"

namespace lutin::detail::effect {

/// The components of a scalar, a vector, or a matrix in column-major order.
using Words = std::vector<Node>;

/// Returns nullopt if `op` is not an operator. The result has `word_count` words, and `columns` columns if a matrix.
[[nodiscard]] std::optional<Words> apply_operator(Graph& graph, spv::Op op, std::span<const Words> operands,
                                                  std::size_t word_count, std::size_t columns);
/// `function` is an instruction of GLSL.std.450. Returns nullopt if it is not supported.
[[nodiscard]] std::optional<Words> apply_function(Graph& graph, std::uint32_t function,
                                                  std::span<const Words> operands);

/// Returns `count` words, each `compute(a, b, c)` of the components of `operands`. A scalar operand is broadcast.
template <class Compute>
std::optional<Words> map_components(std::span<const Words> operands, std::size_t count, Compute compute) {
  Words result;
  for (std::size_t i = 0; i < count; ++i) {
    const auto get_component = [&](std::size_t n) {
      return n < operands.size() ? operands[n][i % operands[n].size()] : false_node;
    };
    const std::optional<Node> node = compute(get_component(0), get_component(1), get_component(2));
    if (!node) return std::nullopt;
    result.push_back(*node);
  }
  return result;
}

/// A float node with operator overloads, for writing formulas in infix notation.
struct Real {
  Graph& graph;
  Node node;

  operator Node() const { return node; }
  [[nodiscard]] Real with(Op op, Node b = false_node) const { return {graph, graph.make(op, node, b)}; }
  [[nodiscard]] Real number(float value) const { return {graph, graph.number(value)}; }

  friend Real operator+(Real a, Real b) { return a.with(Op::add, b); }
  friend Real operator-(Real a, Real b) { return a.with(Op::subtract, b); }
  friend Real operator*(Real a, Real b) { return a.with(Op::multiply, b); }
  friend Real operator/(Real a, Real b) { return a.with(Op::divide, b); }
  friend Real operator<(Real a, Real b) { return a.with(Op::less, b); }
  friend Real operator-(Real a) { return a.with(Op::bit_xor, a.number(-0.0F)); }
  friend Real operator+(Real a, float b) { return a + a.number(b); }
  friend Real operator*(Real a, float b) { return a * a.number(b); }
  friend Real operator<(Real a, float b) { return a < a.number(b); }
  friend Real operator-(float a, Real b) { return b.number(a) - b; }
};

/// Returns the dot product of `count` elements of `a` and `b`, which have the strides `a_stride` and `b_stride`.
[[nodiscard]] Real make_dot_product(Graph& graph, const Node* a, std::size_t a_stride, const Node* b,
                                    std::size_t b_stride, std::size_t count);
[[nodiscard]] Node make_unsigned_less(Graph& graph, Node a, Node b);

}  // namespace lutin::detail::effect
