// `lutin_game` links a game with its own definition of this variable, so nothing else may be defined here.
namespace lutin::detail {

extern const char* const default_game_id = "";

}  // namespace lutin::detail
