#define SPV_ENABLE_UTILITY_CODE
#include "graphics/shader/module.hpp"

#include <algorithm>
#include <utility>

namespace lutin::detail::effect {
namespace {

/// Type sizes saturate at this value, which is far above the limit of an effect.
constexpr std::size_t max_type_words = 1 << 24;

Statement take_statement(std::span<const std::uint32_t>& words) {
  Statement statement{.op = static_cast<spv::Op>(words[0] & spv::OpCodeMask)};
  auto operands = words.subspan(1, (words[0] >> spv::WordCountShift) - 1);
  words = words.subspan(operands.size() + 1);
  bool has_result = false;
  bool has_type = false;
  spv::HasResultAndType(statement.op, &has_result, &has_type);
  if (has_type) statement.type = std::exchange(operands, operands.subspan(1))[0];
  if (has_result) statement.result = std::exchange(operands, operands.subspan(1))[0];
  statement.operands = operands;
  return statement;
}

}  // namespace

Module::Module(std::span<const std::uint32_t> words) : types(words[3]), type_of(words[3]), names(words[3]) {
  constexpr std::size_t header_word_count = 5;
  std::uint32_t line = 0;
  for (words = words.subspan(header_word_count); !words.empty();) {
    Statement statement = take_statement(words);
    statement.line = line;
    type_of[statement.result] = statement.type;
    if (statement.op == spv::OpLine) {
      line = statement.operands[1];
    } else if (statement.op == spv::OpName) {
      names[statement.operands[0]] = reinterpret_cast<const char*>(&statement.operands[1]);
    } else if (statement.op == spv::OpEntryPoint) {
      entry = statement.operands[1];
    } else if (statement.op == spv::OpFunction) {
      functions.push_back({statement.result, statement.type});
    } else if (!functions.empty()) {
      add_to_function(statement);
    } else if (!add_type(statement) && statement.type != 0) {
      globals.push_back(statement);
    }
  }
}

bool Module::add_type(const Statement& statement) {
  const auto operands = statement.operands;
  Type& type = types[statement.result];
  const auto make_sequence_type = [&](std::size_t count) {
    const Type& element = types[operands[0]];
    return Type{statement.op, element.scalar, std::min(std::min(count, max_type_words) * element.words, max_type_words),
                operands[0], count};
  };
  switch (statement.op) {
    case spv::OpTypeFloat: type = {statement.op, Scalar::real, 1}; break;
    case spv::OpTypeInt: type = {statement.op, operands[1] != 0 ? Scalar::integer : Scalar::unsigned_integer, 1}; break;
    case spv::OpTypeBool: type = {statement.op, Scalar::boolean, 1}; break;
    case spv::OpTypeImage: {
      // An image type other than sampler2D has 0 words.
      const bool is_sampler_2d = types[operands[0]].scalar == Scalar::real && operands[1] == spv::Dim2D &&
                                 operands[2] == 0 && operands[3] == 0;
      type = {statement.op, Scalar::sampler, is_sampler_2d ? 1U : 0U};
      break;
    }
    case spv::OpTypeSampledImage: type = types[operands[0]]; break;
    case spv::OpTypePointer: type = types[operands[1]]; break;
    case spv::OpTypeVector:
    case spv::OpTypeMatrix: type = make_sequence_type(operands[1]); break;
    case spv::OpTypeArray:
      type = make_sequence_type(std::ranges::find(globals, operands[1], &Statement::result)->operands[0]);
      break;
    case spv::OpTypeStruct:
      type = {.kind = statement.op, .count = operands.size(), .members = operands};
      for (const Id member : operands) type.words = std::min(type.words + types[member].words, max_type_words);
      break;
    default: return false;
  }
  return true;
}

void Module::add_to_function(const Statement& statement) {
  Function& function = functions.back();
  switch (statement.op) {
    case spv::OpFunctionParameter: return function.parameters.push_back(statement.result);
    case spv::OpLabel: return function.blocks.push_back({statement.result});
    case spv::OpLoopMerge:
      function.blocks.back().loop_end = statement.operands[0];
      function.blocks.back().loop_line = statement.line;
      return;
    case spv::OpSelectionMerge:
    case spv::OpFunctionEnd:
    case spv::OpNoLine: return;
    default: return function.blocks.back().statements.push_back(statement);
  }
}

std::pair<std::size_t, Id> Module::get_member(Id type, std::size_t index) const {
  const Type& composite = types[type];
  if (composite.kind != spv::OpTypeStruct) return {index * types[composite.element].words, composite.element};
  std::size_t offset = 0;
  for (const Id member : composite.members.first(index)) offset += types[member].words;
  return {offset, composite.members[index]};
}

}  // namespace lutin::detail::effect
