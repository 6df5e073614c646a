/** Questions for lessonkit/jupyter/lesson_handler.py, which alone decides what is a lesson. */
import { URLExt } from "@jupyterlab/coreutils";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { ServerConnection } from "@jupyterlab/services";

export interface Place {
  cell: string;
  offset: number; // pixels of that cell that are above the top of the view
}

interface Actions {
  open: [object, { place: Partial<Place>; settled: string[] }];
  origins: [{ sources: string[] }, { areCourses: boolean[]; changedAnswers: string[] }];
  worked: [object, object];
  place: [Place, object];
}

/** The reply is null for any notebook but a lesson, and when the server does not say. */
export async function ask<Action extends keyof Actions>(
  panel: NotebookPanel,
  action: Action,
  about: Actions[Action][0],
): Promise<Actions[Action][1] | null> {
  const settings = ServerConnection.makeSettings();
  const url = URLExt.join(settings.baseUrl, "betalib", action);
  const request = { method: "POST", body: JSON.stringify({ ...about, path: panel.context.path }) };
  const reply = await ServerConnection.makeRequest(url, request, settings).catch(() => null);
  return reply?.ok ? reply.json() : null;
}
