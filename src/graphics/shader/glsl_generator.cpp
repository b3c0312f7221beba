// As on the CPU, every value is an untyped 32-bit word. It is a `uint`, because a GPU may flush a `float` that holds an
// integer's bits. The bit casts cost no instruction.
#include "graphics/shader/glsl_generator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

namespace lutin::detail::effect {
namespace {

/// A sequence of instructions is put under an `if` from this cost on. A texture sample has this cost, and others 1.
constexpr int min_guarded_cost = 16;

/// The functions give each operation the result that it has on the CPU, where GLSL leaves it undefined.
constexpr std::string_view preamble = R"(
in vec2 uv;
out vec4 result;
#define F uintBitsToFloat
#define U floatBitsToUint
float to_unit(uint a) { return F(a) > 0.0 ? min(F(a), 1.0) : 0.0; }
uint to_mask(bool a) { return a ? 0xffffffffu : 0u; }
uint to_int(float a) { return uint(int(a > -2147483648.0 ? min(a, 2147483520.0) : -2147483648.0)); }
uint divide_unsigned(uint a, uint b) { return b == 0u ? 0u : a / max(b, 1u); }
uint negate_if(bool condition, uint a) { return condition ? 0u - a : a; }
uint divide_signed(uint a, uint b) {
  return negate_if(int(a ^ b) < 0, divide_unsigned(negate_if(int(a) < 0, a), negate_if(int(b) < 0, b)));
}
vec4 unpremultiply(vec4 c) { return vec4(c.rgb / max(c.a, 1.0 / 255.0), c.a); }
)";

/// A format string in which {0}, {1} and {2} are the operands, and {3} is the immediate.
std::string_view get_expression_format(Op op) {
  switch (op) {
    case Op::constant: return "{3:#x}u";
    case Op::uniform: return "words[{3} >> 2][{3} & 3]";
    case Op::width: return "uint(textureSize(image{3}, 0).x)";
    case Op::height: return "uint(textureSize(image{3}, 0).y)";
    case Op::u: return "U(uv.x)";
    case Op::v: return "U(uv.y)";
    case Op::indexed_uniform: return "load_uniform({3}u + {0})";
    case Op::indexed_constant: return "load_constant({3}u + {0})";
    case Op::add: return "U(F({0}) + F({1}))";
    case Op::subtract: return "U(F({0}) - F({1}))";
    case Op::multiply: return "U(F({0}) * F({1}))";
    case Op::multiply_add: return "U(F({0}) * F({1}) + F({2}))";
    case Op::divide: return "U(F({0}) / F({1}))";
    case Op::min: return "U(F({0}) < F({1}) ? F({0}) : F({1}))";
    case Op::max: return "U(F({0}) > F({1}) ? F({0}) : F({1}))";
    case Op::floor: return "U(floor(F({0})))";
    case Op::round: return "U(roundEven(F({0})))";
    case Op::sqrt: return "U(sqrt(F({0})))";
    case Op::sin: return "U(sin(F({0})))";
    case Op::cos: return "U(cos(F({0})))";
    case Op::exp2: return "U(F({0}) > -125.0 ? exp2(min(F({0}), 127.0)) : 0.0)";
    case Op::log2: return "U(F({0}) > 0.0 ? log2(F({0})) : -1e30)";
    case Op::less: return "to_mask(F({0}) < F({1}))";
    case Op::less_equal: return "to_mask(F({0}) <= F({1}))";
    case Op::equal: return "to_mask(F({0}) == F({1}))";
    case Op::to_int: return "to_int(F({0}))";
    case Op::int_add: return "{0} + {1}";
    case Op::int_subtract: return "{0} - {1}";
    case Op::int_multiply: return "{0} * {1}";
    case Op::int_divide: return "divide_signed({0}, {1})";
    case Op::uint_divide: return "divide_unsigned({0}, {1})";
    case Op::int_less: return "to_mask(int({0}) < int({1}))";
    case Op::int_equal: return "to_mask({0} == {1})";
    case Op::shift_left: return "{0} << ({1} & 31u)";
    case Op::shift_right: return "{0} >> ({1} & 31u)";
    case Op::shift_right_signed: return "uint(int({0}) >> int({1} & 31u))";
    case Op::to_float: return "U(float(int({0})))";
    case Op::bit_and: return "{0} & {1}";
    case Op::bit_or: return "{0} | {1}";
    case Op::bit_xor: return "{0} ^ {1}";
    case Op::select: return "{0} != 0u ? {1} : {2}";
    case Op::channel: return "U({0}[{3}])";
    case Op::sample: return "unpremultiply(textureLod(image{3}, vec2(to_unit({0}), to_unit({1})), 0.0))";
    case Op::own_pixel: return "unpremultiply(textureLod(image0, uv, 0.0))";
    case Op::copy:
    case Op::repeat: return "{0}";
    case Op::assign: return "{1}";
  }
  std::unreachable();
}

bool is_sample(Op op) { return op == Op::sample || op == Op::own_pixel; }

/// These are written as an expression where they are used, and have no variable.
bool is_inlined(Op op) { return op == Op::constant || op == Op::uniform || op == Op::u || op == Op::v; }

class GlslGenerator {
 public:
  GlslGenerator(const Graph& graph, const std::array<Node, 4>& result)
      : nodes_(graph.nodes()),
        result_(result),
        is_needed_(find_needed(nodes_, result)),
        guards_(nodes_.size(), false_node) {
    find_guards();
  }

