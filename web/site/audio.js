// Plays the sounds that the game makes. A browser allows none until the first gesture.

/** How much music is kept queued, in seconds, so that a slow frame leaves no gap. */
const MUSIC_AHEAD = 1.5;

/** @type {{ samples: Float32Array<ArrayBuffer>, buffer?: AudioBuffer }[]} */
const effects = [];
let sampleRate = 0;
/** The frame of the context's clock at which the queued music ends. */
let musicEnd = 0;
/** @type {{ context: AudioContext, output: AudioNode, musicVolume: GainNode } | undefined} */
let desk;

/**
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} rate
 */
export function addSound(samples, rate) {
  effects.push({ samples });
  sampleRate = rate;
}

/**
 * @param {AudioContext} context
 * @param {Float32Array<ArrayBuffer>} samples
 * @returns {AudioBuffer}
 */
function toBuffer(context, samples) {
  const buffer = context.createBuffer(1, samples.length, sampleRate);
  buffer.copyToChannel(samples, 0);
  return buffer;
}

function wake() {
  if (!desk && sampleRate && globalThis.AudioContext) {
    // At the game's own rate, the pieces of music are not resampled one by one, and so join with no click.
    const context = new AudioContext({ sampleRate });
    const output = new DynamicsCompressorNode(context, { threshold: -6, knee: 6 });
    const musicVolume = new GainNode(context, { gain: 0 });
    musicVolume.connect(output).connect(context.destination);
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
  const buffer = (effects[index].buffer ??= toBuffer(context, effects[index].samples));
  const source = new AudioBufferSourceNode(context, { buffer, playbackRate });
  source
    .connect(new GainNode(context, { gain }))
    .connect(new StereoPannerNode(context, { pan }))
    .connect(output);
  source.start();
}

/**
 * Sets the music's volume, and returns how many more samples of it are wanted now.
 * @param {number} gain
 * @returns {number}
 */
export function cueMusic(gain) {
  if (desk?.context.state !== "running") return 0;
  const now = desk.context.currentTime;
  desk.musicVolume.gain.setTargetAtTime(gain, now, 0.05);
  musicEnd = Math.max(musicEnd, Math.ceil((now + 0.1) * sampleRate));
  return gain > 0 ? Math.max(0, Math.floor((now + MUSIC_AHEAD) * sampleRate) - musicEnd) : 0;
}

/** @param {Float32Array<ArrayBuffer>} samples */
export function queueMusic(samples) {
  if (!desk) return;
  const buffer = toBuffer(desk.context, samples);
  const source = new AudioBufferSourceNode(desk.context, { buffer });
  source.connect(desk.musicVolume);
  source.start(musicEnd / sampleRate);
  musicEnd += samples.length;
}
