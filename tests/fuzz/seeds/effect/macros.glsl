#define TWICE(x) ((x) + (x))
#define MIX(a, b) \
  mix(a, b, HALF) /* on two lines */
#define HALF 0.5
#define BLEND MIX
struct Inner { float a, b[2]; };
struct Outer { Inner first, second; };
vec4 effect(vec4 color, vec2 uv) {
  Outer o;
  o.first.b[1] = TWICE(TWICE(uv.x));
#ifdef HALF
  color = BLEND(color, vec4(o.first.b[1]));
#endif
  return color;
}
