// What `wasm-bindgen` makes of `src/web.rs`.

export default function init(options: { module_or_path: Response }): Promise<unknown>;
export function start(level?: string): void;
export function simulate(level: string, replay: string): string;
