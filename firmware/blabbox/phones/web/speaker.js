// Plays the box's sounds, music and voice on the watch page. The voice comes as sound too, made by
// the box, so it is the same voice, and a television needs no speech of its own.

import { keyed } from "./link.js";

// What took longer than this to load would only confuse.
const SOUND_LATE_MS = 400;
const SPEECH_LATE_MS = 2000;
// The music's levels, which are the box's own.
const [ALONE, SOFT, UNDER_SPEECH] = [0.42, 0.17, 0.05];

/** @type {AudioContext | null} */
let speaker = null;
/** @type {Map<string, Promise<AudioBuffer>>} */
const sounds = new Map();
/** @type {AudioBufferSourceNode | null} */
let speech = null;
let linesBegun = 0;
/** @type {{ name: string, audio: AudioContext, level: GainNode, source?: AudioBufferSourceNode } | null} */
let music = null;
let soft = false;

export const soundIsOn = () => Boolean(speaker);

/** Call it on a click, since only then will a browser allow sound. */
export function toggleSound() {
  if (speaker) speaker.close();
  speaker = speaker ? null : new AudioContext();
}

/**
 * @param {AudioContext} audio
 * @param {Promise<Response>} answer
 */
const decoded = async (audio, answer) => audio.decodeAudioData(await (await answer).arrayBuffer());

/**
 * @param {AudioContext} audio
 * @param {AudioBuffer} buffer
 */
function start(audio, buffer) {
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
  return source;
}

/** @param {string} name */
export async function playSound(name) {
  const [audio, askedAt] = [speaker, performance.now()];
  if (!audio) return;
  const loading = sounds.get(name) || decoded(audio, fetch(`/sounds/${name}.wav`));
  sounds.set(name, loading);
  const buffer = await loading.catch(() => null);
  if (!buffer) sounds.delete(name);
  else if (audio === speaker && performance.now() - askedAt < SOUND_LATE_MS) start(audio, buffer);
}

/** @param {boolean} speaking whether the box has a new line. Either way the last is cut off */
export async function followSpeech(speaking) {
  const [audio, askedAt, line] = [speaker, performance.now(), ++linesBegun];
  if (speech) speech.stop();
  speech = null;
  levelMusic();
  if (!audio || !speaking) return;
  const buffer = await decoded(audio, fetch(keyed("/speech"), { method: "POST" })).catch(() => null);
  const wanted = audio === speaker && line === linesBegun && performance.now() - askedAt < SPEECH_LATE_MS;
  if (!(buffer && wanted)) return;
  speech = start(audio, buffer);
  speech.onended = () => line === linesBegun && followSpeech(false);
  levelMusic();
}

function levelMusic() {
  const level = speech ? UNDER_SPEECH : soft ? SOFT : ALONE;
  if (music) music.level.gain.setTargetAtTime(level, music.audio.currentTime, speech ? 0.02 : 0.3);
}

/**
 * @param {string} name of the piece, or "" for none. One that the browser cannot read is left out
 * @param {boolean} softly
 */
export async function followMusic(name, softly) {
  const audio = speaker;
  soft = softly;
  if (music && (music.name !== name || music.audio !== audio)) {
    if (music.source) music.source.stop();
    music = null;
  }
  if (!music && audio && name) {
    const piece = (music = { name, audio, level: new GainNode(audio, { gain: 0 }) });
    const buffer = await decoded(audio, fetch(`/sounds/${name}.ogg`)).catch(() => null);
    if (!buffer || piece !== music) return;
    music.source = new AudioBufferSourceNode(audio, { buffer, loop: true });
    music.source.connect(music.level).connect(audio.destination);
    music.source.start();
  }
  levelMusic();
}
