// What the user is doing with keys, voice and pointer. Events that Tagwise itself sends don't count.

const MODIFIERS = ["Alt", "AltGraph", "Control", "Meta", "Shift"];

export const user = {
  /** An input method or dictation has unfinished text, which a change of focus would cut short. */
  isComposing: false,
  typedAt: 0,
  /** When they last did something that moves the focus. */
  movedAt: 0,
};

/**
 * Calls back just before any text that the user enters, by whatever means, reaches the page.
 * @param {(event: Event) => void} listener
 * @param {AbortSignal} [signal]
 */
export function onTyping(listener, signal) {
  /** @param {Event} event */
  const filter = (event) => event.isTrusted && !MODIFIERS.includes(keyOf(event)) && listener(event);
  for (const type of ["keydown", "beforeinput", "compositionstart", "paste", "drop"]) {
    addEventListener(type, filter, { capture: true, signal });
  }
}

/** @param {Event} event */
export function keyOf(event) {
  return event instanceof KeyboardEvent ? event.key : "";
}

onTyping((event) => {
  user.typedAt = performance.now();
  if (keyOf(event) === "Tab") user.movedAt = user.typedAt;
});

/** @param {Event} event A field that is removed in mid-composition never ends it, but the focus then moves. */
function note({ type, isTrusted }) {
  if (type !== "pointerdown") user.isComposing = type === "compositionstart";
  else if (isTrusted) user.movedAt = performance.now();
}
for (const type of ["pointerdown", "compositionstart", "compositionend", "focusin"]) addEventListener(type, note, true);
