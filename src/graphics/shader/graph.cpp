#include "graphics/shader/graph.hpp"

#include <algorithm>

#include "graphics/shader/interpreter.hpp"

namespace lutin::detail::effect {

Graph::Graph() {
  constant(0);
  constant(~0U);
}

Node Graph::append(const Instruction& node) {
  nodes_.push_back(node);
  return next() - 1;
}

void Graph::truncate_nodes(Node first) {
  nodes_.resize(first);
  std::erase_if(node_cache_, [&](const auto& entry) { return entry.second >= first; });
}

Node Graph::read(Op op, std::uint32_t immediate, Node a, Node b) {
  const auto [entry, is_new] = node_cache_.try_emplace({op, a, b, false_node, immediate}, next());
  return is_new ? append({op, a, b, false_node, immediate}) : entry->second;
}

Node Graph::make(Op op, Node a, Node b, Node c) {
  if (is_constant(a) && is_constant(b) && is_constant(c))
    return constant(evaluate(op, get_bits(a), get_bits(b), get_bits(c)));
  if (op == Op::multiply && (a == number(1) || b == number(1))) return a == number(1) ? b : a;
  if (op == Op::add) {
    if (nodes_[a].op != Op::multiply) std::swap(a, b);
    if (nodes_[a].op == Op::multiply) return make(Op::multiply_add, nodes_[a].a, nodes_[a].b, b);
  }
  const auto [entry, is_new] = node_cache_.try_emplace({op, a, b, c, 0}, next());
  return is_new ? append({op, a, b, c}) : entry->second;
}

std::optional<Node> Graph::make_indexed_load(std::span<const Node> elements, Node index) {
  const Op op = nodes_[elements[0]].op;
  if (op != Op::constant && op != Op::uniform) return std::nullopt;
  std::vector<std::uint32_t> immediates;
  for (const Node element : elements) {
    if (nodes_[element].op != op) return std::nullopt;
    immediates.push_back(nodes_[element].immediate);
  }
  if (op == Op::constant) {
    const auto [entry, is_new] =
        table_offsets_.try_emplace(immediates, static_cast<std::uint32_t>(constant_table_.size()));
    if (is_new) constant_table_.insert(constant_table_.end(), immediates.begin(), immediates.end());
    return read(Op::indexed_constant, entry->second, index);
  }
  const std::uint32_t stride = immediates[1] - immediates[0];
  const auto is_irregular = [&](std::uint32_t word, std::uint32_t next) {
    return next < word || next - word != stride;
  };
  if (std::ranges::adjacent_find(immediates, is_irregular) != immediates.end()) return std::nullopt;
  return read(Op::indexed_uniform, immediates[0], make(Op::int_multiply, index, constant(stride)));
}

/// A mask is a chain of `bit_and` nodes, each with its parent mask as operand `a`.
bool Graph::implies(Node mask, Node other) const {
  while (mask != other && nodes_[mask].op == Op::bit_and) mask = nodes_[mask].a;
  return mask == other || other == true_node;
}

bool Graph::are_complementary(Node left, Node right) const {
  const auto negates = [&](const Instruction& node, Node operand) {
    return node.op == Op::bit_xor && node.a == operand && node.b == true_node;
  };
  return negates(nodes_[left], right) || negates(nodes_[right], left);
}

Node Graph::make_and(Node mask, Node condition) {
  if (mask == false_node || condition == false_node) return false_node;
  if (mask == true_node || condition == true_node) return mask == true_node ? condition : mask;
  return make(Op::bit_and, mask, condition);
}

Node Graph::make_or(Node left, Node right) {
  if (left == false_node || right == false_node) return left == false_node ? right : left;
  if (are_complementary(left, right)) return true_node;
  // After an `if` and its `else`, the mask is what it was before them.
  const Instruction& first = nodes_[left];
  const Instruction& second = nodes_[right];
  if (first.op == Op::bit_and && second.op == Op::bit_and && first.a == second.a &&
      are_complementary(first.b, second.b))
    return first.a;
  return make(Op::bit_or, left, right);
}

Node Graph::select(Node mask, Node if_true, Node if_false) {
  if (mask == false_node) return if_false;
  if (mask == true_node || if_true == if_false) return if_true;
  if (nodes_[if_false].op == Op::select && nodes_[if_false].a == mask) if_false = nodes_[if_false].c;
  return make(Op::select, mask, if_true, if_false);
}

Node Graph::simplify_under_mask(Node mask, Node value) const {
  while (nodes_[value].op == Op::select && implies(mask, nodes_[value].a)) value = nodes_[value].b;
  return value;
}

}  // namespace lutin::detail::effect
