/** The presenter, as one scrolling page. `betalib page` shows nothing else of JupyterLab. */
import type { Cell } from "@jupyterlab/cells";
import { PageConfig } from "@jupyterlab/coreutils";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { cellsFor } from "./audience";
import { AudienceRun } from "./audience-run";
import { tagsOf } from "./dom";
import { reportOf } from "./kernel";
import { Presenter } from "./presenter";
import type { Veils } from "./veils";

const SECTION = window.location.hash; // now, before JupyterLab rewrites the address
const ON_PAPER = `*Work these on paper. Some need a computer: the lesson's notebook has the tools,
checks your answers and gives hints.*`;

/** Each visit starts afresh. */
async function renewKernel({ sessionContext }: NotebookPanel): Promise<void> {
  const kernel = sessionContext.session?.kernel;
  const report = kernel && (await reportOf(kernel, true).catch(() => null));
  if (!report?.isNew) await sessionContext.restartKernel();
}

export class Page extends Presenter {
  constructor(panel: NotebookPanel, veils: Veils) {
    const options = { prepare: () => renewKernel(panel), goesOnAfterFailure: true };
    super(panel, veils, new AudienceRun(panel, options));
  }

  override present(): Promise<void> {
    const { dialog, sheet } = this;
    dialog.ariaLabel = this.panel.title.label;
    dialog.setAttribute("closedby", "none");
    dialog.addEventListener("cancel", (event) => event.preventDefault()); // there is nothing behind
    dialog.addEventListener("click", (event) => this.follow(event), true);
    sheet.addClass("betalib-page");
    const resizes = new ResizeObserver(() => this.scrollTo(SECTION)); // pictures above it are still to come
    resizes.observe(sheet.node);
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      dialog.addEventListener(type, () => resizes.disconnect(), { once: true, capture: true });
    }
    return super.present();
  }

  protected cells(): Cell[] {
    return cellsFor("page", this.panel.content.widgets);
  }

  protected override preface(cell: Cell): string {
    const cells = this.panel.content.widgets;
    const first = cells.findIndex((each) => tagsOf(each).includes("exercise"));
    const question = cellsFor("page", cells.slice(0, Math.max(first, 0))).at(-1);
    return cell === question ? ON_PAPER : "";
  }

  /** JupyterLab would open a link to a notebook in a tab of its own, behind this page. */
  private follow(event: MouseEvent): void {
    const link = (event.target as Element).closest("a");
    const href = link?.getAttribute("href") ?? "";
    const base = PageConfig.getBaseUrl();
    const isToNotebook = href.startsWith(`${base}files/`) && link?.pathname.endsWith(".ipynb");
    if (!isToNotebook && !href.startsWith("#")) return;
    event.preventDefault();
    event.stopPropagation();
    if (isToNotebook) location.assign(href.replace(`${base}files/`, `${base}doc/tree/`));
    else this.scrollTo(href);
  }

  private scrollTo(hash: string): void {
    const id = CSS.escape(decodeURIComponent(hash.slice(1)));
    this.dialog.querySelector(`[id="${id}"], [data-jupyter-id="${id}"]`)?.scrollIntoView();
  }
}
