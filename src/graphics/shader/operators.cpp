#include "graphics/shader/arithmetic.hpp"

namespace lutin::detail::effect {
namespace {

constexpr std::uint32_t sign_bit = 1U << 31;

Node make_remainder(Graph& graph, Op divide, Node a, Node b) {
  return graph.make(Op::int_subtract, a, graph.make(Op::int_multiply, graph.make(divide, a, b), b));
}

std::optional<Node> apply_float_operator(Graph& graph, spv::Op op, Real a, Real b) {
  const Node magnitude = graph.make(Op::bit_and, a, graph.constant(~sign_bit));
  const Node infinity = graph.constant(0x7f800000);
  switch (op) {
    case spv::OpFNegate: return -a;
    case spv::OpFAdd: return a + b;
    case spv::OpFSub: return a - b;
    case spv::OpFMul:
    case spv::OpVectorTimesScalar:
    case spv::OpMatrixTimesScalar: return a * b;
    case spv::OpFDiv: return a / b;
    case spv::OpFMod: return a - b * (a / b).with(Op::floor);
    case spv::OpFOrdEqual: return a.with(Op::equal, b);
    case spv::OpFOrdNotEqual:
    case spv::OpFUnordNotEqual: return graph.negate(a.with(Op::equal, b));
    case spv::OpFOrdLessThan: return a < b;
    case spv::OpFOrdGreaterThan: return b < a;
    case spv::OpFOrdLessThanEqual: return a.with(Op::less_equal, b);
    case spv::OpFOrdGreaterThanEqual: return b.with(Op::less_equal, a);
    case spv::OpIsNan: return graph.make(Op::int_less, infinity, magnitude);
    case spv::OpIsInf: return graph.make(Op::int_equal, infinity, magnitude);
    case spv::OpConvertFToS: return a.with(Op::to_int);
    case spv::OpConvertFToU:
      return graph.select(a < 0x1p31F, a.with(Op::to_int),
                          (a + -0x1p31F).with(Op::to_int).with(Op::bit_xor, graph.constant(sign_bit)));
    case spv::OpConvertSToF: return a.with(Op::to_float);
    case spv::OpConvertUToF:
      return a.with(Op::shift_right, graph.constant(16)).with(Op::to_float) * 65536.0F +
             a.with(Op::bit_and, graph.constant(0xffff)).with(Op::to_float);
    default: return std::nullopt;
  }
}

std::optional<Node> apply_scalar_operator(Graph& graph, spv::Op op, Node a, Node b, Node c) {
  switch (op) {
    case spv::OpBitcast:
    case spv::OpCopyObject:
    case spv::OpImage: return a;
    case spv::OpSelect: return graph.select(a, b, c);
    case spv::OpSNegate: return graph.make(Op::int_subtract, false_node, a);
    case spv::OpIAdd: return graph.make(Op::int_add, a, b);
    case spv::OpISub: return graph.make(Op::int_subtract, a, b);
    case spv::OpIMul: return graph.make(Op::int_multiply, a, b);
    case spv::OpSDiv: return graph.make(Op::int_divide, a, b);
    case spv::OpUDiv: return graph.make(Op::uint_divide, a, b);
    case spv::OpSMod: return make_remainder(graph, Op::int_divide, a, b);
    case spv::OpUMod: return make_remainder(graph, Op::uint_divide, a, b);
    case spv::OpShiftLeftLogical: return graph.make(Op::shift_left, a, b);
    case spv::OpShiftRightLogical: return graph.make(Op::shift_right, a, b);
    case spv::OpShiftRightArithmetic: return graph.make(Op::shift_right_signed, a, b);
    case spv::OpLogicalAnd: return graph.make_and(a, b);
    case spv::OpLogicalOr: return graph.make_or(a, b);
    case spv::OpBitwiseAnd: return graph.make(Op::bit_and, a, b);
    case spv::OpBitwiseOr: return graph.make(Op::bit_or, a, b);
    case spv::OpBitwiseXor:
    case spv::OpLogicalNotEqual: return graph.make(Op::bit_xor, a, b);
    case spv::OpNot:
    case spv::OpLogicalNot: return graph.negate(a);
    case spv::OpIEqual:
    case spv::OpLogicalEqual: return graph.make(Op::int_equal, a, b);
    case spv::OpINotEqual: return graph.negate(graph.make(Op::int_equal, a, b));
    case spv::OpSLessThan: return graph.make(Op::int_less, a, b);
    case spv::OpSGreaterThan: return graph.make(Op::int_less, b, a);
    case spv::OpSLessThanEqual: return graph.negate(graph.make(Op::int_less, b, a));
    case spv::OpSGreaterThanEqual: return graph.negate(graph.make(Op::int_less, a, b));
    case spv::OpULessThan: return make_unsigned_less(graph, a, b);
    case spv::OpUGreaterThan: return make_unsigned_less(graph, b, a);
    case spv::OpULessThanEqual: return graph.negate(make_unsigned_less(graph, b, a));
    case spv::OpUGreaterThanEqual: return graph.negate(make_unsigned_less(graph, a, b));
    default: return apply_float_operator(graph, op, {graph, a}, {graph, b});
  }
}

/// Multiplies `a` by `b`. A vector is a row vector as `a`, and a column vector as `b`.
Words multiply_matrices(Graph& graph, const Words& a, const Words& b, std::size_t rows, std::size_t columns) {
  const std::size_t inner_dimension = a.size() / rows;
  Words result;
  for (std::size_t i = 0; i < rows * columns; ++i)
    result.push_back(make_dot_product(graph, &a[i % rows], rows, &b[i / rows * inner_dimension], 1, inner_dimension));
  return result;
}

}  // namespace

Real make_dot_product(Graph& graph, const Node* a, std::size_t a_stride, const Node* b, std::size_t b_stride,
                      std::size_t count) {
  Node sum = graph.make(Op::multiply, *a, *b);
  for (std::size_t i = 1; i < count; ++i)
    sum = graph.make(Op::add, graph.make(Op::multiply, a[i * a_stride], b[i * b_stride]), sum);
  return {graph, sum};
}

Node make_unsigned_less(Graph& graph, Node a, Node b) {
  const Node sign = graph.constant(sign_bit);
  return graph.make(Op::int_less, graph.make(Op::bit_xor, a, sign), graph.make(Op::bit_xor, b, sign));
}

std::optional<Words> apply_operator(Graph& graph, spv::Op op, std::span<const Words> operands, std::size_t word_count,
                                    std::size_t columns) {
  switch (op) {
    case spv::OpDot:
    case spv::OpVectorTimesMatrix: return multiply_matrices(graph, operands[0], operands[1], 1, word_count);
    case spv::OpMatrixTimesVector:
    case spv::OpMatrixTimesMatrix:
    case spv::OpOuterProduct: return multiply_matrices(graph, operands[0], operands[1], word_count / columns, columns);
    case spv::OpTranspose: {
      Words result;
      const std::size_t rows = word_count / columns;
      for (std::size_t i = 0; i < word_count; ++i) result.push_back(operands[0][i % rows * columns + i / rows]);
      return result;
    }
    case spv::OpAny:
    case spv::OpAll: {
      Node reduction = op == spv::OpAll ? true_node : false_node;
      for (const Node component : operands[0])
        reduction = op == spv::OpAll ? graph.make_and(reduction, component) : graph.make_or(reduction, component);
      return Words{reduction};
    }
    default:
      return map_components(operands, word_count,
                            [&](Node a, Node b, Node c) { return apply_scalar_operator(graph, op, a, b, c); });
  }
}

}  // namespace lutin::detail::effect
