/** Brings the header of every page to life. */

import { NOT_ARRIVED } from "./loading.js";
import { soundSwitch } from "./sound.js";
import { icon, toast } from "./widgets.js";

const opener = document.getElementById("open-settings");
opener?.before(soundSwitch());
opener?.append(icon("settings"));
opener?.addEventListener("click", () =>
  import("./preferences.js").then(
    (preferences) => preferences.openPreferences(),
    () => toast(NOT_ARRIVED),
  ),
);

for (const link of document.querySelectorAll("a")) {
  if (link.closest(".site-header nav") && link.pathname === location.pathname) {
    link.ariaCurrent = "page";
  }
}
