// Runs before anything is drawn, on every page. It is ES5, since it must reach browsers that run nothing else.
// So each call must fit one line, or the formatter ends it with a comma.
// biome-ignore-all lint/complexity/useArrowFunction: not in ES5
// biome-ignore-all lint/complexity/useOptionalChain: not in ES5

(function () {
  if (!isNewEnough()) return turnAway();
  applyTheme();
  addEventListener("error", offerReload, true);

  /** In turn, these came with Chromium 111, Firefox 121 and Safari 16.4. */
  function isNewEnough() {
    return (
      window.CSS &&
      CSS.supports("color", "color-mix(in srgb, red, blue)") &&
      CSS.supports("selector(:has(a))") &&
      matchMedia("(width >= 0px)").matches
    );
  }

  /** Takes the page's place, at its address, so that the link can still be copied. */
  function turnAway() {
    // Chromium draws nothing until its parser has met a body.
    document.write("<body>");
    if (window.stop) window.stop();
    var card = add(document.body, "main", "");
    card.style.cssText =
      "max-width: 30em; margin: 2em auto; padding: 1em 1.5em; border-radius: 1em;" +
      "font: 1.1em/1.5 sans-serif; color: #2a1f3a; background: #fffaf0";
    document.title = "Hanoi Race";
    add(card, "h1", "This browser is too old").style.lineHeight = "1.2";
    add(card, "p", "Please update it, or open this link in another browser or on another device.");
    add(card, "p", "Hanoi Race needs Safari 16.4, Chrome 111, Firefox 121, OBS 31 or a later one.");
  }

  function applyTheme() {
    var theme;
    try {
      theme = JSON.parse(localStorage.getItem("hanoi-race:profile") || "{}").theme;
      if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
    } catch (_) {
      // Without storage, the system's theme applies.
    }
  }

  /** A page's script fails whole if one of its modules does not arrive. @param {Event} event */
  function offerReload(event) {
    if (!(event.target instanceof HTMLScriptElement) || !document.body) return;
    removeEventListener("error", offerReload, true);
    var notice = add(document.body, "div", "");
    notice.className = "notice bad row spread";
    notice.setAttribute("role", "alert");
    add(notice, "p", "Part of the page did not arrive.");
    var reload = add(notice, "button", "Reload");
    reload.className = "button small";
    reload.onclick = function () {
      location.reload();
    };
    document.body.insertBefore(notice, document.querySelector("main"));
  }

  /** @param {Element} parent @param {string} tag @param {string} text */
  function add(parent, tag, text) {
    var element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    return element;
  }
})();
