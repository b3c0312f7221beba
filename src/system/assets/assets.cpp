#include "lutin/assets.hpp"

#include <fmt/core.h>

#include <array>
#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "core/css.hpp"
#include "core/files.hpp"
#include "core/path_case.hpp"
#include "lutin/error.hpp"
#include "lutin/text.hpp"
#include "system/assets/file_watcher.hpp"
#include "system/assets/load_failure.hpp"
#include "system/platform/system.hpp"

namespace lutin {
namespace detail {

/// No lock is held while an asset loads, so loaders may call each other from any thread. If two threads load one asset
/// concurrently, both get the result that is inserted first.
class AssetCache {
 public:
  using Asset = std::shared_ptr<const void>;

  Asset find(std::string_view name, LoadAsset loader) {
    const std::scoped_lock lock(mutex_);
    const auto file = files_.find(name);
    if (file == files_.end()) return nullptr;
    const auto asset = file->second.find(loader);
    return asset == file->second.end() ? nullptr : asset->second;
  }

  Asset insert(const std::string& name, LoadAsset loader, const Asset& asset) {
    const std::scoped_lock lock(mutex_);
    return files_[name].try_emplace(loader, asset).first->second;
  }

  void replace(const std::string& name, LoadAsset loader, Asset asset) {
    const std::scoped_lock lock(mutex_);
    files_[name][loader].swap(asset);  // The old asset is destroyed after the lock is released.
  }

  void evict(const std::string& name) {
    std::unique_lock lock(mutex_);
    const auto node = files_.extract(name);
    lock.unlock();  // An asset's destructor may use the cache.
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::map<LoadAsset, Asset>, std::less<>> files_;
};

}  // namespace detail

namespace {

/// The stack of loaders that are calling each other on this thread. It detects circular dependencies.
class LoaderFrame {
 public:
  explicit LoaderFrame(std::string path) : path_(std::move(path)), depth_(top == nullptr ? 1 : top->depth_ + 1) {
    if (depth_ > max_depth) throw Error(describe_overflow());
    top = this;
  }
  LoaderFrame(const LoaderFrame&) = delete;
  LoaderFrame& operator=(const LoaderFrame&) = delete;
  ~LoaderFrame() { top = caller_; }

 private:
  static constexpr int max_depth = 32;
  static inline thread_local const LoaderFrame* top = nullptr;

  /// One file can be loaded as several kinds of asset, so a repeated path alone does not prove a cycle.
  [[nodiscard]] std::string describe_overflow() const {
    std::string chain = path_;
    for (const LoaderFrame* frame = caller_; frame != nullptr; frame = frame->caller_) {
      chain = fmt::format("{} -> {}", frame->path_, chain);
      if (frame->path_ == path_) return fmt::format("{}: circular asset dependency: {}", path_, chain);
    }
    return fmt::format("{}: asset dependencies are nested over {} deep", path_, max_depth);
  }

  std::string path_;
  int depth_;
  const LoaderFrame* caller_ = top;
};

/// A call of `Assets::reload` that is in progress on this thread.
class ReloadPass {
 public:
  ReloadPass(Assets& assets, detail::AssetCache& cache, detail::FileWatcher& watcher)
      : assets_(assets), cache_(cache), watcher_(watcher), outer_(std::exchange(current, this)) {}
  ReloadPass(const ReloadPass&) = delete;
  ReloadPass& operator=(const ReloadPass&) = delete;
  ~ReloadPass() { current = outer_; }

  /// Null unless `assets` is being reloaded.
  static ReloadPass* find(const Assets& assets) {
    ReloadPass* pass = current;
    while (pass != nullptr && &pass->assets_ != &assets) pass = pass->outer_;
    return pass;
  }

  void reload_if_stale(const detail::FileWatcher::Key& key) {
    // Once in each pass, so that a file that keeps changing cannot make loaders recurse.
    if (reloaded_.contains(key) || !watcher_.take_if_stale(key)) return;
    reloaded_.insert(key);
    const auto& [name, loader] = key;
    const detail::FileWatcher::LoadScope scope(watcher_, key);
    const detail::AssetCache::Asset existing = cache_.find(name, loader);
    if (!existing) return;
    try {
      const LoaderFrame frame(assets_.path(name));
      cache_.replace(name, loader, loader(assets_, name, existing.get()));
    } catch (...) {
      failures.push_back(
          fmt::format("{} (keeping the old {})", detail::describe_load_failure(assets_.path(name)), name));
    }
  }

  std::vector<std::string> failures;

 private:
  static inline thread_local ReloadPass* current = nullptr;

