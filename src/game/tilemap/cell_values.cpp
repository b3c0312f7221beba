#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "lutin/error.hpp"
#include "lutin/grid.hpp"
#include "lutin/map.hpp"

namespace lutin {
namespace {

constexpr int side = CellValues::block_side;

Cell get_block_origin(Cell cell) { return {cell.x & -side, cell.y & -side}; }
int get_index_in_block(Cell cell) { return (cell.y & (side - 1)) * side + (cell.x & (side - 1)); }

std::uint64_t make_block_key(Cell cell) {
  const Cell origin = get_block_origin(cell);
  return std::uint64_t{static_cast<std::uint32_t>(origin.y)} << 32 | static_cast<std::uint32_t>(origin.x);
}

}  // namespace

struct CellValues::Blocks : std::unordered_map<std::uint64_t, std::array<std::uint32_t, side * side>> {};

const std::uint32_t* CellValues::block(Cell cell) const& {
  if (!blocks_) return nullptr;
  const auto found = blocks_->find(make_block_key(cell));
  return found == blocks_->end() ? nullptr : found->second.data();
}

std::uint32_t CellValues::at(Cell cell) const {
  const std::uint32_t* values = block(cell);
  return values != nullptr ? values[get_index_in_block(cell)] : 0;
}

void CellValues::set(Cell cell, std::uint32_t value) { set_row(cell, &value, 1); }

void CellValues::set_row(Cell first, const std::uint32_t* values, int count) {
  if (first.x < -reach || first.x > reach - count || first.y < -reach || first.y >= reach) {
    throw Error(fmt::format("cell ({}, {}) is past the limit of {} cells from the origin", first.x, first.y, reach));
  }
  for (int run_length = 0; count > 0; first.x += run_length, values += run_length, count -= run_length) {
    const Cell origin = get_block_origin(first);
    run_length = std::min(count, origin.x + side - first.x);
    if (std::count(values, values + run_length, 0U) == run_length && block(first) == nullptr) continue;
    if (blocks_.use_count() != 1) blocks_ = blocks_ ? std::make_shared<Blocks>(*blocks_) : std::make_shared<Blocks>();
    std::copy_n(values, run_length, (*blocks_)[make_block_key(first)].data() + get_index_in_block(first));
    extent_ = extent_.with({origin.x, origin.y, origin.x + side, origin.y + side});
  }
}

Tile TileCells::at(Cell cell) const {
  const std::uint32_t top = tops_.at(cell);
  return top != 0 ? extras_[top - 1].tile : Tile{plain.at(cell)};
}

void TileCells::set(Cell cell, Tile tile) {
  plain.set(cell, tile ? tile.gid : 0);
  for (std::uint32_t top = tops_.at(cell); top != 0; top = extras_[top - 1].under) {
    extras_[top - 1].tile = {};
    ++removed_count_;
  }
  tops_.set(cell, 0);
  if (2 * removed_count_ > extras_.size()) compact_extras();
}

void TileCells::compact_extras() {
  const std::vector<Extra> previous = std::exchange(extras_, {});
  removed_count_ = 0;
  for (const Extra& extra : previous) tops_.set(extra.cell, 0);
  for (const Extra& extra : previous) {
    if (extra.tile) pile(extra);
  }
}

void TileCells::pile(Extra extra) {
  extra.under = tops_.at(extra.cell);
  tops_.set(extra.cell, static_cast<std::uint32_t>(extras_.size() + 1));
  extras_.push_back(extra);
}

std::span<const TileCells::Extra> TileCells::extras() const& { return extras_; }

}  // namespace lutin
