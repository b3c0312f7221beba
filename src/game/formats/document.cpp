#include "game/formats/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/css.hpp"
#include "core/files.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

constexpr std::string_view whitespace = " \t\r\n";

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(whitespace), text.size()));
  return text.substr(0, text.find_last_not_of(whitespace) + 1);
}

std::string_view get_text(const Tree& tree, Tree::Range range) {
  return {tree.text_pool.data() + range.start, range.size};
}

}  // namespace

Tree::Entry& Tree::add(NodeKind kind, std::string_view key, std::string_view text, std::size_t offset) {
  const auto store_text = [&](std::string_view part) {
    const Range range{static_cast<std::uint32_t>(text_pool.size()), static_cast<std::uint32_t>(part.size())};
    text_pool += part;
    return range;
  };
  entries.push_back({.kind = kind,
                     .offset = static_cast<std::uint32_t>(offset),
                     .end = static_cast<std::uint32_t>(entries.size() + 1),
                     .key = store_text(key),
                     .content = store_text(text)});
  return entries.back();
}

Document::Document(FileSource& files, std::string_view path, std::vector<std::byte> bytes)
    : files_(files), path_(path), bytes_(std::move(bytes)) {
  check_file_size(files.describe(path), bytes_.size(), max_document_size);
  const std::string_view text = as_text(bytes_);
  const std::string_view content = trim(text);
  const auto throw_file_error = [&](std::string_view cause) {
    throw Error(fmt::format("{}: {}", files.describe(path), cause));
  };
  if (content.empty()) throw_file_error("the file is empty");
  // Adobe Animate saves its XML as UTF-16, which pugixml reads.
  const bool is_utf16 = text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
  is_xml_ = content.starts_with('<') || (is_utf16 && text.substr(2, 2).contains('<'));
  if (is_utf16 && !is_xml_) throw_file_error("the file is UTF-16; save it as UTF-8");
  if (content.starts_with("info") || content.starts_with("common")) {
    tree_ = parse_tagged_lines(text);
    return;
  }
  if (!is_xml_ && content.find_first_of("{[/") != 0) throw_file_error("not JSON, XML or a known kind of image");
  try {
    tree_ = is_xml_ ? parse_xml(text) : parse_json(text);
  } catch (const SyntaxError& error) {
    fail(error.offset, error.cause);
  }
}

std::string Document::resolve_path(std::string_view relative) const { return resolve_sibling_path(path_, relative); }

void Document::fail(std::size_t offset, std::string_view cause) const {
  const std::string_view text = as_text(bytes_);
  // `offset` is in the UTF-8 conversion, so it gives no location in a UTF-16 file.
  if (text.substr(0, 4).contains('\0')) throw Error(fmt::format("{}: {}", files_.describe(path_), cause));
  const std::string_view before = text.substr(0, offset);
  throw Error(fmt::format("{}:{}:{}: {}", files_.describe(path_), std::ranges::count(before, '\n') + 1,
                          before.size() - before.rfind('\n'), cause));
}

Node::Children& Node::Children::operator++() {
  node_.index_ = node_.document_->tree_.entries[node_.index_].end;
  skip_unmatched();
  return *this;
}

std::size_t Node::Children::count() const {
  std::size_t count = 0;
  for (Children rest = *this; !rest.empty(); ++rest) ++count;
  return count;
}

void Node::Children::skip_unmatched() {
  while (!empty() && !name_.empty() && node_.key() != name_)
    node_.index_ = node_.document_->tree_.entries[node_.index_].end;
}

NodeKind Node::kind() const { return missing_key_.empty() ? document_->tree_.entries[index_].kind : NodeKind::absent; }

std::string_view Node::key() const {
  return missing_key_.empty() ? get_text(document_->tree_, document_->tree_.entries[index_].key) : missing_key_;
}

Node::Children Node::children(std::string_view name) const {
  if (*this && kind() < NodeKind::array) fail_expected("a list or an object");
  return {{*document_, index_ + 1}, *this ? document_->tree_.entries[index_].end : 0, name};
}

