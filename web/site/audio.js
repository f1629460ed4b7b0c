// Plays the sounds that the game makes. A browser allows none until the first gesture.

/** @typedef {{ samples: Float32Array<ArrayBuffer>, rate: number, buffer?: AudioBuffer }} Clip */

/** @type {Clip[]} */
const effects = [];
/** @type {Clip | undefined} */
let music;
let musicGain = 0;
/** @type {{ context: AudioContext, output: AudioNode, musicVolume: GainNode } | undefined} */
let desk;

/**
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} rate
 * @param {boolean} isMusic
 */
export function addSound(samples, rate, isMusic) {
  if (isMusic) music = { samples, rate };
  else effects.push({ samples, rate });
}

/**
 * @param {AudioContext} context
 * @param {Clip} clip
 * @param {AudioBufferSourceOptions} options
 * @returns {AudioBufferSourceNode}
 */
function start(context, clip, options) {
  if (!clip.buffer) {
    clip.buffer = context.createBuffer(1, clip.samples.length, clip.rate);
    clip.buffer.copyToChannel(clip.samples, 0);
  }
  const source = new AudioBufferSourceNode(context, { buffer: clip.buffer, ...options });
  source.start();
  return source;
}

function wake() {
  if (!desk && music && globalThis.AudioContext) {
    const context = new AudioContext();
    const output = new DynamicsCompressorNode(context, { threshold: -6, knee: 6 });
    const musicVolume = new GainNode(context, { gain: musicGain });
    output.connect(context.destination);
    start(context, music, { loop: true }).connect(musicVolume).connect(output);
    desk = { context, output, musicVolume };
  }
  desk?.context.resume().catch(() => {});
}

for (const type of ["pointerup", "keydown"]) addEventListener(type, wake, { capture: true });
document.addEventListener("visibilitychange", () => {
  (document.hidden ? desk?.context.suspend() : desk?.context.resume())?.catch(() => {});
});

/**
 * @param {number} index
 * @param {number} gain
 * @param {number} pan
 * @param {number} playbackRate
 */
export function playSound(index, gain, pan, playbackRate) {
  // Sounds that were started while it is suspended would all come at once later.
  if (desk?.context.state !== "running") return;
  const { context, output } = desk;
  start(context, effects[index], { playbackRate })
    .connect(new GainNode(context, { gain }))
    .connect(new StereoPannerNode(context, { pan }))
    .connect(output);
}

/** @param {number} gain */
export function setMusic(gain) {
  musicGain = gain;
  desk?.musicVolume.gain.setTargetAtTime(gain, desk.context.currentTime, 0.05);
}
