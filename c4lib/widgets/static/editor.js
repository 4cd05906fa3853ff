// The tree editor. Python reads the text and searches; this only shows what comes back.
const EDITOR_HTML = `
  <div class="c4-entry">
    <textarea spellcheck="false" aria-label="Tree"></textarea>
    <div class="c4-controls">
      <select aria-label="Algorithm"></select>
      <label><input type="checkbox"> Step through it</label>
    </div>
  </div>
  <div class="c4-message" role="status"></div>`;

function render({ model, el }) {
  const root = Object.assign(document.createElement("div"), {
    className: "c4-editor", innerHTML: EDITOR_HTML,
  });
  const link = new Link(model, el);
  link.body.append(root);
  const [box, menu, stepping, message] = ["textarea", "select", "input", ".c4-message"].map(
    (selector) => root.querySelector(selector));
  let view = null;
  let typing = null;

  const work = () => ({ text: box.value, algorithm: menu.value });
  const send = (name, value) => link.set(name, value);

  function draw() {
    const data = model.get("_data");
    const scrolled = view?.pane.scrollLeft ?? 0;
    view?.remove();
    view = mountStepper(root, { ...data, start: stepping.checked ? 0 : data.steps.at(-1) });
    root.classList.toggle("c4-finished", !stepping.checked);
    view.root.addEventListener("keydown", (event) => {
      if (!stepping.checked && event.target === view.root) event.stopImmediatePropagation();
    }, true);
    view.pane.scrollLeft = scrolled;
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
    const field = Object.assign(document.createElement("input"), { className: "c4-leaf", value });
    field.setAttribute("aria-label", "Leaf value");
    field.style.left = `${leaf.left + leaf.width / 2 - frame.left}px`;
    field.style.top = `${leaf.top + leaf.height / 2 - frame.top}px`;
    field.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") field.value = value;
      if (key === "Enter" || key === "Escape") field.blur();
    });
    field.addEventListener("blur", () => {
      if (field.value !== value) link.send({ leaf: shape.dataset.owner, value: field.value });
      field.remove();
    });
    root.append(field);
    field.focus();
    field.select();
  }

  function tell() {
    const error = model.get("error");
    message.classList.toggle("c4-error", Boolean(error));
    message.textContent = error
      ? `${error}. The drawing is of the last good tree.`
      : `${model.get("_data").summary}. Click a leaf to change it.`;
  }

  function showText() {
    if (typing === null && box.value !== model.get("text")) box.value = model.get("text");
    box.rows = Math.min(Math.max(box.value.split("\n").length, 2), 10);
  }

  box.addEventListener("input", () => {
    link.keep(work());
    clearTimeout(typing);
    typing = setTimeout(() => {
      typing = null;
      send("text", box.value);
    }, 120);
  });
  menu.append(...model.get("_data").algorithms.map((name) => new Option(name)));
  menu.value = model.get("algorithm");
  menu.addEventListener("change", () => send("algorithm", menu.value));
  stepping.addEventListener("change", draw);
  model.on("change:_data", draw);
  model.on("change:error", tell);
  model.on("change:text", showText);
  model.on("change:algorithm", () => (menu.value = model.get("algorithm")));
  showText();
  draw();
  link.recall(work(), ({ text, algorithm }) => (send("algorithm", algorithm), send("text", text)));
  return () => {
    link.close();
    view.remove();
  };
}

export default { render };
