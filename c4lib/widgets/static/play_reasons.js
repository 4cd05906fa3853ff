// The panel that says why the computer moved. Python writes every word and number in it.

function reasonsPanel(reasons, onStep) {
  if (!reasons) {
    const text = "The computer's reasons will show here, after each of its moves and each hint.";
    return [make("p", { class: "c4p-quiet" }, text)];
  }
  const { title, facts, key, notes, step, visits } = reasons;
  const stepping = make(
    "div",
    { class: "c4p-title" },
    Boolean(step.label) && make("button", { class: "c4p-step", onclick: onStep }, step.label),
    make("span", { class: "c4p-quiet" }, step.why),
  );
  const end = () => [expectedLine(reasons), futureBoard(reasons), termsTable(reasons.terms), stepping];
  return [
    make(
      "div",
      { class: "c4p-title" },
      make("strong", {}, title),
      make("span", { class: "c4p-facts" }, facts),
    ),
    make("p", { class: "c4p-quiet" }, key),
    ...notes.map((note) => make("p", { class: "c4p-note" }, note)),
    ...(visits ? [visitsTable(visits), stepping] : [make("div", { class: "c4p-end" }, ...end())]),
  ];
}

function visitsTable(rows) {
  const row = ([name, ...cells]) =>
    make("tr", {}, make("th", { scope: "row" }, name), ...cells.map((text) => make("td", {}, text)));
  return make("table", { class: "c4p-terms" }, make("tbody", {}, ...rows.map(row)));
}

function expectedLine({ lineTitle, line }) {
  const moves = line.map(({ side, aim, cell: [column] }) =>
    make(
      "span",
      { class: "c4p-chip", role: "img", "aria-label": `${["Red", "Yellow"][side]} ${column}` },
      discIcon(side),
      aim === column ? column : `${aim}→${column}`,
    ),
  );
  return make("div", { class: "c4p-line" }, `${lineTitle}:`, ...moves);
}

function futureBoard({ rows, line }) {
  const board = new Board(rows[0].length, rows.length);
  board.show(rows);
  board.number(line);
  return make(
    "figure",
    { title: "The board after those moves, numbered in order" },
    board.element,
  );
}

function termsTable({ name, rows, tips, total, text }) {
  if (!rows) return make("p", {}, text);
  const row = (tag, cells, title = "") =>
    make("tr", { title }, ...cells.map((cell) => make(tag, {}, cell)));
  return make(
    "table",
    { class: "c4p-terms" },
    make("thead", {}, row("th", [name, "Red", "Yellow", "each", "score"])),
    make("tbody", {}, ...rows.map((cells, i) => row("td", cells, tips[i]))),
    make("tfoot", {}, row("td", ["total after those moves", "", "", "", total])),
  );
}

/** One cell over each column. */
function scoreCells(scores) {
  const width = (score) => (/wins|better/.test(score?.text) ? 6 : (score?.text.length ?? 1));
  const style = `--letters: ${Math.max(...scores.map(width))}`;
  return scores.map((score, i) => {
    if (!score) return make("span");
    const kind = `c4p-score ${score.best ? "c4p-best" : ""} ${score.bound ? "c4p-bound" : ""}`;
    return make(
      "span",
      { class: kind, style, title: `Column ${i + 1}: ${score.full}` },
      score.text,
    );
  });
}

/** Over the two columns: where a disc was aimed, and where it fell. Each side has a row. */
function slipFlag({ side, aim, fell }) {
  const words = [make("span", { class: "c4p-aimed" }, "aimed"), aim < fell ? "→" : "←"];
  words.push(make("span", { class: "c4p-fell" }, discIcon(side), "fell"));
  const style = `grid-area: ${side + 1} / ${Math.min(aim, fell)} / auto / span 2`;
  const data = { "data-side": side, "data-aim": aim, "data-fell": fell };
  return make(
    "span",
    { class: "c4p-slip", style, ...data },
    ...(aim < fell ? words : words.reverse()),
  );
}
