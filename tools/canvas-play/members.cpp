#include "members.hpp"

#include <concepts>
#include <functional>
#include <map>
#include <optional>
#include <type_traits>

#include "keywords.hpp"
#include "lutin/error.hpp"

namespace play {
namespace {

using namespace lutin;

template <class T>
Value to_value(const T& result) {
  if constexpr (std::is_enum_v<T>) {
    return {std::string(get_keywords(result)[static_cast<std::size_t>(result)])};
  } else if constexpr (std::same_as<T, int>) {
    return {static_cast<double>(result)};
  } else if constexpr (std::same_as<T, Color>) {
    return {result.css()};
  } else if constexpr (std::same_as<T, Paint>) {
    if (result.color) return to_value(*result.color);
    return result.gradient ? Value{*result.gradient} : Value{*result.pattern};
  } else if constexpr (std::same_as<T, std::vector<double>>) {
    List list;
    for (const double number : result) list.push_back({number});
    return {list};
  } else if constexpr (std::same_as<T, ImageData> || std::same_as<T, TextMetrics>) {
    return Value::make_shared_value(T(result));
  } else {
    return {result};
  }
}

/// Converts `value` to `T`. Returns `std::nullopt` for an unknown keyword.
template <class T>
std::optional<T> from_value(const Value& value) {
  if constexpr (std::is_enum_v<T>) {
    return from_keyword<T>(value.as<std::string>());
  } else if constexpr (std::same_as<T, Paint>) {
    if (const auto* gradient = value.find<Gradient>()) return *gradient;
    if (const auto* pattern = value.find<Pattern>()) return *pattern;
    return value.as<std::string>();
  } else if constexpr (std::same_as<T, std::string_view>) {
    return value.as<std::string>();
  } else {
    return value.as<T>();
  }
}

struct Arguments {
  const List& list;

  [[nodiscard]] std::size_t size() const { return list.size(); }
  [[nodiscard]] const Value& at(std::size_t i) const {
    static const Value missing;
    return i < size() ? list[i] : missing;
  }
  double operator[](std::size_t i) const { return at(i).as<double>(); }
  [[nodiscard]] int integer(std::size_t i) const { return at(i).to_int(); }
  [[nodiscard]] const std::string& text(std::size_t i) const { return at(i).as<std::string>(); }
  [[nodiscard]] Transform matrix() const {
    return {(*this)[0], (*this)[1], (*this)[2], (*this)[3], (*this)[4], (*this)[5]};
  }
  /// Returns the first argument if it is a Path, or null.
  [[nodiscard]] const Path* path() const { return at(0).find_object<Path>(); }

  /// Returns the optional argument `i`. An enum cannot represent an unknown keyword, so that error is thrown here.
  template <class T>
  [[nodiscard]] T optional(std::size_t i) const {
    if (at(i).is_missing()) return {};
    if (const std::optional<T> value = from_value<T>(at(i))) return *value;
    throw Error(at(i).to_string() + " is not a keyword");
  }
  [[nodiscard]] std::optional<double> max_width() const {
    return size() > 3 ? std::optional((*this)[3]) : std::nullopt;
  }

  [[nodiscard]] Image image() const {
    const Canvas* canvas = at(0).find_object<Canvas>();
    return canvas != nullptr ? canvas->snapshot() : at(0).object<Image>();
  }
};

template <class Target>
struct Method {
  template <class Body>
  Method(Body body)
      : run([body](Target& target, Arguments arguments) {
          if constexpr (std::is_void_v<decltype(body(target, arguments))>) {
            body(target, arguments);
            return Value();
          } else {
            return to_value(body(target, arguments));
          }
        }) {}

  std::function<Value(Target&, Arguments)> run;
};

struct Attribute {
  template <class Get, class Set>
  Attribute(Get (Canvas::*getter)() const, void (Canvas::*setter)(Set))
      : get([getter](const Canvas& canvas) { return to_value((canvas.*getter)()); }),
        set([setter](Canvas& canvas, const Value& value) {
          if (const auto parsed = from_value<std::remove_cvref_t<Set>>(value)) (canvas.*setter)(*parsed);
        }) {}

