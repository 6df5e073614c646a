// A button that sends the chosen file to Python, or only its name and size if it is past the limit.
// ipywidgets' own would send any file, and one that is too large cuts the connection to the kernel.

/**
 * @typedef {object} Model
 * @property {(name: "limit") => number} get
 * @property {(content: object, callbacks: undefined, buffers: ArrayBuffer[]) => void} send
 */

export default {
  /** @param {{ model: Model, el: HTMLElement }} widget */
  render({ model, el }) {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    const button = Object.assign(document.createElement("button"), {
      className: "jupyter-widgets jupyter-button widget-button widget-upload",
      textContent: "Choose a file",
      onclick: () => input.click(),
    });
    input.onchange = async () => {
      const file = input.files?.[0];
      if (!file) return;
      const fits = file.size <= model.get("limit");
      const content = fits ? await file.arrayBuffer().catch(() => null) : null;
      model.send({ name: file.name, size: file.size }, undefined, content ? [content] : []);
      input.value = ""; // so that the same file can be chosen again, once corrected
    };
    el.append(button);
  },
};
