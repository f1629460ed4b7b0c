// The floor, the rock and the flow field. `src/view/board.rs` fills the texture, a texel to a cell.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

// The board's width and height in cells, the time in seconds, and how far the overlay has faded in.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> board: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var cells: texture_2d<u32>;
// The colours of the floor and the rock. `w` is the motif, or the grain, of `src/view/scenery.rs`.
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var<uniform> ground: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var<uniform> rock: vec4<f32>;

const ROCK: u32 = 1u;
const SPAWN: u32 = 2u;
const EXIT: u32 = 3u;
const PIT: u32 = 4u;
const MUD: u32 = 5u;
const PAVED: u32 = 6u;
const IN_DOUBT: u32 = 8u;
const UNREACHED: u32 = 0xffffffffu;

const LINE: vec3<f32> = vec3(0.200, 0.290, 0.450);
const EARTH: vec3<f32> = vec3(0.235, 0.180, 0.125);
const ROUTE: vec3<f32> = vec3(0.310, 0.820, 0.878);
const AMBER: vec3<f32> = vec3(1.000, 0.702, 0.278);
const CREEP: vec3<f32> = vec3(1.000, 0.420, 0.420);

// `x` is the distance. `y` holds the tile in bits 0-2, doubt in bit 3, the arrow's x and y (each
// plus one) in bits 4-5 and 6-7, and above them the time of the last change in hundredths of a second.
fn load(cell: vec2<f32>) -> vec2<u32> {
    if any(cell < vec2(0.0)) || any(cell >= board.xy) {
        return vec2(UNREACHED, 0u);
    }
    return textureLoad(cells, vec2<i32>(cell), 0).xy;
}

// 1 where `gap` is negative, softened over one pixel.
fn inside(gap: f32, pixel: f32) -> f32 {
    return clamp(0.5 - gap / pixel, 0.0, 1.0);
}

fn segment(at: vec2<f32>, a: vec2<f32>, b: vec2<f32>) -> f32 {
    return length(at - a - (b - a) * clamp(dot(at - a, b - a) / dot(b - a, b - a), 0.0, 1.0));
}

// How far `at` lies outside the rounded outline of a patch of like tiles. `at` is measured from the
// cell's middle towards its nearest corner, and `same` says which of the three cells there match.
fn patch_edge(at: vec2<f32>, same: vec3<bool>) -> f32 {
    let rounding = 0.2;
    let beyond = at - 0.47;
    if !same.x && !same.y {
        return length(max(beyond + rounding, vec2(0.0))) + min(max(beyond.x, beyond.y) + rounding, 0.0) - rounding;
    }
    if !same.x { return beyond.x; }
    if !same.y { return beyond.y; }
    return select(min(beyond.x, beyond.y), -1.0, same.z);
}

// Two numbers from 0 to 1 that look random from cell to cell.
fn scatter(cell: vec2<f32>) -> vec2<f32> {
    let mixed = (u32(cell.x + 8.0) * 0x9e3779b1u) ^ (u32(cell.y + 8.0) * 0x85ebca6bu);
    let bits = (mixed ^ (mixed >> 15u)) * 0x2c1b3c6du;
    return vec2(f32(bits >> 24u), f32((bits >> 14u) & 255u)) / 255.0;
}

// How much lighter the floor is here.
fn motif(spot: vec2<f32>, pixel: f32) -> f32 {
    let kind = u32(ground.w);
    if kind == 0u {
        return 0.0;
    } else if kind == 2u {
        return 0.13 * sin(spot.x * 0.35 + 1.8 * sin(spot.y * 0.5)) * sin(spot.y * 0.8 + 1.3 * sin(spot.x * 0.27));
    } else if kind == 3u {
        return 0.24 * fract((floor(spot.x / 2.0) + floor(spot.y / 2.0)) / 2.0) - 0.06;
    }
    let chance = scatter(floor(spot));
    let at = fract(spot) - 0.25 - 0.5 * chance;
    let is_here = step(fract(chance.x * 17.0 + chance.y * 31.0), 0.22);
    if kind == 1u {
        return 0.7 * is_here * inside(segment(vec2(abs(at.x), at.y), vec2(0.02, 0.07), vec2(0.09, -0.08)) - 0.012, pixel);
    }
    return 1.6 * is_here * inside(length(at) - 0.015 - 0.025 * chance.x, pixel);
}

