#include "player.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>

#include "core/files.hpp"
#include "lutin/error.hpp"
#include "members.hpp"

namespace play {
namespace {

using namespace lutin;
using nlohmann::json;

/// Parsed from [x, y] or [x, y, width, height].
struct PixelRegion {
  explicit PixelRegion(const json& numbers) : x(numbers.at(0)), y(numbers.at(1)) {
    if (numbers.size() > 2) size = {numbers.at(2), numbers.at(3)};
  }

  int x;
  int y;
  Size size = {1, 1};
};

Color parse_color(const json& rgba) {
  return {rgba.at(0).get<int>(), rgba.at(1).get<int>(), rgba.at(2).get<int>(), rgba.at(3).get<int>()};
}

std::string format_color(Color color) { return fmt::format("[{}, {}, {}, {}]", color.r, color.g, color.b, color.a); }

void check_pixels(const Value& target, const PixelRegion& area, Color expected, double tolerance) {
  const Canvas* canvas = target.find_object<Canvas>();
  const ImageData data = canvas != nullptr ? canvas->get_image_data(area.x, area.y, area.size.width, area.size.height)
                                           : target.object<ImageData>();
  const auto is_near = [tolerance](int a, int b) { return std::abs(a - b) <= tolerance; };
  for (int y = 0; y < area.size.height; ++y) {
    for (int x = 0; x < area.size.width; ++x) {
      const Color actual = canvas != nullptr ? data.at(x, y) : data.at(area.x + x, area.y + y);
      if (is_near(actual.r, expected.r) && is_near(actual.g, expected.g) && is_near(actual.b, expected.b) &&
          is_near(actual.a, expected.a))
        continue;
      throw ScriptError(fmt::format("at {},{} got {}, expected {} within {}", area.x + x, area.y + y,
                                    format_color(actual), format_color(expected), tolerance));
    }
  }
}

void write_pixels(ImageData& data, const PixelRegion& area, Color color) {
  for (int y = 0; y < area.size.height; ++y) {
    for (int x = 0; x < area.size.width; ++x) data.at(area.x + x, area.y + y) = color;
  }
}

std::string get_step_name(const json& step) {
  for (const char* key : {"new", "call", "set", "get"}) {
    if (step.contains(key) && step[key].is_string()) return step[key];
  }
  return "pixel";
}

class Player {
 public:
  Player(const std::string& file, const CanvasFactory& make_canvas, Size size)
      : file_(file), make_canvas_(make_canvas) {
    objects_["ctx"] = create_canvas(size);
  }

  [[nodiscard]] Image get_snapshot() const { return get_object("ctx").object<Canvas>().snapshot(); }

  void play_step(const json& step) {
    const Value result = run_step(step);
    if (step.contains("as")) objects_[step["as"]] = result;
    if (step.contains("expect")) check_value(result, decode(step["expect"]), step.value("tolerance", 0.0));
  }

 private:
  [[nodiscard]] const Value& get_object(const std::string& name) const {
    if (!objects_.contains(name)) throw ScriptError("unknown object name: " + name);
    return objects_.at(name);
  }

  [[nodiscard]] Value decode(const json& value, int depth = 0) const {
    if (depth > 8) throw ScriptError("a value is nested more than 8 levels deep");
    if (value.is_null()) return {};
    if (value.is_boolean()) return {value.get<bool>()};
    if (value.is_number()) return {value.get<double>()};
    if (value.is_string()) return {value.get<std::string>()};
    if (value.is_array()) {
      List list;
      for (const json& item : value) list.push_back(decode(item, depth + 1));
      return {list};
    }
    if (value.contains("ref")) return get_object(value["ref"]);
    if (value.contains("number")) return {std::stod(value["number"].get<std::string>())};
    const auto number = [&](const char* key, int i) { return decode(value[key].at(i), depth + 1).as<double>(); };
    if (value.contains("point")) return {Vec2(number("point", 0), number("point", 1))};
    if (!value.contains("matrix")) throw ScriptError("unknown value type: expected ref, number, point or matrix");
    const auto m = [&](int i) { return number("matrix", i); };
    return {Transform{m(0), m(1), m(2), m(3), m(4), m(5)}};
  }

  Value run_step(const json& step) {
    const List arguments = step.contains("args") ? decode(step["args"]).as<List>() : List();
    if (step.contains("new")) return create_object(step["new"], arguments);
    const Value& target = get_object(step.at("on"));
    if (step.contains("get")) return get_attribute(target, get_step_name(step));
    if (step.contains("pixel")) {
      check_pixels(target, PixelRegion(step["pixel"]), parse_color(step.at("rgba")), step.value("tolerance", 0.0));
    } else if (step.contains("write")) {
      write_pixels(target.object<ImageData>(), PixelRegion(step["write"]), parse_color(step.at("rgba")));
    } else if (step.contains("set")) {
      set_attribute(target, get_step_name(step), decode(step.at("value")));
    } else if (!step.contains("call")) {
      throw ScriptError("unknown step type: expected new, get, set, call, pixel or write");
    } else if (!step.value("throws", false)) {
      return call_method(target, get_step_name(step), arguments);
    } else {
      try {
        call_method(target, get_step_name(step), arguments);
      } catch (const Error&) {
        return {};
      }
      throw ScriptError("expected the call to throw");
    }
    return {};
  }

  Value create_object(const std::string& kind, List arguments) {
    arguments.resize(2);
    const Value& first = arguments[0];
    if (kind == "canvas") return create_canvas({first.to_int(), arguments[1].to_int()});
    if (kind == "image")
      return Value::make_shared_value(Image::load(detail::resolve_sibling_path(file_, first.as<std::string>())));
    if (kind == "Path2D") {
      if (const auto* svg = first.find<std::string>()) return Value::make_shared_value(Path(*svg));
      return Value::make_shared_value(first.is_missing() ? Path() : first.object<Path>());
    }
    if (kind != "font") throw ScriptError("unknown object type: " + kind);
    const Font font = Font::load(detail::resolve_sibling_path(file_, arguments[1].as<std::string>()));
    fonts_.emplace_back(first.as<std::string>(), font);
    for (const auto& [name, object] : objects_) {
      if (auto* canvas = object.find_object<Canvas>()) canvas->add_font(fonts_.back().first, font);
    }
    return {};
  }

  [[nodiscard]] Value create_canvas(Size size) const {
    Canvas canvas = make_canvas_(size);
    for (const auto& [family, font] : fonts_) canvas.add_font(family, font);
    return Value::make_shared_value(std::move(canvas));
  }

  const std::string& file_;
  const CanvasFactory& make_canvas_;
  std::vector<std::pair<std::string, Font>> fonts_;
  std::map<std::string, Value> objects_;
};

}  // namespace

ScriptResult play_script(const std::string& file, const CanvasFactory& make_canvas) {
  ScriptResult result{file};
  try {
    const json script = json::parse(detail::as_text(detail::read_file(file)));
    result.name = script.at("name");
    Player player(file, make_canvas, {script.at("width"), script.at("height")});
    int index = 0;
    for (const json& step : script.at("steps")) {
      try {
        player.play_step(step);
      } catch (const std::exception& error) {
        if (result.failure.empty())
          result.failure = fmt::format("step {} ({}): {}", index, get_step_name(step), error.what());
      }
      ++index;
    }
    result.image = player.get_snapshot();
  } catch (const std::exception& error) {
    result.failure = error.what();
  }
  return result;
}

}  // namespace play
