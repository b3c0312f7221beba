#include "game/formats/fixture.hpp"

namespace lutin::test {
namespace {

template <class... Results>
constexpr bool are_values = (!std::is_reference_v<Results> && ...);

World make_world() {
  Property loot(Property::Kind::list);
  loot.add({}, Property("a key with a name that is too long for the small string buffer"));
  MapData data{.name = "A", .layers = {{.name = "props", .objects = {{.id = 1, .name = "chest"}}}}};
  data.properties.add("loot", loot);
  return {{Map(data)}};
}

Map make_map() { return make_world().level("A"); }
Sheet make_sheet() { return Sheet::grid(make_image_from_ascii("rg"), {.cell = {1, 1}}); }

static_assert(are_values<decltype(make_world().level("A")), decltype(make_map().bounds()),
                         decltype(make_map().tileset("")), decltype(make_map().layer(0)), decltype(make_map().info({})),
                         decltype(make_map().object(1)), decltype(make_map().object("")),
                         decltype(make_map().layers()[0]), decltype(make_map().properties()["loot"].name()),
                         decltype(make_sheet()[0]), decltype(make_sheet()[""]), decltype(make_sheet().slice("")),
                         decltype(make_sheet().clip().at(0)), decltype(make_sheet().clip().sheet())>);
template <class Handle>
constexpr bool exposes_data = requires { std::declval<Handle>().data(); };
static_assert(exposes_data<Map&> && exposes_data<Sheet&> && !exposes_data<Map> && !exposes_data<Sheet>);
static_assert(!std::is_convertible_v<decltype(make_map().layers()), std::span<const MapLayer>>);

TEST(Temporaries, ReferencesOutliveTheirOwners) {
  const Map& map = make_world().level("A");
  const MapObject& chest = make_map().object(1);
  const std::string& item = make_map().properties()["loot"].items()[0].text();
  const Sprite& sprite = make_sheet().clip().at(0.1);
  EXPECT_EQ(map.data().name, "A");
  EXPECT_EQ(chest.name, "chest");
  EXPECT_TRUE(item.ends_with("buffer"));
  EXPECT_EQ(render_to_ascii(sprite), "g");
}

}  // namespace
}  // namespace lutin::test
