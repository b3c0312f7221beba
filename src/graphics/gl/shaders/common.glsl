// Row 0 of every texture is the top of its image, so gl_FragCoord is in canvas pixels.

uniform usampler2D table;  // A display list's records, packed by record_table.cpp.
uniform sampler2D atlas;
uniform sampler2D image;
uniform sampler2DArray tiles;  // An image too large for one texture.
uniform sampler2D backdrop;
uniform vec4 settings[6];

// Fields of a brush's first word. The upper-case names are defined by shader_defines.cpp.
uint get_primitive_type(uint flags) { return flags & BRUSH_PRIMITIVE_MASK; }
uint get_source(uint flags) { return flags >> BRUSH_SOURCE_SHIFT & BRUSH_SOURCE_MASK; }
uint get_storage(uint flags) { return flags >> BRUSH_STORAGE_SHIFT & BRUSH_STORAGE_MASK; }
bool uses_shader(uint flags) { return get_source(flags) != SOURCE_COLOR && get_source(flags) != SOURCE_IMAGE; }

uvec4 read_record(uint index) { return texelFetch(table, ivec2(index & 2047u, index >> 11), 0); }
vec4 read_floats(uint index) { return uintBitsToFloat(read_record(index)); }
vec4 unpack_color(uint bytes) { return vec4(uvec4(bytes) >> uvec4(0, 8, 16, 24) & 255u) / 255.0; }
vec4 unpack_box(uvec2 corners) { return vec4(corners.xxyy >> uvec4(0, 16, 0, 16) & 65535u); }

float saturate(float x) { return clamp(x, 0.0, 1.0); }
vec4 unpremultiply(vec4 color) { return vec4(color.rgb / max(color.a, 1.0 / 255.0), color.a); }
vec4 premultiply(vec4 color) { return vec4(color.rgb * color.a, color.a); }
