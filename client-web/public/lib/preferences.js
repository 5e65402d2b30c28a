import { el } from "./dom.js";
import { profile } from "./profile.js";
import { openDialog, segmented } from "./widgets.js";

export function openPreferences() {
  const { theme, shortcuts } = profile.read();
  const themes = { system: "System", light: "Light", dark: "Dark" };
  const keys = el("input", {
    type: "checkbox",
    checked: shortcuts,
    onchange: () => profile.update((saved) => ({ ...saved, shortcuts: keys.checked })),
  });
  openDialog(
    "Preferences",
    segmented("Theme", themes, theme, setTheme),
    el("label", { class: "check" }, keys, "Game keys work anywhere on the page"),
    el("p", { class: "muted small" }, "With this off, they work only while the board has focus."),
    el("a", { class: "button", href: "scores" }, "Your scores, export and import"),
  );
}

/** @param {string} theme */
function setTheme(theme) {
  profile.update((saved) => ({ ...saved, theme }));
  document.documentElement.dataset.theme = theme;
}
