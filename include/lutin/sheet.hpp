// Sprite sheets and animation clips. Both are shared handles to immutable data, so copies are cheap and hot reload
// reaches every copy. A clip maps time to a frame and has no playback state, which is in Animation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lutin/geometry.hpp"
#include "lutin/image.hpp"

namespace lutin {

/// One frame of a sheet.
struct SheetFrame {
  Sprite sprite;
  std::string name;
  double duration = 0.1;  ///< In seconds.
};

/// The order in which a clip shows its frames. Ping-pong does not show its end frames twice.
enum class PlayOrder : std::uint8_t { forward, reverse, pingpong, pingpong_reverse };

/// A named range of frame indices, from `from` to `to` inclusive.
struct Tag {
  std::string name;
  int from = 0;
  int to = 0;
  PlayOrder order = PlayOrder::forward;
  int plays = 0;  ///< The play count. 0 loops forever. Each direction of a ping-pong counts as one, as in Aseprite.
};

/// A named list of a sheet's frames, in any order.
struct FrameList {
  std::string name;
  std::vector<int> frames;
};

/// The geometry of a slice, from the index `frame` until the next key.
struct SliceKey {
  int frame = 0;
  Rect bounds;                 ///< Within the untrimmed frame.
  std::optional<Rect> center;  ///< The part of a nine-slice that stretches, relative to `bounds`.
  std::optional<Vec2> pivot;   ///< Relative to `bounds`.
};

/// A named rectangle on the frames of a sheet, such as a hitbox.
struct Slice {
  std::string name;
  std::vector<SliceKey> keys;
  std::string data;  ///< The user data from the editor.

  /// The key that applies at the index `frame`, or nothing before the first key.
  [[nodiscard]] std::optional<SliceKey> at(int frame) const;
};

/// The contents of a sheet.
struct SheetData {
  std::vector<SheetFrame> frames;
  std::vector<Tag> tags;
  std::vector<FrameList> sequences;
  std::vector<Slice> slices;
  double scale = 1;  ///< The packer's scale factor. Sprites are in atlas pixels regardless.
  int plays = 0;     ///< The play count of the clip of all frames, as in an animated GIF. 0 loops forever.
};

/// A layout of equal cells in row-major order. All lengths are in pixels.
struct SheetGrid {
  Size cell;
  int margin = 0;   ///< Around the grid.
  int spacing = 0;  ///< Between adjacent cells.
  std::optional<Vec2> pivot;
};

/// An explicitly specified region of an image, which becomes one frame.
struct SheetRegion {
  Rect source;
  std::optional<Vec2> pivot;  ///< Relative to the top-left corner of `source`.
};

/// Overrides for the playback settings of a clip.
struct ClipOptions {
  std::optional<double> frame_rate;  ///< In frames per second. It replaces the frames' durations.
  std::optional<PlayOrder> order;
  std::optional<int> plays;  ///< The play count. 0 loops forever.
};

class Assets;
class Clip;
class FileSource;

/// A sprite sheet (texture atlas): frames, tags and slices. Copies are cheap and share their data.
class Sheet {
 public:
  /// A sheet with no frames.
  Sheet();
  /// Throws Error if a tag of `contents` is out of range, or a duration is negative or not finite.
  explicit Sheet(SheetData contents);
  /// One frame for each of the `regions` of `image`.
  Sheet(const Image& image, std::span<const SheetRegion> regions);
  Sheet(const Image& image, std::initializer_list<SheetRegion> regions)
      : Sheet(image, std::span(regions.begin(), regions.size())) {}
  /// One frame for each cell of `image`. Throws Error if no cell fits.
  [[nodiscard]] static Sheet grid(const Image& image, const SheetGrid& options);

  /// Reads the file at `path`, from `files` if given: Aseprite or TexturePacker JSON, Sparrow XML, or a still or
  /// animated image. Throws Error on failure.
  [[nodiscard]] static Sheet load(std::string_view path);
  [[nodiscard]] static Sheet load(std::string_view path, FileSource& files);