  std::function<Value(const Canvas&)> get;
  std::function<void(Canvas&, const Value&)> set;
};

template <class Member>
using Table = std::map<std::string_view, Member>;

[[noreturn]] void throw_unknown_member() { throw ScriptError("no such member"); }

template <class Member>
const Member& find_member(const Table<Member>& table, std::string_view name) {
  if (!table.contains(name)) throw_unknown_member();
  return table.at(name);
}

void round_rect(PathBuilder& path, Arguments a) {
  if (a.size() < 5) return path.round_rect(a[0], a[1], a[2], a[3]);
  std::vector<Vec2> radii;
  for (const Value& radius : a.at(4).find<List>() != nullptr ? a.at(4).as<List>() : List{a.at(4)}) {
    const auto* uniform_radius = radius.find<double>();
    radii.push_back(uniform_radius != nullptr ? Vec2(*uniform_radius, *uniform_radius) : radius.as<Vec2>());
  }
  path.round_rect(a[0], a[1], a[2], a[3], radii);
}

void set_line_dash(Canvas& canvas, Arguments a) {
  std::vector<double> lengths;
  for (const Value& length : a.at(0).as<List>()) lengths.push_back(length.as<double>());
  canvas.set_line_dash(lengths);
}

void draw_image(Canvas& canvas, Arguments a) {
  if (a.size() <= 3) return canvas.draw_image(a.image(), a[1], a[2]);
  if (a.size() <= 5) return canvas.draw_image(a.image(), a[1], a[2], a[3], a[4]);
  canvas.draw_image(a.image(), a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]);
}

Pattern create_pattern(Canvas& /*canvas*/, Arguments a) {
  const bool uses_default = a.at(1).is_missing() || a.text(1).empty();
  return Canvas::create_pattern(a.image(), uses_default ? Repetition::repeat : a.optional<Repetition>(1));
}

ImageData create_image_data(Canvas& /*canvas*/, Arguments a) {
  if (const auto* source = a.at(0).find_object<ImageData>()) return ImageData(source->size());
  return Canvas::create_image_data(a.integer(0), a.integer(1));
}

void put_image_data(Canvas& canvas, Arguments a) {
  const auto& data = a.at(0).object<ImageData>();
  if (a.size() <= 3) return canvas.put_image_data(data, a.integer(1), a.integer(2));
  canvas.put_image_data(data, a.integer(1), a.integer(2), a.integer(3), a.integer(4), a.integer(5), a.integer(6));
}

const Table<Method<PathBuilder>> path_methods = {
    {"moveTo", [](auto& p, Arguments a) { p.move_to(a[0], a[1]); }},
    {"lineTo", [](auto& p, Arguments a) { p.line_to(a[0], a[1]); }},
    {"quadraticCurveTo", [](auto& p, Arguments a) { p.quadratic_curve_to(a[0], a[1], a[2], a[3]); }},
    {"bezierCurveTo", [](auto& p, Arguments a) { p.bezier_curve_to(a[0], a[1], a[2], a[3], a[4], a[5]); }},
    {"arc", [](auto& p, Arguments a) { p.arc(a[0], a[1], a[2], a[3], a[4], a.optional<bool>(5)); }},
    {"arcTo", [](auto& p, Arguments a) { p.arc_to(a[0], a[1], a[2], a[3], a[4]); }},
    {"ellipse", [](auto& p, Arguments a) { p.ellipse(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a.optional<bool>(7)); }},
    {"rect", [](auto& p, Arguments a) { p.rect(a[0], a[1], a[2], a[3]); }},
    {"roundRect", round_rect},
    {"closePath", [](auto& p, Arguments) { p.close_path(); }},
};

const Table<Method<Canvas>> canvas_methods = {
    {"save", [](auto& c, Arguments) { c.save(); }},
    {"restore", [](auto& c, Arguments) { c.restore(); }},
    {"reset", [](auto& c, Arguments) { c.reset(); }},
    {"translate", [](auto& c, Arguments a) { c.translate(a[0], a[1]); }},
    {"rotate", [](auto& c, Arguments a) { c.rotate(a[0]); }},
    {"scale", [](auto& c, Arguments a) { c.scale(a[0], a[1]); }},
    {"transform", [](auto& c, Arguments a) { c.transform(a.matrix()); }},
    {"setTransform",
     [](auto& c, Arguments a) { c.set_transform(a.size() > 1 ? a.matrix() : a.optional<Transform>(0)); }},
    {"resetTransform", [](auto& c, Arguments) { c.reset_transform(); }},
    {"getTransform", [](auto& c, Arguments) { return c.get_transform(); }},
    {"createLinearGradient", [](auto& c, Arguments a) { return c.create_linear_gradient(a[0], a[1], a[2], a[3]); }},
    {"createRadialGradient",
     [](auto& c, Arguments a) { return c.create_radial_gradient(a[0], a[1], a[2], a[3], a[4], a[5]); }},
    {"createConicGradient", [](auto& c, Arguments a) { return c.create_conic_gradient(a[0], a[1], a[2]); }},
    {"createPattern", create_pattern},
    {"setLineDash", set_line_dash},
    {"getLineDash", [](auto& c, Arguments) { return c.get_line_dash(); }},
    {"clearRect", [](auto& c, Arguments a) { c.clear_rect(a[0], a[1], a[2], a[3]); }},
    {"fillRect", [](auto& c, Arguments a) { c.fill_rect(a[0], a[1], a[2], a[3]); }},
    {"strokeRect", [](auto& c, Arguments a) { c.stroke_rect(a[0], a[1], a[2], a[3]); }},
    {"beginPath", [](auto& c, Arguments) { c.begin_path(); }},
    {"fill",
     [](auto& c, Arguments a) {
       if (const Path* path = a.path()) return c.fill(*path, a.optional<FillRule>(1));
       c.fill(a.optional<FillRule>(0));
     }},
    {"clip",
     [](auto& c, Arguments a) {
       if (const Path* path = a.path()) return c.clip(*path, a.optional<FillRule>(1));
       c.clip(a.optional<FillRule>(0));
     }},
    {"stroke",
     [](auto& c, Arguments a) {
       if (const Path* path = a.path()) return c.stroke(*path);
       c.stroke();
     }},
    {"isPointInPath",
     [](auto& c, Arguments a) {
       return a.path() ? c.is_point_in_path(*a.path(), a[1], a[2], a.optional<FillRule>(3))
                       : c.is_point_in_path(a[0], a[1], a.optional<FillRule>(2));
     }},
    {"isPointInStroke",
     [](auto& c, Arguments a) {
       return a.path() ? c.is_point_in_stroke(*a.path(), a[1], a[2]) : c.is_point_in_stroke(a[0], a[1]);
     }},
    {"drawImage", draw_image},
    {"fillText", [](auto& c, Arguments a) { c.fill_text(a.text(0), a[1], a[2], a.max_width()); }},
    {"strokeText", [](auto& c, Arguments a) { c.stroke_text(a.text(0), a[1], a[2], a.max_width()); }},
    {"measureText", [](auto& c, Arguments a) { return c.measure_text(a.text(0)); }},
    {"createImageData", create_image_data},
    {"getImageData",
     [](auto& c, Arguments a) { return c.get_image_data(a.integer(0), a.integer(1), a.integer(2), a.integer(3)); }},
    {"putImageData", put_image_data},
};

const Table<Attribute> canvas_attributes = {
    {"fillStyle", {&Canvas::fill_style, &Canvas::set_fill_style}},
    {"strokeStyle", {&Canvas::stroke_style, &Canvas::set_stroke_style}},
    {"lineWidth", {&Canvas::line_width, &Canvas::set_line_width}},
    {"lineCap", {&Canvas::line_cap, &Canvas::set_line_cap}},
    {"lineJoin", {&Canvas::line_join, &Canvas::set_line_join}},
    {"miterLimit", {&Canvas::miter_limit, &Canvas::set_miter_limit}},
    {"lineDashOffset", {&Canvas::line_dash_offset, &Canvas::set_line_dash_offset}},
    {"globalAlpha", {&Canvas::global_alpha, &Canvas::set_global_alpha}},
    {"globalCompositeOperation", {&Canvas::global_composite_operation, &Canvas::set_global_composite_operation}},
    {"shadowColor", {&Canvas::shadow_color, &Canvas::set_shadow_color}},
    {"shadowBlur", {&Canvas::shadow_blur, &Canvas::set_shadow_blur}},
    {"shadowOffsetX", {&Canvas::shadow_offset_x, &Canvas::set_shadow_offset_x}},
    {"shadowOffsetY", {&Canvas::shadow_offset_y, &Canvas::set_shadow_offset_y}},
    {"filter", {&Canvas::filter, &Canvas::set_filter}},
    {"imageSmoothingEnabled", {&Canvas::image_smoothing_enabled, &Canvas::set_image_smoothing_enabled}},
    {"imageSmoothingQuality", {&Canvas::image_smoothing_quality, &Canvas::set_image_smoothing_quality}},
    {"font", {&Canvas::font, static_cast<void (Canvas::*)(std::string_view)>(&Canvas::set_font)}},
    {"textAlign", {&Canvas::text_align, &Canvas::set_text_align}},
    {"textBaseline", {&Canvas::text_baseline, &Canvas::set_text_baseline}},
    {"direction", {&Canvas::direction, &Canvas::set_direction}},
    {"lang", {&Canvas::lang, &Canvas::set_lang}},
    {"letterSpacing", {&Canvas::letter_spacing, &Canvas::set_letter_spacing}},
    {"wordSpacing", {&Canvas::word_spacing, &Canvas::set_word_spacing}},
    {"fontKerning", {&Canvas::font_kerning, &Canvas::set_font_kerning}},
    {"fontStretch", {&Canvas::font_stretch, &Canvas::set_font_stretch}},
    {"fontVariantCaps", {&Canvas::font_variant_caps, &Canvas::set_font_variant_caps}},
    {"textRendering", {&Canvas::text_rendering, &Canvas::set_text_rendering}},
};

const Table<double TextMetrics::*> text_metrics = {
    {"width", &TextMetrics::width},
    {"actualBoundingBoxLeft", &TextMetrics::actual_bounding_box_left},
    {"actualBoundingBoxRight", &TextMetrics::actual_bounding_box_right},
    {"actualBoundingBoxAscent", &TextMetrics::actual_bounding_box_ascent},
    {"actualBoundingBoxDescent", &TextMetrics::actual_bounding_box_descent},
    {"fontBoundingBoxAscent", &TextMetrics::font_bounding_box_ascent},
    {"fontBoundingBoxDescent", &TextMetrics::font_bounding_box_descent},
    {"emHeightAscent", &TextMetrics::em_height_ascent},
    {"emHeightDescent", &TextMetrics::em_height_descent},
    {"hangingBaseline", &TextMetrics::hanging_baseline},
    {"alphabeticBaseline", &TextMetrics::alphabetic_baseline},
    {"ideographicBaseline", &TextMetrics::ideographic_baseline},
};

const Table<int Size::*> size_members = {{"width", &Size::width}, {"height", &Size::height}};

}  // namespace

