/** Every sound, as a few soft bell notes of one scale, so that any two agree when they overlap. */

/** @typedef {keyof typeof SOUNDS} SoundName */

/** `notes` are semitones above C5, `step` seconds apart. Each dies away over `ring` seconds. */
export const SOUNDS = {
  lift: { notes: [2], step: 0, ring: 0.08, volume: 0.07 },
  drop: { notes: [-5], step: 0, ring: 0.13, volume: 0.11 },
  word: { notes: [7, 12, 16], step: 0.07, ring: 0.35, volume: 0.08 },
  count: { notes: [0], step: 0, ring: 0.3, volume: 0.12 },
  go: { notes: [12, 7], step: 0, ring: 0.7, volume: 0.08 },
  rival: { notes: [9, 4], step: 0.1, ring: 0.3, volume: 0.06 },
  lastCall: { notes: [14, 9, 14, 9], step: 0.13, ring: 0.25, volume: 0.08 },
  win: { notes: [0, 4, 7, 12, 16], step: 0.09, ring: 0.8, volume: 0.08 },
  champion: { notes: [-5, 0, 4, 7, 4, 7, 12, 16], step: 0.12, ring: 0.9, volume: 0.08 },
};

const C5_HZ = 523.25;
/** Long enough not to click. */
const ATTACK_S = 0.006;
/** Repeats closer than this would only add up to a louder sound. */
const REPEAT_S = 0.04;
const OVERTONES = [0, 1, 0.25, 0.06];

/** @type {{ context?: BaseAudioContext, name?: SoundName, now: number }} */
let last = { now: 0 };

/** @param {BaseAudioContext} context @param {SoundName} name */
export function sound(context, name) {
  const now = context.currentTime;
  if (context === last.context && name === last.name && now < last.now + REPEAT_S) return;
  last = { context, name, now };
  const { notes, step, ring, volume } = SOUNDS[name];
  const periodicWave = new PeriodicWave(context, { imag: OVERTONES });
  notes.forEach((note, i) => {
    const at = now + i * step;
    const frequency = C5_HZ * 2 ** (note / 12);
    const voice = new OscillatorNode(context, { periodicWave, frequency });
    const level = new GainNode(context, { gain: 0 });
    level.gain
      .setValueAtTime(0, at)
      .linearRampToValueAtTime(volume, at + ATTACK_S)
      .exponentialRampToValueAtTime(volume / 200, at + ring);
    voice.connect(level).connect(context.destination);
    voice.start(at);
    voice.stop(at + ring);
  });
}
