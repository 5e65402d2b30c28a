// A blocking script of its own, so that a chosen theme is in place before the first paint.
try {
  const { theme } = JSON.parse(localStorage.getItem("hanoi-race:profile") ?? "{}");
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
} catch {
  // Without storage, the system's theme applies.
}
