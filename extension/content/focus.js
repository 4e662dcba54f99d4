// Moves the focus for an instant without the page noticing.

const FOCUS_EVENTS = ["blur", "focusout", "focus", "focusin"];

/**
 * Returns a function that gives the focus back to its owner, with the caret where it is now.
 * @param {EventTarget | null} owner
 */
export function rememberFocus(owner) {
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = getSelection() ?? {};
  return () =>
    unnoticed(() => {
      if (!(owner instanceof HTMLElement) || owner === document.activeElement) return;
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      owner.focus({ preventScroll: true });
      if (owner.isContentEditable && anchorNode?.isConnected && focusNode?.isConnected) {
        getSelection()?.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
      }
    });
}

/**
 * Keeps the focus events that an action causes from the page.
 * @param {() => void} action
 * @param {Element} [exception] It gets its own events.
 */
export function unnoticed(action, exception) {
  /** @param {Event} event */
  const mute = (event) => event.target === exception || event.stopImmediatePropagation();
  for (const type of FOCUS_EVENTS) addEventListener(type, mute, true);
  action();
  for (const type of FOCUS_EVENTS) removeEventListener(type, mute, true);
}
