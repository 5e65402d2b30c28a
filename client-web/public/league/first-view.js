/**
 * Asks for a newcomer's view of the league while the page's other modules are still on their way.
 * That is why it imports nothing, and so only guesses at who is a newcomer.
 */

const league = location.pathname.split("/").pop() ?? "";

let view = isKnownHere()
  ? null
  : fetch(`api/leagues/${league}`, { signal: AbortSignal.timeout(5000) })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);

/** The view for somebody without a token, once. Null if it must be asked for in the usual way. */
export function takeFirstView() {
  const first = view;
  view = null;
  return first;
}

function isKnownHere() {
  try {
    return location.hash !== "" || localStorage.getItem("hanoi-race:leagues")?.includes(league);
  } catch {
    return false;
  }
}
