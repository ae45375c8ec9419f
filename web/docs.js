// Starts Swagger UI on the spec that this server holds.

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followTheme);
followTheme();

/** @type {(settings: object) => void} */
const startSwagger = Reflect.get(window, "SwaggerUIBundle");
startSwagger({
  dom_id: "#swagger",
  url: new URL("openapi.yaml", location.href).href,
  deepLinking: true,
  displayRequestDuration: true,
  // The default would send the spec's address to another host.
  validatorUrl: null,
});
