// Progress, in this browser alone. One item for each record, so that two tabs lose nothing.

const SITE = `betalib 1 ${new URL(".", location.href).pathname} `;
const unsaved = new Map<string, unknown>(); // a browser may refuse to store anything

export function recall(name: string): unknown {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(SITE + name) ?? "null");
  } catch {
    return null;
  }
}

export function remember(name: string, value: unknown): void {
  try {
    localStorage.setItem(SITE + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

export function forgetAll(): void {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(SITE)) localStorage.removeItem(key);
  }
}
