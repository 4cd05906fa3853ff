// A view's link to its notebook. It says when the kernel is busy or gone, and it keeps a person's
// work in the browser, so that the work is still there when the cell runs again.

const WORK_VERSION = 1; // of the stored form, {version, work}
const PATIENCE = 700; // milliseconds without an answer, before it says that it is waiting
const NOTICES = {
  live: "",
  waiting: "Waiting for the kernel, which is busy.",
  silent: "Waiting for the kernel. If it was restarted, run this cell again.",
  gone: "The kernel has stopped or restarted, so run this cell again.",
};

class Link {
  /** The view draws into `body`. It passes `needsKernel: false` if it is of use without one. */
  constructor(model, el, { needsKernel = true } = {}) {
    const { comm, owner } = model.get("_link");
    const { context, kernel } = model.widget_manager ?? {}; // only JupyterLab's family has these
    const page = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
    const notebook = () => [page.baseUrl, page.serverRoot, context?.path ?? location.pathname];
    this.key = () => `c4lib ${JSON.stringify([...notebook(), owner])}`;
    this.model = model;
    this.kernel = kernel;
    this.root = el;
    el.classList.add("c4-link");
    el.innerHTML = `<div class="c4-notice"><p role="status"></p></div>
      <p class="c4-kept" hidden><span role="status"></span> <button></button></p><div></div>`;
    [this.notice, this.kept, this.body] = el.children;
    this.releaseKeys = ownKeys(el);

    model.on("msg:custom", (message) => message === "pong" && this.heard());
    this.isGone = () =>
      Boolean(kernel) && (kernel.isDisposed || kernel.status === "dead" || !kernel.hasComm(comm));
    if (needsKernel) this.watch = setInterval(() => this.isGone() && this.say("gone"), 300);
  }

  send(message) {
    if (this.ping()) this.model.send(message);
  }

  /** Change a trait. */
  set(name, value) {
    if (!this.ping()) return;
    this.model.set(name, value);
    this.model.save_changes();
  }

  /** Ask the kernel for a sign of life. Returns false if there can be none. */
  ping() {
    if (this.isGone()) {
      this.say("gone");
      return false;
    }
    this.timer ??= setTimeout(() => this.say(this.kernel ? "waiting" : "silent"), PATIENCE);
    this.model.send("ping");
    return true;
  }

  heard() {
    clearTimeout(this.timer);
    this.timer = null;
    this.say("live");
  }

  say(state) {
    if (this.root.dataset.kernel === "gone") return;
    this.root.dataset.kernel = state;
    this.notice.firstChild.textContent = NOTICES[state];
  }

  /** Call once, after drawing. `fresh` is the work of someone who has done nothing, and
   * `show(work)` puts work into the view. With `ask`, earlier work is only offered. */
  recall(fresh, show, { ask = false } = {}) {
    this.fresh = JSON.stringify(fresh);
    let earlier = this.stored();
    if (earlier === undefined) return;
    const [words, button] = this.kept.children;
    const offer = () => {
      words.textContent = "You did some work here before.";
      button.textContent = "Bring it back";
      button.onclick = bringBack;
    };
    const bringBack = () => {
      this.keep(earlier);
      show(earlier);
      words.textContent = "Your earlier work is back.";
      button.textContent = "Start afresh";
      button.onclick = () => {
        earlier = this.stored() ?? earlier;
        this.keep(fresh);
        show(fresh);
        offer();
      };
    };
    this.kept.hidden = false;
    if (ask) offer();
    else bringBack();
  }

  /** Store the work as it stands: anything that JSON can hold. */
  keep(work) {
    try {
      if (JSON.stringify(work) === this.fresh) localStorage.removeItem(this.key());
      else localStorage.setItem(this.key(), JSON.stringify({ version: WORK_VERSION, work }));
    } catch {
      // The browser's storage is full or forbidden. The widget works without it.
    }
  }

  stored() {
    try {
      const { version, work } = JSON.parse(localStorage.getItem(this.key()));
      return version === WORK_VERSION ? work : undefined;
    } catch {
      return undefined;
    }
  }

  close() {
    clearInterval(this.watch);
    clearTimeout(this.timer);
    this.releaseKeys();
  }
}
