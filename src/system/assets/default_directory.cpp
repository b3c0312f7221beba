// `lutin_game` may link a game with its own definition of this, so nothing else may be defined here.
namespace lutin::detail {

extern const char* const assets_directory = "assets";

}  // namespace lutin::detail
