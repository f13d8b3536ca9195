// The explorer's page. The address holds all its state, so a link shares a position and Back undoes.
// Text from the server is only ever set as text.

/**
 * @typedef {{game: string, position: string, to_move: string, moves: string}} Address
 * @typedef {{x: number, y: number, layer: number, name: string, mark: string, move: ?string, on_line: boolean}} Cell
 * @typedef {{cells: Cell[], regions: {name: string, mark: string}[], left_right: string, top_bottom: string,
 *            gravity: boolean}} Board
 * @typedef {{game: string, to_move: string, start: {position: string, to_move: string}, played: string[],
 *            legal: string[], over: ?string, text: string, board: ?Board}} View
 * @typedef {{move: string, note: string, words: string, best: boolean, estimate?: number}} Value
 * @typedef {{done: boolean, error?: string, words?: string, stopped?: ?string, line?: string[],
 *            moves?: Value[]}} Analysis
 */

const favourites = ["tictactoe", "torus3", "plane4", "klein4", "torus5:k=4", "connect4:w=5,h=4", "cube3", "ultimate",
  "vanishing", "morris"];

/** @type {?View} */ let view = null;
/** @type {Address} */ let address = { game: "", position: "", to_move: "", moves: "" };
/** @type {string[]} */ let line = [];
let asking = new AbortController();
let isLoading = false;

/** @param {string} id @returns {any} */
const byId = (id) => document.getElementById(id);

/** A name may hold characters that reorder the text around it. @param {string} text @returns {string} */
function printable(text) {
  return text.replace(/(?![\t\n])[\p{Cc}\p{Bidi_Control}]/gu, "\uFFFD");
}

/** @param {string} tag @param {string} classes @param {string} text @returns {HTMLElement} */
function element(tag, classes = "", text = "") {
  return Object.assign(document.createElement(tag), { className: classes, textContent: printable(text) });
}

