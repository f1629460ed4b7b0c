// Fills the quads of `src/view/canvas.rs`. Colours arrive as premultiplied sRGB, as egui's do.

#import bevy_sprite::mesh2d_view_bindings::view

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var atlas: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var atlas_sampler: sampler;

struct Vertex {
    // `z` says how to fill: 0 for a picture, 1 for a shape, 2 for a glow.
    @location(0) position: vec3<f32>,
    @location(2) coordinate: vec2<f32>,
    @location(3) parameters: vec4<f32>,
    @location(4) colour: vec4<f32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) fill: f32,
    @location(1) coordinate: vec2<f32>,
    @location(2) parameters: vec4<f32>,
    @location(3) colour: vec4<f32>,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let position = view.clip_from_world * vec4(in.position.xy, 1.0, 1.0);
    let curve = pow((in.colour.rgb + 0.055) / 1.055, vec3(2.4));
    let linear = select(curve, in.colour.rgb / 12.92, in.colour.rgb < vec3(0.04045));
    return Fragment(position, in.position.z, in.coordinate, in.parameters, vec4(linear, in.colour.a));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    // Sampling and derivatives must come before any branch. The bias keeps small pictures crisp.
    let texel = textureSampleBias(atlas, atlas_sampler, in.coordinate, -0.6);
    let pixel = length(dpdx(in.coordinate));

    if in.fill < 0.5 {
        return mix(texel, vec4(vec3(texel.a * texel.a), texel.a), in.parameters.x) * in.colour;
    }
    if in.fill < 1.5 {
        let rounding = in.parameters.z;
        let outline = in.parameters.w;
        let corner = abs(in.coordinate) - in.parameters.xy + rounding;
        let edge = length(max(corner, vec2(0.0))) + min(max(corner.x, corner.y), 0.0) - rounding;
        let gap = select(edge, abs(edge) - outline / 2.0, outline > 0.0);
        return in.colour * clamp(0.5 - gap / pixel, 0.0, 1.0);
    }
    let falloff = max(1.0 - length(in.coordinate), 0.0);
    return in.colour * falloff * falloff * falloff;
}
