// Lowers SPIR-V to a graph by symbolic execution. Calls are inlined, and both sides of a branch are predicated on a
// mask of the active pixels. So variables and the pending masks of blocks are slots that hold a node. A loop is
// unrolled while its mask does not diverge, which covers counted loops. Only the others become loops in the IR.
#include "graphics/shader/lowering.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "graphics/shader/arithmetic.hpp"
#include "graphics/shader/glsl_generator.hpp"
#include "graphics/shader/source_limits.hpp"
#include "graphics/shader/zero_initialization.hpp"
#include "lutin/error.hpp"

namespace lutin::detail::effect {
namespace {

constexpr std::size_t max_work = 400'000;  ///< Counted in the words that statements produce.
constexpr int max_depth = 100;
/// A shorter array is indexed by a chain of selects, which is faster than a gather.
constexpr std::size_t min_gathered_elements = 5;

/// A pointer with a dynamic index has one candidate slot for each value of the index.
struct Pointer {
  struct Choice {
    Node condition;
    std::size_t slot;
  };
  std::vector<Choice> choices;     ///< Empty for a variable that is always zero.
  Node choice_index = false_node;  ///< Each pixel's index into `choices`.
};

class Lowering {
 public:
  Lowering(const Module& module, const std::string& name, int max_unrolled_iterations)
      : module_(module),
        max_unrolled_iterations_(max_unrolled_iterations),
        values_(module.types.size()),
        pointers_(values_.size()),
        slots_(values_.size()) {
    code_.name = name;
    code_.uniforms = {{"source", Scalar::sampler}, {"source_size", Scalar::real, 2}};
    code_.image_count = 1;
    code_.word_count = 2;
  }

  EffectCode generate_code() {
    for (const Statement& statement : module_.globals) execute(statement);
    inline_call(module_.entry, {});
    const Node* color = &memory_[result_slot_];
    const std::array result = {color[0], color[1], color[2],
                               graph_.select(memory_[discard_slot_], false_node, color[3])};
    code_.routine = assign_registers(graph_, result);
    code_.glsl = generate_glsl(graph_, result, code_);
    return std::move(code_);
  }

 private:
  using Blocks = std::span<const BasicBlock>;

  [[noreturn]] void throw_error(std::string_view cause) const {
    throw Error(line_ > 0 ? fmt::format("{}:{}: {}", code_.name, line_, cause)
                          : fmt::format("{}: {}", code_.name, cause));
  }
  [[nodiscard]] std::size_t get_word_count(Id type) const { return module_.types[type].words; }

  void count_work(std::size_t amount) {
    work_ += amount;
    if (work_ <= max_work) return;
    throw_error(
        fmt::format("the effect is too long: with all its calls and counted loops written out, it is past the limit of "
                    "{} operations",
                    max_work));
  }

  // Memory

  std::size_t allocate_slots(std::size_t words) {
    if (memory_.size() + words > max_slots)
      throw_error(fmt::format("its variables hold more than {} numbers", max_slots));
    memory_.resize(memory_.size() + words, false_node);
    return memory_.size() - words;
  }

  Words read_slots(std::size_t slot, std::size_t count) const {
    Words words(count);
    for (std::size_t i = 0; i < count; ++i) words[i] = graph_.simplify_under_mask(mask_, memory_[slot + i]);
    return words;
  }

  void write_slots(std::size_t slot, const Words& words, Node mask) {
    count_work(words.size());
    for (std::size_t i = 0; i < words.size(); ++i) memory_[slot + i] = graph_.select(mask, words[i], memory_[slot + i]);
  }

  /// Returns the word at `offset` in the value that `pointer` points to.
  Node load_word(const Pointer& pointer, std::size_t offset) {
    const auto& choices = pointer.choices;
    if (choices.empty()) return false_node;
    count_work(choices.size() - 1);
    Words elements;
    for (const Pointer::Choice& choice : choices)
      elements.push_back(graph_.simplify_under_mask(mask_, memory_[choice.slot + offset]));
    if (elements.size() >= min_gathered_elements) {
      if (const std::optional<Node> word = graph_.make_indexed_load(elements, pointer.choice_index)) return *word;
    }
    Node word = elements[0];
    for (std::size_t i = 1; i < elements.size(); ++i) word = graph_.select(choices[i].condition, elements[i], word);
    return word;
  }

  Words load(const Pointer& pointer, std::size_t count) {
    Words words(count);
    for (std::size_t i = 0; i < count; ++i) words[i] = load_word(pointer, i);
    return words;
  }

