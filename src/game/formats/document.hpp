// One DOM for JSON and XML, so that a format with both encodings has one reader, and every value has a source location
// for errors. An XML element is an object whose members are its attributes and then its children.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lutin/file_source.hpp"
#include "lutin/geometry.hpp"

namespace lutin::detail {

class Document;

enum class NodeKind : std::uint8_t { absent, boolean, number, text, array, object };

/// A value in a document, which may be absent. JSON's null is absent. An accessor throws Error for a value of the wrong
/// kind, and for an absent one unless it has a fallback.
class Node {
 public:
  /// The maximum magnitude of a coordinate or a size.
  static constexpr int max_number = 1 << 30;

  class Children;

  [[nodiscard]] NodeKind kind() const;
  explicit operator bool() const { return kind() != NodeKind::absent; }
  [[nodiscard]] std::string_view key() const;
  [[nodiscard]] const Document& document() const { return *document_; }

  /// Returns the first member with the key `name`, which must outlive the result.
  [[nodiscard]] Node operator[](std::string_view name) const;
  /// As `operator[]`, but throws Error if the member is absent.
  [[nodiscard]] Node require(std::string_view name) const;
  /// Returns this node, or `other` if only `other` is present.
  [[nodiscard]] Node or_else(const Node& other) const { return *this || !other ? *this : other; }
  /// Returns the items or members. If `name` is not empty, returns only the members with that key.
  [[nodiscard]] Children children(std::string_view name = {}) const;

  /// The numeric and boolean accessors also parse text. The text of an XML element is its character data.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::string string(std::string_view fallback = {}) const {
    return std::string(*this ? text() : fallback);
  }
  [[nodiscard]] double unbounded_number() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] double number(double fallback) const { return *this ? number() : fallback; }
  [[nodiscard]] int integer() const;
  [[nodiscard]] int integer(int fallback) const { return *this ? integer() : fallback; }
  /// Returns an integer in [`min`, `max`].
  [[nodiscard]] int integer_in_range(int min, int max) const;
  /// Returns a 32-bit integer, which may be written as signed or unsigned.
  [[nodiscard]] std::uint32_t uint32() const;
  [[nodiscard]] bool boolean(bool fallback = false) const;
  /// The index of this text in `names`, or 0 if it is absent.
  [[nodiscard]] std::size_t read_enum(std::initializer_list<std::string_view> names) const;
  /// An array of two numbers.
  [[nodiscard]] Vec2 pair() const;
  /// Two members, each 0 if it is absent.
  [[nodiscard]] Vec2 pair(std::string_view x, std::string_view y) const {
    return {(*this)[x].number(0), (*this)[y].number(0)};
  }
  /// Returns the items of an array named "data" or "intGridCsv". These have one item per cell, so they are packed.
  [[nodiscard]] std::span<const std::uint32_t> packed_values() const;

  /// Resolves this text against the document's directory. Throws Error if the file does not exist.
  [[nodiscard]] std::string resolve_file() const;
  /// Throws Error, as "file:line:column: cause".
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  friend class Document;

  Node(const Document& document, std::uint32_t index, std::string_view missing_key = {})
      : document_(&document), index_(index), missing_key_(missing_key) {}
  [[nodiscard]] bool has_text() const;
  [[noreturn]] void fail_expected(std::string_view expectation) const;

  const Document* document_;
  std::uint32_t index_;
  std::string_view missing_key_;  ///< If not empty, this node is the absent member of `index_` with this key.
};

class Node::Children {
 public:
  Children(Node first, std::uint32_t end, std::string_view name) : node_(first), end_(end), name_(name) {
    skip_unmatched();
  }

  [[nodiscard]] Children begin() const { return *this; }
  [[nodiscard]] static std::nullptr_t end() { return nullptr; }
  [[nodiscard]] bool empty() const { return node_.index_ >= end_; }
  [[nodiscard]] std::size_t count() const;
  bool operator==(std::nullptr_t) const { return empty(); }
  Node operator*() const { return node_; }
  Children& operator++();

 private:
  void skip_unmatched();

  Node node_;
  std::uint32_t end_;
  std::string_view name_;
};

/// The nodes of a document, flattened in preorder.
struct Tree {
  struct Range {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
  };
  struct Entry {
    NodeKind kind = NodeKind::absent;
    std::uint32_t offset = 0;  ///< The byte offset in the file.
    std::uint32_t end = 0;     ///< The index after its last descendant.
    Range key;
    Range content;  ///< A range of `text_pool`, or of `packed_values` for an array.
    double number = 0;
  };

  /// Appends an entry with no children.
  Entry& add(NodeKind kind, std::string_view key, std::string_view text, std::size_t offset);

  std::vector<Entry> entries;
  std::string text_pool;
  std::vector<std::uint32_t> packed_values;
};

/// The parsers throw this, and the document adds the file's name and the line.
struct SyntaxError {
  std::size_t offset;
  std::string cause;
};

[[nodiscard]] Tree parse_json(std::string_view text);
[[nodiscard]] Tree parse_xml(std::string_view text);
[[nodiscard]] Tree parse_tagged_lines(std::string_view text);

class Document {
 public:
  /// Detects JSON, XML or BMFont's text format from `bytes`. Throws Error for invalid syntax.
  Document(FileSource& files, std::string_view path, std::vector<std::byte> bytes);
  Document(FileSource& files, std::string_view path) : Document(files, path, files.read(path)) {}
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document() = default;

  [[nodiscard]] Node root() const { return {*this, 0}; }
  [[nodiscard]] bool is_xml() const { return is_xml_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] FileSource& files() const { return files_; }
  /// Resolves `relative` against the document's directory.
  [[nodiscard]] std::string resolve_path(std::string_view relative) const;

 private:
  friend class Node;

  [[noreturn]] void fail(std::size_t offset, std::string_view cause) const;

  FileSource& files_;
  std::string path_;
  std::vector<std::byte> bytes_;
  bool is_xml_ = false;
  Tree tree_;
};

}  // namespace lutin::detail
