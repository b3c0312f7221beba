// Dynamic dispatch to the canvas standard's members, by name. Each function throws ScriptError if `target` has no such
// member.
#pragma once

#include <string_view>

#include "value.hpp"

namespace play {

Value call_method(const Value& target, std::string_view method, const List& arguments);
[[nodiscard]] Value get_attribute(const Value& target, std::string_view attribute);
void set_attribute(const Value& target, std::string_view attribute, const Value& value);

}  // namespace play
