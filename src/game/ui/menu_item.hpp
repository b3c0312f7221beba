#pragma once

#include "lutin/menu.hpp"

namespace lutin {

struct Menu::Item {
  std::string label;
  std::function<void()> action;
  std::function<std::string()> value;
  std::function<double()> level;
  std::function<void(double)> set_level;
  bool is_toggle = false;
};

}  // namespace lutin
