// Starts Swagger UI on the spec that this server holds.

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followTheme);
followTheme();

/**
 * Swagger UI keeps the name of the chosen example when the media type changes, finds no such
 * example there, and sends the word "string". This plug-in chooses the new type's first example.
 * @param {any} system
 */
function firstExampleOfType(system) {
  /** @type {(original: Function) => (change: {value: string, pathMethod: string[]}) => void} */
  const setRequestContentType = (original) => (change) => {
    const { value, pathMethod } = change;
    const place = ["paths", ...pathMethod, "requestBody", "content", value, "examples"];
    const name = system.specSelectors.specJson().getIn(place)?.keySeq().first();
    const context = { contextType: "requestBody", contextName: "requestBody" };
    system.oas3Actions.setActiveExamplesMember({ name, pathMethod, ...context });
    return original(change);
  };
  return { statePlugins: { oas3: { wrapActions: { setRequestContentType } } } };
}

/** @type {(settings: object) => void} */
const startSwagger = Reflect.get(window, "SwaggerUIBundle");
startSwagger({
  dom_id: "#swagger",
  url: new URL("openapi.yaml", location.href).href,
  plugins: [firstExampleOfType],
  deepLinking: true,
  displayRequestDuration: true,
  // The default would send the spec's address to another host.
  validatorUrl: null,
});