/** @param {string} route @param {object} body @param {AbortSignal} [signal] @returns {Promise<Response>} */
async function post(route, body, signal) {
  const response = await fetch(`api/${route}`, {
    method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal,
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** @param {any} error */
function complain(error) {
  if (error.name === "AbortError") return;
  const message = error instanceof TypeError ? "the server does not answer. Start zermelo serve again." : error.message;
  byId("error").textContent = message.charAt(0).toUpperCase() + message.slice(1);
  byId("error").scrollIntoView({ block: "nearest" });
}

// Going somewhere.

/** Shows a position, and stops the search of the last. @param {object} wanted @param {boolean} isNew */
async function go(wanted, isNew = true) {
  isLoading = true;
  try {
    /** @type {View} */ const next = await (await post("position", wanted)).json();
    const start = "position" in wanted && wanted.position ? next.start : { position: "", to_move: "" };
    const side = "to_move" in wanted && wanted.to_move ? next.start.to_move : start.to_move;
    address = { game: next.game, position: start.position, to_move: side, moves: next.played.join(" ") };
    view = next;
  } catch (error) {
    return complain(error);
  } finally {
    isLoading = false;
  }
  const hash = `#${new URLSearchParams(Object.entries(address).filter(([, value]) => value))}`;
  history[isNew && hash !== location.hash ? "pushState" : "replaceState"](null, "", hash);
  asking.abort();
  asking = new AbortController();
  draw(view);
  if (!view.over) await analyse(asking.signal).catch(complain);
}

/** @param {string[]} moves all that are to be played from the start */
function goAfter(moves) {
  if (!isLoading) go({ ...address, moves: moves.join(" ") });
}

/** @param {...string} moves */
const play = (...moves) => view && goAfter([...view.played, ...moves]);
const undo = () => view?.played.length && goAfter(view.played.slice(0, -1));
const step = () => line.length && play(line[0]);

async function followAddress() {
  await go(Object.fromEntries(new URLSearchParams(location.hash.slice(1))), false);
}

/** @param {AbortSignal} signal */
async function analyse(signal) {
  const reader = (await post("analysis", address, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const { done, value } = await reader.read();
    if (done || signal.aborted) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    if (lines.length) showAnalysis(JSON.parse(lines.at(-1)));
  }
}

// Drawing.

/** The cell that a place beyond the edge shows. The left or right edge is crossed first.
 * @param {Board} board @param {number} width @param {number} height @param {number} x @param {number} y */
function cellAcross(board, width, height, x, y) {
  if (x < 0 || x >= width) [x, y] = [(x + width) % width, board.left_right === "twisted" ? height - 1 - y : y];
  if (y < 0 || y >= height) [x, y] = [board.top_bottom === "twisted" ? width - 1 - x : x, (y + height) % height];
  return board.cells[y * width + x];
}

/** @param {HTMLElement} item @param {number} x in half cells @param {number} y @param {number} w @param {number} h */
function placed(item, x, y, w = 1, h = 1) {
  item.style.gridArea = `${y + 1} / ${x + 1} / span ${h} / span ${2 * w}`;
  return item;
}

/** @param {Board} board @param {Cell} cell @param {boolean} isCopy */
function cellButton(board, cell, isCopy) {
  const isFree = cell.mark === ".";
  const button = element("button", "cell");
  button.append(element("span", "", isFree ? "" : cell.mark));
  if (board.cells.length <= 49) button.append(element("small", "", board.gravity ? cell.move ?? "" : cell.name));
  button.classList.toggle(cell.mark, !isFree);
  button.classList.toggle("on-line", cell.on_line);
  button.classList.toggle("copy", isCopy);
  button.tabIndex = -1;
  button.dataset.name = cell.name;
  button.ariaLabel = `${cell.name}: ${isFree ? "free" : cell.mark}`;
  if (isCopy) button.ariaHidden = "true";
  if (cell.move !== null) button.dataset.move = cell.move;
  // A stone may be dropped from anywhere in its column.
  const isBelow = (/** @type {Cell} */ other) => other.move !== null && other.x === cell.x &&
    (board.cells.at(-1).layer === 0 || other.y === cell.y);
  const move = cell.move ?? (board.gravity && isFree ? board.cells.find(isBelow)?.move : null);
  button.onclick = () => move && play(move);
  return button;
}

/** @param {Board} board @param {Cell[]} cells of one layer @param {number} layers */
function drawLayer(board, cells, layers) {
  const left = Math.min(...board.cells.map((cell) => cell.x));
  const top = Math.min(...cells.map((cell) => cell.y));
  const width = (Math.max(...board.cells.map((cell) => cell.x)) - left) / 2 + 1;
  const height = Math.max(...cells.map((cell) => cell.y)) - top + 1;
  const isRectangle = board.cells.length === width * height;
  const margin = (/** @type {string} */ gluing, /** @type {number} */ size) =>
    gluing === "none" || !isRectangle ? 0 : Math.min(size, width > 7 ? 1 : 2);
  const [across, down] = [margin(board.left_right, width), margin(board.top_bottom, height)];

  const layer = element("div", "layer");
  layer.style.setProperty("--columns", `${width + 2 * across}`);
  layer.style.setProperty("--share", layers > 1 ? "(50cqw - 0.8rem)" : "min(100cqw - 4px, max(100vh - 16rem, 20rem))");
  for (const cell of cells) {
    layer.append(placed(cellButton(board, cell, false), cell.x - left + 2 * across, cell.y - top + down));
  }
  for (let y = -down; y < height + down && across + down > 0; ++y) {
    for (let x = -across; x < width + across; ++x) {
      if (x >= 0 && x < width && y >= 0 && y < height) continue;
      layer.append(placed(cellButton(board, cellAcross(board, width, height, x, y), true), 2 * (x + across), y + down));
    }
  }
  if (across + down > 0) layer.append(placed(element("div", "frame"), 2 * across, down, width, height));
  board.regions.forEach((region, i) => {
    const isWon = region.mark === "X" || region.mark === "O";
    const frame = isWon ? element("div", `frame ${region.mark}`, region.mark) : element("div", "frame");
    frame.classList.toggle("drawn", region.mark === "#");
    frame.classList.toggle("playable", cells.some((cell) => cell.move?.startsWith(region.name)));
    layer.append(placed(frame, 6 * (i % 3), 3 * Math.floor(i / 3), 3, 3));
  });
  return layer;
}

/** @param {?Board} board @returns {string} */
function explain(board) {
  if (!board) return "";
  const open = board.regions.filter((region) => board.cells.some((cell) => cell.move?.startsWith(region.name)));
  if (open.length > 1) return "Play in any board that has a thick frame.";
  if (open.length === 1) return `Play in board ${open[0].name}, which has the thick frame.`;
  if (board.left_right === "none" && board.top_bottom === "none") return "";
  return "The faint cells are copies of those across the glued edges, so that every line looks straight.";
}

/** A move with its cells as the board labels them, as in b2-c2 for 4-5. @param {string} move @returns {string} */
function nameOf(move) {
  const cells = view.board?.gravity ? [] : view.board?.cells ?? [];
  if (cells.some((cell) => cell.name === move)) return move;
  return move.split("-").map((part) => cells[Number(part)]?.name ?? part).join("-");
}

/** @param {string} id @param {string[]} moves @param {(i: number) => void} act @param {string} otherwise */
function listMoves(id, moves, act, otherwise) {
  const buttons = moves.map((move, i) => Object.assign(element("button", "", nameOf(move)), { onclick: () => act(i) }));
  byId(id).replaceChildren(...(buttons.length ? buttons : [element("span", "aside", otherwise)]));
  return buttons;
}

/** @param {View} shown */
function draw(shown) {
  const { board, legal, played } = shown;
  const focus = /** @type {HTMLElement} */ (document.activeElement);
  const focusedPart = focus?.closest("#board, #moves, #line, #played");
  if (board) {
    const numbers = [...new Set(board.cells.map((cell) => cell.layer))];
    const layers = numbers.map((number) => board.cells.filter((cell) => cell.layer === number));
    byId("board").replaceChildren(...layers.map((cells) => drawLayer(board, cells, layers.length)));
    // The board is one stop for Tab, and the arrows move within it.
    const cells = ownCells();
    const stop = cells.find((cell) => cell.dataset.name === focus?.dataset.name && !board.regions.length) ??
      cells.find((cell) => cell.dataset.move) ?? cells[0];
    stop.tabIndex = 0;
  } else {
    byId("board").replaceChildren(element("pre", "", shown.text));
  }
  listMoves("moves", legal, (i) => play(legal[i]), "None.").forEach((button, i) => {
    Object.assign(button.dataset, { move: legal[i], name: nameOf(legal[i]) });
    button.append(" ", element("span"));
  });
  listMoves("played", played, (i) => goAfter(played.slice(0, i + 1)), "None yet.");
  showLine([]);
  byId("status").textContent = printable(shown.over ?? `${shown.to_move} to move. Searching…`);
  byId("status").dataset.done = `${shown.over !== null}`;
  byId("where").textContent = explain(board);
  byId("error").textContent = "";
  byId("spec").value = shown.game;
  byId("link").hidden = true;
  byId("share").textContent = "Copy link";
  byId("last-label").hidden = !board?.regions.length;
  byId("undo").ariaDisabled = `${played.length === 0}`;
  if (focusedPart) (focusedPart.querySelector("button:not([tabindex='-1'])") ?? byId("undo")).focus();
}

/** @param {string[]} moves */
function showLine(moves) {
  if (moves.length && moves.join(" ") === line.join(" ")) return;
  line = moves;
  listMoves("line", moves, (i) => play(...moves.slice(0, i + 1)), view.over ? "None." : "None is proved.");
  byId("step").ariaDisabled = `${moves.length === 0}`;
}

/** @param {Analysis} analysis */
function showAnalysis(analysis) {
  if (analysis.error) throw new Error(analysis.error);
  if (!analysis.moves) return;
  const values = new Map(analysis.moves.map((value) => [value.move, value]));
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-move]"))) {
    const { note, words, best, estimate } = values.get(button.dataset.move);
    const guess = estimate === undefined ? "" : `estimate ${estimate > 0 ? "+" : ""}${estimate}`;
    const isCell = button.classList.contains("cell");
    button.querySelector("span").textContent = isCell ? note : `· ${note}${best ? " ★" : ""}${guess && ` (${guess})`}`;
    button.title = button.ariaLabel = `${button.dataset.name}: ${words}${best ? ", best" : ""}${guess && `, ${guess}`}`;
    button.classList.remove("open");
    button.classList.add({ W: "win", D: "draw", L: "loss" }[note[0]] ?? "open");
    button.classList.toggle("best", best);
  }
  showLine(analysis.line);
  const progress = !analysis.done ? " Searching…" : analysis.stopped ? " The search stopped at its limit." : "";
  const status = `${view.to_move} to move. ${analysis.words}${progress}`;
  if (byId("status").textContent !== status) byId("status").textContent = status;
  byId("status").dataset.done = `${analysis.done}`;
}

// Input.

/** @returns {HTMLElement[]} */
const ownCells = () => [...byId("board").querySelectorAll(".cell:not(.copy)")];

/** To the nearest cell in the arrow's direction. @param {KeyboardEvent} event */
function moveFocus(event) {
  const [dx, dy] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [0, 0];
  if (dx === 0 && dy === 0) return;
  event.preventDefault();
  const from = /** @type {HTMLElement} */ (event.target).getBoundingClientRect();
  const distance = (/** @type {HTMLElement} */ cell) => {
    const to = cell.getBoundingClientRect();
    const [x, y] = [to.x - from.x, to.y - from.y];
    return x * dx + y * dy > 1 ? x * dx + y * dy + 3 * Math.abs(x * dy + y * dx) : Infinity;
  };
  const nearest = ownCells().reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
  if (distance(nearest) === Infinity) return;
  for (const cell of ownCells()) cell.tabIndex = cell === nearest ? 0 : -1;
  nearest.focus();
}

async function share() {
  Object.assign(byId("link"), { value: location.href, hidden: false }).select();
  await navigator.clipboard.writeText(location.href);
  byId("share").textContent = "Copied";
}

/** @param {string} id @param {() => void} act */
function onSubmit(id, act) {
  byId(id).onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    act();
  };
}

async function listGames() {
  const { first, games } = await (await fetch("api/games")).json();
  const group = (/** @type {string} */ label, /** @type {HTMLOptionElement[]} */ options) => {
    const item = Object.assign(document.createElement("optgroup"), { label });
    item.append(...options);
    return item;
  };
  byId("games").append(
    new Option("Choose a game…", ""),
    group("To begin with", [first, ...favourites].map((spec) => new Option(spec, spec))),
    group("All games", games.map((/** @type {any} */ game) => new Option(`${game.name}: ${game.summary}`, game.name))));
}

byId("games").onchange = () => byId("games").value && go({ game: byId("games").value });
onSubmit("choose", () => {
  byId("games").value = "";
  go({ game: byId("spec").value });
});
onSubmit("paste", () => go({
  game: address.game, position: byId("pasted").value || " ", to_move: byId("side").value,
  marks: byId("marks").value, cell_order: byId("order").value,
  last_move: byId("last-label").hidden ? "" : byId("last").value,
}));
byId("undo").onclick = undo;
byId("step").onclick = step;
byId("restart").onclick = () => go({ game: address.game });
// If the browser keeps the clipboard to itself, the link stays selected.
byId("share").onclick = () => share().catch(() => {});
byId("board").onkeydown = moveFocus;
document.onkeydown = (event) => {
  if (/** @type {HTMLElement} */ (event.target).matches("input, textarea, select")) return;
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  if (event.key === "u") undo();
  if (event.key === "n") step();
};
window.onpopstate = followAddress;
listGames().catch(complain);
followAddress();
