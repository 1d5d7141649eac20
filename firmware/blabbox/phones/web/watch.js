// The watch page: the room's scene, the way to join, and the box's sounds, music and voice if they are wanted.

import "./code.js";
import "./fit.js";
import { playAloud } from "./awake.js";
import { $ } from "./dom.js";
import { connect, open } from "./link.js";
import { showInvite, showScene, showTheme } from "./scene.js";
import { followMusic, followSpeech, playSound, soundIsOn, toggleSound } from "./speaker.js";

$("sound").onclick = () => {
  toggleSound();
  $("sound").setAttribute("aria-pressed", String(soundIsOn()));
  $("sound-on").hidden = !soundIsOn();
  $("sound-off").hidden = soundIsOn();
  playAloud(soundIsOn());
  playSound("chirp");
  connect(); // whose hello tells the box whether to send its voice here
};

/* eslint-disable tscompat/tscompat -- the button shows only where it works */
$("full-screen").hidden = !document.fullscreenEnabled;
$("full-screen").onclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
/* eslint-enable tscompat/tscompat */

/**
 * Tells the style sheet how much there is to show, since a television has no `:has()`.
 * @param {Scene} scene
 */
function makeRoomFor({ seats, faces, picture: { art, rows, featured } }) {
  $("stage").classList.toggle("with-art", Boolean(art) || faces.length > 0);
  $("plates").classList.toggle("many", seats.length > 7);
  $("rows").classList.toggle("few", rows.length < 6);
  $("rows").classList.toggle("many", rows.length > 8);
  $("rows").classList.toggle("very-many", rows.length > 10);
  $("rows").classList.toggle("tiled", featured !== null);
  [...$("rows").children].forEach((row, at) => row.classList.toggle("featured", at < (featured || 0)));
  $("rows").classList.toggle("under-featured", Boolean(featured));
  $("rows").style.setProperty("--featured", String(featured));
  const marked = document.querySelector(".row.marked");
  if (marked) marked.scrollIntoView({ block: "nearest" });
}

/** @type {import("./link.js").Listener} */
const listener = {
  listening: soundIsOn,
  heard(message) {
    if (message.type === "view" && message.scene) {
      document.documentElement.classList.toggle("calm", message.calm);
      showScene(message.scene);
      makeRoomFor(message.scene);
      followMusic(message.music, message.soft_music);
    } else if (message.type === "view") location.replace(`/${location.search}`); // a phone's key
    else if (message.type === "invite") {
      document.body.classList.toggle("inviting", Boolean(message.code));
      showInvite($("invite"), message);
    } else if (message.type === "sound") playSound(message.name);
    else if (message.type === "speech") followSpeech(message.speaking);
  },
  shutOut(why) {
    showTheme(null);
    $("code-refusal").textContent = why;
    $("code").hidden = false;
    $("sound").hidden = true;
    $("stage").hidden = $("invite").hidden = $("plates").hidden = true;
  },
};

const key = new URLSearchParams(location.search).get("k");
if (key) open(key, listener, false);
else listener.shutOut("");
