// The stepper in a notebook, where the kernel can also open a fold.
function render({ model, el }) {
  const link = new Link(model, el, { needsKernel: false });
  const data = () => ({ ...model.get("_data"), start: model.get("step") });
  const view = mountStepper(link.body, data(), (step) => {
    model.set("step", step);
    if (!link.isGone()) model.save_changes();
  });
  const foldControls = make("span", { class: "c4-controls" });
  view.root.querySelector(".c4-note").after(foldControls);

  // A fold opens by a click on it or, for the keyboard, from a menu.
  function offerFolds() {
    const { folds, foldNames, up } = model.get("_data");
    const menu = make(
      "select",
      { "aria-label": "Open a fold", onchange: () => link.send({ open: Number(menu.value) }) },
      make("option", { disabled: true, selected: true }, "Open a fold, or click it"),
    );
    for (const [index, owner] of folds.entries()) {
      menu.append(make("option", { value: owner }, foldNames[index]));
      for (const shape of view.pane.querySelectorAll(`[data-owner="${owner}"]`)) {
        shape.classList.add("c4-clickable");
        shape.addEventListener("click", () => link.send({ open: owner }));
      }
    }
    const close = make("button", { onclick: () => link.send({ close: true }) }, "Close the fold");
    foldControls.replaceChildren(...[folds.length && menu, up && close].filter(Boolean));
  }

  offerFolds();
  model.on("change:_data", () => {
    if (el.contains(document.activeElement)) view.root.focus({ preventScroll: true });
    view.load(data());
    offerFolds();
  });
  model.on("change:step", () => view.showStep(model.get("step")));
  return () => {
    link.close();
    view.remove();
  };
}

export default { render };
