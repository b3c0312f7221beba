// `lutin pack` links a game with its own definition of this, so nothing else may be defined here.
namespace lutin::detail {

extern const bool packed = false;

}  // namespace lutin::detail
