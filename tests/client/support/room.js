export const TOWER = { game: "hanoi", pegs: [[1, 2, 3], [], []] };
export const TUBES = { game: "words", tubes: ["OZY", "", "JOBS", "CF", "ITS"], edition: 1 };

export function seat(player, fields = {}) {
  return {
    player,
    name: ["Ada", "Bo", "Cy"][player] ?? `Player ${player}`,
    connected: true,
    ready: false,
    out: false,
    bot: false,
    ghost: false,
    self_reported: false,
    status: null,
    moves: 0,
    ms: 0,
    hinted: false,
    board: null,
    stars: 0,
    score: { wins: 0, stars: 0 },
    wait_ms: 0,
    ...fields,
  };
}

export function lobby(fields = {}, settings = {}) {
  return {
    room: "K7M-2QX-9PD",
    watch: "B4XW9-T2MNC",
    phase: "lobby",
    settings: {
      puzzle: "hanoi-3",
      ranking: "fastest",
      hints: true,
      countdown_ms: 3000,
      time_limit_ms: 900_000,
      auto_start: true,
      locked: false,
      challenge: null,
      match: null,
      last_call_ms: null,
      rivals: [],
      ...settings,
    },
    host: 0,
    spectators: 0,
    race: null,
    players: [seat(0), seat(1)],
    history: [],
    saving_delayed: false,
    match: null,
    next_round_in_ms: null,
    next_puzzle: settings.puzzle ?? "hanoi-3",
    ...fields,
  };
}

/** A race in progress; `racers` holds each one's differences from the start. */
export function racing(racers = [{}, {}], settings = {}, board = TOWER) {
  const players = racers.map((fields, i) => seat(i, { status: "racing", board, ...fields }));
  const puzzle = settings.puzzle ?? "hanoi-3";
  const race = {
    race: "r1",
    board,
    par: 7,
    shortest: 7,
    puzzle,
    ms: 0,
    daily: null,
    last_call: null,
  };
  return lobby({ phase: "racing", race, players }, settings);
}

/** A line whose far end is the test. */
export function fakeNetwork() {
  const sockets = [];
  function openSocket() {
    const socket = {
      readyState: 0,
      sent: [],
      send: (text) => socket.sent.push(JSON.parse(text)),
      close() {
        socket.readyState = 3;
      },
      accept() {
        socket.readyState = 1;
        socket.onopen();
      },
      say: (message) => socket.onmessage({ data: JSON.stringify(message) }),
      hangUp: () => socket.onclose(),
    };
    sockets.push(socket);
    return socket;
  }
  return { openSocket, isServerUp: async () => true, sockets, latest: () => sockets.at(-1) };
}
