uniform mat2 turn;
uniform float weights[3];
struct Ray { vec2 at; int steps[2]; };
float march(inout Ray ray, out bool hit) {
  do { ray.at += 0.3; } while (length(ray.at) < 2.0 && ray.steps[0]++ < 9);
  hit = any(lessThan(ray.at, vec2(1)));
  return hit ? ray.at[ray.steps[1] & 1] : smoothstep(0.0, 3.0, ray.at.x);
}
vec4 effect(vec4 color, vec2 uv) {
  Ray ray = Ray(inverse(turn) * uv, int[](0, 1));
  bool hit;
  for (int i = 0; i < 3; i++) color.rg += weights[i] * march(ray, hit);
  switch (int(uv.x * 4.0) % 3) {
    case 0: discard;
    case 1: color.b = float(uint(uv.y) >> 1u);
    default: color += texelFetch(source, ivec2(uv), 0).wzyx;
  }
  return mix(color, texture(source, fract(uv.yx)), 0.5);
}
