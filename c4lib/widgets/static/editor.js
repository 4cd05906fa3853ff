// The tree editor. Python reads the text and searches; this only shows what comes back.
function render({ model, el }) {
  const link = new Link(model, el);
  const box = make("textarea", {
    "aria-label": "Tree", spellcheck: "false", autocapitalize: "off", oninput: typed,
  });
  const menu = make("select", { "aria-label": "Algorithm", onchange: chose });
  const stepping = make("input", { type: "checkbox", onchange: draw });
  const message = make("div", { class: "c4-message", role: "status" });
  const controls = make("div", { class: "c4-controls" }, menu);
  controls.append(make("label", {}, stepping, " Step through it"));
  const entry = make("div", { class: "c4-entry" }, box, controls);
  const root = link.body.appendChild(make("div", { class: "c4-editor" }, entry, message));
  const keep = () => link.keep({ text: box.value, algorithm: menu.value });
  const view = mountStepper(root, model.get("_data"));
  let typing = null;

  function typed() {
    keep();
    clearTimeout(typing);
    typing = setTimeout(() => {
      typing = null;
      link.set("text", box.value);
    }, 120);
    showText();
  }

  function chose() {
    keep();
    link.set("algorithm", menu.value);
  }

  function draw() {
    const data = model.get("_data");
    root.classList.toggle("c4-finished", !stepping.checked);
    view.load({ ...data, start: stepping.checked ? 0 : data.steps.at(-1) });
    for (const shape of view.pane.querySelectorAll(".node, .value")) {
      if (!(shape.dataset.owner in data.leaves)) continue;
      shape.classList.add("c4-clickable");
      shape.addEventListener("click", () => editLeaf(shape, data.leaves[shape.dataset.owner]));
    }
    tell();
  }

  // A small box over the leaf. Enter or leaving it makes the change; Escape does not.
  function editLeaf(shape, value) {
    const [frame, leaf] = [root.getBoundingClientRect(), shape.getBoundingClientRect()];
    const [x, y] = [leaf.x + leaf.width / 2 - frame.x, leaf.y + leaf.height / 2 - frame.y];
    const field = make("input", {
      class: "c4-leaf",
      "aria-label": "Leaf value",
      value,
      style: `left: ${x}px; top: ${y}px; width: ${Math.max(value.length + 3, 11)}ch`,
      onkeydown: (event) => {
        if (event.key === "Escape") field.value = value;
        if (event.key !== "Enter" && event.key !== "Escape") return;
        event.preventDefault();
        menu.focus({ preventScroll: true }); // so that the next key does not go to the notebook
      },
      onblur: () => {
        if (field.value !== value) link.send({ leaf: shape.dataset.owner, value: field.value });
        field.remove();
      },
    });
    root.append(field);
    field.focus();
    field.select();
  }

  function tell() {
    const [error, { summary, advice }] = [model.get("error"), model.get("_data")];
    message.classList.toggle("c4-error", Boolean(error));
    message.textContent = error
      ? `${error}. The drawing is of the last good tree.`
      : stepping.checked ? advice : `${summary}. ${advice}`; // the steps lead to the answer
  }

  function showText() {
    if (typing === null && box.value !== model.get("text")) box.value = model.get("text");
    box.rows = Math.min(Math.max(box.value.split("\n").length, 2), 6);
    root.style.setProperty("--rows", box.rows);
  }

  // The algorithm that was chosen stays in the menu, greyed, if the text has come not to suit it.
  function showMenu() {
    const [offered, chosen] = [model.get("_offered"), model.get("algorithm")];
    const option = (name) => make("option", { disabled: !offered.includes(name) }, name);
    menu.replaceChildren(...[...new Set([...offered, chosen])].map(option));
    menu.value = chosen;
  }

  model.on("change:_data", draw);
  model.on("change:error", tell);
  model.on("change:text", () => (showText(), keep()));
  model.on("change:algorithm change:_offered", showMenu);
  showText();
  showMenu();
  draw();
  link.recall(model.get("_fresh"), ({ text, algorithm }) => {
    link.set("algorithm", algorithm);
    link.set("text", text);
  });
  return () => {
    link.close();
    view.remove();
  };
}

export default { render };
