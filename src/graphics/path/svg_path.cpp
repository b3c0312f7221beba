// The parser of SVG path data.
#include <array>
#include <cmath>
#include <optional>

#include "core/css.hpp"
#include "lutin/math.hpp"
#include "lutin/path.hpp"

namespace lutin {
namespace {

/// Returns the parameter types of `command`: x and y are coordinates, n is another number, and f is a flag.
std::optional<std::string_view> get_parameter_types(char command) {
  switch (command) {
    case 'm':
    case 'l':
    case 't': return "xy";
    case 'h': return "x";
    case 'v': return "y";
    case 'q':
    case 's': return "xyxy";
    case 'c': return "xyxyxy";
    case 'a': return "nnnffxy";
    case 'z': return "";
    default: return std::nullopt;
  }
}

class SvgPathParser {
 public:
  SvgPathParser(std::string_view text, Path& path) : text_(text), path_(path) {}

  void parse() {
    skip_space();
    if (!text_.starts_with('M') && !text_.starts_with('m')) return;
    char letter = 0;
    while (!text_.empty()) {
      if (get_parameter_types(detail::to_lower(text_.front()))) {
        letter = text_.front();
        text_.remove_prefix(1);
        skip_space();
      } else if (previous_ == 'z') {
        return;
      } else if (previous_ == 'm') {
        letter = letter == 'm' ? 'l' : 'L';
      }
      const char command = detail::to_lower(letter);
      if (!parse_arguments(get_parameter_types(command).value_or(""), letter == command ? current_ : Vec2())) return;
      execute_command(command);
      previous_ = command;
    }
  }

 private:
  void skip_space() {
    while (!text_.empty() && detail::is_css_space(text_.front())) text_.remove_prefix(1);
  }

  /// A flag is one digit, and needs no separator after it.
  std::optional<double> parse_flag() {
    if (!text_.starts_with('0') && !text_.starts_with('1')) return std::nullopt;
    const double flag = text_.front() - '0';
    text_.remove_prefix(1);
    return flag;
  }

  bool parse_arguments(std::string_view parameters, Vec2 origin) {
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const std::optional<double> number = parameters[i] == 'f' ? parse_flag() : detail::take_number(text_);
      if (!number) return false;
      arguments_[i] = *number + (parameters[i] == 'x' ? origin.x : 0) + (parameters[i] == 'y' ? origin.y : 0);
      skip_space();
      if (text_.starts_with(',')) text_.remove_prefix(1);
      skip_space();
    }
    return true;
  }

  [[nodiscard]] Vec2 get_point(std::size_t index) const { return {arguments_[index], arguments_[index + 1]}; }

  /// Returns the reflected control point if the previous command is in `family`, and otherwise the current point.
  [[nodiscard]] Vec2 reflect_control_point(std::string_view family) const {
    return family.contains(previous_) ? current_ * 2 - control_ : current_;
  }

  void execute_command(char command) {
    switch (command) {
      case 'm':
        current_ = start_ = get_point(0);
        path_.move_to(start_.x, start_.y);
        break;
      case 'l': add_line(get_point(0)); break;
      case 'h': add_line({arguments_[0], current_.y}); break;
      case 'v': add_line({current_.x, arguments_[0]}); break;
      case 'q': add_quad(get_point(0), get_point(2)); break;
      case 't': add_quad(reflect_control_point("qt"), get_point(0)); break;
      case 'c': add_cubic(get_point(0), get_point(2), get_point(4)); break;
      case 's': add_cubic(reflect_control_point("cs"), get_point(0), get_point(2)); break;
      case 'a':
        add_arc(get_point(0), arguments_[2] * pi / 180, arguments_[3] != 0, arguments_[4] != 0, get_point(5));
        break;
      default: path_.close_path(); current_ = start_;
    }
  }

  void add_line(Vec2 end) {
    path_.line_to(end.x, end.y);
    current_ = end;
  }

  void add_quad(Vec2 control, Vec2 end) {
    path_.quadratic_curve_to(control.x, control.y, end.x, end.y);
    control_ = control;
    current_ = end;
  }

  void add_cubic(Vec2 first, Vec2 second, Vec2 end) {
    path_.bezier_curve_to(first.x, first.y, second.x, second.y, end.x, end.y);
    control_ = second;
    current_ = end;
  }

  /// Computes the center in the space where the ellipse is a unit circle.
  void add_arc(Vec2 radii, double rotation, bool is_large_arc, bool clockwise, Vec2 end) {
    radii = {std::abs(radii.x), std::abs(radii.y)};
    const Transform from_unit = Transform::rotation(rotation) * Transform::scaling(radii);
    const Vec2 half_chord = from_unit.inverse().value_or(Transform::scaling({})).vector(end - current_) / 2;
    const double half_length = half_chord.length();
    if (half_length == 0) {
      add_line(end);
      return;
    }
    // Radii that are too small to span the end points are scaled up.
    if (half_length > 1) radii *= half_length;
    const double center_offset = half_length < 1 ? std::sqrt(1 - half_length * half_length) / half_length : 0;
    const Vec2 to_center =
        Vec2(-half_chord.y, half_chord.x) * (is_large_arc == clockwise ? -center_offset : center_offset);
    const Vec2 center = lerp(current_, end, 0.5) + from_unit.vector(to_center);
    path_.ellipse(center.x, center.y, radii.x, radii.y, rotation, (-half_chord - to_center).angle(),
                  (half_chord - to_center).angle(), !clockwise);
    current_ = end;
  }

  std::string_view text_;
  Path& path_;
  std::array<double, 7> arguments_{};
  char previous_ = 0;
  Vec2 start_;
  Vec2 current_;
  Vec2 control_;
};

}  // namespace

Path::Path(std::string_view svg) { SvgPathParser(svg, *this).parse(); }

}  // namespace lutin
