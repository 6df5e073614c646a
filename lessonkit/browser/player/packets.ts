// Recorded data arrives as scripts, which load even when the site is opened from a folder.

const NOT_LOADED = "This could not be loaded. Check your connection.";

/** Say so in that place, with a way to try again. */
export function offerRetry(place: HTMLElement, retry: () => void): void {
  const look = { type: "button", className: "quiet", textContent: "Try again" };
  const button = Object.assign(document.createElement("button"), look);
  button.onclick = () => {
    place.replaceChildren();
    retry();
  };
  place.replaceChildren(NOT_LOADED, button);
}

const arrived = new WeakMap<object, string>();
Object.assign(window, {
  betalibPacket: (gzipped: string) => arrived.set(document.currentScript as object, gzipped),
});

export function loadScript(address: string): Promise<HTMLScriptElement> {
  const script = Object.assign(document.createElement("script"), { src: address });
  return new Promise<HTMLScriptElement>((resolve, reject) => {
    script.onload = () => resolve(script);
    script.onerror = () => reject(new Error(NOT_LOADED));
    document.head.append(script);
  }).finally(() => script.remove());
}

async function unpack(name: string): Promise<unknown> {
  const text = atob(arrived.get(await loadScript(`assets/${name}`)) ?? "");
  const bytes = new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

const packets = new Map<string, Promise<unknown>>();

/** Each packet is fetched once. One that fails is tried again when it is next wanted. */
export function packet<T>(name: string): Promise<T> {
  if (!packets.has(name)) {
    const coming = unpack(name);
    packets.set(name, coming);
    coming.catch(() => packets.delete(name));
  }
  return packets.get(name) as Promise<T>;
}
