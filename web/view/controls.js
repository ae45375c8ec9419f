// Buttons, fields and icons.

import { MAX_SIDE, clamp } from "../model/puzzle.js";
import { html, nothing } from "../vendor/lit-html.js";

/** @import { Size } from "../model/puzzle.js" */

export const ARROWS = { down: "↓", across: "→" };

const LENS = "M12 7A5 5 0 1 1 2 7a5 5 0 0 1 10 0zm-1 4 3 3M5 7h4";
const ICONS = {
  new: "M8 3v10M3 8h10",
  open: "M2 4v8.5h12v-7H8L6.5 3.5H2z",
  paste: "M5.5 3H3.5v11h9V3h-2m-5-1h5v2.5h-5zM6 8h4m-4 3h4",
  share: "M8 10V2M5 4.5 8 2l3 2.5M3 8v6h10V8",
  print: "M4.5 6V2h7v4m-7 6H2V6h12v6h-2.5m-7-2h7v4h-7z",
  undo: "M6 3 3 6l3 3M3 6h7a3.5 3.5 0 0 1 0 7H7",
  redo: "m10 3 3 3-3 3m3-3H6a3.5 3.5 0 0 0 0 7h3",
  smaller: LENS,
  larger: `${LENS}M7 5v4`,
  erase: "M14.5 3.5h-9L1.5 8l4 4.5h9zM8 6l4 4m0-4-4 4",
  pencil: "m2.5 13.5 1-4 7.5-7.5 3 3-7.5 7.5zm7-10 3 3",
  check: "m3 8.5 3.5 3.5L13 4.5",
  hint: "M6 14.5h4M6 12v-1.5a4.5 4.5 0 1 1 4 0V12z",
  play: "M4.5 2.5v11l9-5.5z",
  close: "m4 4 8 8m0-8-8 8",
  move: "M8 1v14M1 8h14M6 3l2-2 2 2M6 13l2 2 2-2M3 6 1 8l2 2m10-4 2 2-2 2",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

/**
 * The names whose flags are set, as a class list.
 * @param {Record<string, unknown>} flags
 */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

/**
 * @param {unknown} content
 * @param {() => unknown} act
 * @param {{look?: string, name?: string, isPressed?: boolean, isDisabled?: boolean}} options
 *   `name` is for a button whose content does not say what it does.
 */
export function button(content, act, { look, name, isPressed, isDisabled } = {}) {
  return html`<button
    type="button"
    class=${look ?? nothing}
    title=${name ?? nothing}
    aria-label=${name ?? nothing}
    aria-pressed=${isPressed ?? nothing}
    ?disabled=${isDisabled}
    @click=${() => act()}
  >
    ${content}
  </button>`;
}

/**
 * A row of buttons of which one is chosen.
 * @template T
 * @param {string} name
 * @param {Record<string, T>} choices By their labels.
 * @param {T | undefined} chosen
 * @param {(choice: T) => void} choose
 */
export function segments(name, choices, chosen, choose) {
  const buttons = Object.entries(choices).map(([label, choice]) =>
    button(label, () => choice === chosen || choose(choice), { isPressed: choice === chosen }),
  );
  return html`<div class="segments" role="group" aria-label=${name}>${buttons}</div>`;
}

/**
 * A listener that passes on the field that an event came from.
 * @param {(field: HTMLInputElement) => void} use
 */
export const withField = (use) => (/** @type {Event} */ event) =>
  use(/** @type {HTMLInputElement} */ (event.currentTarget));

/**
 * A whole number from 1, which takes effect as it is typed.
 * @param {string} label
 * @param {number} value
 * @param {number} most
 * @param {(value: number) => void} set
 */
export function numberField(label, value, most, set) {
  const read = withField(({ valueAsNumber }) => {
    if (valueAsNumber >= 1) set(clamp(Math.floor(valueAsNumber), 1, most));
  });
  return html`<label class="field">
    ${label}
    <input
      type="number"
      inputmode="numeric"
      min="1"
      max=${most}
      .value=${`${value}`}
      @input=${read}
      @focus=${withField((field) => field.select())}
      @blur=${withField((field) => (field.value = `${value}`))}
    />
  </label>`;
}

/**
 * @param {Size} size
 * @param {(change: Partial<Size>) => void} resize
 */
export const sizeFields = (size, resize) => [
  numberField("Rows", size.rows, MAX_SIDE, (rows) => resize({ rows })),
  numberField("Columns", size.cols, MAX_SIDE, (cols) => resize({ cols })),
];