  /// GLSL leaves an index outside [0, `count`) undefined. Here it is clamped.
  Node clamp_index(Node index, std::size_t count) {
    const Node last = graph_.constant(count - 1);
    const Node is_negative = graph_.make(Op::int_less, index, false_node);
    return graph_.select(is_negative, false_node, graph_.select(graph_.make(Op::int_less, last, index), last, index));
  }

  Pointer resolve_access_chain(Id base, std::span<const Id> indices) {
    Pointer pointer = pointers_[base];
    Id type = module_.type_of[base];
    for (const Id id : indices) {
      const std::size_t count = module_.types[type].count;
      const Node index = clamp_index(values_[id][0], count);
      const bool is_constant_index = graph_.is_constant(index);
      const std::size_t first = is_constant_index ? graph_.get_bits(index) : 0;
      Pointer narrowed{.choice_index = pointer.choice_index};
      if (!is_constant_index) {
        const Node outer_index = graph_.make(Op::int_multiply, pointer.choice_index, graph_.constant(count));
        narrowed.choice_index = graph_.make(Op::int_add, outer_index, index);
      }
      for (const auto& [condition, slot] : pointer.choices) {
        for (std::size_t i = first; i < (is_constant_index ? first + 1 : count); ++i) {
          const Node is_match = is_constant_index ? true_node : graph_.make(Op::int_equal, index, graph_.constant(i));
          narrowed.choices.push_back({graph_.make_and(condition, is_match), slot + module_.get_member(type, i).first});
        }
      }
      count_work(narrowed.choices.size());
      pointer = std::move(narrowed);
      type = module_.get_member(type, first).second;
    }
    return pointer;
  }

  /// Returns the word offset in `value` of the member that the literal `indices` select.
  [[nodiscard]] std::ptrdiff_t get_member_offset(Id value, std::span<const std::uint32_t> indices) const {
    std::size_t offset = 0;
    for (Id type = module_.type_of[value]; const std::uint32_t index : indices) {
      const auto [first, member_type] = module_.get_member(type, index);
      offset += first;
      type = member_type;
    }
    return static_cast<std::ptrdiff_t>(offset);
  }

  // Inputs

  Words declare_uniform(const std::string& name, const Type& type) {
    const bool is_array = type.kind == spv::OpTypeArray;
    const Type& element = is_array ? module_.types[type.element] : type;
    const std::size_t columns = element.kind == spv::OpTypeMatrix ? element.count : 1;
    const bool is_sampler = type.scalar == Scalar::sampler;
    if (element.kind == spv::OpTypeStruct || (is_sampler && (is_array || type.words == 0)) ||
        (columns > 1 && columns * columns != element.words)) {
      throw_error(
          fmt::format("the uniform '{}' must be a sampler2D, or a number, vector or square matrix, or an array of "
                      "those three",
                      name));
    }
    auto uniform = std::ranges::find(code_.uniforms, name, &Uniform::name);
    if (uniform == code_.uniforms.end()) {
      std::size_t& used_count = is_sampler ? code_.image_count : code_.word_count;
      uniform = code_.uniforms.insert(
          uniform, {name, type.scalar, static_cast<int>(element.words / columns), static_cast<int>(columns),
                    is_array ? static_cast<int>(type.count) : 1, used_count});
      used_count += type.words;
    }
    if (code_.image_count > EffectCode::max_images || code_.word_count > EffectCode::max_words) {
      throw_error(fmt::format("'{}' is past the limit of {} images and {} numbers in uniforms", name,
                              EffectCode::max_images, EffectCode::max_words));
    }
    if (is_sampler) return {graph_.constant(uniform->first)};
    Words words(type.words);
    for (std::size_t i = 0; i < words.size(); ++i) words[i] = graph_.read(Op::uniform, uniform->first + i);
    return words;
  }

  Words unpack_channels(Node pixel) {
    return {graph_.read(Op::channel, 0, pixel), graph_.read(Op::channel, 1, pixel), graph_.read(Op::channel, 2, pixel),
            graph_.read(Op::channel, 3, pixel)};
  }

  Words sample(std::uint32_t image, Node u, Node v) {
    const bool is_current_pixel = image == 0 && u == graph_.read(Op::u) && v == graph_.read(Op::v);
    return unpack_channels(graph_.read(is_current_pixel ? Op::own_pixel : Op::sample, image, u, v));
  }

