// nlohmann's DOM has no source locations, and preserves member order only in quadratic time, so this uses its SAX
// interface.

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/nesting.hpp"
#include "game/formats/document.hpp"

namespace lutin::detail {
namespace {

using Json = nlohmann::json;

/// An input iterator that records the parser's read position.
struct TrackingIterator {
  // NOLINTBEGIN(readability-identifier-naming)
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;
  // NOLINTEND(readability-identifier-naming)

  const char* position;
  const char** last_read;

  reference operator*() const { return *position; }
  TrackingIterator& operator++() {
    *last_read = position++;
    return *this;
  }
  bool operator==(const TrackingIterator& other) const { return position == other.position; }
};

class TreeBuilder {
 public:
  explicit TreeBuilder(std::string_view text) : text_(text), last_read_(text.data()) {}

  Tree build() {
    tree_.text_pool.reserve(text_.size());
    Json::sax_parse(TrackingIterator{std::to_address(text_.begin()), &last_read_},
                    TrackingIterator{std::to_address(text_.end()), &last_read_}, this, Json::input_format_t::json,
                    /*strict=*/true, /*ignore_comments=*/true);
    return std::move(tree_);
  }

  bool null() { return add(NodeKind::absent); }
  bool boolean(bool value) { return add(NodeKind::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return number(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return number(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*literal*/) { return number(value); }
  bool string(const std::string& text) { return add(NodeKind::text, 0, text); }
  static bool binary(const Json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return begin_container(NodeKind::object); }
  bool start_array(std::size_t /*size*/) { return begin_container(NodeKind::array); }
  bool end_object() { return end_container(); }
  bool end_array() { return end_container(); }
  bool key(const std::string& name) {
    key_ = name;
    key_offset_ = offset();
    return true;
  }

  [[noreturn]] bool parse_error(std::size_t position, const std::string& /*token*/,
                                const Json::exception& error) const {
    if (position > text_.size()) throw SyntaxError{text_.size(), "the JSON is cut short"};
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    throw SyntaxError{offset(), fmt::format("bad JSON: {:.200}", cause.substr(0, cause.find("; last read")))};
  }

 private:
  [[nodiscard]] std::size_t offset() const { return static_cast<std::size_t>(last_read_ - text_.data()); }

  bool add(NodeKind kind, double value = 0, std::string_view text = {}) {
    tree_.add(kind, key_, text, key_.empty() ? offset() : key_offset_).number = value;
    key_.clear();
    return true;
  }

  bool number(double value) {
    if (!is_packing_ || value < -0x1p31 || value >= 0x1p32) return add(NodeKind::number, value);
    const auto integer = static_cast<std::int64_t>(value);
    if (static_cast<double>(integer) != value) return add(NodeKind::number, value);
    tree_.packed_values.push_back(static_cast<std::uint32_t>(integer));
    ++tree_.entries[open_containers_.back()].content.size;
    return true;
  }

  bool begin_container(NodeKind kind) {
    is_packing_ = kind == NodeKind::array && (key_ == "data" || key_ == "intGridCsv");
    open_containers_.push_back(tree_.entries.size());
    add(kind);
    tree_.entries.back().content = {static_cast<std::uint32_t>(tree_.packed_values.size()), 0};
    return true;
  }

  bool end_container() {
    tree_.entries[open_containers_.back()].end = static_cast<std::uint32_t>(tree_.entries.size());
    open_containers_.pop_back();
    is_packing_ = false;
    return true;
  }

  std::string_view text_;
  const char* last_read_;
  Tree tree_;
  std::vector<std::size_t> open_containers_;
  std::string key_;
  std::size_t key_offset_ = 0;
  bool is_packing_ = false;
};

}  // namespace

Tree parse_json(std::string_view text) {
  if (const auto offset = find_excessive_json_nesting(text))
    throw SyntaxError{*offset, fmt::format("values are nested past the limit of {} deep", max_nesting_depth)};
  return TreeBuilder(text).build();
}

}  // namespace lutin::detail
