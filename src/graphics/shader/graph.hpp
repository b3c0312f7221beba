// The IR in SSA form, during compilation. Nodes are immutable, which gives common subexpression elimination, constant
// folding and dead code elimination.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "graphics/shader/ir.hpp"

namespace lutin::detail::effect {

/// A value, as an index into the graph.
using Node = std::uint32_t;

inline constexpr Node false_node = 0;  ///< False, and zero.
inline constexpr Node true_node = 1;   ///< True.

class Graph {
 public:
  Graph();

  Node constant(std::uint32_t bits) { return read(Op::constant, bits); }
  Node number(float value) { return constant(std::bit_cast<std::uint32_t>(value)); }
  /// Returns a node for an instruction that also depends on `immediate` or on an external input. It is never folded.
  Node read(Op op, std::uint32_t immediate = 0, Node a = false_node, Node b = false_node);
  Node make(Op op, Node a, Node b = false_node, Node c = false_node);
  /// Returns `elements[index]` as one instruction, if the elements are all constants, or are evenly spaced words of the
  /// uniforms. There are at least two, and `index` is in range for every pixel.
  std::optional<Node> make_indexed_load(std::span<const Node> elements, Node index);
  /// `node` must be a constant.
  [[nodiscard]] std::uint32_t get_bits(Node node) const { return nodes_[node].immediate; }
  [[nodiscard]] bool is_constant(Node node) const { return nodes_[node].op == Op::constant; }

  // A mask is true for the pixels that are active in a region of the shader.

  Node negate(Node mask) { return make(Op::bit_xor, mask, true_node); }
  Node make_and(Node mask, Node condition);
  Node make_or(Node left, Node right);
  Node select(Node mask, Node if_true, Node if_false);
  /// Returns a simplified node that equals `value` wherever `mask` is true.
  [[nodiscard]] Node simplify_under_mask(Node mask, Node value) const;

  // A loop-carried variable is a `copy` node that the loop updates with `assign`.

  Node copy(Node value) { return append({Op::copy, value}); }
  void assign(Node variable, Node value) { append({Op::assign, variable, value}); }
  void repeat(Node mask, Node from, std::uint32_t line) {
    append({Op::repeat, mask, false_node, false_node, from, line});
  }

  [[nodiscard]] Node next() const { return static_cast<Node>(nodes_.size()); }
  void truncate_nodes(Node first);

  [[nodiscard]] const std::vector<Instruction>& nodes() const { return nodes_; }
  [[nodiscard]] const std::vector<std::uint32_t>& constant_table() const { return constant_table_; }

 private:
  Node append(const Instruction& node);
  [[nodiscard]] bool implies(Node mask, Node other) const;
  [[nodiscard]] bool are_complementary(Node left, Node right) const;

  std::vector<Instruction> nodes_;
  std::map<std::tuple<Op, Node, Node, Node, std::uint32_t>, Node> node_cache_;
  std::vector<std::uint32_t> constant_table_;
  std::map<std::vector<std::uint32_t>, std::uint32_t> table_offsets_;  ///< Of each array in `constant_table_`.
};

// In registers.cpp

/// Returns for each of `nodes` whether `result` depends on it.
[[nodiscard]] std::vector<bool> find_needed(const std::vector<Instruction>& nodes, const std::array<Node, 4>& result);
/// Eliminates the nodes that `result` does not depend on, hoists the pixel-invariant ones, and allocates registers.
[[nodiscard]] Routine assign_registers(const Graph& graph, const std::array<Node, 4>& result);

}  // namespace lutin::detail::effect