  /// The frame count.
  [[nodiscard]] int size() const { return static_cast<int>(data().frames.size()); }
  /// The contents. The reference stays valid after a hot reload.
  [[nodiscard]] const SheetData& data() const& { return *shared_->data; }

  /// The sprite at the index `frame`. Throws Error if it is out of range.
  [[nodiscard]] const Sprite& operator[](int frame) const&;
  /// The sprite of the frame `name`, whose extension may be omitted. Throws Error if there is none.
  [[nodiscard]] const Sprite& operator[](std::string_view name) const&;
  /// The slice `name`. Throws Error if there is none.
  [[nodiscard]] const Slice& slice(std::string_view name) const&;

  // A temporary returns copies, so that no reference dangles.
  const SheetData& data() const&& = delete;  // A reference to an element of a copy would dangle too.
  [[nodiscard]] Sprite operator[](int frame) const&& { return (*this)[frame]; }
  [[nodiscard]] Sprite operator[](std::string_view name) const&& { return (*this)[name]; }
  [[nodiscard]] Slice slice(std::string_view name) const&& { return slice(name); }

  /// The tag or sequence `name`, or else the frames with that prefix in numeric order ("run_2.png", "run_10.png").
  /// Throws Error if there are none.
  [[nodiscard]] Clip clip(std::string_view name, const ClipOptions& options = {}) const;
  /// The frames with indices `from` to `to` inclusive. Throws Error if the range is invalid.
  [[nodiscard]] Clip clip(int from, int to, const ClipOptions& options = {}) const;
  /// All frames. Throws Error if the sheet is empty.
  [[nodiscard]] Clip clip(const ClipOptions& options = {}) const;

 private:
  friend struct AssetLoader<Sheet>;

  struct NameIndex;
  struct Shared {
    std::shared_ptr<const SheetData> data;                  ///< Replaced by hot reload.
    std::vector<std::shared_ptr<const SheetData>> retired;  ///< Old versions, so that no reference dangles.
    std::shared_ptr<const NameIndex> index;                 ///< Of `data`.
  };
  std::shared_ptr<Shared> shared_;
};

template <>
struct AssetLoader<Sheet> {
  static Sheet load(Assets& assets, std::string_view name);
  static void refresh(const Sheet& held, Sheet& fresh);
};

/// An animation clip, which maps time to a frame of a sheet. Copies are cheap.
class Clip {
 public:
  /// Plays the indices `frames` of `sheet` in the given order. Throws Error if `frames` is empty, an index is out of
  /// range, or `options.frame_rate` is negative or NaN.
  Clip(const Sheet& sheet, std::span<const int> frames, const ClipOptions& options = {});

  /// The sheet that the frames belong to.
  [[nodiscard]] const Sheet& sheet() const&;
  [[nodiscard]] Sheet sheet() const&& { return sheet(); }
  /// The total length in seconds. Infinite if the clip loops forever.
  [[nodiscard]] double duration() const;
  /// The length of one cycle, in seconds.
  [[nodiscard]] double period() const;
  /// The index in the sheet of the frame at `time` seconds. After the end, it is the last frame.
  [[nodiscard]] int frame_at(double time) const;
  /// The sprite of `frame_at(time)`.
  [[nodiscard]] const Sprite& at(double time) const& { return sheet()[frame_at(time)]; }
  [[nodiscard]] Sprite at(double time) const&& { return at(time); }

  /// Whether `a` and `b` show the same frames of the same sheet at the same times.
  friend bool operator==(const Clip& a, const Clip& b);

 private:
  friend class Sheet;
  struct Schedule;

  /// Records the arguments of `Sheet::clip`, to rebuild the clip after a hot reload. An empty `name` means all frames.
  Clip& set_source(std::string_view name, const ClipOptions& options);
  [[nodiscard]] const Schedule& get_schedule() const;

  std::shared_ptr<Schedule> schedule_;
};

}  // namespace lutin
