// The SPIR-V output of glslang, parsed into types, globals and functions.
#pragma once

#include <cstdint>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <vector>

#include "graphics/shader/ir.hpp"

namespace lutin::detail::effect {

using Id = std::uint32_t;

struct Statement {
  spv::Op op;
  Id type = 0;
  Id result = 0;
  std::span<const std::uint32_t> operands;
  std::uint32_t line = 0;
};

/// A value of any type is a flat list of words. A pointer has the type of its pointee.
struct Type {
  spv::Op kind = spv::OpTypeVoid;
  Scalar scalar = Scalar::real;
  std::size_t words = 0;
  Id element = 0;  ///< Of a vector, a matrix or an array.
  std::size_t count = 0;
  std::span<const Id> members;  ///< Of a struct.
};

struct BasicBlock {
  Id label = 0;
  std::vector<Statement> statements;
  Id loop_end = 0;  ///< For a loop header, the label of the merge block. Otherwise 0.
  std::uint32_t loop_line = 0;
};

struct Function {
  Id id = 0;
  Id result_type = 0;
  std::vector<Id> parameters;
  std::vector<BasicBlock> blocks;  ///< The blocks of a loop are contiguous.
};

class Module {
 public:
  /// `words` must outlive the module.
  explicit Module(std::span<const std::uint32_t> words);

  /// Returns the word offset and the type of member `index` of the composite `type`.
  [[nodiscard]] std::pair<std::size_t, Id> get_member(Id type, std::size_t index) const;

  std::vector<Type> types;  ///< Indexed by type ID.
  std::vector<Id> type_of;  ///< Indexed by value ID.
  std::vector<std::string> names;
  std::vector<Statement> globals;  ///< Constants and variables.
  std::vector<Function> functions;
  Id entry = 0;

 private:
  /// Returns false if `statement` does not declare a type.
  bool add_type(const Statement& statement);
  void add_to_function(const Statement& statement);
};

}  // namespace lutin::detail::effect