// The distance to the nearest line on the rock.
fn grain(spot: vec2<f32>) -> f32 {
    let kind = u32(rock.w);
    let staggered = vec2(spot.x * 1.5 + floor(spot.y * 3.0) * 0.5, spot.y * 3.0);
    if kind == 1u {
        return abs(length(fract(staggered) / vec2(1.5, 3.0) - vec2(0.333, 0.0)) - 0.32);
    } else if kind == 2u {
        let joint = abs(fract(staggered + 0.5) - 0.5) / vec2(1.5, 3.0);
        return min(joint.x, joint.y);
    } else if kind == 3u {
        return abs(fract(spot.y * 3.0 + 0.2 * sin(spot.x * 6.283)) - 0.5) / 3.0;
    }
    return abs(fract((spot.x + spot.y) * 3.0) - 0.5) / 4.24;
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let spot = vec2(in.world_position.x, -in.world_position.y);
    let pixel = length(dpdx(spot));
    // Fine detail would shimmer when a cell is only a few pixels wide.
    let detail = smoothstep(5.0, 14.0, 1.0 / pixel);
    let cell = floor(spot);
    let local = spot - cell - 0.5;
    let near = abs(local);
    let toward = select(vec2(-1.0), vec2(1.0), local >= vec2(0.0));

    let own = load(cell);
    let beside = load(cell + vec2(toward.x, 0.0));
    let below = load(cell + vec2(0.0, toward.y));
    let across = load(cell + toward);
    let tile = own.y & 7u;
    let overlay = board.w;

    let from_middle = spot / board.xy - 0.5;
    var colour = ground.rgb * (1.14 - 0.55 * dot(from_middle, from_middle) + detail * motif(spot, pixel));
    let to_grid = 0.5 - near;
    colour = mix(colour, LINE, detail * 0.13 * inside(min(to_grid.x, to_grid.y) - pixel * 0.4, pixel));
    colour = mix(colour, LINE, detail * 0.75 * inside(length(to_grid) - max(0.035, pixel * 0.8), pixel));

    let edge = patch_edge(near, (vec3(beside.y, below.y, across.y) & vec3(7u)) == vec3(tile));
    let rim = inside(abs(edge + 0.02) - max(0.02, pixel * 0.55), pixel) * detail;
    // Ground that creeps walk on lies under the field.
    if tile == MUD {
        let swirl = sin(spot.x * 5.0 + 2.2 * sin(spot.y * 3.1)) * sin(spot.y * 6.0 + 1.7 * sin(spot.x * 2.3));
        colour = mix(colour, EARTH * (1.0 + 0.16 * detail * smoothstep(0.2, 0.6, swirl) + 0.4 * rim), inside(edge, pixel));
    } else if tile == PAVED {
        let course = floor(spot.y * 3.0);
        let joint = abs(fract(vec2(spot.x * 2.0 + course * 0.5, spot.y * 3.0) + 0.5) - 0.5) / vec2(2.0, 3.0);
        let stone = 1.0 - detail * inside(min(joint.x, joint.y) - pixel * 0.5, pixel);
        colour = mix(colour, LINE, inside(edge, pixel) * (0.05 + 0.2 * stone));
    }

    if own.x != UNREACHED {
        // Distances are blended between cells, as differences so that large ones keep their precision.
        let others = vec3(beside.x, below.x, across.x);
        var rise = vec3<f32>(vec3<i32>(others - own.x)) / 70.0;
        let known = (others != vec3(UNREACHED)) & (abs(rise) < vec3(6.0));
        rise = select(vec3(0.0), rise, known);
        rise.z = select(rise.x + rise.y, rise.z, known.z && (known.x || known.y));
        let offset = mix(rise.x * near.x, mix(rise.y, rise.z, near.x), near.y);
        let height = f32(own.x % 8400u) / 70.0 + offset;
        let slope = max(length(vec2(mix(rise.x, rise.z - rise.y, near.y), mix(rise.y, rise.z - rise.x, near.x))), 0.3);
        let major = inside(abs(fract(height / 6.0 + 0.04) - 0.5) * 6.0 / slope - pixel * 0.5, pixel);
        let minor = inside(abs(fract(height / 2.0 + 0.12) - 0.5) * 2.0 / slope - pixel * 0.4, pixel);
        let nearness = 1.0 / (1.0 + (f32(own.x) / 70.0 + offset) / 14.0);
        colour = mix(colour, ROUTE, nearness * (0.07 + 0.16 * overlay));
        colour = mix(colour, ROUTE, detail * max(major * (0.11 + 0.45 * overlay), minor * 0.2 * overlay));
    }

    let age = board.z - f32(own.y >> 8u) / 100.0;
    let in_doubt = (own.y & IN_DOUBT) != 0u;
    let pane = mix(1.0, 0.45 + 0.55 * inside(max(near.x, near.y) - 0.46, pixel), detail);
    if in_doubt {
        colour = mix(colour, AMBER, pane * (0.22 + 0.33 * exp(-4.0 * age)));
    } else if own.x != UNREACHED {
        colour = mix(colour, mix(ROUTE, AMBER, exp(-9.0 * age)), pane * 0.3 * exp(-3.5 * age));
    }

    let arrow = vec2<f32>(vec2(own.y >> 4u, own.y >> 6u) & vec2(3u)) - 1.0;
    let shown = max(overlay * 0.6, select(0.0, 0.4, in_doubt)) * detail;
    if shown > 0.0 && any(arrow != vec2(0.0)) {
        let ahead = normalize(arrow);
        let along = vec2(dot(local, ahead), abs(dot(local, vec2(-ahead.y, ahead.x))));
        let tip = vec2(0.22, 0.0);
        let stroke = min(segment(along, -tip, tip), segment(along, vec2(0.08, 0.12), tip));
        colour = mix(colour, select(ROUTE, AMBER, in_doubt), shown * inside(stroke - max(0.022, pixel * 0.5), pixel));
    }

    if tile == PIT {
        let stripes = step(0.5, fract((spot.x - spot.y) * 2.5));
        colour = mix(colour, rock.rgb * 0.9 * exp(6.0 * edge), inside(edge, pixel));
        colour = mix(colour, AMBER * 0.75, detail * stripes * inside(abs(edge + 0.03) - 0.035, pixel));
    } else if tile != 0u && tile < PIT {
        if tile == ROCK {
            let hatch = inside(grain(spot) - pixel * 0.4, pixel) * detail;
            colour = mix(colour, rock.rgb * (1.0 + 0.28 * hatch + 0.5 * (1.0 - detail)), inside(edge, pixel));
            colour = mix(colour, rock.rgb * 2.0, rim);
        } else {
            let paint = select(ROUTE, CREEP, tile == SPAWN);
            colour = mix(colour, paint, inside(edge, pixel) * mix(1.0, 0.17 + 0.25 * exp(7.0 * edge), detail));
            colour = mix(colour, paint, rim);
        }
    }

    let frame = max(abs(spot.x - board.x / 2.0) - board.x / 2.0, abs(spot.y - board.y / 2.0) - board.y / 2.0);
    colour = mix(colour, LINE, inside(-frame, pixel));
    return vec4(pow((colour + 0.055) / 1.055, vec3(2.4)), inside(frame - 1.5 * pixel, pixel));
}
