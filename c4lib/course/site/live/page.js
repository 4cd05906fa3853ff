// Runs in JupyterLite's page, before Jupyter does.

// Python and Jupyter each take seconds to start. So start Python now, on another core, and hand
// that worker over when the first kernel asks for one.
let early = new Worker(new URL("python.js", import.meta.url), { type: "module", name: "early" });
window.Worker = new Proxy(Worker, {
  construct(Plain, [script, options]) {
    if (!early || !String(script).includes("comlink.worker")) return new Plain(script, options);
    const worker = early;
    early = null;
    worker.postMessage(String(script));
    return worker;
  },
});

// With no graphics card, a smooth spinner takes a large part of a core from Python. Let it tick.
const tick = ".jp-KernelStatus-spinner { animation-timing-function: steps(4) !important; }";
document.head.append(Object.assign(document.createElement("style"), { textContent: tick }));

// Save our widgets as their still pictures, as server.py does where there is a server.
function saveStills({ contents }) {
  const save = contents.save.bind(contents);
  contents.save = (path, model) => {
    const copy = structuredClone(model);
    for (const { data } of copy?.content?.cells?.flatMap((cell) => cell.outputs ?? []) ?? []) {
      if (data?.["image/svg+xml"]) delete data["application/vnd.jupyter.widget-view+json"];
    }
    return save(path, copy);
  };
}

while (!window.jupyterapp) await new Promise((resume) => setTimeout(resume, 100));
saveStills(jupyterapp.serviceManager);