  std::string generate_main() {
    std::vector<Node> loop_ends(nodes_.size(), false_node);  // By the loop's first node.
    for (Node node = 0; node < nodes_.size(); ++node) {
      if (nodes_[node].op == Op::repeat) loop_ends[nodes_[node].immediate] = node;
    }
    for (Node node = 0; node < nodes_.size(); ++node) {
      if (loop_ends[node] != false_node) {
        flush_sequence();
        body_ += fmt::format("int iterations{} = 0;\ndo {{\n", loop_ends[node]);
      }
      if (is_needed_[node] && !is_inlined(nodes_[node].op)) add_statement(node);
    }
    flush_sequence();
    return fmt::format(
        "void main() {{\nint repeats = 0;\n{}{}"
        "result = vec4(to_unit({}), to_unit({}), to_unit({}), 1.0) * to_unit({});\n}}\n",
        declarations_, body_, format_operand(result_[0]), format_operand(result_[1]), format_operand(result_[2]),
        format_operand(result_[3]));
  }

 private:
  /// The mask that `mask` narrows with one more condition.
  [[nodiscard]] Node get_parent_mask(Node mask) const {
    return nodes_[mask].op == Op::bit_and ? nodes_[mask].a : true_node;
  }

  /// The narrowest mask that contains `mask` and is computed before `node`.
  [[nodiscard]] Node find_mask_before(Node mask, Node node) const {
    while (mask != true_node && mask >= node) mask = get_parent_mask(mask);
    return mask;
  }

  /// Widens the guard of `node` to contain `mask`.
  void add_use(Node node, Node mask) {
    if (is_inlined(nodes_[node].op)) return;
    Node& guard = guards_[node];
    mask = nodes_[node].op == Op::copy ? true_node : find_mask_before(mask, node);
    if (guard == false_node) guard = mask;
    while (guard != mask) {
      Node& narrower = guard > mask ? guard : mask;
      narrower = get_parent_mask(narrower);
    }
  }

  /// The graph evaluates both sides of a branch, but a GPU can skip one. A node's guard is a mask outside which its
  /// value is unused.
  void find_guards() {
    for (const Node node : result_) add_use(node, true_node);
    for (Node node = static_cast<Node>(nodes_.size()); node-- > 0;) {
      const Instruction& instruction = nodes_[node];
      if (!is_needed_[node]) continue;
      if (guards_[node] == false_node) guards_[node] = true_node;
      const bool is_selected =
          instruction.op == Op::select && find_mask_before(instruction.a, instruction.b) != true_node;
      add_use(instruction.a, guards_[node]);
      add_use(instruction.b, is_selected ? instruction.a : guards_[node]);
      add_use(instruction.c, guards_[node]);
    }
  }