  void declare_variable(const Statement& statement) {
    const std::string& name = module_.names[statement.result];
    const std::uint32_t storage = statement.operands[0];
    if (storage == spv::StorageClassFunction && name.starts_with(zero_variable_prefix)) return;
    const bool is_uniform = storage == spv::StorageClassUniformConstant;
    const Words uniform = is_uniform ? declare_uniform(name, module_.types[statement.type]) : Words();
    const std::size_t slot = allocate_slots(get_word_count(statement.type));
    pointers_[statement.result] = {{{true_node, slot}}};
    if (storage == spv::StorageClassFunction || storage == spv::StorageClassPrivate) {
      if (statement.operands.size() > 1) write_slots(slot, values_[statement.operands[1]], true_node);
    } else if (is_uniform) {
      write_slots(slot, uniform, true_node);
    } else if (name == "lutin_internal_uv") {
      write_slots(slot, {graph_.read(Op::u), graph_.read(Op::v)}, true_node);
    } else if (name == "lutin_internal_result") {
      result_slot_ = slot;
    } else {
      throw_error(fmt::format("an effect has no input or output but its function's and plain uniforms, so not {}",
                              name.empty() ? "a uniform block" : name));
    }
  }

  Words lower_image_operation(const Statement& statement) {
    const Node sampler = values_[statement.operands[0]][0];
    if (!graph_.is_constant(sampler)) throw_error("a sampler must be the same for every pixel");
    const std::uint32_t image = graph_.get_bits(sampler);
    Words size = {graph_.read(Op::width, image), graph_.read(Op::height, image)};
    if (statement.op == spv::OpImageQuerySizeLod) return size;
    if (statement.operands[2] != spv::ImageOperandsLodMask) throw_unsupported();
    const Words& coordinates = values_[statement.operands[1]];
    if (statement.op == spv::OpImageSampleExplicitLod) return sample(image, coordinates[0], coordinates[1]);
    const auto get_texel_center = [&](std::size_t axis) {
      return (Real{graph_, coordinates[axis]}.with(Op::to_float) + 0.5F) / Real{graph_, size[axis]}.with(Op::to_float);
    };
    const Node u = get_texel_center(0);
    return sample(image, u, get_texel_center(1));
  }

  // Statements

  [[noreturn]] void throw_unsupported() const {
    throw_error(
        "this line calls a function that effects do not support: a derivative, modf, a pack or unpack function, or "
        "a way to sample other than texture, textureLod and texelFetch");
  }

  /// Throws Error if one of `ids` is not a value, such as an image operand mask.
  std::vector<Words> get_values(std::span<const Id> ids) const {
    std::vector<Words> values;
    for (const Id id : ids) {
      if (id >= values_.size() || values_[id].empty()) throw_unsupported();
      values.push_back(values_[id]);
    }
    return values;
  }

  Words concatenate_values(std::span<const Id> ids) const {
    Words components;
    for (const Id id : ids) components.insert(components.end(), values_[id].begin(), values_[id].end());
    return components;
  }

  Words evaluate_statement(const Statement& statement) {
    const auto operands = statement.operands;
    const Type& type = module_.types[statement.type];
    std::optional<Words> result;
    switch (statement.op) {
      case spv::OpConstant: return {graph_.constant(operands[0])};
      case spv::OpConstantTrue: return {true_node};
      case spv::OpConstantFalse:
      case spv::OpConstantNull:
      case spv::OpUndef: return Words(type.words, false_node);
      case spv::OpConstantComposite:
      case spv::OpCompositeConstruct: return concatenate_values(operands);
      case spv::OpCompositeExtract: {
        const auto first = values_[operands[0]].begin() + get_member_offset(operands[0], operands.subspan(1));
        return {first, first + static_cast<std::ptrdiff_t>(type.words)};
      }
      case spv::OpCompositeInsert:
        result = values_[operands[1]];
        std::ranges::copy(values_[operands[0]], result->begin() + get_member_offset(operands[1], operands.subspan(2)));
        break;
      case spv::OpVectorShuffle:
        result.emplace();
        for (const Words components = concatenate_values(operands.first(2));
             const std::uint32_t index : operands.subspan(2))
          result->push_back(components.at(index));
        break;
      case spv::OpVectorExtractDynamic: {
        const Node index = clamp_index(values_[operands[1]][0], values_[operands[0]].size());
        result = {false_node};
        for (std::uint32_t i = 0; const Node word : values_[operands[0]]) {
          const Node is_match = graph_.make(Op::int_equal, index, graph_.constant(i++));
          result = {graph_.select(is_match, word, result->front())};
        }
        break;
      }
      case spv::OpLoad: return load(pointers_[operands[0]], type.words);
      case spv::OpPhi: return read_slots(slots_[statement.result], type.words);
      case spv::OpFunctionCall: return inline_call(operands[0], operands.subspan(1));
      case spv::OpImageSampleExplicitLod:
      case spv::OpImageFetch:
      case spv::OpImageQuerySizeLod: return lower_image_operation(statement);
      case spv::OpExtInst: result = apply_function(graph_, operands[1], get_values(operands.subspan(2))); break;
      default:
        result = apply_operator(graph_, statement.op, get_values(operands), type.words,
                                type.kind == spv::OpTypeMatrix ? type.count : 1);
    }
    if (!result) throw_unsupported();
    return *result;
  }

