// The Play widget's page. It shows what Python sends and reports clicks; it knows no rules.

class PlayPage {
  constructor(model, el) {
    this.model = model;
    this.link = new Link(model, el);
    const part = (name, tag = "div", attributes = {}) =>
      (this[name] = make(tag, { class: `c4p-${name}`, ...attributes }));
    this.buttons = {};
    const button = (name, label, onclick = () => this.send(name)) =>
      (this.buttons[name] = make("button", { onclick }, label));

    this.when = onChange();
    this.menus = new Menus((menu, option) => this.send("choose", { menu, option }));
    this.progress = new Progress(part("said"), () => {
      this.root.focus({ preventScroll: true }); // Stop is about to vanish
      this.send("stop");
    });
    part("tools").append(
      button("new", "New game"),
      button("undo", "Undo"),
      button("redo", "Redo"),
      button("ask", "Hint"),
      button("pause", "Pause", () => this.send("pause", { paused: !this.view.paused })),
    );
    part("moves", "input", {
      "aria-label": "Move string",
      placeholder: "such as 4453",
      spellcheck: "false",
    });
    const resume = () => this.send("new", { moves: this.moves.value });
    this.moves.addEventListener("keydown", (event) => event.key === "Enter" && resume());
    part("record").append(
      make("span", {}, "Moves"),
      this.moves,
      button("copy", "Copy", () => this.copy()),
      button("resume", "Resume", resume),
    );
    part("drawer").append(button("unstep", "Close the stepper"), part("stepper"));
    part("table").append(
      part("players"),
      part("scores"),
      part("aim"),
      part("board", "div", { role: "group", "aria-label": "Connect 4 board" }),
      part("below"),
      part("text", "p"),
    );
    this.below.append(this.said, this.progress.element);
    part("side").append(
      this.tools,
      part("message", "div", { role: "alert" }),
      part("review", "div", { role: "status" }),
      part("printed", "pre", { role: "log", "aria-label": "What your code printed", tabindex: 0 }),
      this.menus.element,
      this.record,
      part("reasons", "section", { "aria-label": "The computer's reasons" }),
    );
    this.root = make(
      "div",
      { class: "c4p tex2jax_ignore mathjax_ignore", tabindex: -1 },
      make("div", { class: "c4p-main" }, this.table, this.side),
      this.drawer,
      part("announcer", "div", { role: "status", "aria-live": "polite" }),
    );
    this.root.addEventListener("keydown", (event) => this.key(event));
    this.link.body.append(this.root);
  }

  send(action, details = {}) {
    this.link.send({ action, ...details });
  }

  drop(column) {
    if (this.view.open) this.send("drop", { column, stamp: this.view.stamp });
    else this.link.ping();
  }

  key(event) {
    const typing = event.target.closest("input, select, .c4p-drawer");
    if (typing || (event.shiftKey && event.key === "Enter")) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) {
      const here = this.columns.indexOf(event.target);
      const count = this.columns.length;
      this.columns[here < 0 ? count >> 1 : (here + step + count) % count].focus();
    } else if (/^[0-9]$/.test(event.key)) {
      if (!event.repeat) this.drop(Number(event.key));
    } else if (event.key !== "Enter" || !event.repeat) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  async copy() {
    this.moves.value = this.view.moves ?? "";
    this.moves.select();
    // The clipboard needs https or localhost. Elsewhere the text is left selected.
    await navigator.clipboard?.writeText(this.moves.value).then(
      () => {
        this.buttons.copy.textContent = "Copied";
        this.root.focus({ preventScroll: true });
      },
      () => {},
    );
  }

  show() {
    const hadFocus = this.root.contains(document.activeElement);
    const view = (this.view = this.model.get("_view"));
    const size = [view.rows[0].length, view.rows.length];
    this.when("size", size, () => this.build(...size));
    this.grid.show(view.rows, view.last);
    this.when("marks", [view.fours, view.last, view.blunder], () => this.grid.mark(view));
    this.showColumns();
    this.players.replaceChildren(...playerBadges(view));
    this.menus.show(view.menus);
    this.showTools();
    this.showWords();
    this.when("reasons", view.reasons, (reasons) =>
      this.reasons.replaceChildren(...reasonsPanel(reasons, () => this.send("step"))),
    );
    this.reasons.classList.toggle("c4p-stale", Boolean(view.reasons) && !view.scoresShown);
    this.root.dataset.stamp = view.stamp;
    if (view.work) this.when("work", view.work, (work) => this.link.keep(work));
    // A button that has just been disabled or hidden must not hand the keys back to the notebook.
    const active = document.activeElement;
    if (hadFocus && (!this.root.contains(active) || active.disabled || !active.offsetParent))
      this.root.focus({ preventScroll: true });
  }