Node Node::operator[](std::string_view name) const {
  if (!*this) return *this;
  if (kind() != NodeKind::object) fail_expected("an object");
  const Children found = children(name);
  return found.empty() ? Node(*document_, index_, name) : *found;
}

Node Node::require(std::string_view name) const {
  const Node member = (*this)[name];
  if (!member) member.fail_expected("something");
  return member;
}

void Node::fail(std::string_view cause) const { document_->fail(document_->tree_.entries[index_].offset, cause); }

void Node::fail_expected(std::string_view expectation) const {
  const std::string name = key().empty() ? "this" : fmt::format("\"{}\"", key());
  if (!*this) fail(fmt::format("{} is missing", name));
  std::string found;
  if (kind() == NodeKind::text) found = fmt::format(", not \"{:.40}\"", text());
  if (kind() == NodeKind::number) found = fmt::format(", not {}", unbounded_number());
  fail(fmt::format("{} must be {}{}", name, expectation, found));
}

bool Node::has_text() const { return kind() == NodeKind::text || (document_->is_xml_ && kind() == NodeKind::object); }

std::string_view Node::text() const {
  if (!has_text()) fail_expected("text");
  return get_text(document_->tree_, document_->tree_.entries[index_].content);
}

double Node::unbounded_number() const {
  if (kind() == NodeKind::number) return document_->tree_.entries[index_].number;
  std::string_view digits = has_text() ? trim(text()) : "";
  const std::optional<double> value = take_number(digits);
  if (!value || !digits.empty()) fail_expected("a number");
  return *value;
}

double Node::number() const {
  const double value = unbounded_number();
  if (std::abs(value) > max_number) fail_expected(fmt::format("within the limit of {} from 0", max_number));
  return value;
}

int Node::integer() const {
  const double value = number();
  if (value != std::floor(value)) fail_expected("an integer");
  return static_cast<int>(value);
}

int Node::integer_in_range(int min, int max) const {
  if (unbounded_number() < min || unbounded_number() > max)
    fail_expected(fmt::format("within the limits of {} and {}", min, max));
  return integer();
}

std::uint32_t Node::uint32() const {
  const double value = unbounded_number();
  if (value != std::floor(value) || value < -0x1p31 || value >= 0x1p32) fail_expected("a 32-bit integer");
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
}

bool Node::boolean(bool fallback) const {
  if (!*this) return fallback;
  if (kind() == NodeKind::boolean || kind() == NodeKind::number) return document_->tree_.entries[index_].number != 0;
  const std::string_view token = has_text() ? trim(text()) : "";
  if (token == "1" || is_keyword(token, "true")) return true;
  if (token == "0" || is_keyword(token, "false")) return false;
  fail_expected("true or false");
}

std::size_t Node::read_enum(std::initializer_list<std::string_view> names) const {
  if (!*this) return 0;
  const auto* found = std::ranges::find(names, text());
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  std::string list;
  for (const std::string_view name : names) list += fmt::format("{}\"{}\"", list.empty() ? "one of " : ", ", name);
  fail_expected(list);
}

Vec2 Node::pair() const {
  Children items = children();
  if (!items.empty()) ++items;
  if (items.empty()) fail_expected("two numbers");
  return {(*children()).number(), (*items).number()};
}

std::span<const std::uint32_t> Node::packed_values() const {
  if (kind() != NodeKind::array || !children().empty()) fail_expected("a list of 32-bit integers");
  const Tree::Range range = document_->tree_.entries[index_].content;
  return std::span(document_->tree_.packed_values).subspan(range.start, range.size);
}

std::string Node::resolve_file() const {
  std::string path = document_->resolve_path(text());
  if (document_->files_.has(path)) return path;
  fail(fmt::format("the file \"{}\" is missing: there is no {}", text(), document_->files_.describe(path)));
}

}  // namespace lutin::detail
