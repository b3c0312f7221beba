// The asset cache. Loading is synchronous and assets are cheap values, so a game needs no handles or readiness checks.
// Each type has its own loader, so a game links only the decoders that it uses.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "lutin/image.hpp"

namespace lutin {

class Assets;
class Effect;
class Font;
class Map;
class Music;
class Sheet;
class Sound;

/// Specialize this to make `T` an asset type, with `static T load(Assets& assets, std::string_view name)`. A loader may
/// run on any thread, and may request its dependencies from `assets`. For hot reload to update the copies that a game
/// retains, add `static void refresh(const T& existing, T& reloaded)`, which makes both refer to the new contents.
template <class T>
struct AssetLoader;

template <>
struct AssetLoader<Image> {
  static Image load(Assets& assets, std::string_view name);
  static void refresh(const Image& existing, Image& reloaded);
};

template <>
struct AssetLoader<Font> {
  static Font load(Assets& assets, std::string_view name);
};

/// A text file, without its byte order mark.
template <>
struct AssetLoader<std::string> {
  static std::string load(Assets& assets, std::string_view name);
};

namespace detail {

class AssetCache;
class FileWatcher;

/// "assets", or the directory that was passed to `lutin_game`.
extern const char* const assets_directory;

/// A type-erased loader. Its address is also the cache key of the asset type.
using LoadAsset = std::shared_ptr<const void> (*)(Assets& assets, std::string_view name, const void* existing);

template <class T>
std::shared_ptr<const void> load_asset(Assets& assets, std::string_view name, [[maybe_unused]] const void* existing) {
  auto reloaded = std::make_shared<T>(AssetLoader<T>::load(assets, name));
  if constexpr (requires { &AssetLoader<T>::refresh; }) {
    if (existing != nullptr) AssetLoader<T>::refresh(*static_cast<const T*>(existing), *reloaded);
  }
  return reloaded;
}

}  // namespace detail

/// An asset to load before the game starts. A bare file name is decoded if it has an image extension. Any other file
/// could be several asset types, so it is only read, unless `Preload::of<T>(name)` specifies the type.
struct Preload {
  std::string name;
  detail::LoadAsset load;

  Preload(const char* file) : Preload(std::string_view(file)) {}
  Preload(std::string_view file);
  Preload(std::string_view file, detail::LoadAsset loader) : name(file), load(loader) {}

  template <class T>
  [[nodiscard]] static Preload of(std::string_view file) {
    return {file, detail::load_asset<T>};
  }
};

/// A cache of the assets in one directory. Each getter returns the loaded asset or throws Error. It is thread-safe.
/// Names are case-sensitive on every platform.
class Assets {
 public:
  /// A relative `directory` is resolved against the executable's directory, not the working directory.
  explicit Assets(std::string_view directory = detail::assets_directory);
  Assets(Assets&&) noexcept;
  Assets& operator=(Assets&&) noexcept;
  ~Assets();

  /// Each returns the asset `name`, a path relative to the directory, and loads it on first use.
  [[nodiscard]] Image image(std::string_view name);
  [[nodiscard]] Sheet sheet(std::string_view name);
  [[nodiscard]] Map map(std::string_view name);
  [[nodiscard]] Sound sound(std::string_view name);
  [[nodiscard]] Music music(std::string_view name);
  [[nodiscard]] Effect effect(std::string_view name);
  [[nodiscard]] std::string text(std::string_view name);
  /// Returns the asset `name` as any type `T` that has an AssetLoader.
  template <class T>
  [[nodiscard]] T get(std::string_view name) {
    return *static_cast<const T*>(get_or_load(name, detail::load_asset<T>).get());
  }
  /// Loads `asset`, unless it is cached.
  void load(const Preload& asset) { get_or_load(asset.name, asset.load); }
  /// Evicts the assets of the file `name`, so that the next request reads it again. Existing copies stay valid.
  void forget(std::string_view name);

  /// Enables hot reload for the assets that are loaded from now on. `run` calls this during development.
  void enable_reload();
  /// Returns whether `enable_reload` was called.
  [[nodiscard]] bool reload_enabled() const { return watcher_ != nullptr; }
  /// Reloads the assets whose files have changed, and returns a message for each failure. An asset whose loader throws
  /// any exception keeps its old version. No other thread may use an asset during the call.
  std::vector<std::string> reload();

  /// Returns whether the file `name` exists.
  [[nodiscard]] bool has(std::string_view name) const;
  /// Reads the file `name`, bypassing the cache. Throws Error if it cannot be read.
  [[nodiscard]] std::vector<std::byte> read(std::string_view name) const;
  /// Returns the full path of `name`, which need not exist.
  [[nodiscard]] std::string path(std::string_view name) const;

 private:
  std::shared_ptr<const void> get_or_load(std::string_view name, detail::LoadAsset loader);

  std::string directory_;
  std::unique_ptr<detail::AssetCache> cache_;
  std::unique_ptr<detail::FileWatcher> watcher_;
};

}  // namespace lutin