  Assets& assets_;
  detail::AssetCache& cache_;
  detail::FileWatcher& watcher_;
  ReloadPass* outer_;
  std::set<detail::FileWatcher::Key> reloaded_;
};

/// Resolves `directory` next to the executable or, for one that is installed in PREFIX/bin, under PREFIX/share/PROGRAM.
std::string resolve_asset_directory(std::string_view directory) {
  const std::string executable = detail::get_executable_path();
  const std::string local_directory = detail::resolve_sibling_path(executable, directory);
  const std::string share_directory =
      detail::resolve_sibling_path(executable, fmt::format("../share/{}", detail::get_file_name(executable)));
  const std::string installed = detail::join_path(share_directory, directory);
  return detail::normalize_path(
      !detail::directory_exists(local_directory) && detail::directory_exists(installed) ? installed : local_directory);
}

bool has_image_extension(std::string_view file) {
  static constexpr auto extensions =
      std::to_array<std::string_view>({".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp"});
  return detail::find_keyword(detail::get_file_extension(file), extensions).has_value();
}

/// Throws Error for a missing file, and otherwise leaves it in the OS page cache.
std::shared_ptr<const void> prefetch_file(Assets& assets, std::string_view name, const void* /*existing*/) {
  return std::make_shared<std::size_t>(assets.read(name).size());
}

}  // namespace

Font AssetLoader<Font>::load(Assets& assets, std::string_view name) {
  return Font::decode(assets.read(name), assets.path(name));
}

Image AssetLoader<Image>::load(Assets& assets, std::string_view name) {
  Image image = Image::decode(assets.read(name), assets.path(name));
  if (assets.reload_enabled()) image.reloaded_ = std::make_shared<Image>(image);
  return image;
}

void AssetLoader<Image>::refresh(const Image& existing, Image& reloaded) {
  *existing.reloaded_ = *reloaded.reloaded_;
  reloaded.reloaded_ = existing.reloaded_;
}

std::string AssetLoader<std::string>::load(Assets& assets, std::string_view name) {
  return std::string(detail::as_text(assets.read(name)));
}

Assets::Assets(std::string_view directory)
    : directory_(resolve_asset_directory(directory)), cache_(std::make_unique<detail::AssetCache>()) {}
Assets::Assets(Assets&&) noexcept = default;
Assets& Assets::operator=(Assets&&) noexcept = default;
Assets::~Assets() = default;

std::string Assets::path(std::string_view name) const { return detail::join_path(directory_, name); }

bool Assets::has(std::string_view name) const {
  detail::FileWatcher::record_file_dependency(path(name));
  return detail::is_file_with_exact_case(directory_, name);
}

std::vector<std::byte> Assets::read(std::string_view name) const {
  detail::FileWatcher::record_file_dependency(path(name));
  return detail::read_file_with_exact_case(directory_, name);
}

void Assets::enable_reload() {
  if (!watcher_) watcher_ = std::make_unique<detail::FileWatcher>();
}

std::vector<std::string> Assets::reload() {
  if (!watcher_ || ReloadPass::find(*this) != nullptr) return {};
  ReloadPass pass(*this, *cache_, *watcher_);
  for (const detail::FileWatcher::Key& key : watcher_->find_stale_assets()) pass.reload_if_stale(key);
  return std::move(pass.failures);
}

void Assets::forget(std::string_view name) { cache_->evict(detail::normalize_path(name)); }

std::shared_ptr<const void> Assets::get_or_load(std::string_view name, detail::LoadAsset loader) {
  // A loader that is being rerun must get the new versions of the assets that it depends on.
  if (ReloadPass* pass = ReloadPass::find(*this)) pass->reload_if_stale({detail::normalize_path(name), loader});
  // `name` is usually normalized already, and then a lookup in each frame does not allocate.
  const auto find_cached = [&](std::string_view key_name) {
    auto asset = cache_->find(key_name, loader);
    if (asset && watcher_) watcher_->record_asset_dependency(key_name, loader);
    return asset;
  };
  if (auto asset = find_cached(name)) return asset;
  const std::string normalized = detail::normalize_path(name);
  if (auto asset = find_cached(normalized)) return asset;
  std::optional<detail::FileWatcher::LoadScope> scope;
  if (watcher_) scope.emplace(*watcher_, std::pair(normalized, loader));
  const LoaderFrame frame(path(normalized));
  return cache_->insert(normalized, loader, loader(*this, normalized, nullptr));
}

Image Assets::image(std::string_view name) { return get<Image>(name); }
std::string Assets::text(std::string_view name) { return get<std::string>(name); }

Preload::Preload(std::string_view file)
    : Preload(file, has_image_extension(file) ? detail::load_asset<Image> : prefetch_file) {}

}  // namespace lutin