Value call_method(const Value& target, std::string_view method, const List& arguments) {
  const Arguments a{arguments};
  if (auto* canvas = target.find_object<Canvas>()) {
    if (path_methods.contains(method)) return path_methods.at(method).run(*canvas, a);
    return find_member(canvas_methods, method).run(*canvas, a);
  }
  if (auto* path = target.find_object<Path>()) {
    if (method != "addPath") return find_member(path_methods, method).run(*path, a);
    path->add_path(a.at(0).object<Path>(), a.optional<Transform>(1));
  } else if (const auto* gradient = target.find<Gradient>(); gradient != nullptr && method == "addColorStop") {
    Gradient(*gradient).add_color_stop(a[0], a.text(1));
  } else if (const auto* pattern = target.find<Pattern>(); pattern != nullptr && method == "setTransform") {
    Pattern(*pattern).set_transform(a.optional<Transform>(0));
  } else {
    throw_unknown_member();
  }
  return {};
}

Value get_attribute(const Value& target, std::string_view attribute) {
  if (const auto* metrics = target.find_object<TextMetrics>()) return {metrics->*find_member(text_metrics, attribute)};
  if (const auto* data = target.find_object<ImageData>())
    return to_value(data->size().*find_member(size_members, attribute));
  if (const auto* image = target.find_object<Image>())
    return to_value(image->size().*find_member(size_members, attribute));
  const auto& canvas = target.object<Canvas>();
  if (size_members.contains(attribute)) return to_value(canvas.size().*size_members.at(attribute));
  return find_member(canvas_attributes, attribute).get(canvas);
}

void set_attribute(const Value& target, std::string_view attribute, const Value& value) {
  auto& canvas = target.object<Canvas>();
  if (!size_members.contains(attribute)) return find_member(canvas_attributes, attribute).set(canvas, value);
  Size size = canvas.size();
  size.*size_members.at(attribute) = value.to_int();
  canvas.resize(size);
}

}  // namespace play
