// The ground, the rock, the walls and the flow field. `src/view/board/` fills the texture, a texel to a cell.
//
// The board is seen from a little to the south. A solid cell shows its top and its south face, both within
// its own square, so nothing hides the cell behind it.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Surface {
    colour: vec4<f32>,
    // The corner and the size of its pattern in the atlas.
    pattern: vec4<f32>,
}

struct Board {
    size: vec2<f32>,
    time: f32,
    // The time for decorative motion, which stands still if motion is reduced.
    drift: f32,
    light: vec3<f32>,
    // How far the field's overlay has faded in.
    overlay: f32,
    floor: Surface,
    path: Surface,
    mud: Surface,
    pit: Surface,
    rock: Surface,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> board: Board;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var cells: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var atlas: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var atlas_sampler: sampler;

// Sets of tiles, with a bit for each `Ground` of `src/view/board/texels.rs`.
const FLOOR: u32 = 1u;
const PATH: u32 = 2u;
const MUD: u32 = 4u;
const PIT: u32 = 8u;
const TOWER: u32 = 16u;
const WALL: u32 = 32u;
const ROCK: u32 = 64u;

const IN_DOUBT: u32 = 8u;
const UNREACHED: u32 = 0x3ffffffu;

const INK: vec3<f32> = vec3(0.078, 0.063, 0.098);
const MASONRY: vec3<f32> = vec3(0.590, 0.650, 0.780);
const TIMBER: vec3<f32> = vec3(0.300, 0.215, 0.160);
const MOONLIGHT: vec3<f32> = vec3(0.640, 0.680, 0.820);
const ROUTE: vec3<f32> = vec3(0.310, 0.820, 0.878);
const AMBER: vec3<f32> = vec3(1.000, 0.702, 0.278);

// The width of a pixel, in cells.
var<private> pixel: f32;
// From 1 down to 0, as a cell gets so small that fine detail would shimmer.
var<private> detail: f32;
// The tiles of the three cells by three around this pixel, in three bits each.
var<private> around: u32;

// `x` holds the distance in bits 0-25, and above it the tiles to the west and to the east. `y` holds the tile in
// bits 0-2, doubt in bit 3, the arrow's x and y (each plus one) in bits 4-5 and 6-7, and above them the time of
// the last change in hundredths of a second.
fn load(cell: vec2<f32>) -> vec2<u32> {
    return textureLoad(cells, vec2<i32>(clamp(cell, vec2(0.0), board.size - 1.0)), 0).xy;
}

// The tiles of a cell and of those on either side, from west to east.
fn row_of(texel: vec2<u32>) -> u32 {
    return ((texel.x >> 26u) & 7u) | ((texel.y & 7u) << 3u) | ((texel.x >> 29u) << 6u);
}

// The set of the tiles in a row.
fn tiles_in(row: u32) -> u32 {
    return (1u << (row & 7u)) | (1u << ((row >> 3u) & 7u)) | (1u << (row >> 6u));
}

// 1 where `gap` is negative, softened over one pixel.
fn inside(gap: f32) -> f32 {
    return clamp(0.5 - gap / pixel, 0.0, 1.0);
}

fn segment(at: vec2<f32>, a: vec2<f32>, b: vec2<f32>) -> f32 {
    return length(at - a - (b - a) * clamp(dot(at - a, b - a) / dot(b - a, b - a), 0.0, 1.0));
}

// How much of the ground within `blur` of `at` has one of `tiles`. `at` is measured from the cell's middle.
fn cover(tiles: u32, at: vec2<f32>, blur: f32) -> f32 {
    let side = step(vec2(0.0), at);
    let four = vec4(around >> (3u * u32(side.x + 3.0 * side.y))) >> vec4(0u, 3u, 9u, 12u);
    let is_in = vec4<f32>((vec4(tiles) >> (four & vec4(7u))) & vec4(1u));
    let weight = clamp(0.5 + (at + 0.5 - side) / (2.0 * blur), vec2(0.0), vec2(1.0));
    return mix(mix(is_in.x, is_in.y, weight.x), mix(is_in.z, is_in.w, weight.x), weight.y);
}

// How far `at` lies outside the rounded outline of `tiles`. Tiles that touch at a corner are joined there.
fn outside(tiles: u32, at: vec2<f32>, rounding: f32) -> f32 {
    let blur = max(rounding, pixel);
    return (0.47 - cover(tiles, at, blur)) * 2.0 * blur;
}

// A number from 0 to 1 that looks random from cell to cell.
fn scatter(cell: vec2<f32>) -> f32 {
    let mixed = (u32(cell.x + 8.0) * 0x9e3779b1u) ^ (u32(cell.y + 8.0) * 0x85ebca6bu);
    return f32(((mixed ^ (mixed >> 15u)) * 0x2c1b3c6du) >> 24u) / 255.0;
}

// A pattern covers two cells by two, and leaves the colour as it is where it is mid-grey.
fn paint(surface: Surface, spot: vec2<f32>) -> vec3<f32> {
    let level = clamp(log2(pixel * 60.0), 0.0, 3.0);
    let margin = exp2(ceil(level)) / 288.0;
    let within = clamp(fract(spot / 2.0), vec2(margin), vec2(1.0 - margin));
    let grey = textureSampleLevel(atlas, atlas_sampler, surface.pattern.xy + within * surface.pattern.zw, level).r;
    return surface.colour.rgb * mix(1.0, 2.15 * sqrt(grey), detail);
}

// Floor that can be built on is a chequer of raised plots.
fn plots(spot: vec2<f32>, local: vec2<f32>) -> vec3<f32> {
    let cell = floor(spot);
    let chequer = fract((cell.x + cell.y) / 2.0);
    let groove = inside(0.5 - 0.55 * pixel - 0.006 - max(abs(local.x), abs(local.y)));
    let lit_edge = inside(min(local.x, local.y) + 0.46 - pixel);
    let shade = 0.11 * chequer + 0.06 * scatter(cell) - 0.05 + 0.09 * lit_edge - 0.3 * groove;
    return mix(board.floor.colour.rgb, paint(board.floor, spot), 0.7) * (1.0 + detail * shade);
}

fn ground(spot: vec2<f32>, local: vec2<f32>, near: u32) -> vec3<f32> {
    let plot = FLOOR | TOWER | WALL;
    if (near & (PATH | MUD)) == 0u {
        return plots(spot, local);
    }
    var colour = paint(board.path, spot);
    if (near & MUD) != 0u {
        let ooze = 0.04 * sin(spot.x * 7.0) * sin(spot.y * 6.0);
        let edge = outside(MUD | ROCK | PIT, local, 0.3) + ooze - 0.06;
        let mud = paint(board.mud, spot) * (1.0 + 0.35 * inside(-edge - 0.1));
        colour = mix(colour, mud, inside(edge) * step(0.02, cover(MUD, local, 0.2)));
    }
    if (near & plot) != 0u {
        // A plot stands a little above the path, so it shows a kerb.
        let kerb = outside(plot, local - vec2(0.0, 0.09), 0.1);
        colour = mix(colour, board.floor.colour.rgb * 0.55, inside(kerb));
        let edge = outside(plot, local, 0.1);
        colour = mix(colour, plots(spot, local) * (1.0 + 0.25 * detail * inside(-edge - 0.05)), inside(edge));
    }
    return colour;
}

// A pit shows its north side, which falls away to whatever lies below.
fn pit(above: vec3<f32>, spot: vec2<f32>, local: vec2<f32>) -> vec3<f32> {
    let edge = outside(PIT, local, 0.24);
    let depth = cover(PIT, local - vec2(0.0, 0.25), 0.25);
    let bottom = inside(outside(PIT, local - vec2(0.0, 0.48), 0.24));
    let drift = board.drift * vec2(0.05, 0.0) + 0.06 * sin(spot.yx * 0.9 + board.drift * 0.7);
    let below = paint(board.pit, spot * 0.7 + drift) * (0.45 + 0.55 * cover(PIT, local - vec2(0.15, 0.3), 0.5));
    let streaks = 1.0 + 0.14 * detail * sin(spot.x * 17.0 + 2.0 * sin(spot.x * 5.0));
    let side = mix(board.rock.colour.rgb * 0.5, board.pit.colour.rgb * 0.45, depth) * streaks;
    let lip = inside(abs(edge - 0.03) - 0.03) * detail;
    var colour = above * (1.0 + 0.5 * lip) + board.pit.colour.rgb * 0.5 * cover(PIT, local, 0.5);
    colour = mix(colour, mix(side, below, bottom), inside(edge));
    return mix(colour, INK, 0.8 * detail * inside(abs(edge + 0.02) - 0.02));
}

// Draws a mass of `tiles` that stands `height` cells high, with the given colours on its top and its face.
fn block(
    beneath: vec3<f32>,
    tiles: u32,
    local: vec2<f32>,
    height: f32,
    rounding: f32,
    top: vec3<f32>,
    face: vec3<f32>,
) -> vec3<f32> {
    let edge = outside(tiles, local, rounding);
    let brink = outside(tiles, local + vec2(0.0, height), rounding);
    let foot = cover(tiles, local + vec2(0.0, height / 2.0), height / 2.0);
    let lit = 1.0 - cover(tiles, local - 0.08, 0.04);
    let shaded = 1.0 - cover(tiles, local + vec2(0.08, 0.0), 0.04);
    let bevel = 0.26 * max(lit, inside(-brink - 0.05)) - 0.16 * shaded;
    var colour = mix(face * (0.72 + 0.4 * foot), top * (1.0 + detail * bevel), inside(brink));
    colour = mix(colour, INK, 0.85 * detail * inside(-edge - max(0.035, pixel)));
    return mix(beneath, colour, inside(edge));
}

fn rock(beneath: vec3<f32>, spot: vec2<f32>, local: vec2<f32>) -> vec3<f32> {
    let face = paint(board.rock, spot * vec2(1.0, 1.7)) * vec3(0.5, 0.5, 0.58);
    return block(beneath, ROCK, local, 0.36, 0.2, paint(board.rock, spot), face);
}

// Each cell of a wall has a capstone of its own, so that the cells can be counted.
fn wall(beneath: vec3<f32>, spot: vec2<f32>, local: vec2<f32>) -> vec3<f32> {
    let height = 0.3;
    let stone = spot + vec2(0.0, height);
    let seam = abs(fract(stone) - 0.5);
    let joint = inside(0.48 - 0.3 * pixel - max(seam.x, seam.y));
    let panel = inside(max(seam.x, seam.y) - 0.26);
    let top = MASONRY * (0.95 + detail * (0.08 * scatter(floor(stone)) - 0.34 * joint - 0.1 * panel));
    let course = vec2(spot.x * 2.0 + 0.5 * floor(spot.y * 7.0), spot.y * 7.0);
    let mortar = abs(fract(course + 0.5) - 0.5) / vec2(2.0, 7.0);
    let face = MASONRY * vec3(0.54, 0.55, 0.62) * (1.0 - 0.3 * detail * inside(min(mortar.x, mortar.y) - 0.01));
    return block(beneath, WALL, local, height, 0.12, top, face);
}

// Lines of equal distance from the exit, and a tint that deepens towards it.
fn contours(beneath: vec3<f32>, cell: vec2<f32>, local: vec2<f32>, own: u32) -> vec3<f32> {
    let near = abs(local);
    let toward = select(vec2(-1.0), vec2(1.0), local >= vec2(0.0));
    let others = vec3(load(cell + vec2(toward.x, 0.0)).x, load(cell + vec2(0.0, toward.y)).x, load(cell + toward).x) & vec3(UNREACHED);
    // Distances are blended between cells, as differences so that large ones keep their precision.
    var rise = vec3<f32>(vec3<i32>(others - own)) / 70.0;
    let known = (others != vec3(UNREACHED)) & (abs(rise) < vec3(6.0));
    rise = select(vec3(0.0), rise, known);
    rise.z = select(rise.x + rise.y, rise.z, known.z && (known.x || known.y));
    let offset = mix(rise.x * near.x, mix(rise.y, rise.z, near.x), near.y);
    let height = f32(own % 8400u) / 70.0 + offset;
    let slope = max(length(vec2(mix(rise.x, rise.z - rise.y, near.y), mix(rise.y, rise.z - rise.x, near.x))), 0.3);
    let major = inside(abs(fract(height / 6.0 + 0.04) - 0.5) * 6.0 / slope - pixel * 0.5);
    let minor = inside(abs(fract(height / 2.0 + 0.12) - 0.5) * 2.0 / slope - pixel * 0.4);
    let nearness = 1.0 / (1.0 + (f32(own) / 70.0 + offset) / 14.0);
    let strength = 0.25 * nearness + detail * max(0.6 * major, 0.25 * minor);
    return mix(beneath, mix(beneath * 0.55, ROUTE, strength), board.overlay);
}

// Word spreading: cells that await repair are amber, and those just repaired flash.
fn field(beneath: vec3<f32>, cell: vec2<f32>, local: vec2<f32>, texel: vec2<u32>) -> vec3<f32> {
    let own = vec2(texel.x & UNREACHED, texel.y);
    var colour = beneath;
    if board.overlay > 0.01 && own.x != UNREACHED {
        colour = contours(colour, cell, local, own.x);
    }
    let age = board.time - f32(own.y >> 8u) / 100.0;
    let in_doubt = (own.y & IN_DOUBT) != 0u;
    let pane = mix(1.0, 0.45 + 0.55 * inside(max(abs(local.x), abs(local.y)) - 0.46), detail);
    if in_doubt {
        colour = mix(colour, AMBER, pane * (0.27 + 0.3 * exp(-4.0 * age)));
    } else if own.x != UNREACHED && age < 2.0 {
        colour = mix(colour, mix(ROUTE, AMBER, exp(-9.0 * age)), pane * 0.4 * exp(-3.5 * age));
    }

    let arrow = vec2<f32>(vec2(own.y >> 4u, own.y >> 6u) & vec2(3u)) - 1.0;
    let shown = max(board.overlay * 0.7, select(0.0, 0.75, in_doubt)) * detail;
    if shown > 0.01 && any(arrow != vec2(0.0)) {
        let ahead = normalize(arrow);
        let along = vec2(dot(local, ahead), abs(dot(local, vec2(-ahead.y, ahead.x))));
        let tip = vec2(0.22, 0.0);
        let stroke = min(segment(along, -tip, tip), segment(along, vec2(0.08, 0.12), tip));
        colour = mix(colour, select(ROUTE, AMBER, in_doubt), shown * inside(stroke - max(0.022, pixel * 0.5)));
    }
    return colour;
}

// The wooden tray that holds the model, and its shadow on the table. `gap` is the distance from the board.
fn tray(model: vec3<f32>, spot: vec2<f32>, gap: f32) -> vec4<f32> {
    let raised = abs(spot - board.size / 2.0 - vec2(0.0, 0.06)) - board.size / 2.0 - vec2(0.0, 0.06);
    let base = max(raised.x, raised.y) - 0.17;
    let rim = TIMBER * (0.55 + 0.45 * inside(gap - 0.17) + 0.35 * inside(abs(gap - 0.13) - 0.025));
    let colour = mix(rim, model * (1.0 - 0.6 * inside(-gap - 0.03)), inside(gap));
    return vec4(colour * inside(base), max(inside(base), 0.7 - 3.5 * base));
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let spot = vec2(in.world_position.x, -in.world_position.y);
    pixel = length(dpdx(spot));
    detail = smoothstep(4.0, 11.0, 1.0 / pixel);
    let cell = floor(spot);
    let local = spot - cell - 0.5;

    let texel = load(cell);
    let rows = vec3(row_of(load(cell - vec2(0.0, 1.0))), row_of(texel), row_of(load(cell + vec2(0.0, 1.0))));
    around = rows.x | (rows.y << 9u) | (rows.z << 18u);
    // Whatever is not among the tiles around is skipped.
    let near = tiles_in(rows.x) | tiles_in(rows.y) | tiles_in(rows.z);

    var colour = field(ground(spot, local, near), cell, local, texel);
    if (near & PIT) != 0u {
        colour = pit(colour, spot, local);
    }
    let solid = ROCK | WALL | TOWER;
    if (near & solid) != 0u {
        let shadow = max(cover(solid, local - vec2(0.26, 0.2), 0.14), 0.8 * cover(solid, local, 0.3));
        colour *= mix(vec3(1.0), vec3(0.46, 0.47, 0.6), shadow);
        if (near & ROCK) != 0u {
            colour = rock(colour, spot, local);
        }
        if (near & WALL) != 0u {
            colour = wall(colour, spot, local);
        }
    }

    // A lamp hangs over the board's upper left, and moonlight reaches the rest.
    let from_lamp = spot / board.size - vec2(0.44, 0.42);
    colour *= mix(board.light * 1.1, MOONLIGHT, min(1.7 * dot(from_lamp, from_lamp), 1.0));

    let beyond = abs(spot - board.size / 2.0) - board.size / 2.0;
    let framed = tray(colour, spot, max(beyond.x, beyond.y));
    return vec4(pow((framed.rgb + 0.055) / 1.055, vec3(2.4)), framed.a);
}