  void execute(const Statement& statement) {
    const auto operands = statement.operands;
    line_ = statement.line;
    if (statement.op == spv::OpVariable)
      declare_variable(statement);  // First, so that an oversized variable gets the size error.
    count_work(1 + get_word_count(statement.type));
    switch (statement.op) {
      case spv::OpVariable: return;
      case spv::OpAccessChain:
        pointers_[statement.result] = resolve_access_chain(operands[0], operands.subspan(1));
        return;
      case spv::OpStore:
        for (const auto& [condition, slot] : pointers_[operands[0]].choices)
          write_slots(slot, values_[operands[1]], graph_.make_and(mask_, condition));
        return;
      case spv::OpBranch: return add_branch(operands[0], true_node);
      case spv::OpBranchConditional:
        add_branch(operands[1], values_[operands[0]][0]);
        return add_branch(operands[2], graph_.negate(values_[operands[0]][0]));
      case spv::OpSwitch: {
        Node any_case_matches = false_node;
        for (std::size_t i = 2; i < operands.size(); i += 2) {
          const Node is_match = graph_.make(Op::int_equal, values_[operands[0]][0], graph_.constant(operands[i]));
          any_case_matches = graph_.make_or(any_case_matches, is_match);
          add_branch(operands[i + 1], is_match);
        }
        return add_branch(operands[1], graph_.negate(any_case_matches));
      }
      case spv::OpReturnValue: return write_slots(slots_[function_->id], values_[operands[0]], mask_);
      case spv::OpKill: return write_slots(discard_slot_, {true_node}, mask_);
      case spv::OpReturn:
      case spv::OpUnreachable: return;
      default: values_[statement.result] = evaluate_statement(statement);
    }
  }

  // Control

  [[nodiscard]] const BasicBlock* find_block(Id label) const {
    return &*std::ranges::find(function_->blocks, label, &BasicBlock::label);
  }
  Node& get_pending_mask(const BasicBlock& block) { return memory_[slots_[block.label]]; }

  void add_branch(Id label, Node condition) {
    const Node mask = graph_.make_and(mask_, condition);
    const BasicBlock& target = *find_block(label);
    get_pending_mask(target) = graph_.make_or(get_pending_mask(target), mask);
    for (const Statement& phi : target.statements) {
      for (std::size_t i = 0; phi.op == spv::OpPhi && i < phi.operands.size(); i += 2) {
        if (phi.operands[i + 1] == label_) write_slots(slots_[phi.result], values_[phi.operands[i]], mask);
      }
    }
  }

  void run_block(const BasicBlock& block) {
    mask_ = std::exchange(get_pending_mask(block), false_node);
    label_ = block.label;
    for (const Statement& statement : block.statements) execute(statement);
  }

  void run_blocks(Blocks blocks) {
    if (++depth_ > max_depth) throw_error(fmt::format("calls and loops are nested more than {} deep", max_depth));
    const auto is_pending = [&](const BasicBlock& block) { return get_pending_mask(block) != false_node; };
    // A `default` that an earlier case falls into is laid out before it, so each search starts from the top.
    for (auto next = blocks.begin(); (next = std::ranges::find_if(blocks, is_pending)) != blocks.end();) {
      count_work(blocks.size() / 16);
      if (next->loop_end == 0) {
        run_block(*next);
      } else {
        run_loop({&*next, find_block(next->loop_end)});
      }
    }
    --depth_;
  }

  void run_iteration(Blocks loop) {
    run_block(loop.front());
    run_blocks(loop.subspan(1));
  }

