/**
 * Shows a notebook's cells to an audience, in a dialog of their own: no key or click can reach the
 * notebook. slides.ts and page.ts choose which cells, and lay them out.
 */
import { AttachmentsResolver } from "@jupyterlab/attachments";
import type { Cell, CodeCell, MarkdownCell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { OutputArea, OutputAreaModel } from "@jupyterlab/outputarea";
import { Panel, Widget } from "@lumino/widgets";
import type { AudienceRun } from "./audience-run";
import { element, tagsOf } from "./dom";
import { Notice } from "./notice";
import { mendReadouts } from "./readouts";
import type { Veils } from "./veils";

function outputsOf(cell: Cell) {
  return cell.model.type === "code" ? (cell as CodeCell).model.outputs.toJSON() : [];
}

export abstract class Presenter {
  protected readonly dialog = element("dialog", "betalib-presenter jp-ThemedContainer");
  protected readonly sheet = new Panel();
  protected readonly listeners = new AbortController();
  protected parts = new Map<Cell, { key: string; widget: Widget }>();
  private readonly notice = new Notice(this.dialog);

  constructor(
    protected readonly panel: NotebookPanel,
    protected readonly veils: Veils,
    private readonly run: AudienceRun,
  ) {}

  /** The cells to show now. */
  protected abstract cells(): Cell[];

  /** Resolves when the dialog is closed. */
  present(): Promise<void> {
    const { dialog, sheet } = this;
    dialog.tabIndex = -1;
    dialog.dataset.lmSuppressShortcuts = "true";
    document.body.append(dialog);
    Widget.attach(sheet, dialog, dialog.firstElementChild as HTMLElement);
    mendReadouts(sheet);
    this.veils.watch(dialog);
    dialog.showModal();
    dialog.focus();

    const options = { signal: this.listeners.signal };
    let frame = 0;
    const redraw = () => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => this.draw());
    };
    const keepFromNotebook = (event: Event) => {
      if (!dialog.contains(event.target as Node)) event.stopPropagation(); // the focus fell to <body>
    };
    window.addEventListener("keydown", keepFromNotebook, { ...options, capture: true });
    dialog.addEventListener("contextmenu", (event) => event.stopPropagation());
    this.veils.changed.addEventListener("change", redraw, options);
    this.run.changed.addEventListener("change", redraw, options);
    this.panel.context.model.contentChanged.connect(redraw, sheet);
    this.veils.setPresenting(true);
    this.run.begin();
    this.draw();

    return new Promise((resolve) => {
      const end = () => {
        cancelAnimationFrame(frame);
        this.listeners.abort();
        this.run.end();
        this.veils.setPresenting(false);
        sheet.dispose();
        dialog.remove();
        resolve();
      };
      dialog.addEventListener("close", end, options);
      window.addEventListener("pagehide", () => this.run.end(), options);
    });
  }

  protected draw(): void {
    const { text, actions, isLive } = this.run.status();
    this.notice.say(text, actions);
    this.sheet.node.inert = !isLive; // or it would take counts and guesses that go nowhere

    const earlier = this.parts;
    this.parts = new Map();
    let above = "";
    for (const cell of this.cells()) {
      const names = this.veils.waitingFor(cell);
      const sharesVeil = names.length > 0 && names.join() === above;
      above = names.join();
      if (sharesVeil) continue;
      const shown = this.run.excuseFor(cell) ?? JSON.stringify(outputsOf(cell));
      const key = above || this.preface(cell) + shown;
      const kept = earlier.get(cell);
      this.parts.set(cell, kept?.key === key ? kept : { key, widget: this.render(cell, names) });
    }
    for (const [cell, part] of earlier) if (this.parts.get(cell) !== part) part.widget.dispose();
    [...this.parts.values()].forEach(({ widget }, index) => {
      if (this.sheet.widgets[index] !== widget) this.sheet.insertWidget(index, widget);
    });
  }

  /** Markdown to show above a cell. */
  protected preface(_cell: Cell): string {
    return "";
  }

  private render(cell: Cell, waitingFor: string[]): Widget {
    if (waitingFor.length) {
      const refocus = () => this.dialog.focus({ preventScroll: true });
      return new Widget({ node: this.veils.note(waitingFor, refocus) });
    }
    const source = cell.model.sharedModel.getSource();
    const part = new Panel();
    if (this.preface(cell)) part.addWidget(this.markdown(this.preface(cell)));
    if (cell.model.type === "markdown") part.addWidget(this.markdown(source, cell as MarkdownCell));
    if (cell.model.type !== "code") return part;
    if (tagsOf(cell).includes("show-code")) {
      part.addWidget(this.markdown(`~~~~~~python\n${source}\n~~~~~~`));
    }
    const excuse = this.run.excuseFor(cell);
    if (excuse === null) {
      const model = new OutputAreaModel({ values: outputsOf(cell), trusted: cell.model.trusted });
      part.addWidget(new OutputArea({ model, rendermime: this.panel.content.rendermime }));
    } else if (excuse) {
      part.addWidget(new Widget({ node: element("p", "betalib-failure", excuse) }));
    }
    return part;
  }

  private markdown(source: string, cell?: MarkdownCell): Widget {
    let { rendermime } = this.panel.content;
    if (cell) {
      const parent = rendermime.resolver ?? undefined;
      const resolver = new AttachmentsResolver({ parent, model: cell.model.attachments });
      rendermime = rendermime.clone({ resolver });
    }
    const renderer = rendermime.createRenderer("text/markdown");
    void renderer.renderModel(rendermime.createModel({ data: { "text/markdown": source } }));
    return renderer;
  }
}
