// Small things that every part of the page needs.

/**
 * The element with this id, which must be of this type.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`#${id} is not an ${type.name}`);
  return found;
}

/** @param {string} id */
export const element = (id) => typed(id, HTMLElement);
/** @param {string} id */
export const input = (id) => typed(id, HTMLInputElement);
/** @param {string} id */
export const button = (id) => typed(id, HTMLButtonElement);

let toastTimer = 0;

/**
 * Shows a message for a few seconds.
 * @param {string} message
 */
export function toast(message) {
  element("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element("toast").replaceChildren(), 2000 + 40 * message.length);
}