  build(width, height) {
    this.grid = new Board(width, height);
    this.root.style.setProperty("--columns", width);
    this.root.style.setProperty("--shape", width / 7 / Math.max(1, height / 6));
    this.root.style.setProperty("--rim", `${(100 * RIM) / (100 * width + 2 * RIM)}%`);
    this.columns = Array.from({ length: width }, (_, i) => {
      const point = (column) => () => ((this.pointed = column), this.showColumns());
      return make(
        "button",
        {
          "aria-label": `Column ${i + 1}`,
          onclick: (event) => {
            event.currentTarget.focus({ preventScroll: true }); // Safari would not
            if (event.detail < 2) this.drop(i + 1); // the second half of a double click is no move
          },
          onpointerenter: point(i + 1),
          onpointerleave: point(null),
          onfocus: (event) => event.target.matches(":focus-visible") && point(i + 1)(),
          onblur: (event) =>
            event.target.matches(":hover") || this.pointed !== i + 1 || point(null)(),
        },
        make("span", {}, i + 1),
      );
    });
    this.board.replaceChildren(
      this.grid.element,
      make("div", { class: "c4p-columns" }, ...this.columns),
    );
  }

  showColumns() {
    const { open, side, odds, hint, slips, slippery, players, reasons, scoresShown } = this.view;
    const scores = scoresShown ? reasons.scores : [];
    this.grid.preview(side, open ? odds[this.pointed ?? hint] : {});
    this.board.classList.toggle("c4p-open", open && side != null);
    this.when("scores", scores, () => this.scores.replaceChildren(...scoreCells(scores)));
    const described = this.columns.map((button, i) => {
      const score = scores[i] ? ` Score: ${scores[i].full}.` : "";
      const discs = this.grid.describe(
        i + 1,
        players.map((player) => player.name),
      );
      button.setAttribute("aria-description", discs + score);
      return `Column ${i + 1}. ${discs}${score}`;
    });
    this.when("text", described, () => (this.text.textContent = described.join(" ")));
    const flags = slips.map(slipFlag);
    if (hint)
      flags.push(make("span", { class: "c4p-hint", style: `grid-column: ${hint}` }, "hint ▼"));
    this.aim.replaceChildren(...flags);
    this.aim.classList.toggle("c4p-slippery", slippery);
  }

  showTools() {
    const { can, paused, moves, stoppable } = this.view;
    for (const [name, allowed] of Object.entries(can)) this.buttons[name].disabled = !allowed;
    this.buttons.ask.textContent = paused == null ? "Hint" : "One move";
    this.buttons.pause.hidden = paused == null;
    this.buttons.pause.textContent = paused ? "Play on" : "Pause";
    this.progress.stop.hidden = !stoppable;
    this.buttons.copy.disabled = !moves;
    this.when("moves", moves, () => {
      this.moves.value = moves ?? "";
      this.buttons.copy.textContent = "Copy";
    });
  }

  showWords() {
    const { said, goal, status, players, message, review, blunder, hint } = this.view;
    this.printed.textContent = this.view.printed;
    this.printed.hidden = !this.view.printed;
    const keys = `Click a column, or press 1 to ${Math.min(this.columns.length, 9)}.`;
    this.said.textContent = said || `${goal} ${this.view.open ? keys : ""}`;
    this.when("message", message, () => (this.message.textContent = message));
    this.when("review", review, () => {
      this.review.textContent = review
        ? review + (blunder ? " The losing disc is marked “?”." : "")
        : "";
    });
    const fours = players.some((player) => player.fours)
      ? `Fours: ${players.map((player) => `${player.name} ${player.fours}`).join(", ")}. `
      : "";
    const news = hint ? `Hint: column ${hint}.` : `${said} ${fours}${status}`;
    this.when("news", news, () => (this.announcer.textContent = news));
  }

  async showStepper() {
    const reference = this.model.get("stepper");
    if (this.drawer.contains(document.activeElement)) this.columns[0].focus();
    this.child?.remove();
    this.child = null;
    this.drawer.hidden = !reference;
    if (!reference) return;
    const manager = this.model.widget_manager;
    const view = await manager.create_view(
      await manager.get_model(reference.replace("IPY_MODEL_", "")),
    );
    if (reference !== this.model.get("stepper")) return view.remove();
    this.child = view;
    this.stepper.replaceChildren(view.el);
    // The arrow keys now belong to the tree, unless the person has moved on.
    const enter = () => {
      if (!this.root.contains(document.activeElement)) return;
      view.el.querySelector(".c4-stepper")?.focus({ preventScroll: true });
      this.drawer.scrollIntoView({ block: "nearest", behavior: "smooth" });
    };
    setTimeout(enter, 200);
  }
}

function render({ model, el }) {
  const page = new PlayPage(model, el);
  model.on("change:_view", () => page.show());
  model.on("change:_progress", () => page.progress.show(model.get("_progress")));
  model.on("change:stepper", () => page.showStepper());
  page.show();
  page.progress.show(model.get("_progress"));
  page.showStepper();
  // Only offered: the cells below may go on from the position that this cell's code left.
  page.link.recall(page.view.fresh, (work) => page.send("restore", { work }), { ask: true });
  return () => {
    if (model.get("_progress").length) page.send("leave");
    page.link.close();
    page.child?.remove();
  };
}

export default { render };