  void run_loop(Blocks loop) {
    const Node entry_mask = get_pending_mask(loop.front());
    for (int iteration = 0; iteration < max_unrolled_iterations_ && get_pending_mask(loop.front()) == entry_mask;
         ++iteration)
      run_iteration(loop);
    if (get_pending_mask(loop.front()) == false_node) return;
    // The loop-carried slots are found by fixed-point iteration, since one modified slot may cause others to change.
    std::set<std::size_t> carried_slots = {slots_[loop.front().label]};
    const Node first = graph_.next();
    for (const Words saved_memory = memory_; !try_lower_loop(loop, carried_slots); memory_ = saved_memory)
      graph_.truncate_nodes(first);
  }

  /// Lowers `loop` with `carried_slots` as its variables. Returns false if it added slots, and the caller must retry.
  bool try_lower_loop(Blocks loop, std::set<std::size_t>& carried_slots) {
    count_work(memory_.size() / 8);
    for (const std::size_t slot : carried_slots) memory_[slot] = graph_.copy(memory_[slot]);
    const Words initial_memory = memory_;
    const Node start = graph_.next();
    run_iteration(loop);
    const std::size_t old_count = carried_slots.size();
    for (std::size_t slot = 0; slot < initial_memory.size(); ++slot) {
      if (memory_[slot] != initial_memory[slot]) carried_slots.insert(slot);
    }
    if (carried_slots.size() > old_count) return false;

    line_ = loop.front().loop_line;
    if (get_pending_mask(loop.front()) == initial_memory[slots_[loop.front().label]])
      throw_error("this loop never ends");
    // One variable may be another's next value, so all are copied before any is assigned.
    for (const std::size_t slot : carried_slots) memory_[slot] = graph_.copy(memory_[slot]);
    for (const std::size_t slot : carried_slots) graph_.assign(initial_memory[slot], memory_[slot]);
    graph_.repeat(std::exchange(get_pending_mask(loop.front()), false_node), start, line_);
    return true;
  }

  Words inline_call(Id id, std::span<const Id> arguments) {
    const Function& function = *std::ranges::find(module_.functions, id, &Function::id);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      values_[function.parameters[i]] = values_[arguments[i]];
      pointers_[function.parameters[i]] = pointers_[arguments[i]];
    }
    const std::size_t frame = slots_[id] = allocate_slots(get_word_count(function.result_type));
    for (const BasicBlock& block : function.blocks) {
      slots_[block.label] = allocate_slots(1);
      for (const Statement& phi : block.statements) {
        if (phi.op == spv::OpPhi) slots_[phi.result] = allocate_slots(get_word_count(phi.type));
      }
    }
    const std::tuple caller(function_, label_, mask_);
    function_ = &function;
    get_pending_mask(function.blocks.front()) = mask_;
    run_blocks(function.blocks);
    std::tie(function_, label_, mask_) = caller;
    Words result = read_slots(frame, get_word_count(function.result_type));
    memory_.resize(frame);
    return result;
  }

  const Module& module_;
  int max_unrolled_iterations_;
  EffectCode code_;
  Graph graph_;
  // These three are indexed by SPIR-V ID. GLSL has no recursion, so one entry for each ID suffices.
  std::vector<Words> values_;
  std::vector<Pointer> pointers_;
  std::vector<std::size_t> slots_;  ///< Of a block's mask, a phi, or a function's result.
  Words memory_;
  std::size_t discard_slot_ = allocate_slots(1);
  std::size_t result_slot_ = 0;

  const Function* function_ = nullptr;
  Id label_ = 0;
  Node mask_ = true_node;
  std::uint32_t line_ = 0;
  int depth_ = 0;
  std::size_t work_ = 0;
};

}  // namespace

EffectCode lower(const Module& module, const std::string& name) {
  EffectCode code = Lowering(module, name, Routine::max_unrolled_iterations).generate_code();
  // A driver takes seconds to compile many thousands of instructions, so a GPU gets long loops without unrolling.
  constexpr std::size_t max_unrolled_instructions = 1024;
  constexpr std::size_t min_size_reduction = 4;
  const std::size_t instruction_count = code.routine.instructions.size();
  if (instruction_count <= max_unrolled_instructions) return code;
  try {
    EffectCode rolled = Lowering(module, name, 0).generate_code();
    if (rolled.routine.instructions.size() * min_size_reduction <= instruction_count)
      code.glsl = std::move(rolled.glsl);
  } catch (const Error&) {
    return code;  // Without unrolling, deeply nested loops can exceed `max_work`.
  }
  return code;
}

}  // namespace lutin::detail::effect
