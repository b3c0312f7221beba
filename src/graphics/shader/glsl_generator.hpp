// A GL driver never sees an effect's source. It gets a shader that is generated from the graph that the CPU runs, in
// the common subset of GLSL 3.30 and GLSL ES 3.00. So identifiers, macros, precision qualifiers, uniform packing and
// the operations that GLSL leaves undefined cannot differ between renderers.
#pragma once

#include <string>

#include "graphics/shader/graph.hpp"

namespace lutin::detail::effect {

/// Returns a fragment shader, without a version directive, that computes the RGBA nodes of `result`. Its interface is
/// described at `EffectCode::glsl`. `code` gives the uniforms.
[[nodiscard]] std::string generate_glsl(const Graph& graph, const std::array<Node, 4>& result, const EffectCode& code);

}  // namespace lutin::detail::effect
