// Linear-scan register allocation. A register is freed after the last instruction that reads it.
#include <algorithm>
#include <numeric>
#include <span>

#include "graphics/shader/graph.hpp"

namespace lutin::detail::effect {
namespace {

std::array<Node, 3> get_operands(const Instruction& node) { return {node.a, node.b, node.c}; }

std::vector<bool> find_varying(const std::vector<Instruction>& nodes) {
  std::vector<bool> is_varying(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Instruction& node = nodes[i];
    is_varying[i] = node.op == Op::u || node.op == Op::v || node.op >= Op::copy || is_varying[node.a] ||
                    is_varying[node.b] || is_varying[node.c];
  }
  return is_varying;
}

}  // namespace

std::vector<bool> find_needed(const std::vector<Instruction>& nodes, const std::array<Node, 4>& result) {
  std::vector<bool> needed(nodes.size());
  for (const Node node : result) needed[node] = true;
  // An assignment comes after the variable's uses, so one pass from the end may miss it.
  for (std::vector<bool> previous; previous != needed;) {
    previous = needed;
    for (std::size_t i = nodes.size(); i-- > 0;) {
      const Instruction& node = nodes[i];
      if (node.op == Op::repeat || (node.op == Op::assign && needed[node.a])) needed[i] = true;
      if (!needed[i]) continue;
      for (const Node operand : get_operands(node)) needed[operand] = true;
    }
  }
  return needed;
}

Routine assign_registers(const Graph& graph, const std::array<Node, 4>& result) {
  const std::vector<Instruction>& nodes = graph.nodes();
  const std::vector<bool> needed = find_needed(nodes, result);
  const std::vector<bool> is_varying = find_varying(nodes);
  std::vector<Node> order(nodes.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](Node node) { return !needed[node]; });
  const auto body = std::stable_partition(order.begin(), order.end(), [&](Node node) { return !is_varying[node]; });
  const auto find_loop_start = [&](const Instruction& repeat) {
    return static_cast<std::size_t>(std::lower_bound(body, order.end(), repeat.immediate) - order.begin());
  };

  // A value that is defined before a loop and read in it is live through the whole loop. The body counts as a loop over
  // the pixels.
  std::vector<std::size_t> last_read(nodes.size());
  const auto extend_live_ranges = [&](std::size_t first, std::size_t last) {
    for (const Node node : std::span(order).first(first)) {
      if (last_read[node] >= first) last_read[node] = last;
    }
  };
  for (std::size_t index = 0; index < order.size(); ++index) {
    const Instruction& node = nodes[order[index]];
    for (const Node operand : get_operands(node)) last_read[operand] = index;
    if (node.op == Op::repeat) extend_live_ranges(find_loop_start(node), index);
  }
  for (const Node node : result) last_read[node] = order.size();
  Routine routine{.constant_table = graph.constant_table(), .body = static_cast<std::size_t>(body - order.begin())};
  extend_live_ranges(routine.body, order.size());

  std::vector<std::uint32_t> registers(nodes.size());
  std::vector<std::uint32_t> free_registers;
  std::vector<std::vector<std::uint32_t>> freed_at(order.size() + 1);
  for (std::size_t index = 0; index < order.size(); ++index) {
    const Instruction& node = nodes[order[index]];
    Instruction& instruction = routine.instructions.emplace_back(
        Instruction{node.op, registers[node.a], registers[node.b], registers[node.c], node.immediate, node.out});
    free_registers.insert(free_registers.end(), freed_at[index].begin(), freed_at[index].end());
    if (node.op == Op::repeat) {
      instruction.immediate = static_cast<std::uint32_t>(find_loop_start(node));
    } else if (node.op == Op::assign) {
      instruction.out = instruction.a;
    } else {
      if (free_registers.empty()) free_registers.push_back(static_cast<std::uint32_t>(routine.registers++));
      instruction.out = registers[order[index]] = free_registers.back();
      free_registers.pop_back();
      freed_at[std::max(last_read[order[index]], index + 1)].push_back(instruction.out);
    }
  }
  std::ranges::transform(result, routine.result.begin(), [&](Node node) { return registers[node]; });
  return routine;
}

}  // namespace lutin::detail::effect