  [[nodiscard]] std::string format_operand(Node node) const {
    const Instruction& instruction = nodes_[node];
    if (!is_inlined(instruction.op)) return fmt::format("v{}", node);
    return fmt::format(fmt::runtime(get_expression_format(instruction.op)), "", "", "", instruction.immediate);
  }

  void add_statement(Node node) {
    const Instruction& instruction = nodes_[node];
    const Op op = instruction.op;
    const std::string expression =
        fmt::format(fmt::runtime(get_expression_format(op)), format_operand(instruction.a),
                    format_operand(instruction.b), format_operand(instruction.c), instruction.immediate);
    if (op == Op::repeat) {
      flush_sequence();
      // The CPU does not count unrolled iterations, so no loop that it completes is cut short here.
      body_ += fmt::format("}} while ({} != 0u && (++iterations{} <= {} || ++repeats <= {}));\n", expression, node,
                           Routine::max_unrolled_iterations, Routine::max_repeats);
      return;
    }
    if (op != Op::assign)
      declarations_ +=
          is_sample(op) ? fmt::format("vec4 v{} = vec4(0.0);\n", node) : fmt::format("uint v{} = 0u;\n", node);
    if (guards_[node] != sequence_guard_) flush_sequence();
    sequence_guard_ = guards_[node];
    sequence_cost_ += is_sample(op) ? min_guarded_cost : 1;
    sequence_ += fmt::format("v{} = {};\n", op == Op::assign ? instruction.a : node, expression);
  }

  void flush_sequence() {
    const bool is_guarded = sequence_guard_ != true_node && sequence_cost_ >= min_guarded_cost;
    body_ +=
        is_guarded ? fmt::format("if ({} != 0u) {{\n{}}}\n", format_operand(sequence_guard_), sequence_) : sequence_;
    sequence_.clear();
    sequence_cost_ = 0;
  }

  const std::vector<Instruction>& nodes_;
  std::array<Node, 4> result_;
  std::vector<bool> is_needed_;
  std::vector<Node> guards_;  ///< By node. `false_node` until a use of the node has been seen.
  std::string declarations_;
  std::string body_;
  // The consecutive statements that have one guard, and are not yet in `body_`.
  std::string sequence_;
  Node sequence_guard_ = true_node;
  int sequence_cost_ = 0;
};

// An instruction can run outside its guard, on stale operands, so both load functions clamp their index.

std::string declare_uniforms(const EffectCode& code) {
  std::string text;
  for (std::size_t index = 0; index < code.image_count; ++index)
    text += fmt::format("uniform sampler2D image{};\n", index);
  return text + fmt::format(
                    "uniform uvec4 words[{}];\n"
                    "uint load_uniform(uint index) {{ return words[min(index >> 2, {}u)][index & 3u]; }}\n",
                    code.get_vector_count(), code.get_vector_count() - 1);
}

std::string declare_constants(std::span<const std::uint32_t> constants) {
  if (constants.empty()) return "";
  std::string list;
  for (const std::uint32_t word : constants) list += fmt::format("{}{:#x}u", list.empty() ? "" : ",\n", word);
  return fmt::format(
      "const uint constants[{0}] = uint[{0}]({1});\n"
      "uint load_constant(uint index) {{ return constants[min(index, {2}u)]; }}\n",
      constants.size(), list, constants.size() - 1);
}

}  // namespace

std::string generate_glsl(const Graph& graph, const std::array<Node, 4>& result, const EffectCode& code) {
  return fmt::format("{}{}{}{}", preamble, declare_uniforms(code), declare_constants(graph.constant_table()),
                     GlslGenerator(graph, result).generate_main());
}

}  // namespace lutin::detail::effect
